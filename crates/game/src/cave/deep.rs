//! The deep run's overlays. None of them narrows the corridor or raises the speed.

use super::corridor::Waves;
use super::{Cave, Walls};
use crate::math::{cos, lerp, smoothstep};
use std::f64::consts::TAU;

/// The length over which a chamber's walls curve back.
const MOUTH: f64 = 300.0;
/// How far the first chamber may lie past the gate.
const FIRST_JITTER: f64 = 150.0;
/// How far a chamber's walls would stand back in a world with no edge, without and with a boulder.
const OPENING: [f64; 2] = [200.0, 420.0];

/// A stretch where the walls stand back. It lies wholly within its slot.
#[derive(Clone, Copy)]
pub(super) struct Chamber {
    pub slot: u32,
    pub centre: f64,
    pub has_boulder: bool,
}

impl Cave {
    /// The waves at `x`, with their amplitudes divided as the day's series of styles says.
    #[inline(always)]
    pub(super) fn morphed(&self, x: f64) -> Waves {
        let mut waves = self.corridor.waves(x);
        let deep = &self.rules.deep;
        if x > deep.gate {
            let along = (x - deep.gate) / deep.morph_length;
            let slot = along as u32;
            let style = |slot| match slot {
                0 => (1.0, 1.0),
                _ => deep.styles[self.morph.dice(slot).below(3) as usize],
            };
            let (from, to) = (style(slot), style(slot + 1));
            let blend = smoothstep(along - f64::from(slot));
            waves.arc.amplitude *= lerp(from.0, to.0, blend);
            waves.ripple.amplitude *= lerp(from.1, to.1, blend);
        }
        waves
    }

    /// The factor, at most 1, that the pulse puts on the speed.
    #[inline]
    pub(super) fn pulse(&self, x: f64) -> f64 {
        let deep = &self.rules.deep;
        if x <= deep.gate {
            return 1.0;
        }
        let ebb = 0.5 - 0.5 * cos((x - deep.gate) / deep.pulse_length * TAU);
        1.0 - deep.pulse_cut * ebb.abs()
    }

    /// The chamber of the slot that `x` is in, or the first one if `x` is before the gate.
    #[inline]
    pub(super) fn chamber_near(&self, x: f64) -> Chamber {
        let deep = &self.rules.deep;
        let slot = ((x - deep.gate) / deep.chamber_spacing) as u32;
        let mut dice = self.chambers.dice(slot);
        // The first comes at once and has a boulder, since few flights get far past the gate.
        let play = if slot == 0 {
            FIRST_JITTER
        } else {
            (deep.chamber_spacing - deep.chamber_length) / 2.0
        };
        let start = deep.gate + f64::from(slot) * deep.chamber_spacing + dice.share() * play;
        Chamber {
            slot,
            centre: start + deep.chamber_length / 2.0,
            has_boulder: slot == 0 || dice.share() < deep.boulder_share,
        }
    }

    #[inline]
    fn openness(&self, chamber: Chamber, x: f64) -> f64 {
        smoothstep(
            (self.rules.deep.chamber_length / 2.0 - (x - chamber.centre).abs()) * (1.0 / MOUTH),
        )
    }

    /// How far `x` is into a chamber: 0 outside, 1 where the walls stand fully back.
    pub fn chamber(&self, x: f64) -> f64 {
        self.openness(self.chamber_near(x), x)
    }

    /// `walls`, standing back if `x` is in a chamber.
    #[inline]
    pub(super) fn hollowed(&self, walls: Walls, x: f64) -> Walls {
        if x <= self.rules.deep.gate {
            return walls;
        }
        let chamber = self.chamber_near(x);
        let openness = self.openness(chamber, x);
        if openness == 0.0 {
            return walls;
        }
        // Less than both the opening and the rock to spare, with no corner where the two cross.
        let opening = OPENING[usize::from(chamber.has_boulder)];
        let push = |spare: f64| openness * spare * opening / (spare + opening);
        let (above, below) = walls.spare();
        Walls {
            top: walls.top - push(above),
            bottom: walls.bottom + push(below),
        }
    }
}

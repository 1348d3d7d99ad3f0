//! Random access to a day's draws, and to the slots that a system fills along the cave.

use crate::cave::clock;
use crate::math::{Dice, lerp, max, min};
use crate::rules::Placement;
use crate::{Archetype, Day};
use std::ops::Range;

/// The salt and the multiplier that set one system's draws apart from the others'.
#[derive(Clone, Copy)]
pub(crate) struct Salt(u32, u32);

impl Salt {
    pub const STALACTITES: Self = Self(0x5741, 0x2545_F491);
    pub const COINS: Self = Self(0xC01D, 0x9E37_79B1);
    pub const MINES: Self = Self(0x4D19, 0x85EB_CA6B);
    pub const CANNONS: Self = Self(0xCA77, 0xC2B2_AE35);
    pub const CHICANES: Self = Self(0xC41C, 0x27D4_EB2F);
    pub const FALLING: Self = Self(0xFA11, 0x1656_67B1);
    pub const APEX_MINES: Self = Self(0xA9E8, 0x7FEB_352D);
    pub const CHAMBERS: Self = Self(0xC4A3, 0x846C_A68B);
    pub const MORPH: Self = Self(0x3027, 0x2C1B_3C6D);
    pub const DAY: Self = Self(0xDA11, 0x297A_2D39);
}

/// One system's draws on one day.
#[derive(Clone, Copy)]
pub(crate) struct Stream(u32);

impl Stream {
    pub fn new(day: Day, Salt(salt, multiplier): Salt) -> Self {
        Self((day.number() ^ salt).wrapping_mul(multiplier))
    }

    /// The draws of one slot, which cost the same and are the same whatever was drawn before.
    #[inline]
    pub fn dice(self, slot: u32) -> Dice {
        Dice::new(u64::from(self.0) << 32 | u64::from(slot))
    }
}

const KNOT_GAP: f64 = 2000.0;
/// Enough knots for the last gap to lie where every curve has reached its floor.
const KNOTS: usize = 29;
/// The share of its slot that a candidate roams. The rest keeps neighbours apart.
const JITTER: f64 = 0.55;
/// The first candidate stays this near its gate, so that new kinds arrive one at a time.
const FIRST_JITTER: f64 = 200.0;
/// An archetype takes hold over this depth. Early on there are only spikes to thicken or thin, with
/// nothing to trade them against, so the opening is much the same for newcomers every day.
const ARCHETYPE_ONSET: f64 = 9000.0;

/// A slot's one candidate.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub slot: u32,
    pub x: f64,
    /// The slot's remaining draws.
    pub dice: Dice,
}

/// A system's slots, numbered by `u(x) = ∫ dx / spacing(x)` from its gate.
#[derive(Clone)]
pub(crate) struct Slots {
    stream: Stream,
    gate: f64,
    /// `u` at every [`KNOT_GAP`] from the gate. The last gap's slope holds for ever.
    knots: [f64; KNOTS],
}

impl Slots {
    pub fn new(stream: Stream, placement: &Placement, archetype: Archetype) -> Self {
        let mut knots = [0.0; KNOTS];
        let mut middle = placement.gate + KNOT_GAP / 2.0;
        for knot in 1..KNOTS {
            let onset = min(middle / ARCHETYPE_ONSET, 1.0);
            let factor = lerp(1.0, placement.by_archetype[archetype as usize], onset);
            knots[knot] =
                knots[knot - 1] + KNOT_GAP / (clock::along(placement.spacing, middle) * factor);
            middle += KNOT_GAP;
        }
        Self {
            stream,
            gate: placement.gate,
            knots,
        }
    }

    fn u(&self, x: f64) -> f64 {
        let gaps = max(x - self.gate, 0.0) / KNOT_GAP;
        let knot = (gaps as u32).min(KNOTS as u32 - 2);
        lerp(
            self.knots[knot as usize],
            self.knots[knot as usize + 1],
            gaps - f64::from(knot),
        )
    }

    fn x(&self, u: f64) -> f64 {
        let knot = self.knots[1..KNOTS - 1].partition_point(|&at| at <= u);
        let (low, high) = (self.knots[knot], self.knots[knot + 1]);
        self.gate + (f64::from(knot as u32) + (u - low) / (high - low)) * KNOT_GAP
    }

    /// The slots whose candidates may lie from `from` to `to`.
    pub fn covering(&self, from: f64, to: f64) -> Range<u32> {
        if to < self.gate {
            return 0..0;
        }
        self.u(from) as u32..self.u(to) as u32 + 1
    }

    pub fn candidate(&self, slot: u32) -> Candidate {
        let mut dice = self.stream.dice(slot);
        let x = match slot {
            0 => self.gate + dice.share() * FIRST_JITTER,
            _ => self.x(f64::from(slot) + dice.share() * JITTER),
        };
        Candidate { slot, x, dice }
    }
}

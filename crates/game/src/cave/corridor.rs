//! The base corridor: two waves and a gap. These formulas are the same under all rules.

use super::clock;
use crate::math::{clamp, lerp, max, min, sin};
use crate::{Day, HEIGHT};
use std::f64::consts::{FRAC_PI_2, PI};

/// The rock that always remains between a wall and the edge of the world.
const EDGE: f64 = HEIGHT / 60.0;

/// The roof and the floor at one depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walls {
    /// The `y` of the roof.
    pub top: f64,
    /// The `y` of the floor.
    pub bottom: f64,
}

impl Walls {
    /// The walls, each pushed back `by` as far as the world allows.
    #[inline]
    pub fn widened(self, by: f64) -> Self {
        Self {
            top: max(self.top - by, EDGE),
            bottom: min(self.bottom + by, HEIGHT - EDGE),
        }
    }

    /// The `y` halfway between them.
    pub fn middle(self) -> f64 {
        (self.top + self.bottom) / 2.0
    }

    /// How far the roof and the floor could be pushed back.
    #[inline]
    pub(crate) fn spare(self) -> (f64, f64) {
        (self.top - EDGE, HEIGHT - EDGE - self.bottom)
    }
}

/// What the day draws for its corridor.
#[derive(Clone, Copy)]
pub(crate) struct Corridor {
    pub phases: [f64; 2],
    pub amplitude_jitter: f64,
    pub frequency_jitter: f64,
}

/// One of the corridor's two waves at one depth.
#[derive(Clone, Copy)]
pub(crate) struct Wave {
    pub amplitude: f64,
    frequency: f64,
    phase: f64,
}

/// The corridor at one depth.
#[derive(Clone, Copy)]
pub(crate) struct Waves {
    pub arc: Wave,
    pub ripple: Wave,
    pub half_gap: f64,
}

impl Corridor {
    pub fn new(day: Day, amplitude_jitter: f64, frequency_jitter: f64) -> Self {
        let a = (day.number() ^ 0x9E37_79B9).wrapping_mul(0x045D_9F3B);
        let b = (a ^ (a >> 16)).wrapping_mul(0x045D_9F3B);
        let c = b ^ (b >> 16);
        let e = (c ^ (c >> 13)).wrapping_mul(0xC2B2_AE35);
        let phases = [c, e].map(|hash| f64::from(hash % 6283) / 1000.0);
        Self {
            phases,
            amplitude_jitter,
            frequency_jitter,
        }
    }

    #[inline]
    pub fn waves(&self, x: f64) -> Waves {
        let (fast, slow) = (clock::fast(x), clock::slow(x));
        let wave = |amplitude: (f64, f64), frequency: (f64, f64), start: f64| {
            let frequency = lerp(frequency.0, frequency.1, fast) * self.frequency_jitter;
            let amplitude =
                lerp(amplitude.0 * HEIGHT, amplitude.1 * HEIGHT, slow) * self.amplitude_jitter;
            Wave {
                amplitude,
                frequency,
                phase: x * frequency + start,
            }
        };
        Waves {
            arc: wave((0.07, 0.12), (0.0025, 0.0048), self.phases[0]),
            ripple: wave((0.035, 0.055), (0.0060, 0.0115), 1.57 + self.phases[1]),
            half_gap: lerp(0.34 * HEIGHT, 0.163 * HEIGHT, slow),
        }
    }

    /// The first crest or trough of the arc after `x`, which must be past the fast clock's end.
    pub fn next_apex(&self, x: f64) -> f64 {
        let arc = self.waves(x).arc;
        let half_turns = (arc.phase + FRAC_PI_2) / PI;
        x + (f64::from(half_turns as u32 + 1) - half_turns) * PI / arc.frequency
    }
}

impl Wave {
    #[inline]
    pub fn offset(self) -> f64 {
        self.amplitude * sin(self.phase)
    }
}

impl Waves {
    #[inline]
    pub fn walls(self) -> Walls {
        let limit = EDGE + self.half_gap;
        let centre = clamp(
            HEIGHT / 2.0 + self.arc.offset() + self.ripple.offset(),
            limit,
            HEIGHT - limit,
        );
        Walls {
            top: centre - self.half_gap,
            bottom: centre + self.half_gap,
        }
    }

    /// The wiggle energy: the sum of the squares of the waves' steepest slopes.
    pub fn wiggle(self) -> f64 {
        let [arc, ripple] = [self.arc, self.ripple].map(|wave| wave.amplitude * wave.frequency);
        arc * arc + ripple * ripple
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walls_without_jitter_match_the_check_values() {
        let corridor = Corridor::new("2026-09-15".parse().unwrap(), 1.0, 1.0);
        for (x, top, bottom) in [
            (0.0, 39.6765, 366.0765),
            (938.0, 82.9756, 409.3756),
            (9_000.0, 56.9335, 372.0055),
            (40_000.0, 134.4853, 391.0293),
            (93_000.0, 82.5618, 239.0418),
            (250_000.0, 140.3979, 296.8779),
        ] {
            let walls = corridor.waves(x).walls();
            assert!(
                (walls.top - top).abs() < 5e-5 && (walls.bottom - bottom).abs() < 5e-5,
                "{x}: {walls:?}"
            );
        }
    }
}

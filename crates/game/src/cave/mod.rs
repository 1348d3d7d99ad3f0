//! A day's cave. Every answer depends on the day and the position alone.

mod cache;
pub(crate) mod clock;
mod corridor;
mod deep;
mod hazards;
mod lane;
mod placement;

pub(crate) use cache::Cell;
pub use corridor::Walls;

use crate::math::{clamp, lerp, max};
use crate::stream::{Salt, Stream};
use crate::{Archetype, Day, Rules};
use cache::Cache;
use corridor::Corridor;
use placement::Systems;
use std::f64::consts::TAU;

/// How far a day's amplitudes and frequencies may be from the base, as a share.
const JITTER: f64 = 0.08;
/// The speed changes only every so many units, so that a tick need not work it out.
const SPEED_STEP: f64 = 32.0;

/// The cave of one day. Making one is cheap; it remembers a bounded stretch of what is flown.
#[derive(Clone)]
pub struct Cave {
    day: Day,
    rules: Rules,
    archetype: Archetype,
    corridor: Corridor,
    weave_phase: f64,
    morph: Stream,
    chambers: Stream,
    systems: Systems,
    cache: Cache,
}

/// The corridor at one depth, without power-ups.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The roof and the floor.
    pub walls: Walls,
    /// The scroll speed in units a second.
    pub speed: f64,
    /// The wiggle energy, `(A₁F₁)² + (A₂F₂)²`.
    pub wiggle: f64,
}

impl Cave {
    /// The cave that everyone flies on `day`.
    pub fn new(day: Day) -> Self {
        Self::with_rules(day, Rules::for_day(day))
    }

    /// The cave that `day` would have under other rules, for tuning and tests.
    pub fn with_rules(day: Day, rules: &Rules) -> Self {
        let mut dice = Stream::new(day, Salt::DAY).dice(0);
        let amplitude_jitter = dice.between(1.0 - JITTER, 1.0 + JITTER);
        let frequency_jitter = dice.between(1.0 - JITTER, 1.0 + JITTER);
        let archetype = Archetype::ALL[dice.below(4) as usize];
        Self {
            day,
            rules: *rules,
            archetype,
            corridor: Corridor::new(day, amplitude_jitter, frequency_jitter),
            weave_phase: dice.between(0.0, TAU),
            morph: Stream::new(day, Salt::MORPH),
            chambers: Stream::new(day, Salt::CHAMBERS),
            systems: Systems::new(day, rules, archetype),
            cache: Cache::new(),
        }
    }

    /// The day whose cave this is.
    pub fn day(&self) -> Day {
        self.day
    }

    /// The rules that it was made by.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The day's archetype.
    pub fn archetype(&self) -> Archetype {
        self.archetype
    }

    /// The phases of the arc and of the ripple.
    pub fn phases(&self) -> [f64; 2] {
        self.corridor.phases
    }

    /// The day's factor on both amplitudes.
    pub fn amplitude_jitter(&self) -> f64 {
        self.corridor.amplitude_jitter
    }

    /// The day's factor on both frequencies.
    pub fn frequency_jitter(&self) -> f64 {
        self.corridor.frequency_jitter
    }

    /// The walls at depth `x`, which may be negative: the view starts behind the ship.
    pub fn walls(&self, x: f64) -> Walls {
        self.hollowed(self.morphed(x).walls(), x)
    }

    /// The scroll speed at depth `x`, in units a second.
    pub fn speed(&self, x: f64) -> f64 {
        self.base_speed(x) * self.pulse(speed_step(x))
    }

    #[inline]
    fn base_speed(&self, x: f64) -> f64 {
        let (ship, x) = (&self.rules.ship, speed_step(x));
        let late = clamp(
            (x - clock::FAST_END) / (ship.top_speed_depth - clock::FAST_END),
            0.0,
            1.0,
        );
        lerp(ship.start_speed, ship.cruise_speed, clock::fast(x))
            + (ship.top_speed - ship.cruise_speed) * late
    }

    /// The corridor at depth `x`.
    pub fn sample(&self, x: f64) -> Sample {
        Sample {
            walls: self.walls(x),
            speed: self.speed(x),
            wiggle: self.morphed(x).wiggle(),
        }
    }

    /// The corridor at depth `x` as it would be without the deep run.
    pub fn base_sample(&self, x: f64) -> Sample {
        let waves = self.corridor.waves(x);
        Sample {
            walls: waves.walls(),
            speed: self.base_speed(x),
            wiggle: waves.wiggle(),
        }
    }
}

#[inline]
fn speed_step(x: f64) -> f64 {
    f64::from((max(x, 0.0) * (1.0 / SPEED_STEP)) as u32) * SPEED_STEP
}

//! A bot that flies as a person does: by anticipation, late, and not quite as it meant to.
//!
//! Each tick it sees the ship and decides for the tick one reaction time later. It bridges the gap
//! by imagining the presses that it has already decided on, though its finger will mistime them.

use crate::finger::Finger;
use crate::route::Route;
use crate::{Skill, Tier};
use onecave_game::{Cause, Cave, Dice, Flight, Run, TICKS_PER_SECOND, clamp};

const TICKS: f64 = TICKS_PER_SECOND as f64;
/// It does not change its mind within this many ticks.
const PATIENCE: u32 = 8;
/// It steers so as to be on its line this many seconds after the tick that it decides for.
const LEAD: f64 = 0.23;
/// How far off its line it lets the ship head: a base, and more for each millisecond by which it
/// mistimes, since every tap is a chance to err. These suit all four tiers best.
const TOLERANCE: (f64, f64) = (15.0, 0.65);

/// A pilot with a person's limits. It flies one cave.
#[derive(Clone)]
pub struct Bot {
    /// `None` for the pilot that only holds the middle.
    route: Option<Route>,
    mind: Mind,
}

#[derive(Clone)]
struct Mind {
    skill: Skill,
    dice: Dice,
    finger: Finger,
    plan: Plan,
    /// What it has last decided on, and the tick from which it may decide otherwise.
    holding: bool,
    settled_until: u32,
    /// By how much it misjudges the ship's height just now.
    misjudgement: f64,
}

/// The ticks that are decided but not yet flown.
#[derive(Clone, Copy)]
struct Plan {
    length: u32,
    /// A bit for each tick that is held, the soonest lowest.
    ticks: u64,
    held: u32,
    /// The sum, over the held ticks, of the ticks that each has to act for.
    leverage: u32,
}

impl Plan {
    #[inline]
    fn push(&mut self, held: bool) {
        self.ticks |= u64::from(held) << self.length;
        let flown = (self.ticks & 1) as u32;
        self.ticks >>= 1;
        self.held = self.held + u32::from(held) - flown;
        self.leverage = self.leverage + self.held - flown * self.length;
    }
}

impl Mind {
    fn new(skill: Skill, seed: u64) -> Self {
        let length = (skill.reaction_ms * TICKS / 1000.0 + 0.5) as u32;
        let mut mind = Self {
            skill,
            dice: Dice::new(seed),
            finger: Finger::pressed(),
            plan: Plan {
                length,
                ticks: 0,
                held: 0,
                leverage: 0,
            },
            holding: true,
            settled_until: 0,
            misjudgement: 0.0,
        };
        // The flight starts with a tap, which ends before there is anything to react to.
        let tap = length / 2;
        (0..length).for_each(|tick| mind.plan.push(tick < tap));
        mind.change(tap);
        mind
    }

    /// A bell curve of standard deviation 1: the sum of four uniform draws.
    fn error(&mut self) -> f64 {
        let bits = self.dice.bits();
        let sum: u32 = (0..4)
            .map(|part| u32::from((bits >> (16 * part)) as u16))
            .sum();
        (f64::from(sum) / 65_535.0 - 2.0) * 3f64.sqrt()
    }

    fn change(&mut self, tick: u32) {
        self.holding = !self.holding;
        self.settled_until = tick + PATIENCE;
        let mistimed = f64::from(tick) + self.error() * self.skill.timing_ms * TICKS / 1000.0;
        self.finger.change_at((mistimed + 0.5) as u32);
        if !self.holding {
            self.misjudgement = self.error() * self.skill.height_error;
        }
    }
}

impl Bot {
    /// A bot of `tier` whose errors follow from `seed`.
    pub fn new(tier: Tier, seed: u64) -> Self {
        Self {
            route: Some(Route::default()),
            mind: Mind::new(tier.skill(), seed),
        }
    }

    /// A pilot with no delay and no error that only holds the middle of the corridor.
    pub fn middle() -> Self {
        let flawless = Skill {
            reaction_ms: 0.0,
            timing_ms: 0.0,
            height_error: 0.0,
        };
        Self {
            route: None,
            mind: Mind::new(flawless, 0),
        }
    }

    /// Becomes the bot that [`new`](Self::new) would give, for the same cave, without reading it anew.
    pub fn restart(&mut self, tier: Tier, seed: u64) {
        self.mind = Mind::new(tier.skill(), seed);
    }

    /// Flies from the start to the end, telling `note` whether it holds on each tick.
    pub fn fly(&mut self, cave: &mut Cave, mut note: impl FnMut(bool)) -> (Flight, Cause) {
        let mut flight = Flight::new(cave);
        loop {
            let held = self.held(&flight, cave);
            note(held);
            if let Some(cause) = flight.step(cave, held).end {
                return (flight, cause);
            }
        }
    }

    /// Flies from the start to the end, and gives the run.
    pub fn record(&mut self, cave: &mut Cave) -> Run {
        let mut run = Run::new(cave.day());
        let (flight, _) = self.fly(cave, |held| run.push(held));
        Run {
            distance: Some(flight.distance()),
            ..run
        }
    }

    /// Whether it holds the button for the next tick of `flight`. Ask once a tick, from the first.
    #[inline]
    pub fn held(&mut self, flight: &Flight, cave: &mut Cave) -> bool {
        let due = flight.tick + self.mind.plan.length;
        if due >= self.mind.settled_until && self.wants_change(flight, cave) {
            self.mind.change(due);
        }
        self.mind.plan.push(self.mind.holding);
        self.mind.finger.held(flight.tick)
    }

    #[inline]
    fn wants_change(&mut self, flight: &Flight, cave: &Cave) -> bool {
        let (ship, mind) = (&cave.rules().ship, &self.mind);
        let (ticks, lift) = (f64::from(mind.plan.length), ship.gravity + ship.thrust);
        let gained = (ship.gravity * ticks - lift * f64::from(mind.plan.held)) * (1.0 / TICKS);
        let vy = clamp(flight.vy + gained, -ship.max_climb, ship.max_climb);
        let fallen =
            ship.gravity * ticks * (ticks + 1.0) / 2.0 - lift * f64::from(mind.plan.leverage);
        let y = flight.y
            + mind.misjudgement
            + (flight.vy * ticks + fallen * (1.0 / TICKS)) * (1.0 / TICKS);

        let x = flight.x + flight.stride() * (ticks + LEAD * TICKS);
        let aim = match &mut self.route {
            Some(route) => route.at(cave, x),
            None => cave.walls(x).middle(),
        };
        let too_low = y + vy * LEAD - aim;
        let tolerance = TOLERANCE.0 + TOLERANCE.1 * mind.skill.timing_ms;
        if mind.holding {
            too_low < -tolerance
        } else {
            too_low > tolerance
        }
    }
}

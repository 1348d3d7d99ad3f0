//! One flight on the stage, tied to the page's clock.

use crate::{
    Outcome, Plan,
    lookout::{Lookout, Moment},
    timeline::Timeline,
};
use onecave_game::{Cause, Cave, Flight, TICKS_PER_SECOND, lerp};
use onecave_pilots::Bot;

/// The length of a tick in the page's milliseconds.
pub const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

/// Who works the button.
pub enum Pilot {
    Player,
    /// A run, whose inputs are in the timeline already.
    Recording,
    Bot(Box<Bot>),
}

pub struct Take {
    pub plan: Plan,
    pub pilot: Pilot,
    pub cave: Cave,
    pub timeline: Timeline,
    lookout: Lookout,
    /// The time at which tick 0 began, less the time spent paused.
    origin: f64,
    /// The moment shown, in ticks.
    shown: f64,
}

impl Take {
    pub fn new(plan: Plan, pilot: Pilot, origin: f64) -> Self {
        let cave = Cave::new(plan.day);
        let start = plan.practice.map_or_else(
            || Flight::new(&cave),
            |depth| Flight::practice(&cave, depth),
        );
        Self {
            plan,
            pilot,
            cave,
            timeline: Timeline::new(start),
            lookout: Lookout::new(start),
            origin,
            shown: 0.0,
        }
    }

    /// Puts the button down or up at the tick nearest to `time`.
    pub fn input(&mut self, time: f64, held: bool) {
        self.timeline
            .set(((time - self.origin) / TICK_MS + 0.5) as u32, held);
    }

    /// The time of the moment shown.
    pub fn time(&self) -> f64 {
        self.origin + self.shown * TICK_MS
    }

    /// Leaves out the time between the moment shown and `time`.
    pub fn skip_to(&mut self, time: f64) {
        self.origin += time - self.time();
    }

    /// Flies to the first tick after `time`, so that the picture lies between two known ticks.
    pub fn advance(&mut self, time: f64, moments: &mut Vec<Moment>) {
        self.shown = self.shown.max((time - self.origin) / TICK_MS);
        while self.timeline.clock() <= self.shown as u32 {
            self.step(moments);
        }
    }

    /// Flies on to the end without showing it, or meeting anything.
    pub fn fall(&mut self) {
        while self.timeline.flight().end.is_none() {
            self.timeline.step(&mut self.cave);
        }
        self.timeline.step(&mut self.cave);
    }

    fn step(&mut self, moments: &mut Vec<Moment>) {
        if let Pilot::Bot(bot) = &mut self.pilot {
            let held = bot.held(self.timeline.flight(), &mut self.cave);
            self.timeline.set(self.timeline.clock(), held);
        }
        let events = self.timeline.step(&mut self.cave);
        self.lookout.look(
            &self.plan,
            &self.cave,
            self.timeline.flight(),
            events,
            moments,
        );
    }

    /// Where to draw the ship.
    pub fn position(&self) -> (f64, f64) {
        let (from, to) = (self.timeline.previous(), self.timeline.flight());
        let share = self.shown.fract();
        (lerp(from.x, to.x, share), lerp(from.y, to.y, share))
    }

    /// The time at which the flight ended.
    pub fn end_time(&self) -> f64 {
        self.origin + f64::from(self.timeline.flight().tick) * TICK_MS
    }

    pub fn outcome(&mut self, cause: Cause) -> Outcome {
        let run = self.timeline.run(&self.cave);
        let practice = self.plan.practice.is_some();
        let replay = if practice {
            None
        } else {
            run.replay(&mut self.cave).ok()
        };
        let flight = self.timeline.flight();
        Outcome {
            run,
            distance: flight.distance(),
            ticks: flight.tick,
            cause,
            ghost: replay.map(|replay| replay.ghost),
            met: std::mem::take(&mut self.lookout.met),
            practice,
        }
    }
}

//! The stage without a browser: a rig plays the page, and scripts play the player.

mod input;
mod moments;
mod timing;

use super::*;
use crate::{Outcome, take::TICK_MS};
use onecave_game::{Cave, Dice};

const SPACE: Source = Source::Key(0);
/// The page's clock is well past zero by the time anybody presses.
const START: f64 = 12_345.6;

fn day() -> Day {
    Day::from_ymd(2027, 3, 14).unwrap()
}

/// A run that lasts past `depth`, whatever the rules have been tuned to.
fn long_run(depth: f64) -> Run {
    let mut run = onecave_pilots::prove(&mut Cave::new(day()), depth).unwrap();
    run.distance = None;
    run
}

/// When an event happened, when it is delivered, and whether it is a press.
type Script = Vec<(f64, f64, bool)>;

/// The events of `spans`, each up to `late` ms late, in order.
fn script(spans: &[u32], late: f64, seed: u64) -> Script {
    let (mut dice, mut ticks, mut delivered) = (Dice::new(seed), 0, 0.0_f64);
    let edges = [0]
        .iter()
        .chain(spans)
        .take(spans.len().div_ceil(2) * 2)
        .enumerate();
    let event = |(index, span): (usize, &u32)| {
        ticks += span;
        let time = START + f64::from(ticks) * TICK_MS;
        delivered = delivered.max(time + dice.between(0.0, late));
        (time, delivered, index % 2 == 0)
    };
    edges.map(event).collect()
}

struct Rig {
    director: Director,
    plan: Plan,
    now: f64,
    notices: Vec<Notice>,
    moments: Vec<Moment>,
}

impl Rig {
    /// At the title, armed.
    fn new() -> Self {
        let mut director = Director {
            armed: true,
            ..Director::default()
        };
        director.show_title(day(), START);
        Self {
            director,
            plan: Plan::new(day()),
            now: START,
            notices: Vec::new(),
            moments: Vec::new(),
        }
    }

    /// Just after the press that starts a flight, which is still held.
    fn flying() -> Self {
        let mut rig = Self::new();
        rig.press(SPACE);
        rig
    }

    fn deliver(&mut self) {
        while !self.director.notices.is_empty() {
            for notice in std::mem::take(&mut self.director.notices) {
                if notice == Notice::Pressed {
                    self.director.fly(self.plan.clone(), self.now);
                }
                self.notices.push(notice);
            }
        }
        self.moments.append(&mut self.director.moments);
    }

    fn press(&mut self, source: Source) {
        self.director.press(source, self.now);
        self.deliver();
    }

    fn release(&mut self, source: Source) {
        self.director.release(source, self.now);
    }

    fn frame_after(&mut self, ms: f64) {
        self.now += ms;
        self.director.frame(self.now);
        self.deliver();
    }

    /// Lets `ticks` pass, with a frame for each.
    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.frame_after(TICK_MS));
    }

    /// Plays `script` at `hz` until the flight has finished.
    fn play(&mut self, script: &Script, hz: f64) -> Outcome {
        let mut events = script.iter().peekable();
        while self.outcome().is_none() {
            while let Some(&(time, _, down)) =
                events.next_if(|event| event.1 <= self.now + 1000.0 / hz)
            {
                if down {
                    self.director.press(SPACE, time)
                } else {
                    self.director.release(SPACE, time)
                }
                self.deliver();
            }
            self.frame_after(1000.0 / hz);
            assert_eq!(self.count(&Notice::Paused), 0);
        }
        self.finish()
    }

    fn outcome(&self) -> Option<&Outcome> {
        match self.notices.last() {
            Some(Notice::Finished(outcome)) => Some(outcome),
            _ => None,
        }
    }

    /// Flies on with no more input, and checks that the flight shown is the one recorded.
    fn finish(&mut self) -> Outcome {
        while self.director.is_live() {
            self.wait(1);
        }
        let outcome = self.outcome().expect("the flight finished").clone();
        if !outcome.practice {
            let replay = outcome.run.replay(&mut Cave::new(day())).unwrap();
            assert_eq!(
                (replay.distance, replay.ticks, replay.cause),
                (outcome.distance, outcome.ticks, outcome.cause)
            );
            assert_eq!(outcome.ghost, Some(replay.ghost));
        }
        outcome
    }

    fn count(&self, notice: &Notice) -> usize {
        self.notices.iter().filter(|other| *other == notice).count()
    }

    fn take(&self) -> &Take {
        self.director.take.as_ref().unwrap()
    }
}

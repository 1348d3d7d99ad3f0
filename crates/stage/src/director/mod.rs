//! Decides what the stage does with each command, press and frame. All times are the page's
//! milliseconds, passed in.

#[cfg(test)]
mod tests;

use crate::{
    Notice, Plan,
    button::{Button, RetryGuard, Source},
    lookout::Moment,
    take::{Pilot, Take},
};
use onecave_game::{Day, Run, TICKS_PER_SECOND, smoothstep};
use onecave_pilots::{Bot, Tier};

/// A longer wait for a frame pauses the flight rather than flying it blind.
const STALL_MS: f64 = 250.0;
const STARTING_TICKS: u32 = 10;
const COUNT_FROM: u32 = 3;
const COUNT_MS: f64 = 500.0;
/// How long the title's flight goes on with nobody there, and how long it takes to slow to rest.
const TITLE_AWAKE_MS: f64 = 20_000.0;
const TITLE_SLOWING_MS: f64 = 2500.0;
/// How long the title shows a crash before its bot goes again.
const TITLE_CRASH_MS: f64 = 1500.0;
/// Whoever is still flying after this long, with this many holds, has got the idea.
const LEARNED_TICKS: u32 = 4 * TICKS_PER_SECOND;
const LEARNED_HOLDS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    /// The ship waits at the start.
    #[default]
    Waiting,
    Running,
    Paused,
    /// Counting in: `count` is called at `at`.
    Counting {
        count: u32,
        at: f64,
    },
    Over,
}

#[derive(Default)]
pub struct Director {
    pub take: Option<Take>,
    /// For the page, which drains them.
    pub notices: Vec<Notice>,
    /// For the picture and the sound, which drain them.
    pub moments: Vec<Moment>,
    /// Set when another take begins, for the picture to clear.
    pub cut: bool,
    /// Whether a press outside a flight starts or resumes one.
    pub armed: bool,
    /// Whether the title's flight stands still.
    pub reduced_motion: bool,
    phase: Phase,
    covered: bool,
    button: Button,
    guard: RetryGuard,
    /// The press that the page has been told of and may answer with a flight.
    offered: Option<f64>,
    /// When somebody was last seen.
    stirred: f64,
    score: Option<u32>,
    learned: bool,
}

impl Director {
    fn begin(&mut self, plan: Plan, pilot: Pilot, phase: Phase, time: f64) -> &mut Take {
        (self.phase, self.cut, self.score, self.learned) = (phase, true, None, false);
        self.moments.clear();
        self.take.insert(Take::new(plan, pilot, time))
    }

    pub fn show_title(&mut self, day: Day, now: f64) {
        self.stir(now);
        self.fly_title(day, now);
    }

    fn fly_title(&mut self, day: Day, now: f64) {
        let bot = Box::new(Bot::new(Tier::Expert, now as u64));
        self.begin(Plan::new(day), Pilot::Bot(bot), Phase::Running, now);
    }

    pub fn show_start(&mut self, plan: Plan) {
        self.begin(plan, Pilot::Recording, Phase::Waiting, 0.0);
    }

    pub fn watch(&mut self, plan: Plan, run: &Run, now: f64) {
        self.covered = false;
        self.begin(plan, Pilot::Recording, Phase::Running, now)
            .timeline
            .load(run);
    }

    /// Starts the player's flight, from the press on offer or else with a tap.
    pub fn fly(&mut self, plan: Plan, now: f64) {
        let (time, down) = (self.offered.take().unwrap_or(now), self.button.is_down());
        let take = self.begin(plan, Pilot::Player, Phase::Running, time);
        take.input(time, true);
        take.input(time, down);
        (self.covered, self.guard) = (false, RetryGuard::default());
        self.moments.push(Moment::Launch);
    }

    fn pilot(&self) -> Option<&Pilot> {
        self.take.as_ref().map(|take| &take.pilot)
    }

    /// Whether the flight on the stage is the player's own.
    pub fn is_players(&self) -> bool {
        matches!(self.pilot(), Some(Pilot::Player))
    }

    /// Whether the player has a flight under way, paused or not.
    pub fn is_flying(&self) -> bool {
        self.is_players() && self.phase != Phase::Over
    }

    /// Whether the player's hand is on the button: flying, or counting in.
    pub fn is_live(&self) -> bool {
        self.is_flying() && self.phase != Phase::Paused
    }

    pub fn is_title(&self) -> bool {
        matches!(self.pilot(), Some(Pilot::Bot(_)))
    }

    fn is_watching(&self) -> bool {
        matches!(self.pilot(), Some(Pilot::Recording)) && self.is_running()
    }

    pub fn is_running(&self) -> bool {
        self.phase == Phase::Running
    }

    /// Whether a crash is so recent that presses are its aftermath.
    pub fn guards(&self, time: f64) -> bool {
        self.guard.is_up(time)
    }

    /// Whether a press at `time` is the stage's, not the page's.
    pub fn takes_press(&self, time: f64, on_control: bool) -> bool {
        self.guards(time) || (!on_control && (self.armed || self.is_live() || self.is_watching()))
    }

    pub fn is_held_by(&self, source: Source) -> bool {
        self.button.is_held_by(source)
    }

    pub fn press(&mut self, source: Source, time: f64) {
        self.button.set(source, true);
        if self.is_live() {
            self.steer(time);
        } else if self.is_flying() {
            self.resume(time);
        } else if self.is_watching() {
            self.phase = Phase::Over;
            self.notices.push(Notice::Watched);
        } else if self.guard.admits(time) && self.armed {
            self.offered = Some(time);
            self.notices.push(Notice::Pressed);
        }
    }

    pub fn release(&mut self, source: Source, time: f64) {
        self.button.set(source, false);
        self.steer(time);
    }

    fn steer(&mut self, time: f64) {
        if let (
            Some(
                take @ Take {
                    pilot: Pilot::Player,
                    ..
                },
            ),
            Phase::Running,
        ) = (&mut self.take, self.phase)
        {
            take.input(time, self.button.is_down());
        }
    }

    /// Withdraws a press that the page has not answered.
    pub fn forget_offer(&mut self) {
        self.offered = None;
    }

    /// Somebody is there, so the title's flight goes on.
    pub fn stir(&mut self, time: f64) {
        self.stirred = time;
    }

    /// The page lost the focus or was hidden, and will not hear of releases.
    pub fn leave(&mut self) {
        self.button.let_go();
        self.pause();
    }

    pub fn cover(&mut self, covered: bool, now: f64) {
        self.covered = covered;
        self.stir(now);
        if covered {
            self.pause();
        }
    }

    pub fn pause(&mut self) {
        let live = self.is_live();
        let Some(take) = self.take.as_mut().filter(|_| live) else {
            return;
        };
        // A late input may have rewound it since the last frame.
        take.advance(take.time(), &mut self.moments);
        take.timeline.let_go();
        if take.timeline.flight().end.is_some() {
            self.finish();
        } else {
            self.phase = Phase::Paused;
            self.notices.push(Notice::Paused);
        }
    }

    pub fn resume(&mut self, now: f64) {
        if self.phase == Phase::Paused {
            (self.phase, self.covered) = (
                Phase::Counting {
                    count: COUNT_FROM,
                    at: now,
                },
                false,
            );
            self.count_in(now);
        }
    }

    /// Whether the pause key is the stage's. Under a menu it may be a letter of a name.
    pub fn takes_pause_key(&self) -> bool {
        self.is_live() || (self.is_flying() && self.armed)
    }

    pub fn toggle_pause(&mut self, now: f64) {
        if self.is_live() {
            self.pause()
        } else {
            self.resume(now)
        }
    }

    /// Ends a paused flight as if the button were never pressed again.
    pub fn give_up(&mut self) {
        if let (Some(take), Phase::Paused) = (&mut self.take, self.phase) {
            take.fall();
            self.finish();
            self.guard = RetryGuard::default();
        }
    }

    fn count_in(&mut self, now: f64) {
        let (Phase::Counting { count, at }, Some(take)) = (self.phase, &mut self.take) else {
            return;
        };
        if now < at {
            return;
        }
        self.notices.push(Notice::Count(count));
        self.moments.push(Moment::Count(count));
        if count > 0 {
            self.phase = Phase::Counting {
                count: count - 1,
                at: now + COUNT_MS,
            };
        } else {
            take.skip_to(now);
            self.phase = Phase::Running;
            self.steer(now);
        }
    }

    /// How fast time passes on the stage: 1, or less as the title's flight comes to rest.
    pub fn tempo(&self, now: f64) -> f64 {
        match self.phase {
            Phase::Waiting | Phase::Paused | Phase::Counting { .. } => 0.0,
            _ if self.covered && (self.is_title() || self.is_running()) => 0.0,
            _ if !self.is_title() => 1.0,
            _ if self.reduced_motion => 0.0,
            _ => smoothstep((self.stirred + TITLE_AWAKE_MS - now) / TITLE_SLOWING_MS),
        }
    }

    /// Whether another frame would change anything but fading sparks.
    pub fn wants_frames(&self, now: f64) -> bool {
        self.is_live() || ((self.is_running() || self.is_title()) && self.tempo(now) > 0.0)
    }

    pub fn frame(&mut self, now: f64) {
        self.count_in(now);
        let (tempo, live) = (self.tempo(now), self.is_live());
        let Some(take) = self.take.as_mut().filter(|_| tempo > 0.0) else {
            return;
        };
        if self.phase == Phase::Over {
            if matches!(take.pilot, Pilot::Bot(_)) && now > take.end_time() + TITLE_CRASH_MS {
                let day = take.plan.day;
                self.fly_title(day, now);
            }
            return;
        }

        let elapsed = now - take.time();
        // Starting the sound can hold up the first frames, and then there is nothing to pause yet.
        if elapsed > STALL_MS && live && take.timeline.clock() > STARTING_TICKS {
            return self.pause();
        }
        if elapsed > STALL_MS {
            take.skip_to(now);
        } else if tempo < 1.0 {
            take.skip_to(now - elapsed * tempo);
        }
        let reported = self.moments.len();
        take.advance(now, &mut self.moments);
        let is_final = take.timeline.is_final();
        self.report(reported);
        if is_final {
            self.finish();
        }
    }

    /// Tells the page how the flight stands, and of the moments from `first` on.
    fn report(&mut self, first: usize) {
        let Some(take) = self.take.as_ref().filter(|_| !self.is_title()) else {
            return;
        };
        let flight = take.timeline.flight();
        let score = flight.distance().score();
        if self.score.replace(score) != Some(score) {
            self.notices.push(Notice::Score(score));
        }
        if !self.is_flying() {
            return;
        }
        if !self.learned
            && flight.tick >= LEARNED_TICKS
            && take.timeline.releases() >= LEARNED_HOLDS
        {
            self.learned = true;
            self.notices.push(Notice::Learned);
        }
        for moment in self.moments.iter().skip(first) {
            match *moment {
                Moment::PassedGhost(index) => self.notices.push(Notice::PassedGhost(index)),
                Moment::PassedBest => self.notices.push(Notice::PassedBest),
                _ => {}
            }
        }
    }

    fn finish(&mut self) {
        let Some(take) = &mut self.take else { return };
        let Some(cause) = take.timeline.flight().end else {
            return;
        };
        self.phase = Phase::Over;
        self.moments.push(Moment::Crash(cause));
        match take.pilot {
            Pilot::Player => {
                self.guard = RetryGuard::after(take.end_time());
                self.notices.push(Notice::Finished(take.outcome(cause)));
            }
            Pilot::Recording => self.notices.push(Notice::Watched),
            Pilot::Bot(_) => {}
        }
    }
}

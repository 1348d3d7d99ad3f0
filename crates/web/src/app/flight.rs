//! Starting, pausing and watching flights.

use super::{App, Screen};
use crate::language::{fill, say};
use crate::save::Save;
use crate::text::isolated;
use crate::{host, page};
use onecave_game::{Day, Distance, UNITS_PER_POINT};
use onecave_stage::{Mark, Notice, Plan, Rival};

/// How far before a crash its practice starts: about three seconds.
const RUN_UP: u32 = 1200;
const DEEPEST_PRACTICE: u32 = 1_000_000 * UNITS_PER_POINT;

pub fn show_score(score: u32) {
    host::retype("#score", &host::number(score));
}

impl App {
    /// The cave on the stage, with its ghosts and marks. The rival, if any, is the first ghost.
    pub(super) fn plan(&self) -> Plan {
        let mut plan = Plan::new(self.day);
        plan.practice = self.practice.map(f64::from);
        if let Some(rival) = &self.race.rival {
            plan.ghosts.push(rival.clone());
        }
        let mut mark = |depths: &[u32], own| {
            for &depth in depths {
                let depth = depth.into();
                plan.marks.push(Mark { depth, own });
            }
        };
        mark(&self.race.endings, false);
        if let Some(record) = self.save.record(self.day) {
            mark(&record.crashes, true);
            plan.best = Some(record.farthest()).filter(|&best| best > Distance::default());
            if let Some(ghost) = record.ghost().filter(|_| self.races_own_ghost()) {
                let name = say("race.you");
                plan.ghosts.push(Rival { ghost, name });
            }
        }
        plan
    }

    /// Puts the chosen day's cave on the stage, which is today's unless the player chose another.
    pub(super) fn choose_cave(&mut self) {
        self.visit.take_if(|day| *day == self.today);
        let day = self.visit.unwrap_or(self.today);
        if day != self.day {
            self.turn_to(day);
        }
        self.on_the_day = day == self.today;
    }

    pub(super) fn turn_to(&mut self, day: Day) {
        self.day = day;
        self.last = None;
        self.race.rival.take_if(|rival| rival.ghost.day() != day);
        (self.race.above, self.race.leader) = (None, None);
        self.race.endings.clear();
        self.ask_field();
        self.ask_place(day);
    }

    pub(super) fn show_title(&mut self) {
        self.choose_cave();
        if self.practice.is_some() || self.race.rival.is_some() {
            self.stage.show_start(self.plan());
        } else {
            self.stage.show_title(self.day);
        }
        self.go(Screen::Title);
    }

    /// Goes to the start of a day's cave, or of practice in it. Never in the middle of a flight.
    pub(super) fn leave_for(&mut self, visit: Option<Day>, practice: Option<u32>) {
        if !self.in_flight() {
            (self.visit, self.practice) = (visit, practice);
            self.close_sheets();
            self.show_title();
        }
    }

    pub(super) fn practise(&mut self, depth: u32) {
        self.leave_for(Some(self.day), Some(depth.min(DEEPEST_PRACTICE)));
    }

    /// The depth of the latest crash in this cave.
    pub(super) fn crash(&self) -> Option<u32> {
        match &self.last {
            Some(last) => Some(last.outcome.distance.depth() as u32),
            None => self.save.record(self.day)?.crashes.last().copied(),
        }
    }

    pub(super) fn practise_crash(&mut self) {
        self.practise(self.crash().unwrap_or(0).saturating_sub(RUN_UP));
    }

    pub(super) fn fly(&mut self) {
        match self.screen {
            Screen::Paused => self.stage.resume(),
            Screen::Title | Screen::Result => {
                self.choose_cave();
                self.stage.fly(self.plan());
                self.enter_flight(Screen::Flight);
            }
            Screen::Flight | Screen::Replay => {}
        }
    }

    fn enter_flight(&mut self, screen: Screen) {
        show_score(self.practice.unwrap_or(0) / UNITS_PER_POINT);
        page::clear("#count");
        page::show("announce", "");
        self.go(screen);
    }

    pub(super) fn watch(&mut self) {
        if let Some(last) = &self.last {
            let mut plan = self.plan();
            // A new best would fly on top of its own ghost.
            let flown = last.outcome.distance;
            plan.ghosts.pop_if(|own| own.ghost.distance() == flown);
            self.stage.watch(plan, last.outcome.run.clone());
            self.enter_flight(Screen::Replay);
        }
    }

    pub(super) fn end_replay(&mut self) {
        self.stage.show_start(self.plan());
        self.go(Screen::Result);
    }

    pub(super) fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Pressed => self.fly(),
            Notice::Learned => self.save.seen |= Save::LEARNED,
            Notice::Paused if self.screen == Screen::Flight => self.go(Screen::Paused),
            Notice::Count(0) => page::clear("#count"),
            Notice::Count(count) => {
                self.go(Screen::Flight);
                host::set_text("#count", &host::number(count));
            }
            Notice::PassedGhost(0) => {
                if let Some(rival) = &self.race.rival {
                    page::show("announce", &fill("race.won", 0, &isolated(&rival.name)));
                }
            }
            Notice::PassedBest => page::tell("announce", "best.new", 0, ""),
            Notice::Finished(outcome) => self.finish(outcome),
            Notice::Watched => self.go(Screen::Result),
            _ => {}
        }
    }
}

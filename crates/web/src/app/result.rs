//! The end of a flight, and the screen that follows.

use super::title::{dotted, medal_class};
use super::{App, Screen};
use crate::language::{fill, say};
use crate::save::{Record, Standing};
use crate::text::{cat, isolated, whole};
use crate::{host, medal, page};
use onecave_game::{Cause, Day, Distance, HEIGHT, Kind};
use onecave_stage::Outcome;

/// Among fewer players a rank says it all, and a percentage only looks odd.
const PLAYERS_FOR_PERCENTILE: u32 = 10;

/// The latest flight.
pub struct Finished {
    pub outcome: Outcome,
    /// The best before it.
    pub before: Distance,
}

/// Adds a line with the picture, name and nature of a kind of object.
pub fn explain(list: &str, kind: Kind, day: Day) {
    let tip = say(&cat(&[kind.name(), ".tip"]));
    host::add_row(list, &[&say(kind.name()), &tip], "", "");
    host::paint_icon(&cat(&[&page::last_row(list), " canvas"]), kind, day);
}

/// A place on the board, such as "#12 of 340 · Top 4%". The lower half is spared its percentage.
pub fn place(rank: u32, players: u32) -> String {
    let top = (u64::from(rank) * 100).div_ceil(players.max(1).into()) as u32;
    let key = if players < PLAYERS_FOR_PERCENTILE || top > 50 {
        ""
    } else {
        "top"
    };
    let top = fill(key, 0, &host::percent(top));
    dotted(&fill("rank", rank, &host::number(players)), &top)
}

impl App {
    pub(super) fn finish(&mut self, outcome: Outcome) {
        let before = self.save.farthest(self.day);
        if let Some(ghost) = &outcome.ghost {
            let best = self.save.record(self.day).map(|record| record.best);
            self.save.add_flight(ghost, self.on_the_day);
            if self.on_the_day {
                self.queue(&outcome, Some(outcome.distance) > best);
            }
        }
        self.go(Screen::Result);
        self.explain_new(&outcome);
        let last = Finished { outcome, before };
        let score = fill("score", last.outcome.distance.score(), "");
        let summary = dotted(
            &cause(&last),
            &dotted(&self.verdict(&last), &self.versus(&last)),
        );
        page::show("announce", &dotted(&score, &summary));
        self.last = Some(last);
    }

    /// Explains the things newly met, the latest first, since that may be what ended the flight.
    /// Those that the screen has no room for are explained when next met.
    fn explain_new(&mut self, outcome: &Outcome) {
        page::clear("#met");
        let mut room = whole(&host::style("#result", "--lines"));
        for &kind in outcome.met.iter().rev() {
            if room > 0 && self.save.seen & 1 << kind as u32 == 0 {
                self.save.seen |= 1 << kind as u32;
                explain("#met", kind, self.day);
                room -= 1;
            }
        }
        let ended_low = outcome
            .ghost
            .as_ref()
            .is_none_or(|ghost| ghost.end_y() > HEIGHT / 2.0);
        host::set_class("#met", "high", ended_low);
    }

    /// How the flight compares with the rival's.
    fn versus(&self, last: &Finished) -> String {
        let Some(rival) = self.race.rival.as_ref().filter(|_| !last.outcome.practice) else {
            return String::new();
        };
        let (flown, theirs) = (last.outcome.distance, rival.ghost.distance());
        let key = if flown > theirs {
            "race.won"
        } else {
            "race.short"
        };
        let behind = theirs.score().saturating_sub(flown.score()).max(1);
        fill(key, behind, &isolated(&rival.name))
    }

    /// How the flight compares with the player's best.
    fn verdict(&self, last: &Finished) -> String {
        let (flown, before) = (last.outcome.distance, last.before);
        let short = before.score().saturating_sub(flown.score());
        let is_first = before == Distance::default();
        let key = match short {
            _ if last.outcome.practice || is_first && self.race.rival.is_some() => "",
            _ if is_first => "best.first",
            _ if flown > before => "best.new",
            0 => "best.close",
            _ => "best.short",
        };
        fill(key, short, "")
    }

    /// Where a day's best stands, in words.
    pub(super) fn standing(&self, record: &Record) -> String {
        say(match record.standing {
            _ if !record.flown() => "unranked",
            Standing::Queued if self.now() >= record.day.closing_ms() => "unranked",
            Standing::Queued if self.server.troubled || self.server.locked => "queued",
            Standing::Queued => "sending",
            Standing::Held => "held",
            Standing::Unranked => "unranked",
            Standing::Ranked if record.rank > 0 => return place(record.rank, record.players),
            Standing::Ranked | Standing::Local => "",
        })
    }

    pub(super) fn draw_result(&self) {
        let Some(last) = self.last.as_ref().filter(|_| self.screen == Screen::Result) else {
            return;
        };
        let (score, before) = (last.outcome.distance.score(), last.before.score());
        let counts = !last.outcome.practice;
        let is_best = last.outcome.distance > last.before;
        page::show("cause", &cause(last));
        page::show("score", &host::number(score));
        page::show_if_any("verdict", &self.verdict(last));
        page::show_if_any("versus", &self.versus(last));
        host::set_class("#result", "record", counts && is_best && before > 0);
        page::flag("gauge", counts && !is_best);
        page::measure(".gauge", score.min(before) * 100 / before.max(1));
        page::flag("shareable", counts);

        let medal = medal::earned(score);
        page::flag(
            "medal",
            counts && self.on_the_day && medal > medal::earned(before),
        );
        page::tell("medal", &page::numbered("medal.", medal.max(1)), 0, "");
        host::set_attribute("#run-medal", "class", Some(&medal_class("medal", score)));

        let ranked = counts && self.on_the_day && !self.server.outdated;
        let record = self.save.record(self.day).filter(|_| ranked);
        let standing = record.map(|record| match record.standing {
            // The best does not count, but a shorter run does.
            Standing::Unranked
                if record.sent.score() > 0 && record.run.is_empty() && record.rank > 0 =>
            {
                place(record.rank, record.players)
            }
            _ => self.standing(record),
        });
        page::show_if_any("standing", &standing.unwrap_or_default());
    }
}

fn cause(last: &Finished) -> String {
    match last.outcome.cause {
        Cause::Time => say("time"),
        cause => fill("hit", 0, &say(cause.name())),
    }
}

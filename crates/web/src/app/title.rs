//! The title screen, and what the other screens share with it.

use super::{App, Screen};
use crate::language::{Date, date, fill, say};
use crate::save::Save;
use crate::text::{cat, isolated};
use crate::{host, medal, page, streak};
use onecave_art::Palette;
use onecave_game::{Cave, Day, MS_PER_DAY};

/// By then there is a streak worth keeping.
const OFFER_ON_DAY: u32 = 3;

/// The name of a day's cave.
pub fn cave_name(day: Day) -> String {
    fill("cave", 0, &say(Palette::for_day(day).key))
}

/// Two texts with a dot between them, or the one that is not empty. Arabic has a comma instead,
/// since its zero is a dot.
#[inline(never)]
pub fn dotted(first: &str, second: &str) -> String {
    let both = !first.is_empty() && !second.is_empty();
    cat(&[first, &say(if both { "between" } else { "" }), second])
}

/// The class that colours something as the medal for `score`.
#[inline(never)]
pub fn medal_class(others: &str, score: u32) -> String {
    page::numbered(&cat(&[others, " m"]), medal::earned(score))
}

/// The sentence for `key`, or nothing if `n` is 0.
#[inline(never)]
pub fn unless_zero(key: &str, n: u32, s: &str) -> String {
    fill(if n == 0 { "" } else { key }, n, s)
}

/// Shows the name and score of someone to race, if there is anyone.
fn draw_racer(slot: &str, racer: Option<(&String, u32)>) {
    page::flag(slot, racer.is_some());
    if let Some((name, score)) = racer {
        page::tell(slot, "race.against", 0, &isolated(name));
        page::show(&cat(&[slot, "-score"]), &host::number(score));
    }
}

impl App {
    pub(super) fn draw_countdown(&self) {
        let left = MS_PER_DAY - 1 - self.now().rem_euclid(MS_PER_DAY);
        page::tell("countdown", "countdown", 0, &host::date(left, Date::Clock));
    }

    /// The key of the label that marks a flight which is not for the board.
    fn tag(&self) -> &'static str {
        if self.screen == Screen::Replay {
            "replay"
        } else if self.practice.is_some() {
            "practice"
        } else if !self.on_the_day || self.server.outdated {
            "unranked"
        } else {
            ""
        }
    }

    pub(super) fn draw_title(&self) {
        let (day, save) = (self.day, &self.save);
        let short = date(day, Date::Short);
        let this_year = day.ymd().0 == self.today.ymd().0;
        let written = date(day, if this_year { Date::Short } else { Date::Long });
        page::show("cave", &cave_name(day));
        page::show(
            "date",
            &dotted(&written, &say(Cave::new(day).archetype().name())),
        );
        page::show("place", &dotted(&say(Palette::for_day(day).key), &short));
        self.draw_countdown();

        let best = save.farthest(day).score();
        page::show_if_any("best", &unless_zero("best", best, ""));
        let on_the_day = save.record(day).map_or(0, |record| record.best.score());
        host::set_attribute(
            "#best-medal",
            "class",
            Some(&medal_class("medal", on_the_day)),
        );
        let streak = streak::length(&save.records, self.today);
        page::show_if_any("streak", &unless_zero("streak", streak, ""));
        page::show_if_any("tag", &say(self.tag()));

        let rival = self.race.rival.as_ref();
        let rival = rival.map(|rival| (&rival.name, rival.ghost.distance().score()));
        let above = self.race.above.as_ref();
        let above = above.map(|above| (&above.name, above.score));
        draw_racer("rival", rival);
        draw_racer(
            "above",
            above.filter(|_| above != rival && self.practice.is_none()),
        );

        // A first visit shows nothing but the way in.
        let leader = self
            .race
            .leader
            .as_ref()
            .filter(|leader| leader.score > best && best > 0);
        let leader = leader.filter(|_| rival.is_none() && self.practice.is_none());
        draw_racer("leader", leader.map(|leader| (&leader.name, leader.score)));

        let invited = !self.prompt.invitation.is_empty();
        let arrived = self.race.rival.is_some() || invited;
        let offered = save.seen & Save::OFFERED != 0;
        for (flag, on) in [
            ("server", self.server.present),
            ("player", !save.token.is_empty()),
            ("outdated", self.server.outdated),
            ("locked", self.server.locked),
            ("elsewhere", day != self.today || self.practice.is_some()),
            ("invited", invited),
            (
                "stranger",
                arrived && save.token.is_empty() && save.days_flown() == 0,
            ),
            ("offer", !offered && save.days_flown() >= OFFER_ON_DAY),
            ("watching", self.screen == Screen::Replay),
            (
                "hint",
                save.seen & Save::LEARNED == 0 && self.screen == Screen::Flight,
            ),
        ] {
            page::flag(flag, on);
        }
    }
}

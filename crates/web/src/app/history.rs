//! The calendar, the score chart and the medals won.

use super::App;
use super::title::{cave_name, dotted, medal_class, unless_zero};
use crate::language::{Date, date, say};
use crate::save::Record;
use crate::{host, medal, page, streak};
use onecave_game::{Day, MS_PER_DAY};

impl App {
    /// That date of the month on show.
    fn of_month(&self, date: u32) -> Option<Day> {
        Day::from_number(self.picked.number() / 100 * 100 + date)
    }

    pub(super) fn pick(&mut self, date: u32) {
        self.picked = self.of_month(date).unwrap_or(self.picked);
        // Others have flown since the rank was stored.
        self.ask_place(self.picked);
    }

    pub(super) fn step_month(&mut self, months: i64) {
        let middle = self.of_month(15).and_then(|day| day.plus(months * 30));
        self.picked = middle.unwrap_or(self.picked).min(self.today);
        self.ask_place(self.picked);
        self.list_month();
    }

    pub(super) fn list_month(&self) {
        for list in ["#weekdays", "#calendar", "#chart", "#stats", "#medals"] {
            page::clear(list);
        }
        let Some(first) = self.of_month(1) else {
            return;
        };
        let week_start = host::first_weekday();
        for weekday in week_start..week_start + 7 {
            // 5 January 1970 was a Monday.
            let name = host::date(i64::from(4 + weekday) * MS_PER_DAY, Date::Weekday);
            host::add_row("#weekdays", &[&name], "", "");
        }
        page::measure("#calendar", (first.weekday() + 7 - week_start) % 7 + 1);

        let month = || (1..=31).map_while(|date| self.of_month(date));
        let shown = |day| self.save.record(day).map(Record::shown).unwrap_or_default();
        let highest = month().map(shown).max();
        let highest = highest.unwrap_or_default();
        for (day, number) in month().zip(1..) {
            let best = shown(day);
            let class = match self.save.record(day) {
                Some(record) if record.flown() => medal_class("flown", record.best.score()),
                Some(_) => "late".into(),
                None => String::new(),
            };
            let label = dotted(
                &date(day, Date::Long),
                &unless_zero("best", best.score(), ""),
            );
            let pick = page::numbered("pick ", number);
            let action = if day <= self.today { &pick } else { "" };
            host::add_row(
                "#calendar",
                &[&host::number(number), &label],
                action,
                &class,
            );
            let peak = host::number(best.score());
            let is_peak = best == highest && best.score() > 0;
            host::add_row("#chart", &[if is_peak { &peak } else { "" }], "", &class);
            let height = best.score() * 100 / highest.score().max(1);
            page::measure(&page::last_row("#chart"), height);
        }
        self.list_totals();
    }

    fn list_totals(&self) {
        let records = &self.save.records;
        let scores = || records.iter().map(|record| record.best.score());
        for (key, value) in [
            ("stat.streak", streak::length(records, self.today)),
            ("stat.days", self.save.days_flown()),
            ("stat.best", scores().max().unwrap_or(0)),
        ] {
            host::add_row("#stats", &[&host::number(value), &say(key)], "", "");
        }
        for needed in medal::SCORES {
            let medal = medal::earned(needed);
            let won = scores()
                .filter(|&score| medal::earned(score) == medal)
                .count() as u32;
            let name = say(&page::numbered("medal.", medal));
            let (count, class) = match won {
                0 => (String::new(), "none"),
                _ => (host::number(won), ""),
            };
            let cells: [&str; 3] = [&name, &count, &host::number(needed)];
            host::add_row("#medals", &cells, "", &medal_class(class, needed));
        }
    }

    pub(super) fn draw_picked(&self) {
        let day = self.picked;
        page::show("month", &date(day, Date::Month));
        page::enable("month +", day.number() / 100 < self.today.number() / 100);
        page::mark("#calendar>*", "aria-current", false);
        let cell = page::control(&page::numbered("pick ", day.ymd().2));
        page::mark(&cell, "aria-current", true);
        page::show("picked", &dotted(&date(day, Date::Short), &cave_name(day)));
        let record = self.save.record(day);
        page::flag("picked-best", record.is_some());
        let note = record.map_or_else(|| say("unflown"), |record| self.summary(record));
        page::show("picked-note", &note);
    }

    fn summary(&self, record: &Record) -> String {
        dotted(
            &unless_zero("best", record.shown().score(), ""),
            &self.standing(record),
        )
    }
}

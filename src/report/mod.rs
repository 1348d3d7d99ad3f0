//! The reach report: how far groups of flights get, as JSON, as text and as a page.

mod chart;
mod page;
mod tables;

use crate::options::Days;
use onecave_game::Rules;
use onecave_pilots::{Content, Reach, TierResult};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

/// The depths for which the share that gets there is given.
const DEPTHS: [u32; 7] = [3000, 6000, 9000, 14_000, 30_000, 54_000, 93_000];
const PERCENTILES: [u32; 6] = [10, 25, 50, 75, 90, 99];

pub struct Report {
    pub days: Days,
    /// The rules flown, if they were not the days' own.
    pub rules: Option<Rules>,
    pub players: Option<Group>,
    pub bots: Vec<Group>,
}

/// The flights of one tier of bot, or of the players.
pub struct Group {
    name: &'static str,
    result: TierResult,
    overall: Reach,
    /// Whether text and page show a day's best of ten flights. JSON always describes single ones.
    best_of_ten: bool,
}

impl Group {
    pub fn new(name: &'static str, result: TierResult, best_of_ten: bool) -> Self {
        Self {
            name,
            overall: result.tally.overall(),
            result,
            best_of_ten,
        }
    }

    /// What text and page show of some of the group's flights.
    fn shown<'a>(&self, reach: &'a Reach) -> &'a Reach {
        if self.best_of_ten {
            reach.best_of_ten()
        } else {
            reach
        }
    }

    pub fn json(&self) -> Value {
        let by_archetype = || {
            self.result
                .tally
                .by_archetype()
                .map(|(archetype, reach)| (archetype.name(), reach))
        };
        let mut json = reach_json(&self.overall);
        json["name"] = self.name.into();
        json["archetypes"] =
            object(by_archetype().map(|(name, reach)| (name, reach.scores.median())));
        json["by_archetype"] =
            object(by_archetype().map(|(name, reach)| (name, reach_json(reach))));
        json["typical_days"] = self.result.typical_days().into();
        json
    }
}

fn object(entries: impl IntoIterator<Item = (impl ToString, impl Into<Value>)>) -> Value {
    entries
        .into_iter()
        .map(|(key, value)| (key.to_string(), value.into()))
        .collect::<Map<_, _>>()
        .into()
}

fn reach_json(reach: &Reach) -> Value {
    let scores = &reach.scores;
    json!({
        "runs": scores.count(),
        "median_score": scores.median(),
        "median_best_of_ten": reach.best_of_ten().scores.median(),
        "percentiles": object(PERCENTILES.map(|percent| (percent, scores.percentile(f64::from(percent) / 100.0)))),
        "game_seconds": reach.game_seconds(),
        "reached": object(DEPTHS.map(|depth| (depth, reach.reached(depth)))),
        "met": object(Content::all().map(|content| (content.name(), reach.met(content)))),
        "causes": object(Reach::causes().map(|cause| (cause.name(), reach.ended_by(cause)))),
    })
}

impl Report {
    fn groups(&self) -> impl Iterator<Item = &Group> + Clone {
        self.players.iter().chain(&self.bots)
    }

    fn caption(&self) -> &'static str {
        match self.players {
            Some(_) => {
                "Players' best runs of each day, beside each bot's best of ten. Causes are of single runs."
            }
            None => "Single runs by bots. The tiers are models of people, not evidence about them.",
        }
    }

    pub fn print(&self, text: &mut dyn Write) -> io::Result<()> {
        writeln!(text, "Reach on {}\n{}", self.days, self.caption())?;
        for table in self.tables() {
            writeln!(text)?;
            for (index, row) in table.iter().enumerate() {
                write!(
                    text,
                    "{:<26}",
                    if index == 0 {
                        row[0].to_uppercase()
                    } else {
                        row[0].clone()
                    }
                )?;
                row[1..]
                    .iter()
                    .try_for_each(|cell| write!(text, "{cell:>11}"))?;
                writeln!(text)?;
            }
        }
        Ok(())
    }
}

//! `onecave sim`: how far the four tiers of bots get.

use crate::options::{Days, DaysOptions};
use crate::output::{self, Output};
use crate::report::{Group, Report};
use anyhow::Result;
use onecave_game::Rules;
use onecave_pilots::{Sim, Tier};
use serde_json::json;
use std::num::NonZeroU32;
use std::path::PathBuf;

/// The options of anything that flies the bots and reports on them.
#[derive(clap::Args)]
pub struct BotOptions {
    #[command(flatten)]
    pub days: DaysOptions,
    /// The runs of each tier on each day
    #[arg(long, value_name = "N", default_value = "600")]
    runs: NonZeroU32,
    /// The seed of the bots' errors; it gives the same result on any number of threads
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Write a page with survival curves and the first day's crashes on a map
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    bots: BotOptions,
    /// Fly without morph, pulse, chambers, boulders and apex mines, to see what they change
    #[arg(long)]
    without_deep_run: bool,
}

impl BotOptions {
    /// Flies every tier, and gives each as a group that shows single runs or its best of ten.
    pub fn fly(&self, days: Days, rules: Option<Rules>, best_of_ten: bool) -> Vec<Group> {
        let sim = Sim {
            day: days.first,
            days: days.count,
            runs: self.runs.get(),
            seed: self.seed,
            rules,
        };
        let bar = output::progress(
            u64::from(sim.days) * u64::from(sim.runs) * Tier::ALL.len() as u64,
            "runs",
        );
        let results = sim.fly(&|runs| bar.inc(runs));
        Tier::ALL
            .into_iter()
            .zip(results)
            .map(|(tier, result)| Group::new(tier.name(), result, best_of_ten))
            .collect()
    }

    /// Prints the report, and then writes the page, so that a bad path loses no figures.
    pub fn present(&self, report: &Report) -> Result<()> {
        let mut result = json!({
            "day": report.days.first.to_string(),
            "days": report.days.count,
            "seed": self.seed,
            "tiers": report.bots.iter().map(Group::json).collect::<Vec<_>>(),
        });
        if let Some(players) = &report.players {
            result["players"] = players.json();
        }
        let printed = self.output.print(&result, |text| report.print(text));
        if let Some(path) = &self.report {
            output::write(path, report.page())?;
        }
        printed
    }
}

pub fn run(
    Args {
        bots,
        without_deep_run,
    }: Args,
) -> Result<()> {
    let days = bots.days.start()?;
    let rules = without_deep_run.then(|| Rules::for_day(days.first).without_deep_run());
    bots.present(&Report {
        days,
        rules,
        players: None,
        bots: bots.fly(days, rules, false),
    })
}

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
    /// Flies every tier, and gives each as a group that shows its best of `tries`.
    pub fn fly(&self, days: Days, rules: Option<Rules>, tries: u32) -> Vec<Group> {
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
            .map(|(tier, result)| Group::new(tier.name(), result, tries))
            .collect()
    }

    /// Writes the page if one was asked for, and prints the report.
    pub fn present(&self, report: &Report) -> Result<()> {
        if let Some(path) = &self.report {
            output::write(path, report.page())?;
        }
        let mut result = json!({
            "day": report.days.first.to_string(),
            "days": report.days.count,
            "seed": self.seed,
            "tiers": report.bots.iter().map(Group::json).collect::<Vec<_>>(),
        });
        if let Some(players) = &report.players {
            result["players"] = players.json();
        }
        self.output.print(&result, |text| report.print(text))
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
        bots: bots.fly(days, rules, 1),
    })
}

//! `onecave reach`: how far a server's players get, beside the bots.

use crate::host::DatabaseArgs;
use crate::report::{Group, Report};
use crate::sim::BotOptions;
use anyhow::{Context, Result, ensure};
use onecave_pilots::Census;

/// A player's stored run is the best of several, so the bots are given as many tries.
const TRIES: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    database: DatabaseArgs,
    #[command(flatten)]
    bots: BotOptions,
}

pub fn run(Args { database, bots }: Args) -> Result<()> {
    let days = bots.days.start()?;
    let mut census = Census::new(days.first);
    let mut counted = Ok(());
    database.each_best_run(days.first..=days.last, |run| {
        if counted.is_ok() {
            counted = census.add(run);
        }
    })?;
    let players = counted
        .and_then(|()| census.finish())
        .context("a stored run does not replay")?;
    ensure!(
        players.daily_medians.count() > 0,
        "the database has no ranked run of {days}; see --day and --days"
    );
    let players = Some(Group::new("players", players, 1));
    bots.present(&Report {
        days,
        rules: None,
        players,
        bots: bots.fly(days, None, TRIES),
    })
}

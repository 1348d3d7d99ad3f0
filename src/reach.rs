//! `onecave reach`: how far a server's players get, beside the bots.

use crate::host::DatabaseArgs;
use crate::report::{Group, Report};
use crate::sim::BotOptions;
use anyhow::{Context, Result, ensure};
use onecave_pilots::Census;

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
    let players = Some(Group::new("players", players, false));
    bots.present(&Report {
        days,
        rules: None,
        players,
        // A player's stored run is the best of several, so the bots get ten tries a day.
        bots: bots.fly(days, None, true),
    })
}

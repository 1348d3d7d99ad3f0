//! The commands of someone who hosts the game.

mod admin;
mod serve;

pub use admin::{AdminArgs, admin};
pub use serve::{ServeArgs, serve};

use anyhow::{Context, Result};
use onecave_game::{Day, Run};
use onecave_server::{Database, Operator};
use std::ops::RangeInclusive;

/// Which database a command works on.
#[derive(clap::Args)]
pub struct DatabaseArgs {
    /// A SQLite file, or a postgres:// URL [default: onecave.db in your data folder]
    // This is parsed later, because clap would repeat a bad URL with its password.
    #[arg(
        long,
        value_name = "PATH_OR_URL",
        env = "ONECAVE_DATABASE",
        hide_env_values = true
    )]
    database: Option<String>,
}

impl DatabaseArgs {
    fn database(&self) -> Result<Database> {
        match &self.database {
            Some(place) => place.parse().context("--database is wrong"),
            None => {
                let folder = dirs::data_local_dir()
                    .context("you have no data folder; name a file with --database")?;
                Ok(Database::file(folder.join("onecave").join("onecave.db")))
            }
        }
    }

    fn operator(&self) -> Result<Operator> {
        Ok(Operator::open(&self.database()?)?)
    }

    /// Calls `each` with every player's best run of each of `days`, day by day.
    pub fn each_best_run(&self, days: RangeInclusive<Day>, each: impl FnMut(Run)) -> Result<()> {
        Ok(self.operator()?.each_best(days, each)?)
    }
}

//! What an operator can see and do. It works on the database, and running servers follow.

use crate::boards::Bests;
use crate::codes::{PlayerId, RunId};
use crate::db::{Connection, Database, Value, create_private, failure};
use crate::problem::{Code, Result};
use crate::store::actions::{self, Action, Fact};
use crate::store::players::{self, Player};
use crate::store::runs::{self, State, StoredRun};
use crate::{Clock, names, store};
use onecave_game::{Day, Ghost, Run};
use serde::Serialize;
use std::ops::RangeInclusive;
use std::path::Path;

/// A run, as an operator sees it.
#[derive(Debug, Serialize)]
pub struct RunReport {
    /// Its id.
    pub run: RunId,
    /// Who flew it.
    pub player: PlayerId,
    /// Their name.
    pub name: String,
    /// Its day.
    pub day: String,
    /// Its score.
    pub score: u32,
    /// Its distance.
    pub distance: f64,
    /// Whether it counts.
    pub state: State,
    /// Why it was held, if it ever was.
    pub reason: Option<String>,
}

/// A player, as an operator sees them.
#[derive(Debug, Serialize)]
pub struct PlayerReport {
    /// Their id.
    pub player: PlayerId,
    /// Their name.
    pub name: String,
    /// Whether they are banned.
    pub banned: bool,
}

/// An operator's connection to a database.
pub struct Operator {
    database: Database,
    db: Connection,
}

impl Operator {
    /// Opens a database that a server of this version has run on. Only a server upgrades one.
    pub fn open(database: &Database) -> Result<Self> {
        let (operator, upgrades_due) = Self::inspect(database)?;
        if upgrades_due > 0 {
            return Err(failure(format!(
                "{database} is from an older Onecave: back it up, then start a server to upgrade it"
            )));
        }
        Ok(operator)
    }

    /// Opens a database of this version or an older one.
    pub fn open_to_back_up(database: &Database) -> Result<Self> {
        Ok(Self::inspect(database)?.0)
    }

    /// Opens a database that exists and is Onecave's, and counts the upgrades that it lacks.
    fn inspect(database: &Database) -> Result<(Self, usize)> {
        if database.path().is_some_and(|path| !path.exists()) {
            return Err(failure(format!(
                "there is no database at {database}; name one with --database"
            )));
        }
        let operator = Self {
            database: database.clone(),
            db: Connection::new(database),
        };
        Ok((operator, database.upgrades_due()?))
    }

    fn report(&mut self, run: StoredRun) -> Result<RunReport> {
        Ok(RunReport {
            run: run.id,
            player: run.player,
            name: players::get(&mut self.db, run.player)?.name,
            day: run.day.to_string(),
            score: run.distance.score(),
            distance: run.distance.depth(),
            state: run.state,
            reason: runs::reason(&mut self.db, run.id)?,
        })
    }

    /// One run.
    pub fn run(&mut self, id: RunId) -> Result<RunReport> {
        runs::get(&mut self.db, id).and_then(|run| self.report(run))
    }

    /// The runs that wait for approval, oldest first.
    pub fn held(&mut self, limit: u32) -> Result<Vec<RunReport>> {
        runs::held(&mut self.db, limit)?
            .into_iter()
            .map(|run| self.report(run))
            .collect()
    }

    /// The top of a day's board.
    pub fn board(&mut self, day: Day, limit: u32) -> Result<Vec<RunReport>> {
        let board = Bests::read(&mut self.db, day, None)?.into_board(&mut self.db)?;
        board
            .after(0)
            .take(limit as usize)
            .map(|(_, entry)| self.run(entry.place.run()))
            .collect()
    }

    /// A player's runs, newest first.
    pub fn runs_of(&mut self, player: PlayerId, limit: u32) -> Result<Vec<RunReport>> {
        players::get(&mut self.db, player)?;
        let runs = runs::of_every_day(&mut self.db, player)?
            .into_values()
            .flatten();
        runs.rev()
            .take(limit as usize)
            .map(|run| self.report(run))
            .collect()
    }

    /// Up to 100 players whose names contain `text`, newest first.
    pub fn find(&mut self, text: &str) -> Result<Vec<PlayerReport>> {
        let report = |Player {
                          id, name, banned, ..
                      }| PlayerReport {
            player: id,
            name,
            banned,
        };
        Ok(players::named(&mut self.db, text)?
            .into_iter()
            .map(report)
            .collect())
    }

    /// The line that a run flew.
    pub fn ghost(&mut self, run: RunId) -> Result<Ghost> {
        Ghost::from_bytes(&runs::ghost(&mut self.db, run)?).map_err(failure)
    }

    /// A run's inputs, unless they have been pruned.
    pub fn inputs(&mut self, run: RunId) -> Result<Option<Run>> {
        Ok(runs::inputs(&mut self.db, [run].into_iter())?.pop())
    }

    /// Calls `each` with the run behind every entry of those days' boards, day by day.
    pub fn each_best(
        &mut self,
        days: RangeInclusive<Day>,
        mut each: impl FnMut(Run),
    ) -> Result<()> {
        for day in runs::days_flown(&mut self.db, days)? {
            let mut ids: Vec<RunId> = Bests::read(&mut self.db, day, None)?
                .into_board(&mut self.db)?
                .after(0)
                .map(|(_, entry)| entry.place.run())
                .collect();
            ids.sort_unstable();
            for page in ids.chunks(1000) {
                runs::inputs(&mut self.db, page.iter().copied())?
                    .into_iter()
                    .for_each(&mut each);
            }
        }
        Ok(())
    }

    fn act(&mut self, player: PlayerId, fact: Fact) -> Result<Action> {
        store::write(&mut self.db, |writing| {
            actions::take(writing, player, fact, Clock::system().now())
        })
    }

    /// Lets a run stand, or hides it.
    pub fn set_state(&mut self, id: RunId, state: State) -> Result<Action> {
        let player = runs::get(&mut self.db, id)?.player;
        self.act(player, Fact::Run { id, state })
    }

    /// Gives a player that name, or a generated one.
    pub fn rename(&mut self, player: PlayerId, name: Option<&str>) -> Result<Action> {
        self.act(
            player,
            Fact::Name(name.map_or_else(|| Ok(names::generate()), names::check_form)?),
        )
    }

    /// Bans a player, which takes them off every board and closes their links; or lifts the ban.
    pub fn set_banned(&mut self, player: PlayerId, banned: bool) -> Result<Action> {
        self.act(player, Fact::Banned(banned))
    }

    /// Undoes that action, or else the latest one still in force.
    pub fn undo(&mut self, action: Option<i64>) -> Result<Action> {
        store::write(&mut self.db, |writing| actions::undo(writing, action))
    }

    /// What operators have done, newest first.
    pub fn history(&mut self, limit: u32) -> Result<Vec<Action>> {
        actions::up_to(&mut self.db, i64::MAX, limit)
    }

    /// Copies a SQLite database to a new file, as of one moment, without stopping its server.
    pub fn back_up(&mut self, to: &Path) -> Result<()> {
        let refuse = |why: &str| {
            Code::BadRequest.because(format!("cannot back up to {}: {why}", to.display()))
        };
        if self.database.path().is_none() {
            return Err(refuse("this backs up SQLite; use pg_dump for PostgreSQL"));
        }
        if to.exists() {
            return Err(refuse("it exists, and a backup never overwrites"));
        }
        // An interrupted copy must not pass for a backup, and SQLite does not sync this one itself.
        let partial = format!(
            "{}.{}.partial",
            to.to_str().ok_or_else(|| refuse("the path is not UTF-8"))?,
            std::process::id()
        );
        let file = create_private(partial.as_ref()).map_err(|error| refuse(&error.to_string()))?;
        let finish = |()| {
            file.sync_all()
                .and_then(|()| std::fs::rename(&partial, to))
                .map_err(failure)
        };
        let outcome = self
            .db
            .execute("back_up", &[Value::Text(&partial)])
            .and_then(finish);
        outcome.map_err(|problem| {
            _ = std::fs::remove_file(&partial);
            refuse(&problem.detail)
        })
    }
}

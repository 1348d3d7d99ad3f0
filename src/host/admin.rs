//! `onecave admin`.

use super::DatabaseArgs;
use crate::options::DayOption;
use crate::output::{Output, PictureFile};
use anyhow::Result;
use onecave_art::Map;
use onecave_game::{Cave, Day};
use onecave_server::{Action, Operator, PlayerId, PlayerReport, RunId, RunReport, State};
use serde_json::{Value, json};
use std::path::PathBuf;

/// The options of `onecave admin`.
#[derive(clap::Args)]
#[command(mut_arg("database", |database| database.global(true)))]
pub struct AdminArgs {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    database: DatabaseArgs,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Limit {
    /// List at most this many
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: u32,
}

#[derive(clap::Subcommand)]
enum Task {
    /// List the runs that wait for approval, oldest first
    Held(Limit),
    /// Draw a run's line on the map of its cave
    Draw {
        /// The run's id, from `held`, `board` or `runs`
        run: RunId,
        /// The picture to write: FILE.png or FILE.svg [default: run-ID.png]
        #[arg(long, value_name = "FILE", value_parser = PictureFile::parser())]
        out: Option<PictureFile>,
    },
    /// Let a held or hidden run count
    Approve {
        /// The run's id
        run: RunId,
    },
    /// Take a run down, or turn down a held one; its player's next best counts instead
    Hide {
        /// The run's id
        run: RunId,
    },
    /// Change a player's name
    Rename {
        /// The player's id
        player: PlayerId,
        /// The new name [default: a generated one]
        name: Option<String>,
    },
    /// Take a player off every board, close their links and refuse their runs
    Ban {
        /// The player's id
        player: PlayerId,
    },
    /// Lift a ban
    Unban {
        /// The player's id
        player: PlayerId,
    },
    /// Undo an approve, hide, rename, ban or unban
    Undo {
        /// The action's number, from `history` [default: the latest still in force]
        action: Option<i64>,
    },
    /// List what operators have done, newest first
    History(Limit),
    /// List the top of a day's board, with the ids of its runs and players
    Board {
        #[command(flatten)]
        day: DayOption,
        #[command(flatten)]
        limit: Limit,
    },
    /// List a player's runs, newest first
    Runs {
        /// The player's id
        player: PlayerId,
        #[command(flatten)]
        limit: Limit,
    },
    /// Find players by a part of their name
    Find {
        /// The text to look for
        text: String,
    },
    /// Copy a SQLite database to a new file, while it is being served
    Backup {
        /// The file to write, which must not exist
        file: PathBuf,
    },
}

/// What a task has to say, for people and for programs.
struct Report {
    text: String,
    json: Value,
}

/// Carries out an operator's task. Running servers follow within a second.
pub fn admin(args: AdminArgs) -> Result<()> {
    let mut operator = match args.task {
        Task::Backup { .. } => Operator::open_to_back_up(&args.database.database()?)?,
        _ => args.database.operator()?,
    };
    let report = match args.task {
        Task::Held(Limit { limit }) => runs(&operator.held(limit)?, "No run waits for approval."),
        Task::Draw { run, out } => draw(&mut operator, run, out)?,
        Task::Approve { run } => action(&operator.set_state(run, State::Standing)?),
        Task::Hide { run } => action(&operator.set_state(run, State::Hidden)?),
        Task::Rename { player, name } => action(&operator.rename(player, name.as_deref())?),
        Task::Ban { player } => action(&operator.set_banned(player, true)?),
        Task::Unban { player } => action(&operator.set_banned(player, false)?),
        Task::Undo { action: id } => action(&operator.undo(id)?),
        Task::History(Limit { limit }) => {
            let actions = operator.history(limit)?;
            Report {
                text: lines(&actions, describe, "Nothing has been done."),
                json: json!({ "actions": actions }),
            }
        }
        Task::Board { day, limit } => runs(
            &operator.board(day.day, limit.limit)?,
            "The board is empty.",
        ),
        Task::Runs { player, limit } => runs(
            &operator.runs_of(player, limit.limit)?,
            "They have no runs.",
        ),
        Task::Find { text } => players(&operator.find(&text)?),
        Task::Backup { file } => {
            operator.back_up(&file)?;
            Report {
                text: format!("Backed up to {}", file.display()),
                json: json!({ "file": file.to_string_lossy() }),
            }
        }
    };
    args.output
        .print(&report.json, |out| writeln!(out, "{}", report.text))
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String, if_none: &str) -> String {
    if items.is_empty() {
        if_none.into()
    } else {
        items.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

fn runs(runs: &[RunReport], if_none: &str) -> Report {
    // The name comes last, where neither its width nor its direction can disturb the columns.
    let line = |RunReport {
                    run,
                    player,
                    name,
                    day,
                    score,
                    state,
                    reason,
                    ..
                }: &RunReport| {
        let reason = reason
            .as_ref()
            .map_or(String::new(), |reason| format!("({reason})  "));
        format!("run {run:<8} {day}  score {score:<5} {state:<8}  {reason}player {player}: {name}")
    };
    Report {
        text: lines(runs, line, if_none),
        json: json!({ "runs": runs }),
    }
}

fn players(players: &[PlayerReport]) -> Report {
    let line = |PlayerReport {
                    player,
                    name,
                    banned,
                }: &PlayerReport| {
        format!(
            "player {player}{}: {name}",
            if *banned { " (banned)" } else { "" }
        )
    };
    Report {
        text: lines(players, line, "No name has that in it."),
        json: json!({ "players": players }),
    }
}

fn describe(
    Action {
        id,
        done,
        player,
        old,
        new,
        undone,
    }: &Action,
) -> String {
    let day = Day::from_unix_ms(*done).map_or(String::new(), |day| format!(" of {day}"));
    format!(
        "Action {id}{day}{}: player {player}, from {old} to {new}",
        if *undone { ", undone" } else { "" }
    )
}

fn action(action: &Action) -> Report {
    Report {
        text: describe(action),
        json: json!(action),
    }
}

fn draw(operator: &mut Operator, run: RunId, out: Option<PictureFile>) -> Result<Report> {
    let out = out
        .map_or_else(|| PictureFile::new(format!("run-{run}.png").into()), Ok)
        .map_err(anyhow::Error::msg)?;
    let (about, ghost) = (operator.run(run)?, operator.ghost(run)?);
    let (cave, end) = (Cave::new(ghost.day()), ghost.distance().depth());
    out.draw(&Map {
        ghost: Some(&ghost),
        marks: &[(end, ghost.end_y())],
        ..Map::new(&cave, 0.0, end + 240.0)
    })?;
    let json = json!({ "run": about, "file": out.path.to_string_lossy() });
    Ok(Report {
        text: format!(
            "{}\nDrawn in {}",
            runs(&[about], "").text,
            out.path.display()
        ),
        json,
    })
}

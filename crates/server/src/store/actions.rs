//! What operators do, kept so that it can be undone.

use super::runs::{self, State};
use super::{Writing, players};
use crate::codes::{PlayerId, RunId};
use crate::db::{Connection, Value, failure};
use crate::problem::{Code, Result};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Something about a player that an operator can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fact {
    /// The state of one of their runs.
    Run {
        /// Which run.
        id: RunId,
        /// Its state.
        state: State,
    },
    /// Their name.
    Name(String),
    /// Whether they are banned.
    Banned(bool),
}

impl Fact {
    /// The same matter as it stands now.
    fn current(&self, db: &mut Connection, player: PlayerId) -> Result<Self> {
        Ok(match *self {
            Self::Run { id, .. } => Self::Run {
                id,
                state: runs::get(db, id)?.state,
            },
            Self::Name(_) => Self::Name(players::get(db, player)?.name),
            Self::Banned(_) => Self::Banned(players::get(db, player)?.banned),
        })
    }

    fn establish(&self, writing: &mut Writing, player: PlayerId) -> Result<()> {
        match self {
            Self::Run { id, state } => runs::set_state(writing, *id, *state),
            Self::Name(name) => players::rename(writing, player, name),
            Self::Banned(banned) => players::set_banned(writing, player, *banned),
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Run { id, state } => write!(f, "run {id} {state}"),
            Self::Name(name) => write!(f, "the name \"{name}\""),
            Self::Banned(true) => f.write_str("a ban"),
            Self::Banned(false) => f.write_str("no ban"),
        }
    }
}

/// One change that an operator made.
#[derive(Clone, Debug, Serialize)]
pub struct Action {
    /// Its number, by which it is undone.
    pub id: i64,
    /// When it was made, in Unix milliseconds.
    pub done: i64,
    /// Whom it concerns.
    pub player: PlayerId,
    /// How things stood before.
    pub old: Fact,
    /// How it left them.
    pub new: Fact,
    /// Whether it has been undone.
    pub undone: bool,
}

pub(crate) fn take(
    writing: &mut Writing,
    player: PlayerId,
    new: Fact,
    done: i64,
) -> Result<Action> {
    let old = new.current(writing.db, player)?;
    if old == new {
        return Err(Code::BadRequest.because(format!(
            "nothing to change: player {player} already has {new}"
        )));
    }
    new.establish(writing, player)?;
    writing.head.actions += 1;
    let id = writing.head.actions;
    let [was, is] =
        [&old, &new].map(|fact| serde_json::to_string(fact).expect("a fact is plain data"));
    let values = [
        Value::Int(id),
        Value::Int(done),
        player.into(),
        Value::Text(&was),
        Value::Text(&is),
    ];
    writing.db.execute("add_action", &values)?;
    Ok(Action {
        id,
        done,
        player,
        old,
        new,
        undone: false,
    })
}

/// Undoes action `id`, or else the latest one still in force.
pub(crate) fn undo(writing: &mut Writing, id: Option<i64>) -> Result<Action> {
    let id = match id {
        Some(id) => id,
        None => writing
            .db
            .one("last_action_in_force", &[], |row| row.int(0))?
            .ok_or_else(|| Code::NotFound.because("there is nothing to undo"))?,
    };
    let action = up_to(writing.db, id, 1)?
        .pop()
        .filter(|action| action.id == id && !action.undone);
    let action = action
        .ok_or_else(|| Code::NotFound.because(format!("there is no action {id} in force")))?;
    let current = action.new.current(writing.db, action.player)?;
    if current != action.new {
        let detail = format!(
            "action {id} has been overtaken: player {} now has {current}",
            action.player
        );
        return Err(Code::BadRequest.because(detail));
    }
    action.old.establish(writing, action.player)?;
    writing.db.execute("mark_undone", &[Value::Int(id)])?;
    Ok(Action {
        undone: true,
        ..action
    })
}

/// The actions numbered up to `id`, newest first.
pub(crate) fn up_to(db: &mut Connection, id: i64, limit: u32) -> Result<Vec<Action>> {
    let actions = db.all(
        "actions_up_to",
        &[Value::Int(id), Value::Int(limit.into())],
        |row| {
            let fact = |column| serde_json::from_str(row.text(column)).map_err(failure);
            let player = PlayerId(row.int(2) as u32);
            Ok(Action {
                id: row.int(0),
                done: row.int(1),
                player,
                old: fact(3)?,
                new: fact(4)?,
                undone: row.int(5) != 0,
            })
        },
    )?;
    actions.into_iter().collect()
}

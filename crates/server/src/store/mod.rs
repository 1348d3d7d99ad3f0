//! What is stored, and the rules for changing it. Nothing here knows which database it talks to.

pub mod actions;
pub mod leagues;
pub mod log;
pub mod players;
pub mod pruning;
pub mod runs;

use crate::codes::PlayerId;
use crate::db::{Connection, Row, Value, failure};
use crate::problem::Result;

/// The last number handed out for each kind of thing, and how far pruning has got.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Head {
    pub log: i64,
    players: i64,
    leagues: i64,
    actions: i64,
    pruned: i64,
}

impl Head {
    pub fn read(db: &mut Connection) -> Result<Self> {
        Self::query(db, "head")
    }

    fn query(db: &mut Connection, statement: &str) -> Result<Self> {
        let read = |row: &dyn Row| {
            let [log, players, leagues, actions, pruned] =
                std::array::from_fn(|column| row.int(column));
            Self {
                log,
                players,
                leagues,
                actions,
                pruned,
            }
        };
        db.one(statement, &[], read)?
            .ok_or_else(|| failure("the table `head` is empty"))
    }
}

/// A transaction that has the right to write. Across all servers, only one exists at a time.
pub(crate) struct Writing<'a> {
    pub db: &'a mut Connection,
    pub head: Head,
    entries: Vec<[Value<'static>; 2]>,
}

impl Writing<'_> {
    /// Tells every server that `player` changed, and gives the entry's number.
    fn log(&mut self, player: PlayerId) -> i64 {
        self.head.log += 1;
        self.entries
            .push([Value::Int(self.head.log), player.into()]);
        self.head.log
    }
}

/// Does `work` all or not at all. When this returns `Ok`, the change is durable.
pub(crate) fn write<T>(
    db: &mut Connection,
    work: impl FnOnce(&mut Writing) -> Result<T>,
) -> Result<T> {
    db.transaction(|db| {
        let before = Head::query(db, "lock_head")?;
        let mut writing = Writing {
            db,
            head: before,
            entries: Vec::new(),
        };
        let outcome = work(&mut writing)?;
        let Writing { db, head, entries } = writing;
        db.insert("append_log", &entries)?;
        if head != before {
            db.execute(
                "save_head",
                &[
                    head.log,
                    head.players,
                    head.leagues,
                    head.actions,
                    head.pruned,
                ]
                .map(Value::Int),
            )?;
        }
        Ok(outcome)
    })
}

fn player_numbers(players: &[PlayerId]) -> Vec<i64> {
    players.iter().map(|player| player.0.into()).collect()
}

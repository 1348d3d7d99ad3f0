//! Reading the log of changes to the boards.

use super::runs::StoredRun;
use crate::codes::PlayerId;
use crate::db::{Connection, Value};
use crate::problem::Result;
use compact_str::CompactString;

/// An entry of the log, joined with how things stand now. Any later change has a later entry.
pub(crate) enum Change {
    /// A run arrived. Its player has no `name` here if they are banned.
    Run {
        run: StoredRun,
        prints: Vec<u8>,
        name: Option<CompactString>,
    },
    /// Anything about this player may have changed.
    Player(PlayerId),
}

/// The entries after `position` and up to `end`, or `None` if some of them have been trimmed.
pub(crate) fn read(db: &mut Connection, position: i64, end: i64) -> Result<Option<Vec<Change>>> {
    let changes = db.all(
        "read_log",
        &[Value::Int(position), Value::Int(end)],
        |row| match row.maybe_int(0) {
            Some(_) => Change::Run {
                run: StoredRun::from_row(row),
                prints: row.blob(6).to_vec(),
                name: row.maybe_text(7).map(Into::into),
            },
            None => Change::Player(PlayerId(row.int(1) as u32)),
        },
    )?;
    Ok((changes.len() as i64 == end - position).then_some(changes))
}

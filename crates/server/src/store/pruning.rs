//! Dropping what is no longer needed, in steps small enough not to delay a run.

use super::{Head, write};
use crate::db::{Connection, Value};
use crate::problem::Result;

const STEP: i64 = 500;
/// A server that falls further behind than this rebuilds its boards instead of following.
const LOG_KEPT: i64 = 1_000_000;

/// Prunes some inputs of superseded runs received before `cutoff`. Says whether more may be left.
pub(crate) fn prune_inputs(db: &mut Connection, cutoff: i64) -> Result<bool> {
    let from = Head::read(db)?.pruned;
    let next = db.all(
        "received_after",
        &[Value::Int(from), Value::Int(STEP)],
        |row| (row.int(0), row.int(1)),
    )?;
    let Some(&(to, _)) = next
        .iter()
        .take_while(|&&(_, received)| received < cutoff)
        .last()
    else {
        return Ok(false);
    };
    write(db, |writing| {
        // Otherwise another server, or an operator, has moved the mark meanwhile.
        if writing.head.pruned == from {
            writing
                .db
                .execute("prune_inputs", &[Value::Int(from), Value::Int(to)])?;
            writing.head.pruned = to;
        }
        Ok(true)
    })
}

/// Trims some old entries of the log. Says whether more may be left.
pub(crate) fn trim_log(db: &mut Connection) -> Result<bool> {
    let newest = Head::read(db)?.log;
    match db.one("oldest_log", &[], |row| row.int(0) + 10 * STEP)? {
        Some(to) if to <= newest - LOG_KEPT => write(db, |writing| {
            writing.db.execute("trim_log", &[Value::Int(to)])
        })
        .map(|()| true),
        _ => Ok(false),
    }
}

//! Builds a day's board from the database.

use super::{Board, Entry};
use crate::codes::PlayerId;
use crate::copies::Owners;
use crate::db::Connection;
use crate::problem::Result;
use crate::store::players;
use crate::store::runs::{self, State};
use onecave_game::Day;

/// Reads the board, and notes the day's prints in `owners` on the way.
///
/// It reads page by page while others write, so the log from before it began must be applied after it.
pub(crate) fn load_board(
    db: &mut Connection,
    day: Day,
    mut owners: Option<&mut Owners>,
) -> Result<Board> {
    let mut bests = Vec::new();
    runs::each_of_day(db, day, |run, prints| {
        let stands = run.state == State::Standing;
        if stands {
            bests.push((run.player, run.place()));
        }
        if let Some(owners) = &mut owners {
            owners.note(prints, run.player, stands);
        }
    })?;
    bests.sort_unstable();
    bests.dedup_by_key(|&mut (player, _)| player);

    // In order of id, the names are read in one pass over their table.
    let ids: Vec<PlayerId> = bests.iter().map(|&(player, _)| player).collect();
    let mut entries = Vec::with_capacity(bests.len());
    players::each_name(db, &ids, |index, name| {
        let (player, place) = bests[index];
        entries.push(Entry {
            place,
            player,
            name: name.into(),
        });
    })?;
    drop((bests, ids));
    Ok(Board::new(entries))
}

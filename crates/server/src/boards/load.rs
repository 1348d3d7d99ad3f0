//! Builds a day's board from the database.

use super::{Board, Entry, Place};
use crate::codes::PlayerId;
use crate::copies::Owners;
use crate::db::Connection;
use crate::problem::Result;
use crate::store::players;
use crate::store::runs::{self, State};
use onecave_game::Day;

/// Each player's best of a day, in order of id: a board without its names, at a fifth of the size.
///
/// It is read page by page while others write, so the log from before it began must be applied to the board.
pub(crate) struct Bests(Vec<(PlayerId, Place)>);

impl Bests {
    /// Also notes the day's prints in `owners` on the way.
    pub fn read(db: &mut Connection, day: Day, mut owners: Option<&mut Owners>) -> Result<Self> {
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
        bests.shrink_to_fit();
        Ok(Self(bests))
    }

    pub fn players(&self) -> usize {
        self.0.len()
    }

    /// Adds the names, in one pass over their table, and leaves out the banned.
    pub fn into_board(self, db: &mut Connection) -> Result<Board> {
        let ids: Vec<PlayerId> = self.0.iter().map(|&(player, _)| player).collect();
        let mut entries = Vec::with_capacity(ids.len());
        players::each_name(db, &ids, |index, name| {
            let (player, place) = self.0[index];
            entries.push(Entry {
                place,
                player,
                name: name.into(),
            });
        })?;
        drop((self, ids));
        Ok(Board::new(entries))
    }
}

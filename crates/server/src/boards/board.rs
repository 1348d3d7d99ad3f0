//! One day's board: each player's best, in order.

use super::ranking::Ranking;
use super::{Entry, Place};
use crate::codes::PlayerId;
use foldhash::HashMap;

/// Endings are counted up to this score, which bounds the answer that lists them.
const LAST_ENDING: usize = 2000;

#[derive(Default)]
pub(crate) struct Board {
    ranking: Ranking,
    places: HashMap<PlayerId, Place>,
    /// How many entries have each score.
    endings: Vec<u32>,
}

impl Board {
    /// `entries` has at most one for each player.
    pub fn new(entries: Vec<Entry>) -> Self {
        let (ranking, mut board) = (Ranking::new(entries), Self::default());
        board.places.reserve(ranking.len());
        for entry in ranking.after(0) {
            board.places.insert(entry.player, entry.place);
            board.count_ending(entry.place, 1);
        }
        Self { ranking, ..board }
    }

    pub fn players(&self) -> usize {
        self.ranking.len()
    }

    pub fn place_of(&self, player: PlayerId) -> Option<Place> {
        self.places.get(&player).copied()
    }

    /// The player's rank, from 1.
    pub fn rank_of(&self, player: PlayerId) -> Option<usize> {
        self.place_of(player).map(|place| self.count_through(place))
    }

    /// The share of the other players who are behind `rank`, rounded down.
    pub fn percentile(&self, rank: usize) -> usize {
        (100 * (self.players() - rank))
            .checked_div(self.players() - 1)
            .unwrap_or(100)
    }

    /// How many entries are at `place` or ahead of it.
    pub fn count_through(&self, place: Place) -> usize {
        self.ranking.count_through(place)
    }

    /// The entries after the first `skipped`, with their ranks.
    pub fn after(&self, skipped: usize) -> impl Iterator<Item = (usize, &Entry)> {
        (skipped + 1..).zip(self.ranking.after(skipped))
    }

    /// How many players ended at each score, up to the last that any did.
    pub fn endings(&self) -> &[u32] {
        &self.endings[..self
            .endings
            .iter()
            .rposition(|&count| count > 0)
            .map_or(0, |last| last + 1)]
    }

    /// Takes `entry` if it is its player's best.
    pub fn offer(&mut self, entry: Entry) {
        if self
            .place_of(entry.player)
            .is_none_or(|best| entry.place < best)
        {
            self.remove(entry.player);
            self.count_ending(entry.place, 1);
            self.places.insert(entry.player, entry.place);
            self.ranking.insert(entry);
        }
    }

    pub fn remove(&mut self, player: PlayerId) {
        if let Some(place) = self.places.remove(&player) {
            self.count_ending(place, -1);
            self.ranking.remove(place);
        }
    }

    fn count_ending(&mut self, place: Place, change: i32) {
        let score = place.distance().score() as usize;
        if score <= LAST_ENDING {
            self.endings.resize(self.endings.len().max(score + 1), 0);
            self.endings[score] = self.endings[score].saturating_add_signed(change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codes::RunId;
    use onecave_game::{Distance, mix};
    use std::collections::BTreeMap;

    /// Each player's distance in sixteenths, and their run.
    type Plain = BTreeMap<u32, (u32, i64)>;

    fn entry(player: u32, (distance, run): (u32, i64)) -> Entry {
        let place = Place::new(Distance::from_sixteenths(distance), RunId(run));
        Entry {
            place,
            player: PlayerId(player),
            name: "".into(),
        }
    }

    fn agrees(board: &Board, plain: &Plain) -> bool {
        let mut sorted: Vec<_> = plain.iter().collect();
        sorted.sort_by(|(_, a), (_, b)| b.0.cmp(&a.0).then(a.1.cmp(&b.1)));
        let sorted: Vec<Entry> = sorted
            .into_iter()
            .map(|(&player, &best)| entry(player, best))
            .collect();
        let ended_at = |score| {
            sorted
                .iter()
                .filter(|entry| entry.place.distance().score() == score)
                .count() as u32
        };
        board.players() == sorted.len()
            && board.after(0).map(|(_, entry)| entry).eq(&sorted)
            && board.after(sorted.len()).next().is_none()
            && board.endings().iter().sum::<u32>() as usize == sorted.len()
            && board
                .endings()
                .iter()
                .zip(0..)
                .all(|(&count, score)| count == ended_at(score))
            && sorted.iter().enumerate().all(|(index, entry)| {
                board.rank_of(entry.player) == Some(index + 1)
                    && board.after(index).next() == Some((index + 1, entry))
            })
    }

    #[test]
    fn ranks_agree_with_a_plain_sort() {
        for seed in 0..4 {
            let (mut board, mut plain) = (Board::default(), Plain::new());
            for step in 0..16_000u64 {
                let draw =
                    |salt: u64, below: u64| (mix(seed << 40 | salt << 32 | step) % below) as u32;
                // Few distances, so that ties are the norm. The last quarter mostly empties the board.
                let (player, distance) = (draw(1, 3000), draw(2, 12) * 500);
                if draw(3, 100) < if step < 12_000 { 10 } else { 98 } {
                    board.remove(PlayerId(player));
                    plain.remove(&player);
                } else {
                    board.offer(entry(player, (distance, step as i64)));
                    if plain.get(&player).is_none_or(|best| distance > best.0) {
                        plain.insert(player, (distance, step as i64));
                    }
                }
                if step == 3000 * seed {
                    board = Board::new(
                        plain
                            .iter()
                            .map(|(&player, &best)| entry(player, best))
                            .collect(),
                    );
                }
                assert!(
                    step % 1000 != 999 || agrees(&board, &plain),
                    "seed {seed}, step {step}"
                );
            }
            plain.values_mut().for_each(|best| best.1 = -best.1);
            assert!(
                !agrees(&board, &plain),
                "the check must notice ties in the wrong order"
            );
        }
    }
}

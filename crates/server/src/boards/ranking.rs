//! A sorted list that finds an entry's position, or the entries at a position, in logarithmic time.

use super::Place;
use crate::codes::PlayerId;
use compact_str::CompactString;

/// Small enough to shift cheaply on an insert, and large enough that a million entries make few blocks.
const BLOCK: usize = 512;
/// Blocks grow and shrink by this much; doubling would waste a third of the memory.
const SLACK: usize = 16;

/// A line of a board. Most names fit inside it, so a page is one stretch of memory.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub place: Place,
    pub player: PlayerId,
    pub name: CompactString,
}

#[derive(Default)]
pub(super) struct Ranking {
    /// In order, and none is empty.
    blocks: Vec<Vec<Entry>>,
    /// How many entries there are up to the end of each block.
    ends: Vec<u32>,
    /// Where each block after the first begins. Searching these stays in the cache; searching the blocks would not.
    fences: Vec<Place>,
}

impl Ranking {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by_key(|entry| entry.place);
        // Blocks are cut from the end, and the list shrinks behind them, so that no board is held twice.
        let mut blocks = Vec::new();
        while !entries.is_empty() {
            blocks.push(entries.split_off(entries.len().saturating_sub(BLOCK * 3 / 4)));
            if entries.len() < entries.capacity() / 8 * 7 {
                entries.shrink_to_fit();
            }
        }
        blocks.reverse();
        let end = |count: &mut u32, block: &Vec<Entry>| {
            *count += block.len() as u32;
            Some(*count)
        };
        let ends = blocks.iter().scan(0, end).collect();
        let fences = blocks.iter().skip(1).map(|block| block[0].place).collect();
        Self {
            blocks,
            ends,
            fences,
        }
    }

    pub fn len(&self) -> usize {
        self.start_of(self.blocks.len())
    }

    fn start_of(&self, block: usize) -> usize {
        block
            .checked_sub(1)
            .map_or(0, |before| self.ends[before] as usize)
    }

    /// The block in which `place` belongs, and its index there if present, or else where it would go.
    fn find(&self, place: Place) -> (usize, Result<usize, usize>) {
        let block = self.fences.partition_point(|&fence| fence <= place);
        let search =
            |entries: &Vec<Entry>| entries.binary_search_by_key(&place, |entry| entry.place);
        (block, self.blocks.get(block).map_or(Err(0), search))
    }

    /// How many entries are at `place` or ahead of it: the rank of the entry there, if there is one.
    pub fn count_through(&self, place: Place) -> usize {
        let (block, index) = self.find(place);
        self.start_of(block) + index.map_or_else(|ahead| ahead, |ahead| ahead + 1)
    }

    /// The entries after the first `skipped`.
    pub fn after(&self, skipped: usize) -> impl Iterator<Item = &Entry> {
        let block = self.ends.partition_point(|&end| end as usize <= skipped);
        self.blocks[block..]
            .iter()
            .flatten()
            .skip(skipped - self.start_of(block))
    }

    pub fn insert(&mut self, entry: Entry) {
        let (block, Ok(index) | Err(index)) = self.find(entry.place);
        if self.blocks.is_empty() {
            self.blocks.push(Vec::new());
            self.ends.push(0);
        }
        let entries = &mut self.blocks[block];
        if entries.len() == entries.capacity() {
            entries.reserve_exact(SLACK);
        }
        entries.insert(index, entry);
        self.ends[block..].iter_mut().for_each(|end| *end += 1);
        if entries.len() > BLOCK {
            let tail = entries.split_off(BLOCK / 2);
            entries.shrink_to_fit();
            self.ends
                .insert(block, self.ends[block] - tail.len() as u32);
            self.fences.insert(block, tail[0].place);
            self.blocks.insert(block + 1, tail);
        }
    }

    pub fn remove(&mut self, place: Place) {
        let (block, Ok(index)) = self.find(place) else {
            return;
        };
        let entries = &mut self.blocks[block];
        entries.remove(index);
        self.ends[block..].iter_mut().for_each(|end| *end -= 1);
        if entries.is_empty() {
            self.blocks.remove(block);
            self.ends.remove(block);
            if !self.fences.is_empty() {
                self.fences.remove(block.saturating_sub(1));
            }
        } else if entries.capacity() > entries.len() + 2 * SLACK {
            entries.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codes::RunId;
    use onecave_game::Distance;

    #[test]
    fn stretches_that_were_emptied_fill_again_in_order() {
        let entry = |run: i64| Entry {
            place: Place::new(Distance::from_sixteenths(1), RunId(run)),
            player: PlayerId(0),
            name: "".into(),
        };
        let mut ranking = Ranking::new((0..3000).map(entry).collect());
        for stretch in [0..1000, 1000..2000, 2000..3000, 0..3000] {
            stretch
                .clone()
                .for_each(|run| ranking.remove(entry(run).place));
            assert_eq!(ranking.len(), 3000 - stretch.clone().count());
            stretch.rev().for_each(|run| ranking.insert(entry(run)));
            assert!(ranking.after(0).cloned().eq((0..3000).map(entry)));
            assert!((0..3000).all(|run| ranking.count_through(entry(run).place) as i64 == run + 1));
        }
    }
}

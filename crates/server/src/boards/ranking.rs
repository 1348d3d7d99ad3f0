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
}

impl Ranking {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by_key(|entry| entry.place);
        let (mut ranking, mut entries) = (Self::default(), entries.into_iter());
        while entries.len() > 0 {
            let block: Vec<Entry> = entries.by_ref().take(BLOCK * 3 / 4).collect();
            ranking.ends.push((ranking.len() + block.len()) as u32);
            ranking.blocks.push(block);
        }
        ranking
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
        let block = self
            .blocks
            .partition_point(|block| block[0].place <= place)
            .saturating_sub(1);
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
        } else if entries.capacity() > entries.len() + 2 * SLACK {
            entries.shrink_to_fit();
        }
    }
}

//! Finds runs that share a long, non-repeating stretch of inputs.
//!
//! Each run gets a few *prints*: hashes of stretches chosen by winnowing (Schleimer, Wilkerson and
//! Aiken, 2003), so that two runs with enough in common must choose the same one. A matching print
//! is only a hint; the inputs themselves decide. How coarse the timing is plays no part.

use crate::codes::PlayerId;
use foldhash::HashMap;
use onecave_game::mix;

/// The fewest spans that count as long: sixteen presses, alike to the tick.
pub(crate) const STRETCH: usize = 32;
/// A stretch is certain to be found if it starts both runs, or has `STRETCH + WINDOW - 1` spans.
const WINDOW: usize = 49;
/// A stretch repeats, as steady tapping does, unless it has `VARIETY` different phrases of this many spans.
const PHRASE: usize = 6;
const VARIETY: usize = 18;

/// A rolling hash of every `length` consecutive spans.
fn hashes(spans: &[u32], length: usize) -> impl Iterator<Item = u64> {
    const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
    let (leaving, mut sum) = (BASE.wrapping_pow(length as u32), 0u64);
    let roll = move |(index, &span): (usize, &u32)| {
        let left = index
            .checked_sub(length)
            .map_or(0, |first| u64::from(spans[first]));
        sum = sum
            .wrapping_mul(BASE)
            .wrapping_add(span.into())
            .wrapping_sub(left.wrapping_mul(leaving));
        mix(sum)
    };
    spans.iter().enumerate().map(roll).skip(length - 1)
}

fn is_varied(stretch: &[u32]) -> bool {
    let mut phrases: Vec<u64> = hashes(stretch, PHRASE).collect();
    phrases.sort_unstable();
    phrases.dedup();
    phrases.len() >= VARIETY
}

/// The prints of a run, four bytes each. They are stored, so they must not change.
pub(crate) fn prints(spans: &[u32]) -> Vec<u8> {
    let hashes: Vec<u64> = hashes(spans, STRETCH).collect();
    if hashes.is_empty() {
        return Vec::new();
    }
    let (mut chosen, mut lowest) = (vec![0], 0);
    let window = WINDOW.min(hashes.len());
    for start in 0..=hashes.len() - window {
        let end = start + window - 1;
        if start == 0 || lowest < start {
            lowest = (start..=end)
                .rev()
                .min_by_key(|&index| hashes[index])
                .unwrap_or(end);
        } else if hashes[end] <= hashes[lowest] {
            lowest = end;
        }
        if chosen.last() != Some(&lowest) {
            chosen.push(lowest);
        }
    }
    chosen.retain(|&index| is_varied(&spans[index..index + STRETCH]));
    // The choice favours small hashes, so only their low bits are evenly spread.
    chosen
        .into_iter()
        .flat_map(|index| (hashes[index] as u32).to_le_bytes())
        .collect()
}

/// Whether two runs' prints overlap.
pub(crate) fn share_a_print(one: &[u8], other: &[u8]) -> bool {
    unpack(one).any(|print| unpack(other).any(|theirs| theirs == print))
}

/// Whether two runs have a long, non-repeating stretch in common.
pub(crate) fn share_a_stretch(one: &[u32], other: &[u32]) -> bool {
    let starts: HashMap<u64, usize> = hashes(one, STRETCH).zip(0..).collect();
    hashes(other, STRETCH)
        .zip(other.windows(STRETCH))
        .any(|(hash, stretch)| {
            starts
                .get(&hash)
                .is_some_and(|&start| one[start..start + STRETCH] == *stretch)
                && is_varied(stretch)
        })
}

/// Who flew each print, on one day.
///
/// It is split into many tables so that growing never pauses the writer or doubles the memory at once.
pub(crate) struct Owners(Vec<HashMap<u32, PlayerId>>);

const TABLES: usize = 256;

fn unpack(prints: &[u8]) -> impl Iterator<Item = u32> {
    prints
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| u32::from_le_bytes(bytes))
}

impl Default for Owners {
    fn default() -> Self {
        Self(vec![HashMap::default(); TABLES])
    }
}

impl Owners {
    /// Notes a run's prints. Only a run that stands takes them over: a held copy must not cast
    /// doubt on the next run of the player it was copied from.
    pub fn note(&mut self, prints: &[u8], player: PlayerId, stands: bool) {
        for print in unpack(prints) {
            let owner = self.0[print as usize % TABLES]
                .entry(print)
                .or_insert(player);
            if stands {
                *owner = player;
            }
        }
    }

    /// The players who flew any of these prints.
    pub fn of(&self, prints: &[u8]) -> impl Iterator<Item = PlayerId> {
        unpack(prints).filter_map(|print| self.0[print as usize % TABLES].get(&print).copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(seed: u64, count: usize, choices: &[u32]) -> Vec<u32> {
        (0..count as u64)
            .map(|index| choices[mix(mix(seed) ^ index) as usize % choices.len()])
            .collect()
    }

    fn is_found(original: &[u32], suspect: &[u32]) -> bool {
        let mut owners = Owners::default();
        owners.note(&prints(original), PlayerId(1), true);
        owners.of(&prints(suspect)).next().is_some() && share_a_stretch(original, suspect)
    }

    #[test]
    fn a_long_stretch_is_found_wherever_it_lies() {
        let fine: Vec<u32> = (9..40).collect();
        for seed in 0..200 {
            let original = spans(seed, 300, &fine);
            let own = spans(seed + 1000, 1 + seed as usize % 90, &fine);
            let copy = |range: std::ops::Range<usize>| [&own, &original[range], &own].concat();
            let from = seed as usize;
            assert!(
                is_found(&original, &copy(from..from + STRETCH + WINDOW - 1)),
                "seed {seed}"
            );
            assert!(
                is_found(&original, &[&original[..STRETCH], &own].concat()),
                "seed {seed}"
            );
            assert!(
                !is_found(&original, &[&original[..STRETCH - 1], &[99; 40]].concat()),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn prints_are_as_they_were_stored() {
        let printed: Vec<u32> = unpack(&prints(&(1..=100).collect::<Vec<_>>())).collect();
        assert_eq!(printed, [2_811_931_776, 976_765_502, 3_679_476_034]);
    }

    #[test]
    fn steady_tapping_is_no_copy() {
        let mut steady = [12, 14, 12, 24].repeat(100);
        steady[50] = 13;
        assert!(!is_found(&steady, &steady));
    }

    #[test]
    fn coarse_timing_is_no_copy_but_does_not_hide_one() {
        let coarse = |seed| spans(seed, 200, &[12, 24, 36]);
        for seed in 0..200 {
            assert!(!is_found(&coarse(seed), &coarse(seed + 1)), "seed {seed}");
            assert!(is_found(&coarse(seed), &coarse(seed)), "seed {seed}");
        }
    }
}

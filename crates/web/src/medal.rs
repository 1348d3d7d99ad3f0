//! Medals, at scores that are the same every day.

/// The scores of bronze, silver, gold, emerald and diamond.
pub const SCORES: [u32; 5] = [50, 125, 250, 500, 1000];

/// The medal that a score earns, from 1; 0 is none.
pub fn earned(score: u32) -> u32 {
    SCORES.iter().filter(|&&needed| score >= needed).count() as u32
}

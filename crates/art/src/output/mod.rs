//! Pictures as files.

#[cfg(feature = "png")]
pub mod png;
pub mod svg;

use crate::Colour;

/// A gradient's colours with their places in `0..=1`.
fn stops(colours: &[Colour]) -> impl Iterator<Item = (f32, Colour)> {
    let last = (colours.len() - 1) as f32;
    colours
        .iter()
        .enumerate()
        .map(move |(index, &colour)| (index as f32 / last, colour))
}

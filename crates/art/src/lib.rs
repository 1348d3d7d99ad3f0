//! How Onecave looks, with no knowledge of a browser.
//!
//! Everything is drawn once, with a [`Pen`], onto any [`Surface`]: the game's canvas, an SVG
//! document or a PNG. No font is used, so a picture is the same on every machine.

pub mod air;
mod band;
mod brand;
mod card;
mod colour;
mod hall;
pub mod lettering;
mod map;
mod output;
mod palette;
mod pen;
pub mod rock;
pub mod shapes;

pub use brand::{AppIcon, Wordmark, icon};
pub use card::{Card, Format};
pub use colour::Colour;
pub use map::Map;
#[cfg(feature = "png")]
pub use output::png::png;
pub use output::svg::svg;
pub use palette::Palette;
pub use pen::{Ink, Pen, Step, Surface, Transform};

/// Something with a size of its own that can be drawn.
pub trait Picture {
    /// Width and height in pixels.
    fn size(&self) -> (u32, u32);
    /// Draws it with its top left corner at the origin.
    fn draw(&self, pen: &mut Pen);
}

/// A number in `0..1` that depends only on its arguments, so that scenery painted in pieces
/// joins up.
pub fn chance(salt: u32, index: i32) -> f64 {
    let bits = onecave_game::mix(u64::from(salt) << 32 | u64::from(index as u32));
    f64::from((bits >> 32) as u32) / 4_294_967_296.
}

/// `value` held within `0..=1`.
pub fn unit(value: f64) -> f64 {
    onecave_game::clamp(value, 0., 1.)
}

/// The numbers of the cells, `size` wide, that come within `reach` of `from..to`.
pub fn cells(from: f64, to: f64, size: f64, reach: f64) -> std::ops::Range<i32> {
    ((from - reach) / size).floor() as i32..((to + reach) / size).floor() as i32 + 1
}

//! Onecave in the browser: everything around the flight.
//!
//! [`app`] holds the screens as plain Rust. It reaches the browser only through `host`, which the
//! tests replace with a stand-in. Markup, styles and translations are in `site/`.

mod api;
mod app;
mod code;
#[cfg(not(test))]
mod host;
mod language;
mod link;
mod medal;
mod page;
mod save;
mod streak;
#[cfg(test)]
mod tests;
mod text;

#[cfg(not(test))]
pub use host::start;
#[cfg(test)]
use tests::host;

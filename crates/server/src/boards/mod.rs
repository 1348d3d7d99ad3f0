//! The boards that a server holds in memory. They are a copy, and can be rebuilt at any time.

mod board;
mod index;
mod load;
mod place;
mod ranking;

pub(crate) use board::Board;
pub(crate) use index::{DayIndex, Index};
pub(crate) use load::Bests;
pub(crate) use place::Place;
pub(crate) use ranking::Entry;

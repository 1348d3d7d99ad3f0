//! Pilots that are not people: bots that err as people do, and a solver that does not.
//!
//! All of them fly through the game's own `step`. The cave never calls them.
#![forbid(unsafe_code)]

mod bot;
#[cfg(feature = "reach")]
mod census;
mod finger;
mod route;
#[cfg(feature = "reach")]
mod sights;
#[cfg(feature = "reach")]
mod sim;
mod solver;
#[cfg(feature = "reach")]
mod tally;
mod tier;

pub use bot::Bot;
#[cfg(feature = "reach")]
pub use census::Census;
#[cfg(feature = "reach")]
pub use sights::Content;
#[cfg(feature = "reach")]
pub use sim::{Sim, TierResult};
pub use solver::{PROOF_DEPTH, SHORTEST_SPAN, Stuck, prove};
#[cfg(feature = "reach")]
pub use tally::{Reach, Scores, Tally};
pub use tier::{Skill, Tier};

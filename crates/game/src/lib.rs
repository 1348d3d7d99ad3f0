//! The rules of Onecave: a [`Day`] gives a [`Cave`], and inputs give a [`Flight`].
//!
//! Nothing here knows a screen, a clock or a file. Results are the same bit for bit on every
//! platform, because they rest on `+ − × ÷`, `sqrt` and the crate's own [`sin`] alone.
#![forbid(unsafe_code)]

mod cave;
mod day;
mod distance;
pub mod fingerprint;
mod flight;
mod ghost;
mod kind;
mod math;
mod object;
mod powers;
pub mod rules;
mod run;
#[cfg(feature = "json")]
mod run_json;
mod stream;

pub use cave::{Cave, Sample, Walls};
pub use day::{Day, DayError, MS_PER_DAY};
pub use distance::Distance;
pub use flight::{Events, Flight};
pub use ghost::{Ghost, GhostError};
pub use kind::{Archetype, Cause, Kind};
pub use math::{Dice, clamp, cos, lerp, mix, sin, smoothstep};
pub use object::{Object, Pose};
pub use rules::Rules;
pub use run::{MAX_RUN_BYTES, MAX_SPANS, Replay, Run, RunError};

/// The height of the world. `y` grows downward.
pub const HEIGHT: f64 = 480.0;
/// The width of the view, on every screen.
pub const VIEW_WIDTH: f64 = 960.0;
/// How far the ship is drawn from the view's left edge.
pub const SHIP_LEFT: f64 = 210.0;
/// How far ahead of the ship every player sees.
pub const VIEW_AHEAD: f64 = VIEW_WIDTH - SHIP_LEFT;
/// The radius of the ship's hitbox.
pub const SHIP_RADIUS: f64 = 13.0;
/// The radius of a coin.
pub const COIN_RADIUS: f64 = 11.0;
/// No part of an object is ever farther than this from its `x`.
pub const OBJECT_REACH: f64 = 160.0;
/// The depth that is worth one point.
pub const UNITS_PER_POINT: u32 = 60;
/// The rate of the fixed step.
pub const TICKS_PER_SECOND: u32 = 120;
/// A flight ends after 30 minutes at the latest.
pub const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;
/// The greatest depth to query or practise at, some 90 times that of the longest flight.
pub const MAX_DEPTH: f64 = 1e8;

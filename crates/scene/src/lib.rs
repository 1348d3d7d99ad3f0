//! Draws a flight on a browser's canvas. It reads the flight and never changes it.
//!
//! A frame has to be cheap even with no graphics card. So scenery is painted once, in tiles, as
//! it comes into view, and so is a picture of each thing in it. A frame copies those at whole
//! pixels, and draws afresh only what changes shape all the time.

mod album;
mod canvas;
mod effects;
mod jambs;
mod layout;
mod markers;
mod objects;
mod powers;
mod responses;
mod scene;
mod scenery;
mod ship;
mod strip;

pub use canvas::{paint_card, paint_icon};
pub use scene::Scene;

use onecave_game::{Cause, Cave, Flight, Ghost, Object};

/// The player's choices about what is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// No shaking, no flying sparks, and no layers sliding behind the cave.
    pub reduced_motion: bool,
    /// Black rock in plain white air.
    pub high_contrast: bool,
}

/// One moment of a flight.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The cave.
    pub cave: &'a Cave,
    /// The flight at its latest tick.
    pub flight: &'a Flight,
    /// The ship's depth, between ticks.
    pub x: f64,
    /// The ship's height, between ticks.
    pub y: f64,
    /// Whether the button is held.
    pub held: bool,
    /// Any steady clock. Effects stand still while it does.
    pub seconds: f64,
    /// The ghosts being raced.
    pub rivals: &'a [Rival],
    /// Where other flights ended.
    pub marks: &'a [Mark],
    /// The depth of the player's best.
    pub best: Option<f64>,
    /// Whether the power-ups' dials are shown. Behind a menu they would be clutter.
    pub dials: bool,
}

/// A ghost to race.
#[derive(Clone, Debug)]
pub struct Rival {
    /// Its line.
    pub ghost: Ghost,
    /// Its label, in any script.
    pub name: String,
}

/// Where a flight ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// Its depth.
    pub depth: f64,
    /// Whether it was the player's own.
    pub own: bool,
}

/// Something that gets a response. It starts in the next frame drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A coin was collected, from however far away.
    Pickup(Object),
    /// A hit was survived.
    Contact(Cause),
    /// A hazard was passed closely.
    NearMiss,
    /// A round score was reached.
    Milestone,
    /// The end of a ghost was passed.
    PassedGhost,
    /// The player's best was passed.
    PassedBest,
    /// The flight is over.
    Crash(Cause),
}

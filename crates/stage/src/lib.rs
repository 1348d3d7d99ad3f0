//! A flight in the browser: clock, input, rewind, pause and sound.
//!
//! The page gives the [`Stage`] commands and gets [`Notice`]s back. Every decision is made in
//! plain Rust, with the time passed in; `browser` only carries events in and pictures and sound out.

mod browser;
mod button;
mod director;
mod lookout;
mod pad;
mod sound;
mod take;
mod timeline;

pub use browser::Stage;
pub use onecave_scene::{Mark, Rival};

use onecave_game::{Cause, Day, Distance, Ghost, Kind, Run};

/// What to fly, and against whom.
#[derive(Clone)]
pub struct Plan {
    /// Whose cave.
    pub day: Day,
    /// The depth to start at, for an unranked flight.
    pub practice: Option<f64>,
    /// The ghosts to race.
    pub ghosts: Vec<Rival>,
    /// Where earlier flights ended.
    pub marks: Vec<Mark>,
    /// The distance to beat.
    pub best: Option<Distance>,
}

impl Plan {
    /// A flight of `day` from the start, alone.
    pub fn new(day: Day) -> Self {
        Self {
            day,
            practice: None,
            ghosts: Vec::new(),
            marks: Vec::new(),
            best: None,
        }
    }
}

/// The player's choices. None of them changes the flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Play the day's music.
    pub music: bool,
    /// Play the engine, pickups, warnings and the crash.
    pub effects: bool,
    /// Vibrate, where the device can.
    pub vibration: bool,
    /// Leave out motion that play does not need, the title's flight included.
    pub reduced_motion: bool,
    /// Draw in high contrast.
    pub high_contrast: bool,
}

/// What the stage tells the page.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The player pressed while the stage was armed. Answer at once with [`Stage::fly`].
    Pressed,
    /// The score of the flight being flown or watched changed.
    Score(u32),
    /// The player has shown that they can hold and release.
    Learned,
    /// The ship passed the end of this one of the plan's ghosts.
    PassedGhost(usize),
    /// The ship passed the plan's best.
    PassedBest,
    /// The flight paused.
    Paused,
    /// The count-in after a pause: 3, 2, 1, and 0 as the flight goes on.
    Count(u32),
    /// The player's flight is over, and no late input can change it.
    Finished(Outcome),
    /// The run being watched ended, or the player cut it short.
    Watched,
    /// A gamepad moved in the menus.
    Menu(Nav),
}

/// How a flight went.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Its inputs and distance. Those of a practice flight replay only from the same depth.
    pub run: Run,
    /// How far it got.
    pub distance: Distance,
    /// How long it lasted.
    pub ticks: u32,
    /// Why it ended.
    pub cause: Cause,
    /// The line that it flew, unless it was practice.
    pub ghost: Option<Ghost>,
    /// The kinds of thing that it came near, in the order met.
    pub met: Vec<Kind>,
    /// Whether it began at a chosen depth.
    pub practice: bool,
}

/// A gamepad's move in the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    /// The pad or stick, up.
    Up,
    /// The pad or stick, down.
    Down,
    /// The pad or stick, left.
    Left,
    /// The pad or stick, right.
    Right,
    /// The bottom face button.
    Confirm,
    /// The right face button.
    Back,
    /// The start button.
    Start,
}

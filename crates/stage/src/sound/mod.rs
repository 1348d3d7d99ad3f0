//! What there is to hear, as notes for a few synthesised instruments. `browser::speaker` plays them.

mod cues;
mod instruments;
mod music;
#[cfg(test)]
mod tests;

pub use cues::{cue, vibration_ms};
pub use instruments::{Instrument, SAMPLE_RATE};
pub use music::{Tune, bend};

/// One sound to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub instrument: Instrument,
    /// Semitones above the instrument's own pitch, which is an A.
    pub pitch: i32,
    pub volume: f32,
    /// Seconds from now, or from the beat.
    pub delay: f32,
}

impl Note {
    /// The speed at which to play the instrument's sample.
    pub fn rate(&self) -> f64 {
        const SEMITONE: f64 = 1.059_463_094_359_295_3;
        let step = if self.pitch < 0 {
            1.0 / SEMITONE
        } else {
            SEMITONE
        };
        (0..self.pitch.abs()).fold(1.0, |rate, _| rate * step)
    }
}

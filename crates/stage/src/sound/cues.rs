//! The sound and the vibration of each moment. Good news rings, in the day's key; danger knocks.

use super::{
    Instrument,
    Instrument::{Bass, Bell, Boom, Drum, Knock, Pad, Whoosh},
    Note, Tune,
};
use crate::lookout::Moment;
use onecave_game::{Cause, Kind};

/// An instrument, its volume in hundredths, the milliseconds between its notes, and their degrees
/// in the day's scale.
type Figure = (Instrument, u8, u8, &'static [u8]);

fn figures(moment: Moment) -> &'static [Figure] {
    match moment {
        Moment::Launch => &[(Whoosh, 14, 0, &[0])],
        Moment::Count(0) => &[(Bell, 18, 0, &[10])],
        Moment::Count(_) => &[(Knock, 22, 0, &[5])],
        Moment::Pickup(coin) => match coin.kind {
            Kind::Slow => &[(Bell, 13, 95, &[10, 8, 5, 3])],
            Kind::Shield => &[(Bell, 9, 25, &[5, 8, 10]), (Pad, 12, 0, &[10])],
            Kind::Magnet => &[(Bell, 10, 50, &[8, 9, 8, 9, 12])],
            Kind::Blast => &[(Boom, 26, 0, &[7]), (Whoosh, 16, 0, &[6])],
            _ => &[(Bell, 15, 70, &[8, 10])],
        },
        Moment::Contact(Cause::Wall) => &[(Drum, 22, 0, &[6]), (Knock, 10, 0, &[0])],
        Moment::Contact(_) => &[(Drum, 22, 0, &[6]), (Bell, 9, 30, &[14, 12, 13, 10])],
        Moment::NearMiss => &[(Whoosh, 18, 0, &[7])],
        Moment::Warning(Kind::Gold) => &[(Knock, 17, 200, &[8, 7, 5])],
        Moment::Warning(Kind::Cannon) => &[(Knock, 13, 130, &[3, 5, 8])],
        Moment::Warning(_) => &[(Knock, 9, 55, &[11, 9, 11, 9, 11])],
        Moment::Loosed(Kind::Cannon) => &[(Boom, 16, 0, &[10])],
        Moment::Loosed(_) => &[(Whoosh, 14, 0, &[0])],
        Moment::Milestone => &[(Bell, 11, 110, &[5, 8, 10])],
        Moment::PassedGhost(_) => &[(Bell, 9, 80, &[7, 8, 12])],
        Moment::PassedBest => &[(Bell, 11, 80, &[5, 7, 8, 10, 12, 15])],
        Moment::Crash(Cause::Time) => &[(Bell, 14, 140, &[5, 7, 8, 10, 13, 15])],
        Moment::Crash(_) => &[
            (Boom, 42, 0, &[2]),
            (Bass, 10, 0, &[0]),
            (Bell, 5, 65, &[14, 11, 12, 9, 7]),
        ],
    }
}

/// The notes that answer `moment`.
pub fn cue(moment: Moment, tune: &Tune) -> Vec<Note> {
    let mut notes = Vec::new();
    for &(instrument, volume, apart, degrees) in figures(moment) {
        for (index, &degree) in degrees.iter().enumerate() {
            notes.push(Note {
                instrument,
                pitch: tune.pitch(degree.into()),
                volume: f32::from(volume) / 100.0,
                delay: index as f32 * f32::from(apart) / 1000.0,
            });
        }
    }
    notes
}

/// How long the device shakes at `moment`.
pub fn vibration_ms(moment: Moment) -> Option<u32> {
    match moment {
        Moment::Crash(_) => Some(120),
        Moment::Contact(_) | Moment::PassedBest => Some(35),
        Moment::Pickup(_) => Some(15),
        _ => None,
    }
}

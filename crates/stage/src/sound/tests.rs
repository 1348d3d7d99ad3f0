//! The notes and samples. e2e/specs/sound.test.mjs renders the whole mix in a browser.

use super::{Instrument::*, *};
use crate::lookout::Moment;
use onecave_game::{Cause, Cave, Day, Kind};

fn tunes() -> impl Iterator<Item = Tune> {
    (20_000..20_365).map(|index| Tune::of(Day::from_index(index).unwrap()))
}

fn music(tune: &Tune, depth: f64) -> Vec<Note> {
    (0..64).flat_map(|step| tune.step(step, depth)).collect()
}

#[test]
fn samples_are_audible_and_start_and_end_without_a_click() {
    for instrument in [Bell, Pad, Bass, Drum, Shaker, Whoosh, Knock, Boom, Engine] {
        let wave = instrument.sample();
        let power = wave.iter().map(|value| value * value).sum::<f32>() / wave.len() as f32;
        assert!(
            power.sqrt() > 0.08 && wave.iter().all(|value| value.abs() <= 1.0),
            "{instrument:?}"
        );
        let (first, last) = (wave[0], wave[wave.len() - 1]);
        if instrument == Engine {
            let steepest = wave
                .windows(2)
                .map(|pair| (pair[1] - pair[0]).abs())
                .fold(0.0, f32::max);
            assert!((first - last).abs() <= steepest);
        } else {
            assert!(first.abs() < 0.001 && last.abs() < 0.001, "{instrument:?}");
        }
    }
}

#[test]
fn each_day_has_its_own_tune_and_stays_in_key() {
    let mut heard = Vec::new();
    for tune in tunes() {
        let notes = music(&tune, 50_000.0);
        for note in notes
            .iter()
            .filter(|note| matches!(note.instrument, Bell | Pad | Bass))
        {
            assert!(
                [0, 2, 4, 5, 7, 9, 11].contains(&(note.pitch - tune.pitch(0)).rem_euclid(12)),
                "{note:?}"
            );
        }
        assert!(!heard.contains(&notes));
        heard.push(notes);
    }
}

#[test]
fn the_music_builds_with_depth() {
    for tune in tunes() {
        let notes = [0.0, 1000.0, 3000.0, 5000.0, 7000.0, 10_000.0, 20_000.0]
            .map(|depth| music(&tune, depth).len());
        assert!(
            notes[0] > 0 && notes.is_sorted_by(|less, more| less < more),
            "{notes:?}"
        );
    }
}

#[test]
fn every_coin_sounds_different_and_no_moment_is_silent() {
    let tune = tunes().next().unwrap();
    let mut coin = Cave::new(Day::from_index(20_000).unwrap()).objects(0.0, 9000.0)[0];
    let pickups = Kind::ALL
        .into_iter()
        .filter(|kind| kind.is_coin())
        .map(|kind| {
            coin.kind = kind;
            Moment::Pickup(coin)
        });
    let warnings = [Kind::Gold, Kind::Cannon, Kind::FallingStalactite].map(Moment::Warning);
    let others = [
        Moment::Crash(Cause::Wall),
        Moment::NearMiss,
        Moment::Milestone,
        Moment::PassedBest,
    ];
    let mut heard = Vec::new();
    for moment in pickups.chain(warnings).chain(others) {
        let notes = cue(moment, &tune);
        assert!(!notes.is_empty() && !heard.contains(&notes), "{moment:?}");
        heard.push(notes);
    }
}

#[test]
fn twelve_semitones_are_an_octave() {
    let rate = |pitch| {
        Note {
            instrument: Bell,
            pitch,
            volume: 1.0,
            delay: 0.0,
        }
        .rate()
    };
    assert!((rate(12) - 2.0).abs() < 1e-9 && (rate(-24) - 0.25).abs() < 1e-9);
}

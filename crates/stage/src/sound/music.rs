//! The day's music: a key, four chords and a melody from the date, in layers that join with depth.

use super::{Instrument, Note};
use onecave_game::{Day, Dice};

/// Eighth notes.
const STEPS_PER_BAR: u32 = 8;
const PHRASE: usize = 2 * STEPS_PER_BAR as usize;
const MAJOR: [i8; 7] = [0, 2, 4, 5, 7, 9, 11];
/// The major pentatonic, whose notes sit well on every chord below.
const PENTATONIC: [i8; 5] = [0, 2, 4, 7, 9];
/// Chord roots as degrees of the major scale. Those that start on 5 sound minor.
const PROGRESSIONS: [[u8; 4]; 6] = [
    [5, 3, 0, 4],
    [0, 4, 5, 3],
    [5, 4, 3, 4],
    [0, 5, 3, 4],
    [3, 0, 4, 5],
    [5, 0, 1, 3],
];
/// The steps of a bar on which the melody may sound, lowest bit first. All start on the beat.
const RHYTHMS: [u32; 6] = [
    0b0100_1001,
    0b0101_1001,
    0b0010_1101,
    0b0110_1001,
    0b0001_0101,
    0b0100_1101,
];

// Most flights end before depth 9,000, so most of the band has joined by then.
const BASS_DEPTH: f64 = 900.0;
const DRUM_DEPTH: f64 = 2400.0;
const SHAKER_DEPTH: f64 = 4200.0;
const ARPEGGIO_DEPTH: f64 = 6500.0;
const DRIVE_DEPTH: f64 = 9000.0;
const DESCANT_DEPTH: f64 = 16_000.0;

/// The speed of the music, in pitch and tempo alike, when the ship flies at `pace`.
pub fn bend(pace: f64) -> f64 {
    0.45 + 0.55 * pace
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tune {
    /// The tonic, in semitones from A.
    key: i32,
    /// The length of an eighth note.
    pub step_seconds: f64,
    chords: [u8; 4],
    /// The steps of the phrase that sound, lowest bit first.
    rhythm: u32,
    /// A walk over the pentatonic scale.
    melody: [u8; PHRASE],
}

fn pitch(scale: &[i8], degree: u32) -> i32 {
    let notes = scale.len() as u32;
    i32::from(scale[(degree % notes) as usize]) + 12 * (degree / notes) as i32
}

impl Tune {
    pub fn of(day: Day) -> Self {
        let mut dice = Dice::new(u64::from(day.number()) ^ 0x7E4E << 32);
        let rhythm =
            RHYTHMS[dice.below(6) as usize] | RHYTHMS[dice.below(6) as usize] << STEPS_PER_BAR;
        let mut melody = [0; PHRASE];
        let mut degree = 2 + dice.below(4) as i32;
        for (step, note) in melody.iter_mut().enumerate() {
            if rhythm >> step & 1 == 1 {
                // Mostly by step, turning back at the ends of its range.
                let leap = [-2, -1, -1, 1, 1, 2][dice.below(6) as usize];
                degree += if (0..8).contains(&(degree + leap)) {
                    leap
                } else {
                    -leap
                };
            }
            *note = degree as u8;
        }
        Self {
            key: dice.below(7) as i32 - 7,
            step_seconds: 30.0 / dice.between(104.0, 124.0),
            chords: PROGRESSIONS[dice.below(6) as usize],
            rhythm,
            melody,
        }
    }

    /// A degree of the day's pentatonic scale, so that effects are in tune with the music.
    pub fn pitch(&self, degree: u32) -> i32 {
        self.key + pitch(&PENTATONIC, degree)
    }

    /// The notes of one eighth, with the ship at `depth`.
    pub fn step(&self, step: u32, depth: f64) -> Vec<Note> {
        let (bar, beat) = (step / STEPS_PER_BAR, step % STEPS_PER_BAR);
        let root = u32::from(self.chords[bar as usize % 4]);
        // Chord tones are folded into one octave, so that one chord moves smoothly to the next.
        let tone = |third: u32| self.key + pitch(&MAJOR, (root + 2 * third) % 7);
        let mut notes = Vec::new();
        let mut play = |sounds: bool, instrument, pitch, volume, delay| {
            if sounds {
                notes.push(Note {
                    instrument,
                    pitch,
                    volume,
                    delay,
                });
            }
        };

        for third in 0..3 {
            // Spread out, clear of the engine's hum and within reach of a phone's speaker.
            let (octave, volume) = if third == 0 { (0, 0.05) } else { (12, 0.028) };
            play(
                beat == 0,
                Instrument::Pad,
                tone(third) + octave,
                volume,
                0.0,
            );
        }
        // The phrase is stated, then answered a step higher; each downbeat lands on the chord.
        let at = step as usize % PHRASE;
        let degree = u32::from(self.melody[at]) + bar / 2 % 2 * (at as u32 / STEPS_PER_BAR);
        let mut lead = self.pitch(degree);
        if beat == 0 {
            let near = |third| lead + (tone(third) - lead + 6).rem_euclid(12) - 6;
            lead = (0..3)
                .map(near)
                .min_by_key(|pitch| (pitch - lead).abs())
                .unwrap_or(lead);
        }
        let sings = self.rhythm >> at & 1 == 1;
        play(
            sings,
            Instrument::Bell,
            lead,
            if beat == 0 { 0.1 } else { 0.075 },
            0.0,
        );
        play(
            sings && depth > DESCANT_DEPTH && bar / 4 % 2 == 1,
            Instrument::Bell,
            lead + 12,
            0.035,
            0.012,
        );

        let driving = depth > DRIVE_DEPTH;
        let bass: u32 = if driving { 0b1101_1001 } else { 0b0100_1001 };
        let low = tone(if beat == 7 { 2 } else { 0 });
        play(
            depth > BASS_DEPTH && bass >> beat & 1 == 1,
            Instrument::Bass,
            low,
            0.1,
            0.0,
        );
        play(
            depth > DRUM_DEPTH && beat % if driving { 2 } else { 4 } == 0,
            Instrument::Drum,
            0,
            0.13,
            0.0,
        );
        play(
            depth > SHAKER_DEPTH && beat % 2 == 1,
            Instrument::Shaker,
            0,
            0.04,
            0.0,
        );
        play(driving && beat % 4 == 2, Instrument::Shaker, -12, 0.07, 0.0);
        let between = (self.step_seconds / 2.0) as f32;
        play(
            depth > ARPEGGIO_DEPTH,
            Instrument::Bell,
            tone(step % 3) + 12,
            0.022,
            between,
        );
        notes
    }
}

//! Plays notes through Web Audio.

use crate::{
    Settings,
    lookout::Moment,
    sound::{self, Instrument, Note, SAMPLE_RATE, Tune},
};
use onecave_game::Flight;
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioContext, AudioContextOptions, AudioContextState,
    AudioNode, AudioParam, AudioScheduledSourceNode, GainNode,
};

/// How far ahead the music is scheduled: longer than a slow frame.
const LOOKAHEAD_SECONDS: f64 = 0.15;
/// A little more than the least on offer, which would wake the audio thread twice as often.
const LATENCY_SECONDS: f64 = 0.025;
/// How many samples a browser that takes the hint mixes at a time: twice the usual, and 11 ms.
const BLOCK_SAMPLES: f64 = 256.0;
/// How long a sound and its echoes last, after which the audio thread can sleep.
pub const TAIL_MS: f64 = 3000.0;
/// Low enough that a crash on top of the whole band does not clip, with no limiter to pay for.
const VOLUME: f32 = 1.2;
const ENGINE_VOLUME: f32 = 0.1;

type Played<T = ()> = Result<T, JsValue>;

/// A note of the music that may still be sounding.
struct Voice {
    speed: AudioParam,
    volume: AudioParam,
    rate: f64,
    until: f64,
}

pub struct Speaker {
    context: AudioContext,
    /// Where notes go in: the cave, with its echo.
    cave: GainNode,
    samples: [Option<AudioBuffer>; Instrument::COUNT],
    /// The engine's speed and volume.
    engine: Option<(AudioParam, AudioParam)>,
    thrusting: bool,
    voices: Vec<Voice>,
    /// Cues bend with the music, to stay in tune with it.
    bend: f64,
    step: u32,
    next_step_at: f64,
    /// Whether a cue is waiting for the context to run.
    cue_waits: bool,
}

impl Speaker {
    pub fn new() -> Played<Self> {
        let options = AudioContextOptions::new();
        options.set_latency_hint(&LATENCY_SECONDS.into());
        options.set_sample_rate(SAMPLE_RATE as f32);
        js_sys::Reflect::set(&options, &"renderSizeHint".into(), &BLOCK_SAMPLES.into())?;
        let context = AudioContext::new_with_context_options(&options)?;
        let cave = context.create_gain()?;
        cave.gain().set_value(VOLUME);
        cave.connect_with_audio_node(&context.destination())?;

        // An echo that crosses from one ear to the other, and dulls on each round.
        let muffle = context.create_biquad_filter()?;
        muffle.frequency().set_value(2200.0);
        muffle.q().set_value(-3.0);
        let mut last: AudioNode = cave.connect_with_audio_node(&muffle)?;
        for (seconds, volume, side) in [(0.19, 0.33, -0.8), (0.23, 0.7, 0.8)] {
            let (delay, gain, ear) = (
                context.create_delay()?,
                context.create_gain()?,
                context.create_stereo_panner()?,
            );
            delay.delay_time().set_value(seconds);
            gain.gain().set_value(volume);
            ear.pan().set_value(side);
            last = last
                .connect_with_audio_node(&delay)?
                .connect_with_audio_node(&gain)?;
            last.connect_with_audio_node(&ear)?
                .connect_with_audio_node(&context.destination())?;
        }
        last.connect_with_audio_node(&muffle)?;

        Ok(Self {
            context,
            cave,
            samples: Default::default(),
            engine: None,
            thrusting: false,
            voices: Vec::new(),
            bend: 1.0,
            step: 0,
            next_step_at: 0.0,
            cue_waits: false,
        })
    }

    fn is_running(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }

    /// Starts the sound, or brings it back after a sleep or a phone call. Browsers allow that
    /// only in some gestures, so every gesture tries.
    pub fn wake(&self) -> Played {
        self.context.resume().map(drop)
    }

    pub fn sleep(&self) -> Played {
        self.context.suspend().map(drop)
    }

    fn play(&mut self, note: Note, at: f64) -> Played<(AudioBufferSourceNode, AudioParam)> {
        let sample = &mut self.samples[note.instrument as usize];
        if sample.is_none() {
            let wave = note.instrument.sample();
            let buffer = self
                .context
                .create_buffer(1, wave.len() as u32, SAMPLE_RATE as f32)?;
            buffer.copy_to_channel(&wave, 0)?;
            *sample = Some(buffer);
        }
        let (source, gain) = (
            self.context.create_buffer_source()?,
            self.context.create_gain()?,
        );
        source.set_buffer(sample.as_ref());
        source
            .playback_rate()
            .set_value((note.rate() * self.bend) as f32);
        gain.gain().set_value(note.volume);
        source
            .connect_with_audio_node(&gain)?
            .connect_with_audio_node(&self.cave)?;
        AudioScheduledSourceNode::start_with_when(&source, at + f64::from(note.delay) / self.bend)?;
        Ok((source, gain.gain()))
    }

    pub fn cue(&mut self, moment: Moment, tune: &Tune) -> Played {
        // While the context waits for a gesture, cues would pile up and then burst out together.
        let waits = !self.is_running();
        if std::mem::replace(&mut self.cue_waits, waits) && waits {
            return Ok(());
        }
        let now = self.context.current_time();
        for note in sound::cue(moment, tune) {
            self.play(note, now)?;
        }
        Ok(())
    }

    /// Starts the music again from its first bar.
    pub fn rewind(&mut self) {
        (self.step, self.next_step_at, self.bend) = (0, 0.0, 1.0);
    }

    /// Keeps the engine and the music in step with a flight under way, or stops them.
    pub fn follow(
        &mut self,
        flying: Option<(&Flight, bool)>,
        tune: &Tune,
        settings: Settings,
    ) -> Played {
        let now = self.context.current_time();
        self.thrust(
            settings.effects && flying.is_some_and(|(_, held)| held),
            tune,
            now,
        )?;

        let Some((flight, _)) = flying.filter(|_| settings.music) else {
            // The music runs down like a tape.
            for voice in self.voices.drain(..) {
                glide(&voice.speed, voice.rate * 0.5, now, 0.5)?;
                glide(&voice.volume, 0.0, now, 0.15)?;
            }
            return Ok(());
        };
        self.voices.retain(|voice| voice.until > now);
        let bend = sound::bend(flight.pace());
        if (bend - self.bend).abs() > 0.004 || (bend == 1.0 && self.bend != 1.0) {
            self.bend = bend;
            for voice in &self.voices {
                glide(&voice.speed, voice.rate * bend, now, 0.04)?;
            }
        }
        self.next_step_at = self.next_step_at.max(now);
        while self.next_step_at < now + LOOKAHEAD_SECONDS {
            for note in tune.step(self.step, flight.x) {
                let (source, volume) = self.play(note, self.next_step_at)?;
                let until = now + TAIL_MS / 1000.0 / note.rate();
                self.voices.push(Voice {
                    speed: source.playback_rate(),
                    volume,
                    rate: note.rate(),
                    until,
                });
            }
            self.step += 1;
            self.next_step_at += tune.step_seconds / self.bend;
        }
        Ok(())
    }

    fn thrust(&mut self, on: bool, tune: &Tune, now: f64) -> Played {
        if std::mem::replace(&mut self.thrusting, on) == on {
            return Ok(());
        }
        let hum = Note {
            instrument: Instrument::Engine,
            pitch: tune.pitch(5),
            volume: 0.0,
            delay: 0.0,
        };
        if self.engine.is_none() {
            let (source, volume) = self.play(hum, now)?;
            source.set_loop(true);
            self.engine = Some((source.playback_rate(), volume));
        }
        if let Some((speed, volume)) = &self.engine {
            // It spools up to the tonic, and sinks away from it.
            let (rate, level, seconds) = if on {
                (1.0, ENGINE_VOLUME, 0.025)
            } else {
                (0.7, 0.0, 0.06)
            };
            glide(speed, hum.rate() * rate, now, 2.0 * seconds)?;
            glide(volume, level.into(), now, seconds)?;
        }
        Ok(())
    }
}

fn glide(param: &AudioParam, to: f64, now: f64, seconds: f64) -> Played {
    param.set_target_at_time(to as f32, now, seconds).map(drop)
}

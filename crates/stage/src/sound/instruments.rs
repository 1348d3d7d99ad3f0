//! The instruments. Each is one short sample, computed when first needed and pitched by playing
//! it faster or slower, which costs the audio thread far less than live oscillators and filters.

use onecave_game::{mix, sin, smoothstep};
use std::f64::consts::TAU;

/// Samples a second. Nothing here is bright enough to need more.
pub const SAMPLE_RATE: f64 = 24_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// A struck crystal, for the melody and all good news.
    Bell,
    /// A slow, beating chord tone.
    Pad,
    Bass,
    Drum,
    Shaker,
    /// Air rushing by.
    Whoosh,
    /// A hollow tap, for warnings and the count-in.
    Knock,
    Boom,
    /// The ship's thrust: one second that loops without a seam.
    Engine,
}

/// A few sines and some filtered noise, each dying away at its own rate.
struct Recipe {
    seconds: f32,
    /// The seconds that it takes to swell in. Without any, it loops.
    attack: f32,
    /// How far above its pitch it starts, as a multiple, before dropping quickly to it.
    drop: f32,
    /// Hertz, level and decay a second.
    sines: &'static [[f32; 3]],
    /// The upper and lower edge of its band as shares of the sample rate in radians, level and decay.
    noise: [f32; 4],
}

const fn recipe(
    seconds: f32,
    attack: f32,
    drop: f32,
    sines: &'static [[f32; 3]],
    noise: [f32; 4],
) -> Recipe {
    Recipe {
        seconds,
        attack,
        drop,
        sines,
        noise,
    }
}

/// In the order of [`Instrument`].
#[rustfmt::skip]
static RECIPES: [Recipe; Instrument::COUNT] = [
    recipe(1.5, 0.004, 0.0, &[[440.0, 1.0, 3.5], [881.0, 0.3, 6.0], [1320.0, 0.12, 10.0], [1830.0, 0.1, 28.0]], [0.0; 4]),
    recipe(3.0, 0.7, 0.0, &[[219.5, 1.0, 0.3], [220.6, 0.6, 0.3], [440.8, 0.4, 0.6], [659.0, 0.15, 0.9]], [0.0; 4]),
    // Its overtones carry the line on a phone, whose speaker cannot play the lowest.
    recipe(0.8, 0.008, 0.0, &[[110.0, 1.0, 3.0], [220.0, 0.6, 4.5], [330.0, 0.3, 7.0], [440.0, 0.15, 11.0]], [0.0; 4]),
    recipe(0.3, 0.002, 3.0, &[[55.0, 1.0, 12.0], [110.0, 0.35, 22.0]], [0.4, 0.05, 0.4, 90.0]),
    recipe(0.1, 0.008, 0.0, &[], [0.9, 0.7, 1.0, 45.0]),
    recipe(0.5, 0.12, 0.0, &[], [0.3, 0.15, 1.0, 7.0]),
    recipe(0.2, 0.002, 0.15, &[[440.0, 1.0, 26.0], [1210.0, 0.3, 60.0]], [0.0; 4]),
    recipe(1.3, 0.003, 3.5, &[[48.0, 0.7, 5.0], [131.0, 0.25, 9.0]], [0.2, 0.02, 5.0, 5.5]),
    recipe(1.0, 0.0, 0.0, &[[110.0, 0.05, 0.0], [220.0, 0.025, 0.0]], [0.13, 0.04, 1.0, 0.0]),
];

impl Instrument {
    pub const COUNT: usize = Self::Engine as usize + 1;

    /// Its sample, whose peak is 1.
    pub fn sample(self) -> Vec<f32> {
        let recipe = &RECIPES[self as usize];
        let length = (f64::from(recipe.seconds) * SAMPLE_RATE) as usize;
        let mut wave = vec![0.0; length];
        let fading = |decay: f32| 1.0 - f64::from(decay) / SAMPLE_RATE;

        let [upper, lower, level, decay] = recipe.noise;
        let (mut level, mut first, mut second, mut rumble) = (f64::from(level), 0.0, 0.0, 0.0);
        // The filters first hear the end of the noise, so that a loop meets itself.
        for index in length.saturating_sub(500)..2 * length {
            let white = f64::from(mix((index % length) as u64) as i32) / f64::from(i32::MAX);
            first += (white - first) * f64::from(upper);
            second += (first - second) * f64::from(upper);
            rumble += (second - rumble) * f64::from(lower);
            if let Some(value) = wave.get_mut(index.wrapping_sub(length)) {
                *value = ((second - rumble) * level) as f32;
                level *= fading(decay);
            }
        }

        for &[hertz, level, decay] in recipe.sines {
            let (mut level, mut drop, mut phase) = (f64::from(level), f64::from(recipe.drop), 0.0);
            for value in &mut wave {
                *value += (sin(phase) * level) as f32;
                phase += TAU / SAMPLE_RATE * f64::from(hertz) * (1.0 + drop);
                drop *= fading(35.0);
                level *= fading(decay);
            }
        }

        let mut peak: f32 = 0.0;
        for (index, value) in wave.iter_mut().enumerate() {
            if recipe.attack > 0.0 {
                let swell = smoothstep(index as f64 / SAMPLE_RATE / f64::from(recipe.attack));
                let release = smoothstep((length - index) as f64 / length as f64 * 2.5);
                *value *= (swell * release) as f32;
            }
            peak = peak.max(value.abs());
        }
        for value in &mut wave {
            *value /= peak;
        }
        wave
    }
}

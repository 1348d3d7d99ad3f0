//! Arithmetic that gives the same bits everywhere.

use std::f64::consts::{FRAC_1_PI, FRAC_PI_2, PI};

/// The sine, to within 1e-9 for any phase that a cave reaches.
///
/// It is ours so that no platform or dependency update can move a cave.
#[inline]
pub fn sin(x: f64) -> f64 {
    // Adding 1.5 × 2⁵² rounds to a whole number and leaves its parity in the lowest bit.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    // The head of π is short enough for its product with the half turns to be exact.
    const PI_HEAD: f64 = PI as f32 as f64;
    const PI_TAIL: f64 = PI - PI_HEAD;

    let rounded = x * FRAC_1_PI + ROUNDER;
    let half_turns = rounded - ROUNDER;
    let r = x - half_turns * PI_HEAD - half_turns * PI_TAIL;

    // Taylor's series to r¹⁵, in pairs that a CPU can work on side by side.
    let r2 = r * r;
    let r4 = r2 * r2;
    let a = 1.0 - r2 * (1.0 / 6.0);
    let b = 1.0 / 120.0 - r2 * (1.0 / 5_040.0);
    let c = 1.0 / 362_880.0 - r2 * (1.0 / 39_916_800.0);
    let d = 1.0 / 6_227_020_800.0 - r2 * (1.0 / 1_307_674_368_000.0);
    let sine = r * (a + r4 * b + r4 * r4 * (c + r4 * d));
    f64::from_bits(sine.to_bits() ^ (rounded.to_bits() << 63))
}

/// The cosine, by way of [`sin`].
#[inline]
pub fn cos(x: f64) -> f64 {
    sin(x + FRAC_PI_2)
}

/// The value a share `t` of the way from `a` to `b`.
#[inline]
pub fn lerp(a: f64, b: f64, t: f64) -> f64 {
    a + (b - a) * t
}

// The standard library leaves the sign of `max(0.0, -0.0)` to the platform.
#[inline]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Like [`f64::clamp`], whose panic message would bring float formatting into the browser build.
#[inline]
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    min(max(x, low), high)
}

/// Eases from 0 at `t` ≤ 0 to 1 at `t` ≥ 1, level at both ends.
#[inline]
pub fn smoothstep(t: f64) -> f64 {
    let t = clamp(t, 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// A 64-bit hash in which every bit of the input stirs every bit of the output (SplitMix64).
#[inline]
pub fn mix(value: u64) -> u64 {
    let z = value.wrapping_add(GOLDEN_RATIO);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A series of draws that follows from a seed.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    /// The series of `seed`. Neighbouring seeds give unrelated series.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    /// Uniform from 0 up to, but not including, 1.
    #[inline]
    pub fn share(&mut self) -> f64 {
        f64::from((self.bits() >> 32) as u32) * (1.0 / 4_294_967_296.0)
    }

    /// Uniform from `low` to `high`.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        lerp(low, high, self.share())
    }

    /// A whole number below `count`.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(count)) >> 32) as u32
    }
}

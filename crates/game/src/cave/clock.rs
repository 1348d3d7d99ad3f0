//! The two clocks that pace a cave.

use crate::math::{clamp, lerp, max, min};
use crate::rules::Curve;

/// The depth at which the fast clock stops.
pub const FAST_END: f64 = 14_000.0;

/// The fast clock, from 0 to 1. It drives frequency, speed and spacing.
#[inline]
pub fn fast(x: f64) -> f64 {
    if x >= FAST_END {
        1.0
    } else {
        (max(x, 0.0) / FAST_END).sqrt()
    }
}

/// The slow clock, from 0 to 1. It drives amplitude and width, and waits out the opening hall.
#[inline]
pub fn slow(x: f64) -> f64 {
    clamp((x - 3000.0) * (1.0 / 90_000.0), 0.0, 1.0)
}

/// The value of `curve` at depth `x`.
#[inline]
pub fn along(Curve(start, middle, end): Curve, x: f64) -> f64 {
    if x < FAST_END {
        lerp(start, middle, fast(x))
    } else {
        lerp(middle, end, min((x - FAST_END) * (1.0 / 40_000.0), 1.0))
    }
}

//! A ghost: the line that a flight took, by depth. It can be shown to anyone, as it proves nothing.

use crate::math::{lerp, min};
use crate::{Day, Distance, Flight, HEIGHT, Rules, Run, UNITS_PER_POINT};
use std::fmt;

const VERSION: u8 = 1;
/// The version, rules (2), day (4), distance (4), stride (2) and the height at the end.
const HEADER: usize = 14;
/// Farther than any flight gets in its 30 minutes.
const FARTHEST: Distance = Distance::from_sixteenths(2_000_000 * 16);

/// The line flown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ghost {
    rules: u16,
    day: Day,
    distance: Distance,
    /// The points of score between heights: 1, unless thinned.
    stride: u16,
    end: u8,
    /// From depth 0 on.
    heights: Vec<u8>,
}

/// Why bytes are not a [`Ghost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhostError {
    /// They are of a version that this build does not know.
    Version(u8),
    /// They name rules that are not their day's, so the line is of another cave.
    WrongRules,
    /// They are cut short, too long, or hold an impossible value.
    Damaged,
}

fn quantised(y: f64) -> u8 {
    (y * (255.0 / HEIGHT) + 0.5) as u8
}

fn height(byte: u8) -> f64 {
    f64::from(byte) * (HEIGHT / 255.0)
}

impl Ghost {
    /// The day whose cave it was flown in.
    pub fn day(&self) -> Day {
        self.day
    }

    /// How far it got.
    pub fn distance(&self) -> Distance {
        self.distance
    }

    /// Its height where it ended.
    pub fn end_y(&self) -> f64 {
        height(self.end)
    }

    /// Its height at `depth`, or `None` before its start and past its end.
    pub fn y_at(&self, depth: f64) -> Option<f64> {
        let end = self.distance.depth();
        if !(0.0..=end).contains(&depth) {
            return None;
        }
        let gap = f64::from(u32::from(self.stride) * UNITS_PER_POINT);
        let index = (depth / gap) as u32;
        let start = f64::from(index) * gap;
        let from = *self.heights.get(index as usize)?;
        let to = *self.heights.get(index as usize + 1).unwrap_or(&self.end);
        let share = if depth > start {
            (depth - start) / min(gap, end - start)
        } else {
            0.0
        };
        Some(lerp(height(from), height(to), share))
    }

    /// The ghost with as many of its heights, evenly spaced, as fit `max_bytes`, and at least one.
    pub fn thinned(&self, max_bytes: usize) -> Self {
        let room = max_bytes.saturating_sub(HEADER).max(1);
        let every = self.heights.len().div_ceil(room);
        let heights = self.heights.iter().copied().step_by(every).collect();
        Self {
            stride: self.stride.saturating_mul(every as u16),
            heights,
            ..*self
        }
    }

    /// The ghost in at most score + 15 bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        [
            &[VERSION][..],
            &self.rules.to_le_bytes(),
            &self.day.number().to_le_bytes(),
            &self.distance.sixteenths().to_le_bytes(),
            &self.stride.to_le_bytes(),
            &[self.end],
            &self.heights,
        ]
        .concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GhostError> {
        let (header, heights) = bytes
            .split_first_chunk::<HEADER>()
            .ok_or(GhostError::Damaged)?;
        let [version, r0, r1, y0, y1, y2, y3, d0, d1, d2, d3, s0, s1, end] = *header;
        if version != VERSION {
            return Err(GhostError::Version(version));
        }
        let day =
            Day::from_number(u32::from_le_bytes([y0, y1, y2, y3])).ok_or(GhostError::Damaged)?;
        let distance = Distance::from_sixteenths(u32::from_le_bytes([d0, d1, d2, d3]));
        let stride = u16::from_le_bytes([s0, s1]);
        if stride == 0
            || distance > FARTHEST
            || heights.len() != (distance.score() / u32::from(stride)) as usize + 1
        {
            return Err(GhostError::Damaged);
        }
        let rules = u16::from_le_bytes([r0, r1]);
        if u32::from(rules) != Rules::for_day(day).number {
            return Err(GhostError::WrongRules);
        }
        Ok(Self {
            rules,
            day,
            distance,
            stride,
            end,
            heights: heights.to_vec(),
        })
    }
}

/// Notes a flight's height each time it gains a point.
pub(crate) struct Tracer {
    heights: Vec<u8>,
    next: f64,
}

impl Tracer {
    pub fn new(flight: &Flight) -> Self {
        let mut heights = Vec::with_capacity(256);
        heights.push(quantised(flight.y));
        Self {
            heights,
            next: UNITS_PER_POINT.into(),
        }
    }

    /// Follows one tick, which began at (`x`, `y`).
    #[inline]
    pub fn follow(&mut self, (x, y): (f64, f64), flight: &Flight) {
        if flight.x >= self.next {
            self.heights.push(quantised(lerp(
                y,
                flight.y,
                (self.next - x) / (flight.x - x),
            )));
            self.next += f64::from(UNITS_PER_POINT);
        }
    }

    pub fn finish(self, run: &Run, flight: &Flight) -> Ghost {
        let (distance, end) = (flight.distance(), quantised(flight.y));
        Ghost {
            rules: run.rules as u16,
            day: run.day,
            distance,
            stride: 1,
            end,
            heights: self.heights,
        }
    }
}

impl fmt::Display for GhostError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Version(version) => write!(
                f,
                "the ghost has format version {version}, but this build reads {VERSION}"
            ),
            Self::WrongRules => f.write_str("the ghost was flown under other rules than its day's"),
            Self::Damaged => f.write_str("the ghost is damaged or cut short"),
        }
    }
}

impl std::error::Error for GhostError {}

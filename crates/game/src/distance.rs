//! How far a flight got.

use crate::UNITS_PER_POINT;
use std::fmt;

/// A depth floored to 1/16 unit, which JSON carries exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distance(u32);

impl Distance {
    /// The distance of a ship at depth `x`.
    pub fn from_depth(x: f64) -> Self {
        Self((x * 16.0) as u32)
    }

    /// The distance of that many sixteenths of a unit.
    pub const fn from_sixteenths(sixteenths: u32) -> Self {
        Self(sixteenths)
    }

    /// The distance in sixteenths of a unit.
    pub const fn sixteenths(self) -> u32 {
        self.0
    }

    /// The distance in units.
    pub fn depth(self) -> f64 {
        f64::from(self.0) / 16.0
    }

    /// The points that it is worth.
    pub const fn score(self) -> u32 {
        self.0 / (16 * UNITS_PER_POINT)
    }
}

/// Prints the exact decimal without float formatting, which would cost the browser build 10 KB.
impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0 / 16)?;
        let mut rest = self.0 % 16;
        if rest > 0 {
            f.write_str(".")?;
        }
        while rest > 0 {
            write!(f, "{}", rest * 10 / 16)?;
            rest = rest * 10 % 16;
        }
        Ok(())
    }
}

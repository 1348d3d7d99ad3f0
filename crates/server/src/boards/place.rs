//! The order of a board, which is also the cursor for paging through it.

use crate::codes::RunId;
use crate::problem::{Code, Problem};
use onecave_game::Distance;
use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

/// Where a run stands: farther first, then earlier. No two runs have the same place.
///
/// Packed, because a board holds two for each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(crate) struct Place(Reverse<Distance>, RunId);

impl Place {
    pub fn new(distance: Distance, run: RunId) -> Self {
        Self(Reverse(distance), run)
    }

    pub fn distance(self) -> Distance {
        self.0.0
    }

    pub fn run(self) -> RunId {
        self.1
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.distance().sixteenths(), self.run())
    }
}

impl FromStr for Place {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let read = || {
            let (distance, run) = text.split_once('-')?;
            Some(Self::new(
                Distance::from_sixteenths(distance.parse().ok()?),
                run.parse().ok()?,
            ))
        };
        read().ok_or_else(|| {
            Code::BadRequest.because("`after` is not a cursor: pass the `next` of the page before")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use onecave_game::mix;

    #[test]
    fn any_text_is_refused_or_is_a_cursor_that_reads_back() {
        let pieces = [
            "-",
            "-",
            "0",
            "7",
            "4294967295",
            "4294967296",
            "9223372036854775808",
            "+",
            " ",
            "é",
            "\0",
            ".",
        ];
        let (mut read, mut refused) = (0, 0);
        for seed in 0..50_000 {
            let piece = |index: u64| pieces[mix(seed * 8 + index) as usize % pieces.len()];
            let text: String = (0..seed % 6).map(piece).collect();
            match text.parse::<Place>() {
                Ok(place) => {
                    assert_eq!(place.to_string().parse(), Ok(place), "{text:?}");
                    read += 1;
                }
                Err(problem) => {
                    assert_eq!(problem.code, Code::BadRequest);
                    refused += 1;
                }
            }
        }
        assert!(
            read > 100 && refused > 100,
            "{read} read and {refused} refused"
        );
    }
}

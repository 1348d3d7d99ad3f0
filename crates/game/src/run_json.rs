//! Reading a run from a file or a request body.

use crate::run::VERSION;
use crate::{Distance, MAX_RUN_BYTES, Run, RunError};
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};
use std::fmt;

#[derive(Deserialize)]
#[serde(expecting = "a run: an object with rules, day and spans")]
struct Written {
    version: Option<Whole>,
    rules: Whole,
    day: String,
    spans: Vec<Whole>,
    distance: Option<f64>,
}

struct Whole(u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_u64(Whole(0))
    }
}

impl Visitor<'_> for Whole {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a positive whole number")
    }

    /// A span too long to count outlasts any flight, so its exact length does not matter.
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        Ok(Self(u32::try_from(number).unwrap_or(u32::MAX)))
    }

    /// Some tools write every number as a float.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        if number >= 0.0 && number.fract() == 0.0 {
            Ok(Self(number as u32))
        } else {
            Err(E::invalid_value(de::Unexpected::Float(number), &self))
        }
    }
}

impl Run {
    /// Reads a run, and checks all that can be checked without flying it.
    pub fn from_json(json: &[u8]) -> Result<Self, RunError> {
        if json.len() > MAX_RUN_BYTES {
            return Err(RunError::TooLarge);
        }
        let malformed = RunError::Malformed;
        let Written {
            version,
            rules,
            day,
            spans,
            distance,
        } = serde_json::from_slice(json)
            .map_err(|error| malformed(format!("not a valid run: {error}")))?;
        if let Some(version) = version
            .map(|version| version.0)
            .filter(|&version| version != VERSION)
        {
            return Err(malformed(format!(
                "the run has format version {version}, but this build reads {VERSION}"
            )));
        }
        let day = day.parse().map_err(|error| {
            let start: String = day.chars().take(40).collect();
            malformed(format!("the run's day {start:?} is wrong: {error}"))
        })?;
        if let Some(depth) = distance.filter(|&depth| Distance::from_depth(depth).depth() != depth)
        {
            return Err(malformed(format!(
                "no flight has distance {depth:?}: a distance is a depth floored to 1/16"
            )));
        }
        let spans = spans.into_iter().map(|span| span.0).collect();
        let run = Self {
            rules: rules.0,
            day,
            spans,
            distance: distance.map(Distance::from_depth),
        };
        run.check_spans().map(|()| run)
    }
}

//! A run: the inputs of a flight, which prove its score.

use crate::ghost::Tracer;
use crate::{Cause, Cave, Day, Distance, Flight, Ghost, Rules};
use std::fmt::{self, Write};

/// The most spans that a run may have.
pub const MAX_SPANS: usize = 50_000;
/// The most bytes that a run may take as JSON.
pub const MAX_RUN_BYTES: usize = 256 * 1024;
/// The version of both the JSON and the packed form.
pub(crate) const VERSION: u32 = 1;

/// The inputs of one flight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The number of the rules that it was flown under.
    pub rules: u32,
    /// The day whose cave it was flown in.
    pub day: Day,
    /// Lengths in ticks, held and released in turn, held first. After them the button is released.
    pub spans: Vec<u32>,
    /// The distance that its maker saw, which the replay must confirm.
    pub distance: Option<Distance>,
}

/// What a run comes to when it is flown again.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// How far it got.
    pub distance: Distance,
    /// How long it lasted.
    pub ticks: u32,
    /// The hits that it survived.
    pub contacts: u32,
    /// Why it ended.
    pub cause: Cause,
    /// The line that it flew.
    pub ghost: Ghost,
}

/// Why a run is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunError {
    /// It is over [`MAX_RUN_BYTES`].
    TooLarge,
    /// It is not a run; the text says what is wrong and where.
    Malformed(String),
    /// It has more than [`MAX_SPANS`].
    TooManySpans,
    /// The span at this index is zero.
    EmptySpan(usize),
    /// It names rules that are not its day's.
    WrongRules {
        /// The number that it names.
        named: u32,
        /// The number of the day's rules.
        expected: u32,
    },
    /// The replay disagrees with its `distance`.
    WrongDistance {
        /// The distance that it names.
        claimed: Distance,
        /// The distance of the replay.
        replayed: Distance,
    },
}

impl Run {
    /// A run of `day` with no inputs yet.
    pub fn new(day: Day) -> Self {
        Self {
            rules: Rules::for_day(day).number,
            day,
            spans: Vec::new(),
            distance: None,
        }
    }

    /// Appends one tick.
    ///
    /// # Panics
    /// If the first tick is not held: a run starts with a press.
    pub fn push(&mut self, held: bool) {
        let last_is_held = self.spans.len() % 2 == 1;
        match self.spans.last_mut() {
            Some(last) if last_is_held == held => *last += 1,
            last => {
                assert!(held || last.is_some(), "a run starts with a press");
                self.spans.push(1);
            }
        }
    }

    /// Whether the button is held, tick by tick and without end.
    pub fn inputs(&self) -> impl Iterator<Item = bool> + '_ {
        let ticks =
            |(index, &span): (usize, &u32)| std::iter::repeat_n(index % 2 == 0, span as usize);
        self.spans
            .iter()
            .enumerate()
            .flat_map(ticks)
            .chain(std::iter::repeat(false))
    }

    /// Drops the inputs after the first `ticks`.
    pub fn trim(&mut self, mut ticks: u32) {
        self.spans.retain_mut(|span| {
            *span = ticks.min(*span);
            ticks -= *span;
            *span > 0
        });
    }

    pub(crate) fn check_spans(&self) -> Result<(), RunError> {
        if self.spans.len() > MAX_SPANS {
            return Err(RunError::TooManySpans);
        }
        self.spans
            .iter()
            .position(|&span| span == 0)
            .map_or(Ok(()), |index| Err(RunError::EmptySpan(index)))
    }

    /// Flies the run again.
    ///
    /// # Panics
    /// If `cave` is another day's.
    pub fn replay(&self, cave: &mut Cave) -> Result<Replay, RunError> {
        assert!(
            cave.day() == self.day,
            "a run is replayed in its own day's cave"
        );
        if self.rules != cave.rules().number {
            return Err(RunError::WrongRules {
                named: self.rules,
                expected: cave.rules().number,
            });
        }
        self.check_spans()?;

        let mut flight = Flight::new(cave);
        let mut tracer = Tracer::new(&flight);
        let mut spans = self.spans.iter();
        let (mut held, mut left) = (false, 0);
        let cause = loop {
            if left == 0 {
                (held, left) = spans
                    .next()
                    .map_or((false, u32::MAX), |&span| (!held, span));
            }
            left -= 1;
            let before = (flight.x, flight.y);
            flight.step(cave, held);
            tracer.follow(before, &flight);
            if let Some(cause) = flight.end {
                break cause;
            }
        };

        let distance = flight.distance();
        if let Some(claimed) = self.distance.filter(|&claimed| claimed != distance) {
            return Err(RunError::WrongDistance {
                claimed,
                replayed: distance,
            });
        }
        let ghost = tracer.finish(self, &flight);
        Ok(Replay {
            distance,
            ticks: flight.tick,
            contacts: flight.contacts,
            cause,
            ghost,
        })
    }

    /// The run as a file or a request body.
    pub fn to_json(&self) -> String {
        let mut json = format!(
            r#"{{"version":{VERSION},"rules":{},"day":"{}","#,
            self.rules, self.day
        );
        // Writing to a `String` cannot fail.
        if let Some(distance) = self.distance {
            _ = write!(json, r#""distance":{distance},"#);
        }
        json.push_str(r#""spans":["#);
        for (index, span) in self.spans.iter().enumerate() {
            _ = write!(json, "{}{span}", if index == 0 { "" } else { "," });
        }
        json + "]}"
    }

    /// The inputs in about a byte a span, for storage: the version, rules, day and spans as LEB128.
    pub fn pack(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.spans.len() + 8);
        for &(mut number) in [VERSION, self.rules, self.day.number()]
            .iter()
            .chain(&self.spans)
        {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        bytes
    }

    /// Reads what [`pack`](Self::pack) wrote.
    pub fn unpack(bytes: &[u8]) -> Result<Self, RunError> {
        let number = |digits: &[u8]| {
            let whole = digits.last().is_some_and(|&last| last < 0x80);
            let push =
                |number: u32, digit: &u8| Some(number.checked_mul(0x80)? | u32::from(digit & 0x7F));
            digits.iter().rev().try_fold(0, push).filter(|_| whole)
        };
        let read = || {
            let mut numbers = bytes.split_inclusive(|&byte| byte < 0x80).map(number);
            numbers.next()?.filter(|&version| version == VERSION)?;
            let (rules, day) = (numbers.next()??, Day::from_number(numbers.next()??)?);
            Some(Self {
                rules,
                day,
                spans: numbers.collect::<Option<_>>()?,
                distance: None,
            })
        };
        let run = read()
            .ok_or_else(|| RunError::Malformed("the packed run is damaged or too new".into()))?;
        run.check_spans().map(|()| run)
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "a run is at most {} KiB", MAX_RUN_BYTES / 1024),
            Self::Malformed(cause) => f.write_str(cause),
            Self::TooManySpans => write!(f, "a run has at most {MAX_SPANS} spans"),
            Self::EmptySpan(index) => {
                write!(f, "spans[{index}] is 0, but a span lasts at least one tick")
            }
            Self::WrongRules { named, expected } => {
                write!(
                    f,
                    "the run names rules {named}, but its day is flown under rules {expected}"
                )
            }
            Self::WrongDistance { claimed, replayed } => {
                write!(
                    f,
                    "the run claims distance {claimed}, but its replay ends at {replayed}"
                )
            }
        }
    }
}

impl std::error::Error for RunError {}

//! The UTC date, from which everything else follows.

use std::fmt;
use std::str::FromStr;

/// The length of a day in Unix time, which has no leap seconds.
pub const MS_PER_DAY: i64 = 86_400_000;
const YEARS: std::ops::RangeInclusive<u32> = 1970..=9999;

/// A UTC date from 1970 to 9999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(u32);

/// Why a text is not a [`Day`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayError {
    /// It is not a year, a month and a day, in that order.
    Form,
    /// The year is before 1970.
    Year,
    /// The month is not from 1 to 12.
    Month,
    /// The month is shorter than that.
    DayOfMonth {
        /// How many days the month has.
        length: u32,
    },
}

fn month_length(year: u32, month: u32) -> u32 {
    let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u32::from(leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The days from 1970-01-01 to the first of January of `year`.
fn days_before(year: u32) -> u32 {
    let leap_years = |through: u32| through / 4 - through / 100 + through / 400;
    (year - 1970) * 365 + leap_years(year - 1) - leap_years(1969)
}

impl Day {
    fn checked(year: u32, month: u32, day: u32) -> Result<Self, DayError> {
        let length = month_length(year, month);
        if !YEARS.contains(&year) {
            Err(DayError::Year)
        } else if !(1..=12).contains(&month) {
            Err(DayError::Month)
        } else if !(1..=length).contains(&day) {
            Err(DayError::DayOfMonth { length })
        } else {
            Ok(Self(year * 10_000 + month * 100 + day))
        }
    }

    /// The date, if the calendar has it.
    pub fn from_ymd(year: u32, month: u32, day: u32) -> Option<Self> {
        Self::checked(year, month, day).ok()
    }

    /// The date written as the number YYYYMMDD.
    pub fn from_number(number: u32) -> Option<Self> {
        let (year, month, day) = Self(number).ymd();
        Self::from_ymd(year, month, day)
    }

    /// The date `index` days after 1970-01-01.
    pub fn from_index(index: i64) -> Option<Self> {
        let index = u32::try_from(index).ok()?;
        if index >= days_before(YEARS.end() + 1) {
            return None;
        }
        let mut year = 1970 + index / 365;
        while days_before(year) > index {
            year -= 1;
        }
        let (mut month, mut rest) = (1, index - days_before(year));
        while rest >= month_length(year, month) {
            rest -= month_length(year, month);
            month += 1;
        }
        Self::from_ymd(year, month, rest + 1)
    }

    /// The date in UTC at a Unix time in milliseconds.
    pub fn from_unix_ms(ms: i64) -> Option<Self> {
        Self::from_index(ms.div_euclid(MS_PER_DAY))
    }

    /// The year, month and day of the month.
    pub fn ymd(self) -> (u32, u32, u32) {
        (self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }

    /// The date as the number YYYYMMDD, which seeds the cave.
    pub fn number(self) -> u32 {
        self.0
    }

    /// The days since 1970-01-01.
    pub fn index(self) -> i64 {
        let (year, month, day) = self.ymd();
        let earlier_months: u32 = (1..month).map(|m| month_length(year, m)).sum();
        i64::from(days_before(year) + earlier_months + day - 1)
    }

    /// The Unix time in milliseconds at which the day begins.
    pub fn start_ms(self) -> i64 {
        self.index() * MS_PER_DAY
    }

    /// The Unix time in milliseconds from which the day takes no more ranked runs: an hour after
    /// it ends, so that a flight begun before midnight still counts.
    pub fn closing_ms(self) -> i64 {
        self.start_ms() + MS_PER_DAY + 3_600_000
    }

    /// The date `days` later, or earlier if negative.
    pub fn plus(self, days: i64) -> Option<Self> {
        Self::from_index(self.index().checked_add(days)?)
    }

    /// The day of the week, with Monday as 0.
    pub fn weekday(self) -> u32 {
        ((self.index() + 3) % 7) as u32
    }
}

impl FromStr for Day {
    type Err = DayError;

    /// Reads a date that puts the year first: `2027-01-02`, `2027/1/2`, `2027.01.02` or `20270102`.
    fn from_str(text: &str) -> Result<Self, DayError> {
        let number = |digits: &[u8], most: usize| {
            let valid = (1..=most).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
            valid
                .then(|| digits.iter().fold(0, |n, d| n * 10 + u32::from(d - b'0')))
                .ok_or(DayError::Form)
        };
        let text = text.as_bytes().trim_ascii();
        let mut parts = text.split(|byte| matches!(byte, b'-' | b'/' | b'.'));
        let (year, month, day) = match [parts.next(), parts.next(), parts.next(), parts.next()] {
            [Some(all), None, ..] if all.len() == 8 => Self(number(all, 8)?).ymd(),
            [Some(year), Some(month), Some(day), None] if year.len() == 4 => {
                (number(year, 4)?, number(month, 2)?, number(day, 2)?)
            }
            _ => return Err(DayError::Form),
        };
        Self::checked(year, month, day)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.ymd();
        write!(f, "{year}-{month:02}-{day:02}")
    }
}

impl fmt::Display for DayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Form => f.write_str("a date is written year first, as in 2027-01-31"),
            Self::Year => f.write_str("the year must be from 1970 to 9999"),
            Self::Month => {
                f.write_str("the month must be from 1 to 12 (the order is year, month, day)")
            }
            Self::DayOfMonth { length } => write!(f, "that month has days 1 to {length}"),
        }
    }
}

impl std::error::Error for DayError {}

//! Options that several commands share.

use crate::typed;
use anyhow::{Context, Result};
use onecave_game::Day;
use std::num::NonZeroU32;

#[derive(clap::Args)]
pub struct DayOption {
    /// The UTC date, such as 2027-01-31, "31 Jan 2027" or yesterday
    #[arg(long, default_value = "today", value_parser = typed::day)]
    pub day: Day,
}

#[derive(clap::Args)]
pub struct DaysOptions {
    #[command(flatten)]
    first: DayOption,
    /// The number of days, counting from --day itself
    #[arg(long, default_value = "1", value_name = "N")]
    days: NonZeroU32,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// Consecutive days that are all in the calendar.
#[derive(Clone, Copy)]
pub struct Days {
    pub first: Day,
    pub last: Day,
    pub count: u32,
}

impl DaysOptions {
    /// Checks the range and sets up the threads that will work through it.
    pub fn start(&self) -> Result<Days> {
        let (first, count) = (self.first.day, self.days.get());
        let last = first.plus(i64::from(count) - 1);
        let last =
            last.with_context(|| format!("{count} days from {first} run past the year 9999"))?;
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()?;
        Ok(Days { first, last, count })
    }
}

impl std::fmt::Display for Days {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.count {
            1 => write!(f, "{}", self.first),
            _ => write!(f, "{} to {}", self.first, self.last),
        }
    }
}

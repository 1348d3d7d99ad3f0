//! The time, passed in so that tests can cross midnight, and when a day takes runs.

use onecave_game::Day;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

pub(crate) const MS_PER_DAY: i64 = 86_400_000;
/// A day takes runs for an hour after it ends, so that a flight begun before midnight still counts.
const OPEN_MS: i64 = MS_PER_DAY + 3_600_000;

/// A source of Unix time in milliseconds.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> i64 + Send + Sync>);

impl Clock {
    /// A clock that asks `now`.
    pub fn new(now: impl Fn() -> i64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    /// The machine's clock.
    pub fn system() -> Self {
        Self::new(|| {
            SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |since| since.as_millis() as i64)
        })
    }

    /// The time.
    pub fn now(&self) -> i64 {
        (self.0)()
    }

    /// The date in UTC.
    pub fn today(&self) -> Day {
        day_at(self.now())
    }
}

pub(crate) fn day_at(ms: i64) -> Day {
    Day::from_unix_ms(ms).expect("the clock is between 1970 and 9999")
}

/// The moment from which `day` takes no more runs.
pub(crate) fn closing_time(day: Day) -> i64 {
    day.start_ms() + OPEN_MS
}

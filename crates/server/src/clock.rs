//! The time, passed in so that tests can cross midnight.

use onecave_game::Day;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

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

//! The one button, made of every finger and key, and its guard against a retry by accident.

/// After a crash, presses do nothing for this long.
const GUARD_MS: f64 = 400.0;
/// A press this soon after a refused one is the same tapping going on.
const TAPPING_MS: f64 = 280.0;
/// Whoever is still tapping by now wants to fly again.
const LONGEST_GUARD_MS: f64 = 1000.0;

/// Something that can hold the button down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Key(usize),
    Pointer(i32),
    Gamepad,
}

/// Down from the first press to the last release.
#[derive(Default)]
pub struct Button(Vec<Source>);

impl Button {
    pub fn is_down(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_held_by(&self, source: Source) -> bool {
        self.0.contains(&source)
    }

    pub fn set(&mut self, source: Source, down: bool) {
        self.0.retain(|other| *other != source);
        if down {
            self.0.push(source);
        }
    }

    pub fn let_go(&mut self) {
        self.0.clear();
    }
}

/// Keeps the tapping that caused a crash from skipping its result.
#[derive(Default)]
pub struct RetryGuard {
    crash: f64,
    until: f64,
}

impl RetryGuard {
    pub fn after(crash: f64) -> Self {
        Self {
            crash,
            until: crash + GUARD_MS,
        }
    }

    pub fn is_up(&self, time: f64) -> bool {
        time < self.until
    }

    /// Whether a press at `time` is meant.
    pub fn admits(&mut self, time: f64) -> bool {
        let refused = self.is_up(time);
        if refused {
            self.until = self
                .until
                .max(time + TAPPING_MS)
                .min(self.crash + LONGEST_GUARD_MS);
        }
        !refused
    }
}

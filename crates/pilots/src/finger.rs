//! A bot's finger, which presses and releases a little before or after it was told to.

use onecave_game::TICKS_PER_SECOND;

/// The ticks from one press to the next at eight taps a second.
const FASTEST_TAP: u32 = TICKS_PER_SECOND / 8;
/// No finger is down, or up, for fewer ticks than this.
const SHORTEST_TOUCH: u32 = 4;
/// More changes than can be waiting at once.
const QUEUE: usize = 32;

#[derive(Clone)]
pub(crate) struct Finger {
    /// The ticks of the coming changes, as a ring from `done` to `planned`.
    changes: [u32; QUEUE],
    done: usize,
    planned: usize,
    last_change: u32,
    last_press: u32,
}

impl Finger {
    /// A finger that has just pressed, as every flight begins.
    pub fn pressed() -> Self {
        Self {
            changes: [0; QUEUE],
            done: 0,
            planned: 0,
            last_change: 0,
            last_press: 0,
        }
    }

    /// Plans the next change, press or release, for `tick` or as soon after as a finger can.
    pub fn change_at(&mut self, tick: u32) {
        self.last_change = tick.max(self.last_change + SHORTEST_TOUCH);
        if self.planned % 2 == 1 {
            self.last_change = self.last_change.max(self.last_press + FASTEST_TAP);
            self.last_press = self.last_change;
        }
        self.changes[self.planned % QUEUE] = self.last_change;
        self.planned += 1;
    }

    /// Whether it is down at `tick`. Ticks must be asked for in order.
    #[inline]
    pub fn held(&mut self, tick: u32) -> bool {
        self.done +=
            usize::from(self.done < self.planned && self.changes[self.done % QUEUE] <= tick);
        self.done.is_multiple_of(2)
    }
}

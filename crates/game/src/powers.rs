//! What coins have done to one flight. None of it moves anything that the cave placed.

use crate::math::{max, min};
use crate::{Kind, Object, SHIP_RADIUS, rules};

/// How long before the walls return gold warns: 0.8 s.
const WARNING_TICKS: u32 = 96;
/// The share of the way to their place that the walls move each tick.
const WALL_EASE: f64 = 0.035;
/// How much the pace can fall in a tick, so that a slow coin brakes and does not jolt.
const BRAKE: f64 = 0.025;

/// A power-up's time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Timer {
    until: u32,
    length: u32,
}

impl Timer {
    #[inline]
    fn left(self, tick: u32) -> f64 {
        if tick < self.until {
            f64::from(self.until - tick) / f64::from(self.length)
        } else {
            0.0
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Powers {
    gold: Timer,
    slow: Timer,
    shield: Timer,
    magnet: Timer,
    /// How far the gold collected is pushing the walls.
    push: f64,
    /// How far they have moved.
    pub widening: f64,
    /// The share of the speed that is lost to a slow coin.
    pub drag: f64,
    /// The depths whose hazards a blast has cleared.
    cleared: (f64, f64),
    /// The highest coin slot collected, and a bit for it and each of the 31 before it.
    newest_coin: u32,
    collected: u32,
}

impl Powers {
    /// Moves the walls and the pace on to `tick`. True if gold's warning starts now.
    #[inline]
    pub fn advance(&mut self, tick: u32, rules: &rules::Powers) -> bool {
        if tick < self.slow.until {
            self.drag = min(self.drag + BRAKE, rules.slow_cut * self.slow.left(tick));
        } else {
            self.drag = 0.0;
        }
        if tick < self.gold.until {
            self.widening += (self.push - self.widening) * WALL_EASE;
        } else if self.widening > 0.0 {
            self.push = 0.0;
            self.widening = max(self.widening * (1.0 - WALL_EASE) - 0.01, 0.0);
        }
        tick + WARNING_TICKS == self.gold.until
    }

    pub fn collect(&mut self, coin: &Object, tick: u32, x: f64, rules: &rules::Powers) {
        let newer = coin.slot.saturating_sub(self.newest_coin);
        self.newest_coin += newer;
        self.collected = self.collected.unbounded_shl(newer) | self.coin_bit(coin);

        let timer = |length| Timer {
            until: tick + length,
            length,
        };
        match coin.kind {
            Kind::Gold => {
                self.push = min(self.push + rules.gold_push, rules.gold_cap);
                self.gold = timer(rules.gold_ticks);
            }
            Kind::Slow => self.slow = timer(rules.slow_ticks),
            Kind::Shield => self.shield = timer(rules.shield_ticks),
            Kind::Magnet => self.magnet = timer(rules.magnet_ticks),
            _ => self.cleared = (x - 4.0 * SHIP_RADIUS, x + rules.blast_reach),
        }
    }

    #[inline]
    fn coin_bit(&self, coin: &Object) -> u32 {
        self.newest_coin
            .checked_sub(coin.slot)
            .map_or(0, |older| 1u32.unbounded_shl(older))
    }

    #[inline]
    pub fn shows(&self, object: &Object) -> bool {
        if object.kind.is_coin() {
            self.collected & self.coin_bit(object) == 0
        } else {
            !(self.cleared.0..self.cleared.1).contains(&object.x)
        }
    }

    pub fn left(&self, kind: Kind, tick: u32) -> f64 {
        match kind {
            Kind::Gold => self.gold.left(tick),
            Kind::Slow => self.slow.left(tick),
            Kind::Shield => self.shield.left(tick),
            Kind::Magnet => self.magnet.left(tick),
            _ => 0.0,
        }
    }

    #[inline]
    pub fn has_magnet(&self, tick: u32) -> bool {
        tick < self.magnet.until
    }

    pub fn walls_returning(&self, tick: u32) -> bool {
        tick < self.gold.until && tick + WARNING_TICKS >= self.gold.until
    }

    /// Uses up the shield. False if there is none.
    pub fn spend_shield(&mut self, tick: u32) -> bool {
        tick < std::mem::take(&mut self.shield).until
    }
}

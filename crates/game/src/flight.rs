//! The fixed step that players, bots, the solver and the server all fly by.

use crate::cave::Cell;
use crate::math::clamp;
use crate::powers::Powers;
use crate::{
    Cause, Cave, Distance, Kind, MAX_DEPTH, MAX_TICKS, Object, SHIP_RADIUS, TICKS_PER_SECOND,
};

const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The whole state of a flight. Copy it to rewind or to look ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// The ticks flown.
    pub tick: u32,
    /// The ship's depth.
    pub x: f64,
    /// The ship's height, growing downward.
    pub y: f64,
    /// The ship's vertical speed in units a second, positive downward.
    pub vy: f64,
    /// The hits survived: bounces and broken shields.
    pub contacts: u32,
    /// Why the flight ended, once it has.
    pub end: Option<Cause>,
    /// The cell that the ship is in, so that most ticks need not look at the cave.
    cell: Cell,
    immune_until: u32,
    powers: Powers,
}

/// What happened in one tick, for sound and sparks to follow from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    /// The coin collected.
    pub coin: Option<Object>,
    /// What the ship hit and survived.
    pub contact: Option<Cause>,
    /// Whether gold began to warn that the walls are about to return.
    pub walls_warning: bool,
    /// Why the flight ended.
    pub end: Option<Cause>,
}

impl Flight {
    /// A flight about to start.
    pub fn new(cave: &Cave) -> Self {
        Self::at(cave, 0.0, 0)
    }

    /// An unranked flight from `depth`, with a moment to get its bearings in.
    pub fn practice(cave: &Cave, depth: f64) -> Self {
        Self::at(
            cave,
            clamp(depth, 0.0, MAX_DEPTH),
            cave.rules().powers.immune_ticks,
        )
    }

    fn at(cave: &Cave, x: f64, immune_until: u32) -> Self {
        let (y, powers) = (cave.lane(x), Powers::default());
        // It has no length, so the first tick leaves it for a real one.
        let cell = Cell {
            stride: cave.speed(x) * TICK_SECONDS,
            ..Cell::default()
        };
        Self {
            tick: 0,
            x,
            y,
            vy: 0.0,
            contacts: 0,
            end: None,
            cell,
            immune_until,
            powers,
        }
    }

    /// Flies one tick with the button `held` or released. Does nothing once the flight has ended.
    #[inline(always)]
    pub fn step(&mut self, cave: &mut Cave, held: bool) -> Events {
        let mut events = Events::default();
        if self.end.is_some() {
            return events;
        }
        let rules = cave.rules();
        self.tick += 1;
        events.walls_warning = self.powers.advance(self.tick, &rules.powers);
        let push = if held {
            -rules.ship.thrust
        } else {
            rules.ship.gravity
        };
        self.vy = clamp(
            self.vy + push * TICK_SECONDS,
            -rules.ship.max_climb,
            rules.ship.max_climb,
        );
        self.y += self.vy * TICK_SECONDS;
        self.x += self.stride();

        if self.x >= self.cell.end {
            self.cell = cave.cell(self.x);
        }
        if self.cell.in_magnet_reach && (self.cell.near_coin || self.powers.has_magnet(self.tick)) {
            events.coin = self.collect(cave).copied();
        }
        let within =
            |(top, bottom): (f32, f32)| self.y > f64::from(top) && self.y < f64::from(bottom);
        if !within(self.cell.safe) {
            events.contact = self.collide(cave, !within(self.cell.open));
        }
        if self.tick == MAX_TICKS {
            self.end.get_or_insert(Cause::Time);
        }
        events.end = self.end;
        events
    }

    fn collect<'a>(&mut self, cave: &'a mut Cave) -> Option<&'a Object> {
        let (cave, near) = cave.around(self.x);
        let rules = &cave.rules().powers;
        let reach = if self.powers.has_magnet(self.tick) {
            rules.magnet_reach
        } else {
            rules.reach
        };
        let coin = near.coins.iter().find(|coin| {
            let (dx, dy) = (coin.x - self.x, coin.y - self.y);
            dx * dx + dy * dy < reach * reach && self.shows(coin)
        })?;
        self.powers.collect(coin, self.tick, self.x, rules);
        Some(coin)
    }

    /// Settles what the ship touches, and returns the hit if it survives one.
    fn collide(&mut self, cave: &mut Cave, near_wall: bool) -> Option<Cause> {
        let (cave, near) = cave.around(self.x);
        let ship = &cave.rules().ship;
        if near_wall {
            // The walls are tested straight above and below, which on a slope favours the player.
            let walls = cave.walls(self.x).widened(self.widening());
            let inside = clamp(self.y, walls.top + SHIP_RADIUS, walls.bottom - SHIP_RADIUS);
            if inside != self.y {
                let spared = self.tick <= ship.grace_ticks || self.immune();
                let contact = self.hit(cave, Cause::Wall, spared)?;
                self.vy = if inside > self.y {
                    ship.rebound
                } else {
                    -ship.rebound
                };
                self.y = inside;
                return Some(contact);
            }
        }
        if self.immune() {
            return None;
        }
        let hazard = near.hazards.iter().find(|hazard| {
            hazard.is_beside(self.x)
                && self.shows(hazard)
                && hazard.pose(self.x, self.widening()).gap(self.x, self.y) < 0.0
        })?;
        self.hit(cave, Cause::Hazard(hazard.kind), false)
    }

    fn hit(&mut self, cave: &Cave, cause: Cause, spared: bool) -> Option<Cause> {
        if !spared {
            if !self.powers.spend_shield(self.tick) {
                self.end = Some(cause);
                return None;
            }
            self.immune_until = self.tick + cave.rules().powers.immune_ticks;
        }
        self.contacts += 1;
        Some(cause)
    }

    /// How far the ship has got.
    pub fn distance(&self) -> Distance {
        Distance::from_depth(self.x)
    }

    /// How far gold has pushed each wall back.
    #[inline]
    pub fn widening(&self) -> f64 {
        self.powers.widening
    }

    /// The share of the cave's speed that the ship has: 1, or less after a slow coin.
    #[inline]
    pub fn pace(&self) -> f64 {
        1.0 - self.powers.drag
    }

    /// The depth that the ship is covering in a tick.
    #[inline]
    pub fn stride(&self) -> f64 {
        self.cell.stride * self.pace()
    }

    /// The share of its time that the power-up of a coin has left, or 0 if it is not active.
    pub fn left(&self, kind: Kind) -> f64 {
        self.powers.left(kind, self.tick)
    }

    /// Whether gold is warning that the walls are about to return.
    pub fn walls_returning(&self) -> bool {
        self.powers.walls_returning(self.tick)
    }

    /// Whether nothing can end the flight just now, as after a shield has broken.
    #[inline]
    pub fn immune(&self) -> bool {
        self.tick < self.immune_until
    }

    /// Whether `object`, which is near the view, is still there: not collected and not blasted.
    #[inline]
    pub fn shows(&self, object: &Object) -> bool {
        self.powers.shows(object)
    }
}

//! Which candidates become objects.
//!
//! A candidate gives way to the nearby candidates of the systems ranked above it, whether or not
//! those are built in the end. That keeps every decision local, so any stretch can be made alone.

use super::{Cave, clock};
use crate::math::{clamp, max};
use crate::object::Object;
use crate::rules::Rules;
use crate::stream::{Candidate, Salt, Slots, Stream};
use crate::{Archetype, COIN_RADIUS, Day, Kind};

/// The least distance between the candidates of two hazard systems.
const APART: f64 = 130.0;
/// How far from a boulder other hazards keep.
const BOULDER_APART: f64 = 420.0;
/// How far a coin keeps from a hazard that crosses the lane, and from others unless in the lane.
const COIN_APART: f64 = 170.0;
/// How far outside a stretch a candidate can matter to it.
const INFLUENCE: f64 = 200.0;
/// How far a candidate can move on: an apex mine to an apex, the first falling stalactite to room.
const SHIFT: f64 = 720.0;

/// The hazard systems that have slots, highest rank first.
const RANKED: [Kind; 6] = [
    Kind::ApexMine,
    Kind::FallingStalactite,
    Kind::Cannon,
    Kind::Mine,
    Kind::Chicane,
    Kind::Stalactite,
];

/// The slots of every system on one day.
#[derive(Clone)]
pub(super) struct Systems {
    /// In the order of [`RANKED`].
    hazards: [Slots; 6],
    coins: Slots,
    /// The coins between the gold ones, in the order in which they come round.
    specials: [Kind; 4],
}

impl Systems {
    pub fn new(day: Day, rules: &Rules, archetype: Archetype) -> Self {
        let slots = |salt, placement| Slots::new(Stream::new(day, salt), placement, archetype);
        // A fixed round makes every day equally generous. It opens with a shield, for newcomers.
        let mut specials = [Kind::Shield, Kind::Magnet, Kind::Slow, Kind::Blast];
        let mut dice = Stream::new(day, Salt::COINS).dice(u32::MAX);
        specials.swap(3, 1 + dice.below(3) as usize);
        specials.swap(2, 1 + dice.below(2) as usize);
        Self {
            hazards: [
                slots(Salt::APEX_MINES, &rules.apex_mines),
                slots(Salt::FALLING, &rules.falling),
                slots(Salt::CANNONS, &rules.cannons),
                slots(Salt::MINES, &rules.mines),
                slots(Salt::CHICANES, &rules.chicanes),
                slots(Salt::STALACTITES, &rules.stalactites),
            ],
            coins: slots(Salt::COINS, &rules.coins),
            specials,
        }
    }
}

/// The place of a hazard candidate, which lower ranks keep away from.
type Claim = (Kind, f64);

impl Cave {
    /// Everything with `from ≤ x < to`, in order of `x`.
    pub fn objects(&self, from: f64, to: f64) -> Vec<Object> {
        // Short stretches keep the search among neighbours short, however long the query.
        const STRETCH: f64 = 4096.0;
        let (mut objects, mut claims) = (Vec::with_capacity(40), Vec::with_capacity(64));
        let mut start = max(from, 0.0);
        while start < to {
            let end = clamp(to, start, start + STRETCH);
            let mut add = |object: Object| {
                if (start..end).contains(&object.x) {
                    let place = objects.partition_point(|other: &Object| other.x <= object.x);
                    objects.insert(place, object);
                }
            };
            claims.clear();
            self.place_boulders(start, end, &mut claims, &mut add);
            self.place_hazards(start, end, &mut claims, &mut add);
            self.place_coins(start, end, &claims, &mut add);
            start = end;
        }
        objects
    }

    fn place_boulders(
        &self,
        from: f64,
        to: f64,
        claims: &mut Vec<Claim>,
        add: &mut dyn FnMut(Object),
    ) {
        let reach = INFLUENCE + BOULDER_APART;
        let mut chamber = self.chamber_near(from - reach);
        while chamber.centre < to + reach {
            if chamber.has_boulder && chamber.centre > from - reach {
                claims.push((Kind::Boulder, chamber.centre));
                self.boulder(chamber).into_iter().for_each(&mut *add);
            }
            chamber = self.chamber_near(chamber.centre + self.rules.deep.chamber_spacing);
        }
    }

    fn place_hazards(
        &self,
        from: f64,
        to: f64,
        claims: &mut Vec<Claim>,
        add: &mut dyn FnMut(Object),
    ) {
        let stagger = self.rules.sizes.chicane_stagger;
        for (kind, slots) in RANKED.into_iter().zip(&self.systems.hazards) {
            let higher = claims.len();
            let shifts = matches!(kind, Kind::ApexMine | Kind::FallingStalactite);
            let shift = if shifts { SHIFT } else { 0.0 };
            for slot in slots.covering(from - INFLUENCE - shift, to + INFLUENCE) {
                let mut at = slots.candidate(slot);
                if kind == Kind::ApexMine {
                    at.x = self.corridor.next_apex(at.x);
                } else if kind == Kind::FallingStalactite && slot == 0 {
                    // It can only land in the floor, so it waits for the lane to leave room there.
                    let last = at.x + SHIFT - 100.0;
                    while at.x < last && self.falling_stalactite(at).is_none() {
                        at.x += 100.0;
                    }
                }
                claims.push((kind, at.x));
                let outside = at.x < from - stagger / 2.0 || at.x >= to + stagger / 2.0;
                let crowded = claims[..higher].iter().any(|&(other, x)| {
                    (x - at.x).abs()
                        < if other == Kind::Boulder {
                            BOULDER_APART
                        } else {
                            APART
                        }
                });
                if outside
                    || crowded
                    || at.dice.share() < self.chamber(at.x) * self.rules.deep.chamber_thinning
                {
                    continue;
                }
                let single = match kind {
                    Kind::ApexMine => self.apex_mine(at),
                    Kind::FallingStalactite => self.falling_stalactite(at),
                    Kind::Cannon => self.cannon(at),
                    Kind::Mine => self.mine(at),
                    Kind::Stalactite => self.stalactite(at),
                    _ => self.chicane(at).map(|[first, second]| {
                        add(first);
                        second
                    }),
                };
                single.into_iter().for_each(&mut *add);
            }
        }
    }

    fn place_coins(&self, from: f64, to: f64, claims: &[Claim], add: &mut dyn FnMut(Object)) {
        let coins = &self.systems.coins;
        for at in coins.covering(from, to).map(|slot| coins.candidate(slot)) {
            let near = || claims.iter().filter(|(_, x)| (x - at.x).abs() < COIN_APART);
            let crossed =
                near().any(|(kind, _)| matches!(kind, Kind::Cannon | Kind::FallingStalactite));
            if !crossed && (from..to).contains(&at.x) {
                add(self.coin(at, near().next().is_none()));
            }
        }
    }

    /// A coin lies in the lane, or tempts the ship a little out of it where there is open air.
    fn coin(&self, mut at: Candidate, in_the_open: bool) -> Object {
        let lane = self.lane(at.x);
        let mut y = lane;
        if in_the_open {
            let stray = self.rules.lane.slack + clock::along(self.rules.lane.margin, at.x) / 2.0;
            let (walls, clear) = (self.walls(at.x), self.lane_half_width() + COIN_RADIUS);
            let strayed = lane + at.dice.between(-stray, stray);
            if strayed > walls.top + clear && strayed < walls.bottom - clear {
                y = strayed;
            }
        }
        let kind = match at.slot % 2 {
            0 => Kind::Gold,
            _ => self.systems.specials[(at.slot / 2 % 4) as usize],
        };
        Object::coin(kind, at.slot, at.x, y)
    }
}

//! The shape of each hazard, fitted between the lane and a wall.

use super::deep::Chamber;
use super::{Cave, clock};
use crate::math::{Dice, clamp, max, min};
use crate::object::{Body, Object, SHOT_DRIFT, SIGNAL_DISTANCE, Side};
use crate::stream::Candidate;
use crate::{Kind, SHIP_RADIUS};
use std::f64::consts::TAU;

/// How long a hazard signals before it moves, in seconds, with a little to spare.
const SIGNAL_SECONDS: f64 = 0.82;
/// How often a hazard takes the side of the lane with more room, where it cuts off the middle.
const ROOMY_SHARE: f64 = 0.75;
/// The length and the half width of a falling stalactite.
const FALLING: (f64, f64) = (104.0, 17.0);

/// The space that a hazard may take on one side of the lane.
struct Niche {
    side: Side,
    /// The `y` nearest the lane.
    edge: f64,
    /// The `y` of the wall.
    wall: f64,
    /// How far gold could push that wall back.
    spare: f64,
}

impl Niche {
    fn room(&self) -> f64 {
        (self.wall - self.edge) * self.side.sign()
    }

    /// The `y` that is `by` from the edge toward the wall.
    fn back(&self, by: f64) -> f64 {
        self.edge + by * self.side.sign()
    }
}

impl Cave {
    /// The niche at `x`, set back from the lane by as much of `margin` as leaves `need` of room.
    fn niche(&self, x: f64, half_length: f64, side: Side, margin: f64, need: f64) -> Option<Niche> {
        let walls = self.walls(x);
        let (wall, spare) = match side {
            Side::Roof => (walls.top, walls.spare().0),
            Side::Floor => (walls.bottom, walls.spare().1),
        };
        let mut niche = Niche {
            side,
            edge: self.lane_edge(x, half_length, side),
            wall,
            spare,
        };
        let surplus = niche.room() - need;
        niche.edge = niche.back(min(margin, surplus));
        (surplus >= 0.0).then_some(niche)
    }

    fn margin(&self, x: f64, dice: &mut Dice) -> f64 {
        clock::along(self.rules.lane.margin, x) * dice.between(0.75, 1.25)
    }

    fn roomy_side(&self, x: f64) -> Side {
        if self.lane(x) > self.walls(x).middle() {
            Side::Roof
        } else {
            Side::Floor
        }
    }

    /// The first of a kind always takes the roomy side, where it is sure to fit.
    fn pick_side(&self, at: &mut Candidate) -> Side {
        let roomy = self.roomy_side(at.x);
        if at.dice.share() < ROOMY_SHARE || at.slot == 0 {
            roomy
        } else {
            roomy.opposite()
        }
    }

    /// How far before `x` the ship is when a hazard there, having signalled, starts to move.
    fn lead(&self, x: f64) -> f64 {
        SIGNAL_DISTANCE - SIGNAL_SECONDS * self.base_speed(x)
    }

    fn spike(&self, kind: Kind, at: &mut Candidate, x: f64, side: Side) -> Option<Object> {
        let (shortest, longest) = self.rules.sizes.spike;
        let mut niche = self.niche(x, 0.0, side, self.margin(x, &mut at.dice), shortest)?;
        niche.edge = niche.back(max(niche.room() - longest, 0.0));
        let half_width = 11.0 + 0.1 * niche.room() + at.dice.between(0.0, 4.0);
        // The root is sunk so that its corners stay in the rock on a sloping wall.
        let root_y = niche.wall + half_width * side.sign();
        let body = Body::Spike {
            root_y,
            half_width,
            spare: niche.spare,
        };
        Some(Object::hazard(
            kind,
            at.slot,
            x,
            niche.edge,
            (side, niche.edge),
            body,
        ))
    }

    pub(super) fn stalactite(&self, mut at: Candidate) -> Option<Object> {
        let (x, side) = (at.x, self.pick_side(&mut at));
        self.spike(Kind::Stalactite, &mut at, x, side)
    }

    pub(super) fn chicane(&self, mut at: Candidate) -> Option<[Object; 2]> {
        let (x, half) = (at.x, self.rules.sizes.chicane_stagger / 2.0);
        // The ship passes under the roof's spike while it is low, and over the floor's while high.
        let first = if self.lane(x - half) > self.lane(x + half) {
            Side::Roof
        } else {
            Side::Floor
        };
        Some([
            self.spike(Kind::Chicane, &mut at, x - half, first)?,
            self.spike(Kind::Chicane, &mut at, x + half, first.opposite())?,
        ])
    }

    pub(super) fn mine(&self, mut at: Candidate) -> Option<Object> {
        let (radius, side) = (self.rules.sizes.mine, self.pick_side(&mut at));
        let niche = self.niche(
            at.x,
            radius,
            side,
            self.margin(at.x, &mut at.dice),
            2.0 * radius + 20.0,
        )?;
        let bob = min(self.rules.sizes.bob, niche.room() / 2.0 - radius - 3.0);
        // It is nearest the lane just as the ship passes.
        let phase = TAU / 4.0 * -side.sign() + at.dice.between(-0.8, 0.8);
        let body = Body::Ball { radius, bob, phase };
        Some(Object::hazard(
            Kind::Mine,
            at.slot,
            at.x,
            niche.back(radius + bob),
            (side, niche.edge),
            body,
        ))
    }

    pub(super) fn apex_mine(&self, at: Candidate) -> Option<Object> {
        let radius = self.rules.sizes.mine;
        let inside = if self.corridor.waves(at.x).arc.offset() > 0.0 {
            Side::Roof
        } else {
            Side::Floor
        };
        let niche = self.niche(at.x, radius, inside, 0.0, 2.0 * radius + 4.0)?;
        let y = niche.back(radius);
        Some(Object::hazard(
            Kind::ApexMine,
            at.slot,
            at.x,
            y,
            (inside, niche.edge),
            Body::still(radius),
        ))
    }

    /// A cannon fires from the cramped side, and its shot has crossed the lane when the ship arrives.
    pub(super) fn cannon(&self, mut at: Candidate) -> Option<Object> {
        let sizes = &self.rules.sizes;
        let (meeting, lead) = (at.x - SHOT_DRIFT, self.lead(at.x));
        let far_side = self.roomy_side(meeting);
        let dome = self.niche(at.x, sizes.dome, far_side.opposite(), 0.0, sizes.dome)?;
        let margin = self.margin(at.x, &mut at.dice);
        let target = self.niche(
            meeting,
            2.0 * sizes.shot,
            far_side,
            margin,
            4.0 * sizes.shot,
        )?;

        // The shot can first touch the ship this far through its flight, and must be clear by then,
        // even when gold has moved the cannon back.
        let first_touch = 1.0 - (SHIP_RADIUS + sizes.shot) / lead;
        let from = dome.wall + self.rules.powers.gold_cap * dome.side.sign();
        let aim_y = from + (target.back(sizes.shot) - from) / first_touch;
        let body = Body::Cannon {
            dome: sizes.dome,
            shot: sizes.shot,
            spare: dome.spare,
            lead,
            aim_y,
            far_wall: target.wall,
        };
        Some(Object::hazard(
            Kind::Cannon,
            at.slot,
            at.x,
            dome.wall,
            (far_side, target.edge),
            body,
        ))
    }

    /// A falling stalactite crosses the lane ahead of the ship, and stands in the floor as it passes.
    pub(super) fn falling_stalactite(&self, mut at: Candidate) -> Option<Object> {
        let (length, half_width) = FALLING;
        let margin = self.margin(at.x, &mut at.dice);
        let niche = self.niche(
            at.x,
            half_width,
            Side::Floor,
            margin,
            self.rules.sizes.spike.0,
        )?;
        let landing = max(niche.edge, niche.wall - 0.85 * length);
        let walls = self.walls(at.x);
        let body = Body::Falling {
            length,
            half_width,
            spare: walls.spare(),
            lead: self.lead(at.x),
            landing,
        };
        let tip = walls.top - half_width + length;
        Some(Object::hazard(
            Kind::FallingStalactite,
            at.slot,
            at.x,
            tip,
            (Side::Floor, landing),
            body,
        ))
    }

    pub(super) fn boulder(&self, chamber: Chamber) -> Option<Object> {
        let sizes = &self.rules.sizes;
        let (x, (least, most)) = (chamber.centre, sizes.boulder);
        let side = self.roomy_side(x);
        // The far pass is measured from where the wall comes nearest along the whole boulder.
        let wall_at = |x| match side {
            Side::Roof => -self.walls(x).top,
            Side::Floor => self.walls(x).bottom,
        };
        let intrusion = max(wall_at(x) - min(wall_at(x - most), wall_at(x + most)), 0.0);
        let pass = sizes.boulder_pass + intrusion + 2.0;
        let margin = clock::along(self.rules.lane.margin, x);
        let niche = self.niche(x, most, side, margin, pass + 2.0 * least)?;
        let radius = clamp((niche.room() - pass) / 2.0, least, most);
        let y = niche.back(radius);
        Some(Object::hazard(
            Kind::Boulder,
            chamber.slot,
            x,
            y,
            (side, niche.edge),
            Body::still(radius),
        ))
    }
}

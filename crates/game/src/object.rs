//! What stands in the cave, and where its parts are when the ship is at a given depth.
//!
//! All motion follows the ship's depth, never time, so a slowed flight meets the same hazards.

use crate::math::{clamp, lerp, max, min, sin};
use crate::{COIN_RADIUS, Kind, SHIP_RADIUS, VIEW_AHEAD};

/// How far ahead of the ship a cannon or a falling stalactite starts to signal: just in view.
pub(crate) const SIGNAL_DISTANCE: f64 = VIEW_AHEAD - 10.0;
/// How far a shot travels back along the cave before it is level with the ship.
pub(crate) const SHOT_DRIFT: f64 = 70.0;
/// A shot is gone after this many times its way to the aim, which keeps it in `OBJECT_REACH`.
const SHOT_RANGE: f64 = 2.1;
/// A falling stalactite has landed when the ship is still this far away.
const LANDED_DISTANCE: f64 = 70.0;
/// The rate of a mine's bobbing, in radians a unit of the ship's depth.
const BOB_RATE: f64 = 0.009;

/// A side of the lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Roof,
    Floor,
}

impl Side {
    /// The direction of `y` from the lane toward this side.
    #[inline]
    pub fn sign(self) -> f64 {
        match self {
            Self::Roof => -1.0,
            Self::Floor => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Roof => Self::Floor,
            Self::Floor => Self::Roof,
        }
    }
}

/// `spare` is how far gold can push the wall that a thing is rooted in, and `lead` how far ahead
/// of the ship it is when it starts to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Body {
    Spike {
        root_y: f64,
        half_width: f64,
        spare: f64,
    },
    Falling {
        length: f64,
        half_width: f64,
        spare: (f64, f64),
        lead: f64,
        landing: f64,
    },
    Ball {
        radius: f64,
        bob: f64,
        phase: f64,
    },
    Cannon {
        dome: f64,
        shot: f64,
        spare: f64,
        lead: f64,
        aim_y: f64,
        far_wall: f64,
    },
}

impl Body {
    pub fn still(radius: f64) -> Self {
        Self::Ball {
            radius,
            bob: 0.0,
            phase: 0.0,
        }
    }
}

/// A hazard or a coin. A chicane is two of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// What it is.
    pub kind: Kind,
    /// Its number among its system's candidates.
    pub slot: u32,
    /// Its depth.
    pub x: f64,
    /// Its height at rest: a spike's tip, or the centre of anything else.
    pub y: f64,
    /// The side of the lane that it is on as the ship passes; for a cannon, that its shot is on.
    side: Side,
    /// The nearest that it then comes to the lane.
    edge: f64,
    body: Body,
}

/// A box, open toward a wall, that holds part of a hazard whenever the ship could touch that part.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    pub x: f64,
    pub half_length: f64,
    pub side: Side,
    pub edge: f64,
}

/// Exactly what collides at one moment. It must be drawn at least this large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pose {
    /// A triangle with a level base.
    Spike {
        /// The depth of its axis.
        x: f64,
        /// The height of its base, which is inside the rock unless it has fallen.
        root_y: f64,
        /// The height of its tip.
        tip_y: f64,
        /// Half the width of its base.
        half_width: f64,
        /// Rises from 0 to 1 while it is about to fall, and is 0 otherwise.
        warning: f64,
        /// For a falling one, the height at which its base comes to rest.
        landing: Option<f64>,
    },
    /// A mine, a boulder or a coin.
    Ball {
        /// The depth of its centre.
        x: f64,
        /// The height of its centre.
        y: f64,
        /// Its radius.
        radius: f64,
    },
    /// A solid dome on a wall, and its shot.
    Cannon {
        /// The depth of the dome's centre.
        x: f64,
        /// The height of the dome's centre, which is on the wall.
        y: f64,
        /// The dome's radius.
        radius: f64,
        /// Where the shot is as the ship passes it.
        aim: (f64, f64),
        /// Rises from 0 to 1 while it is about to fire, and is 0 otherwise.
        warning: f64,
        /// The depth, height and radius of the shot, while it flies.
        shot: Option<(f64, f64, f64)>,
    },
}

impl Object {
    pub(crate) fn hazard(
        kind: Kind,
        slot: u32,
        x: f64,
        y: f64,
        (side, edge): (Side, f64),
        body: Body,
    ) -> Self {
        Self {
            kind,
            slot,
            x,
            y,
            side,
            edge,
            body,
        }
    }

    pub(crate) fn coin(kind: Kind, slot: u32, x: f64, y: f64) -> Self {
        Self {
            kind,
            slot,
            x,
            y,
            side: Side::Floor,
            edge: y,
            body: Body::still(COIN_RADIUS),
        }
    }

    /// Its pose when the ship is at `ship_depth` and gold has pushed the walls back by `widening`.
    pub fn pose(&self, ship_depth: f64, widening: f64) -> Pose {
        let Self { x, y, .. } = *self;
        let ahead = x - ship_depth;
        let warning = |lead: f64| {
            let signalled = (SIGNAL_DISTANCE - ahead) / (SIGNAL_DISTANCE - lead);
            if ahead > lead {
                max(signalled, 0.0)
            } else {
                0.0
            }
        };
        match self.body {
            Body::Spike {
                root_y,
                half_width,
                spare,
            } => {
                let push = min(widening, spare) * self.side.sign();
                Pose::Spike {
                    x,
                    root_y: root_y + push,
                    tip_y: y + push,
                    half_width,
                    warning: 0.0,
                    landing: None,
                }
            }
            Body::Falling {
                length,
                half_width,
                spare,
                lead,
                landing,
            } => {
                let time = clamp((lead - ahead) / (lead - LANDED_DISTANCE), 0.0, 1.0);
                let landing = landing + min(widening, spare.1);
                let root_y = lerp(y - length - min(widening, spare.0), landing, time * time);
                let (warning, landing) = (warning(lead), Some(landing));
                Pose::Spike {
                    x,
                    root_y,
                    tip_y: root_y + length,
                    half_width,
                    warning,
                    landing,
                }
            }
            Body::Ball { radius, bob, phase } => {
                let y = if bob == 0.0 {
                    y
                } else {
                    y + bob * sin(phase - ahead * BOB_RATE)
                };
                Pose::Ball { x, y, radius }
            }
            Body::Cannon {
                dome,
                shot,
                spare,
                lead,
                aim_y,
                far_wall,
            } => {
                let y = y - min(widening, spare) * self.side.sign();
                let flown = (lead - ahead) / (lead - SHOT_DRIFT);
                let shot_y = lerp(y, aim_y, flown);
                let buried = (shot_y - far_wall) * self.side.sign() > widening + shot;
                let flying = (0.0..SHOT_RANGE).contains(&flown) && !buried;
                let shot = flying.then_some((x - SHOT_DRIFT * flown, shot_y, shot));
                Pose::Cannon {
                    x,
                    y,
                    radius: dome,
                    aim: (x - SHOT_DRIFT, aim_y),
                    warning: warning(lead),
                    shot,
                }
            }
        }
    }

    pub(crate) fn bounds(&self) -> [Option<Bound>; 2] {
        let bound = |x, half_length| {
            Some(Bound {
                x,
                half_length,
                side: self.side,
                edge: self.edge,
            })
        };
        match self.body {
            _ if self.kind.is_coin() => [None, None],
            Body::Spike { half_width, .. } | Body::Falling { half_width, .. } => {
                [bound(self.x, half_width), None]
            }
            Body::Ball { radius, .. } => [bound(self.x, radius), None],
            Body::Cannon { dome, shot, .. } => {
                let (side, edge) = (self.side.opposite(), self.y + dome * self.side.sign());
                [
                    bound(self.x - SHOT_DRIFT, shot),
                    Some(Bound {
                        x: self.x,
                        half_length: dome,
                        side,
                        edge,
                    }),
                ]
            }
        }
    }

    /// Whether a ship at depth `x` is near enough for a touch to be possible.
    #[inline]
    pub(crate) fn is_beside(&self, x: f64) -> bool {
        let (behind, before) = match self.body {
            Body::Spike { half_width, .. } | Body::Falling { half_width, .. } => {
                (half_width, half_width)
            }
            Body::Ball { radius, .. } => (radius, radius),
            Body::Cannon { dome, shot, .. } => (dome, SHOT_DRIFT + shot),
        };
        x < self.x + behind + SHIP_RADIUS && x > self.x - before - SHIP_RADIUS
    }
}

impl Pose {
    /// The distance from the hull of a ship at (`x`, `y`). It is negative if they overlap.
    pub fn gap(&self, x: f64, y: f64) -> f64 {
        let length = |dx: f64, dy: f64| (dx * dx + dy * dy).sqrt();
        let to_ball = |(bx, by, radius): (f64, f64, f64)| length(x - bx, y - by) - radius;
        let to_centre = match *self {
            Self::Ball { x, y, radius } => to_ball((x, y, radius)),
            Self::Cannon {
                x, y, radius, shot, ..
            } => {
                let to_dome = to_ball((x, y, radius));
                shot.map_or(to_dome, |shot| min(to_ball(shot), to_dome))
            }
            Self::Spike {
                x: axis,
                root_y,
                tip_y,
                half_width,
                ..
            } => {
                // Folded about the axis, with the tip at the origin and the base at `height`.
                let height = (root_y - tip_y).abs();
                let (out, up) = (
                    (x - axis).abs(),
                    if root_y > tip_y { y - tip_y } else { tip_y - y },
                );
                if up <= height && out * height <= up * half_width {
                    0.0
                } else {
                    let along = (out * half_width + up * height)
                        / (half_width * half_width + height * height);
                    let along = clamp(along, 0.0, 1.0);
                    let to_side = length(out - along * half_width, up - along * height);
                    min(to_side, length(max(out - half_width, 0.0), up - height))
                }
            }
        };
        to_centre - SHIP_RADIUS
    }
}

//! The lane: a way through that is built in, so that no day needs luck to be flyable.

use super::{Cave, clock};
use crate::math::{max, min, sin, smoothstep};
use crate::object::Side;
use crate::{HEIGHT, SHIP_RADIUS};

/// The weave grows from nothing over this depth, so that a flight starts mid-corridor.
const WEAVE_ONSET: f64 = 2000.0;
/// The rounding of the corner at which the walls start to limit the weave.
const WEAVE_EASE: f64 = 12.0;
/// More than the lane's slope ever changes in a unit of depth.
const CURVATURE: f64 = 0.0036;

impl Cave {
    /// The `y` of the middle of the lane. It is never drawn, and the bots are not shown it.
    pub fn lane(&self, x: f64) -> f64 {
        let lane = &self.rules.lane;
        // The lane leaves out the ripple, which the ship cannot follow, so the walls sway about it.
        let base = self.corridor.waves(x);
        let widest_style = self
            .rules
            .deep
            .styles
            .iter()
            .fold(1.0, |most, style| max(most, style.1));
        let room = base.half_gap - base.ripple.amplitude * widest_style - self.lane_half_width();
        let wanted = clock::along(lane.weave, x);
        let overlap = max(WEAVE_EASE - (wanted - room).abs(), 0.0);
        let weave = min(wanted, room) - overlap * overlap / (4.0 * WEAVE_EASE);
        let sway =
            smoothstep(x * (1.0 / WEAVE_ONSET)) * sin(x * lane.weave_frequency + self.weave_phase);
        HEIGHT / 2.0 + self.morphed(x).arc.offset() + weave * sway
    }

    /// Half the width of the lane.
    pub fn lane_half_width(&self) -> f64 {
        SHIP_RADIUS + self.rules.lane.slack
    }

    /// The `y` that something on `side`, `half_length` each way from `x`, must stay behind.
    pub(super) fn lane_edge(&self, x: f64, half_length: f64, side: Side) -> f64 {
        let reach = half_length + SHIP_RADIUS;
        let outward = |x| self.lane(x) * side.sign();
        // The lane can bulge this far between the two ends, and kinks a little at depth 14,000.
        let bulge = CURVATURE * reach * reach / 2.0 + reach / 30.0;
        (max(outward(x - reach), outward(x + reach)) + bulge + self.lane_half_width()) * side.sign()
    }
}

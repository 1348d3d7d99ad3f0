//! Watches a flight for the moments that deserve a response, and reports each once.

use crate::{Plan, timeline::REWIND_TICKS};
use onecave_game::{Cause, Cave, Events, Flight, Kind, OBJECT_REACH, Object, Pose, VIEW_AHEAD};

/// A hazard passed closer than this is a near miss.
const NEAR_MISS_GAP: f64 = 9.0;
/// A thing counts as met once it has been in view long enough to be noticed.
const MET_AHEAD: f64 = 450.0;
const POINTS_PER_MILESTONE: u32 = 50;
/// How much of the cave is asked for at a time.
const STRETCH: f64 = 1000.0;

/// Something that sparks, sound and vibration follow from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Launch,
    Count(u32),
    Pickup(Object),
    Contact(Cause),
    NearMiss,
    /// A hazard of this kind began to signal, or gold's walls are about to return.
    Warning(Kind),
    /// A cannon fired or a stalactite fell.
    Loosed(Kind),
    Milestone,
    PassedGhost(usize),
    PassedBest,
    Crash(Cause),
}

struct Sighting {
    object: Object,
    /// The gap a tick ago, while the ship is still closing in.
    closing: Option<f64>,
    signalling: bool,
}

pub struct Lookout {
    /// The kinds met, in order.
    pub met: Vec<Kind>,
    sightings: Vec<Sighting>,
    sighted_to: f64,
    /// The flight at the farthest it has been. A rewind does not bring it back.
    farthest: Flight,
    /// The last ticks' moments, which a rewind would otherwise repeat.
    recent: Vec<(u32, Moment)>,
}

impl Lookout {
    pub fn new(start: Flight) -> Self {
        Self {
            met: Vec::new(),
            sightings: Vec::new(),
            sighted_to: start.x,
            farthest: start,
            recent: Vec::new(),
        }
    }

    /// Looks at one tick, which may be flown for the second time.
    pub fn look(
        &mut self,
        plan: &Plan,
        cave: &Cave,
        flight: &Flight,
        events: Events,
        moments: &mut Vec<Moment>,
    ) {
        self.recent
            .retain(|(tick, _)| tick + 2 * REWIND_TICKS >= flight.tick);
        let warning = events.walls_warning.then_some(Moment::Warning(Kind::Gold));
        for &moment in [
            events.coin.map(Moment::Pickup),
            events.contact.map(Moment::Contact),
            warning,
        ]
        .iter()
        .flatten()
        {
            if !self.recent.iter().any(|(_, earlier)| *earlier == moment) {
                self.recent.push((flight.tick, moment));
                moments.push(moment);
            }
        }
        if flight.x > self.farthest.x {
            self.look_at_marks(plan, flight, moments);
            self.look_at_objects(cave, flight, moments);
            self.farthest = *flight;
        }
    }

    fn look_at_marks(&self, plan: &Plan, flight: &Flight, moments: &mut Vec<Moment>) {
        let (from, to) = (self.farthest.distance(), flight.distance());
        let passed = |mark| from <= mark && mark < to;
        if from.score() / POINTS_PER_MILESTONE != to.score() / POINTS_PER_MILESTONE {
            moments.push(Moment::Milestone);
        }
        for (index, rival) in plan.ghosts.iter().enumerate() {
            if passed(rival.ghost.distance()) {
                moments.push(Moment::PassedGhost(index));
            }
        }
        if plan.best.is_some_and(passed) {
            moments.push(Moment::PassedBest);
        }
    }

    fn look_at_objects(&mut self, cave: &Cave, flight: &Flight, moments: &mut Vec<Moment>) {
        if self.sighted_to < flight.x + VIEW_AHEAD {
            self.sightings
                .retain(|seen| seen.object.x + OBJECT_REACH > flight.x);
            for object in cave.objects(self.sighted_to, self.sighted_to + STRETCH) {
                self.sightings.push(Sighting {
                    object,
                    closing: Some(f64::INFINITY),
                    signalling: false,
                });
            }
            self.sighted_to += STRETCH;
        }
        for seen in &mut self.sightings {
            let (kind, ahead) = (seen.object.kind, seen.object.x - flight.x);
            if ahead < MET_AHEAD && !self.met.contains(&kind) {
                self.met.push(kind);
            }
            if kind.is_coin() || ahead > VIEW_AHEAD || !flight.shows(&seen.object) {
                continue;
            }
            let pose = seen.object.pose(flight.x, flight.widening());
            let signalling = matches!(pose, Pose::Spike { warning, .. } | Pose::Cannon { warning, .. } if warning > 0.0);
            if signalling != seen.signalling {
                seen.signalling = signalling;
                moments.push(if signalling {
                    Moment::Warning(kind)
                } else {
                    Moment::Loosed(kind)
                });
            }
            let gap = pose.gap(flight.x, flight.y);
            seen.closing = match seen.closing {
                Some(nearest) if nearest < NEAR_MISS_GAP && gap > nearest => {
                    moments.push(Moment::NearMiss);
                    None
                }
                Some(_) if gap >= 0.0 => Some(gap),
                _ => None,
            };
        }
    }
}

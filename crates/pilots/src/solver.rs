//! A search for a run that shows a day to be flyable at a human's tapping rate, touching nothing.
//!
//! It goes depth first, tries first whatever follows the lane, and never revisits a state.

use onecave_game::{Cave, Flight, Run, TICKS_PER_SECOND};
use std::collections::HashSet;

/// The depth of a proof by default: past the narrowest point.
pub const PROOF_DEPTH: f64 = 120_000.0;
/// The fewest ticks that a proof holds or releases for: 100 ms.
pub const SHORTEST_SPAN: u32 = 12;
/// The ticks between the moments at which a span can end.
const BEAT: u32 = 3;
/// How far behind its deepest point the search will try another way.
const RETREAT: f64 = 900.0;
/// How far ahead, in seconds, it steers for the lane.
const LEAD: f64 = 0.13;

/// Where the search for a proof gave out.
#[derive(Clone, Debug, PartialEq)]
pub struct Stuck {
    /// The greatest depth that it reached untouched.
    pub depth: f64,
    /// The run that got there.
    pub run: Run,
}

/// A moment at which the button may change.
struct Node {
    flight: Flight,
    held: bool,
    /// The choices not yet tried, the likelier last.
    untried: &'static [bool],
}

impl Node {
    fn new(flight: Flight, held: bool, cave: &Cave) -> Self {
        let lane = cave.lane(flight.x + flight.stride() * f64::from(TICKS_PER_SECOND) * LEAD);
        let too_low = flight.y + flight.vy * LEAD - lane;
        // A change commits it for a whole span, so it waits until the need is clear.
        let hold = too_low > if held { -8.0 } else { 8.0 };
        Self {
            flight,
            held,
            untried: if hold { &[false, true] } else { &[true, false] },
        }
    }

    /// States that are alike in all this have the same future, near enough.
    fn key(flight: &Flight, held: bool) -> (i32, i16, i16, bool) {
        (
            (flight.x / 8.0) as i32,
            (flight.y / 2.0) as i16,
            (flight.vy / 16.0 + 256.0) as i16,
            held,
        )
    }
}

/// `flight` after up to `ticks`, if it survived no hit on the way.
fn untouched(mut flight: Flight, cave: &mut Cave, held: bool, ticks: u32) -> Option<Flight> {
    for _ in 0..ticks {
        flight.step(cave, held);
        if flight.end.is_some() {
            break;
        }
    }
    (flight.contacts == 0).then_some(flight)
}

fn run_along(path: &[Node], cave: &Cave) -> Run {
    let mut run = Run::new(cave.day());
    for pair in path.windows(2) {
        (pair[0].flight.tick..pair[1].flight.tick).for_each(|_| run.push(pair[1].held));
    }
    // The last release needs no span: the button stays released.
    run.spans.truncate(
        run.spans.len() - usize::from(run.spans.len().is_multiple_of(2) && !run.spans.is_empty()),
    );
    Run {
        rules: cave.rules().number,
        ..run
    }
}

/// Finds a run that passes `depth` with no contact and no span under [`SHORTEST_SPAN`].
pub fn prove(cave: &mut Cave, depth: f64) -> Result<Run, Stuck> {
    let mut path = vec![Node {
        flight: Flight::new(cave),
        held: false,
        untried: &[true],
    }];
    let mut dead_ends = HashSet::new();
    let mut deepest = 0.0;
    // The way to the deepest point, which shares its first `shared` nodes with `path`.
    let (mut abandoned, mut shared) = (Vec::new(), 1);

    while let Some(node) = path.last_mut() {
        let Some((&held, rest)) = node.untried.split_last() else {
            if node.flight.x < deepest - RETREAT {
                break;
            }
            dead_ends.insert(Node::key(&node.flight, node.held));
            let spent = path.pop();
            if path.len() < shared {
                shared = path.len();
                abandoned.extend(spent);
            }
            continue;
        };
        node.untried = rest;
        let ticks = if held == node.held {
            BEAT
        } else {
            SHORTEST_SPAN
        };
        let Some(flight) = untouched(node.flight, cave, held, ticks) else {
            continue;
        };
        if flight.end.is_some()
            || (flight.x <= deepest && dead_ends.contains(&Node::key(&flight, held)))
        {
            continue;
        }
        path.push(Node::new(flight, held, cave));
        if flight.x > deepest {
            (deepest, shared) = (flight.x, path.len());
            abandoned.clear();
        }

        // The run ends in a fall, and that must not spend a shield, which would be a contact.
        if flight.x >= depth
            && let Some(fallen) = untouched(flight, cave, false, u32::MAX)
        {
            return Ok(Run {
                distance: Some(fallen.distance()),
                ..run_along(&path, cave)
            });
        }
    }
    path.truncate(shared);
    path.extend(abandoned.into_iter().rev());
    Err(Stuck {
        depth: deepest,
        run: run_along(&path, cave),
    })
}

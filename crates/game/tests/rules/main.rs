//! What the rules promise. Every test is seeded, and each checker is shown a case that must fail.

mod day;
mod fairness;
mod flight;
mod formats;
mod pinned;
mod placement;

use onecave_game::{Cave, Day, Flight, Rules, Run};

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

fn days(count: i64) -> impl Iterator<Item = Day> {
    (0..count).map(|n| day("2026-01-01").plus(n).unwrap())
}

fn rules() -> Rules {
    *Rules::for_day(day("2026-01-01"))
}

fn depths(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> {
    (0..)
        .map(move |n| from + f64::from(n) * step)
        .take_while(move |&x| x < to)
}

/// Whether to hold so as to head for the lane, `offset` below its middle.
fn follow_lane(cave: &Cave, flight: &Flight, offset: f64) -> bool {
    flight.tick == 0
        || flight.y + flight.vy * 0.1 > cave.lane(flight.x + flight.stride() * 12.0) + offset
}

/// A run that follows the lane to `depth` and then lets go.
fn lane_run(day: Day, depth: f64) -> Run {
    let (mut cave, mut run) = (Cave::new(day), Run::new(day));
    let mut flight = Flight::new(&cave);
    let mut held = true;
    while flight.x < depth && flight.end.is_none() {
        // Deciding on every tick would pass the limit on spans.
        if flight.tick.is_multiple_of(5) {
            held = follow_lane(&cave, &flight, 0.0);
        }
        run.push(held);
        flight.step(&mut cave, held);
    }
    run
}

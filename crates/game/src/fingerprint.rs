//! Hashes of every bit of a cave or a flight, to show that two builds agree.

use crate::{Cave, Day, Flight, Run, mix};

fn absorb(hash: &mut u64, values: &[f64]) {
    for value in values {
        *hash = mix(*hash ^ value.to_bits());
    }
}

/// The hash of a day's first 130,000 units and of a stretch at depth 10,000,000.
pub fn cave(day: Day) -> u64 {
    let cave = Cave::new(day);
    let mut hash = cave.archetype() as u64;
    for (from, to) in [(0, 130_000), (10_000_000, 10_010_000)] {
        for x in (from..to).step_by(250).map(f64::from) {
            let walls = cave.walls(x);
            absorb(
                &mut hash,
                &[walls.top, walls.bottom, cave.speed(x), cave.lane(x)],
            );
        }
        for object in cave.objects(from.into(), to.into()) {
            let gap = object
                .pose(object.x - 100.0, 10.0)
                .gap(object.x - 50.0, 240.0);
            absorb(
                &mut hash,
                &[f64::from(object.kind as u8), object.x, object.y, gap],
            );
        }
    }
    hash
}

/// The hash of every tick of a run.
pub fn flight(run: &Run) -> u64 {
    let mut cave = Cave::new(run.day);
    let mut flight = Flight::new(&cave);
    let mut hash = 0;
    for held in run.inputs() {
        flight.step(&mut cave, held);
        absorb(
            &mut hash,
            &[
                flight.x,
                flight.y,
                flight.vy,
                flight.widening(),
                flight.contacts.into(),
            ],
        );
        if flight.end.is_some() {
            break;
        }
    }
    hash
}

//! Runs to send. They are flown here, so that retuning the rules breaks no test.

use onecave_game::{Cave, Flight, MAX_DEPTH, Run, TICKS_PER_SECOND, mix};
use onecave_pilots::{Bot, Tier, prove};

/// A bot's run that lets go after `seconds`, with its distance. Each seed flies differently.
pub fn flight(cave: &mut Cave, seed: u64, seconds: u32) -> Run {
    let attempt = |attempt: u64| {
        let (mut bot, mut flight, mut run) = (
            Bot::new(Tier::Expert, mix(seed) ^ attempt),
            Flight::new(cave),
            Run::new(cave.day()),
        );
        while flight.tick < seconds * TICKS_PER_SECOND && flight.end.is_none() {
            let held = bot.held(&flight, cave);
            run.push(held);
            flight.step(cave, held);
        }
        let survived = flight.end.is_none();
        while flight.end.is_none() {
            flight.step(cave, false);
        }
        survived.then(|| Run {
            distance: Some(flight.distance()),
            ..run
        })
    };
    (0..1000)
        .find_map(attempt)
        .expect("an expert lasts that long now and then")
}

/// A run that lasts until the time limit.
pub fn longest_flight(cave: &mut Cave) -> Run {
    let top_speed = cave.speed(MAX_DEPTH);
    // The solver must be given a depth that it can pass in time.
    let depths = (0..20).map(|step| top_speed * 1800.0 * (1.0 - 0.02 * f64::from(step)));
    depths
        .into_iter()
        .find_map(|depth| prove(cave, depth).ok())
        .expect("the day can be flown")
}

//! The solver, the bots, and the targets that the cave is tuned to.

mod bots;
mod solver;
mod targets;

use onecave_game::{Day, Rules};

fn first_day() -> Day {
    "2027-01-01".parse().unwrap()
}

fn days(count: i64) -> impl Iterator<Item = Day> {
    (0..count).map(|n| first_day().plus(n).unwrap())
}

fn rules() -> Rules {
    *Rules::for_day(first_day())
}

//! Every day can be flown, and the solver can tell when one cannot.

use crate::{first_day, rules};
use onecave_game::{Cave, Day, Kind};
use onecave_pilots::{PROOF_DEPTH, SHORTEST_SPAN, prove};
use std::time::UNIX_EPOCH;

/// This one test reads the clock, so that the year it proves is always the one to come.
#[test]
fn the_coming_year_can_be_flown() {
    let today = Day::from_unix_ms(UNIX_EPOCH.elapsed().unwrap().as_millis() as i64).unwrap();
    for day in (0..=366).map(|n| today.plus(n).unwrap()) {
        let run = prove(&mut Cave::new(day), PROOF_DEPTH)
            .unwrap_or_else(|stuck| panic!("{day} at {}", stuck.depth));
        let replay = run.replay(&mut Cave::new(day)).unwrap();
        assert!(
            replay.distance.depth() >= PROOF_DEPTH && replay.contacts == 0,
            "{day}"
        );
        assert!(run.spans.iter().all(|&span| span >= SHORTEST_SPAN), "{day}");
    }
}

#[test]
fn a_sealed_cave_fails_where_it_is_sealed() {
    // Spikes that face each other and reach past the middle of the lane leave no way through.
    let mut rules = rules();
    (
        rules.lane.slack,
        rules.sizes.chicane_stagger,
        rules.sizes.spike.1,
    ) = (-60.0, 0.0, 480.0);
    rules.lane.margin = onecave_game::rules::Curve(0.0, 0.0, 0.0);
    rules.powers.reach = 0.0;
    for system in [
        &mut rules.stalactites,
        &mut rules.mines,
        &mut rules.cannons,
        &mut rules.falling,
    ] {
        system.gate = 1e6;
    }
    rules.chicanes.gate = 5000.0;
    let mut cave = Cave::with_rules(first_day(), &rules);
    let seal = cave
        .objects(0.0, 9000.0)
        .into_iter()
        .find(|object| object.kind == Kind::Chicane)
        .unwrap()
        .x;

    let stuck = prove(&mut cave, PROOF_DEPTH).unwrap_err();
    assert!(
        (seal - 40.0..seal).contains(&stuck.depth),
        "{} for a seal at {seal}",
        stuck.depth
    );
    assert!(stuck.run.replay(&mut cave).unwrap().distance.depth() >= stuck.depth - 1.0);
    assert!(prove(&mut cave, seal - 500.0).is_ok());
}

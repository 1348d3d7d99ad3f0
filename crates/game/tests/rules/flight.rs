//! The step: walls, hazards, coins and the end.

use crate::{day, days, follow_lane, lane_run};
use onecave_game::{Cause, Cave, Dice, Flight, HEIGHT, Kind, MAX_TICKS, Run, SHIP_RADIUS};

/// A flight along the lane, at the tick on which it collects a coin of `kind`.
fn collecting(kind: Kind) -> (Cave, Flight) {
    let mut cave = Cave::new(day("2027-01-02"));
    let mut flight = Flight::new(&cave);
    loop {
        let held = follow_lane(&cave, &flight, 0.0);
        if flight
            .step(&mut cave, held)
            .coin
            .is_some_and(|coin| coin.kind == kind)
        {
            return (cave, flight);
        }
        assert_eq!(flight.end, None);
    }
}

/// The states of `flight` over its next `ticks` along the lane, with every coin out of reach.
fn without_more_coins(cave: &Cave, mut flight: Flight, ticks: u32) -> Vec<(Flight, bool)> {
    let mut rules = *cave.rules();
    (rules.powers.reach, rules.powers.magnet_reach) = (0.0, 0.0);
    let mut cave = Cave::with_rules(cave.day(), &rules);
    let step = |_| {
        let held = follow_lane(&cave, &flight, 0.0);
        let warned = flight.step(&mut cave, held).walls_warning;
        (flight, warned)
    };
    (0..ticks).map(step).collect()
}

#[test]
fn the_walls_bounce_for_three_seconds_and_then_end_the_flight() {
    for day in days(30) {
        let replay = Run::new(day).replay(&mut Cave::new(day)).unwrap();
        assert!(
            replay.contacts >= 2 && replay.ticks > 360 && replay.ticks < 600,
            "{day}: {replay:?}"
        );
    }
}

/// The shortcuts in `step` must give what testing everything on every tick would.
#[test]
fn a_flight_ends_exactly_when_it_first_touches_something() {
    let mut dice = Dice::new(3);
    let mut causes = std::collections::BTreeSet::new();
    for day in days(150) {
        let mut cave = Cave::new(day);
        for _ in 0..40 {
            let mut flight = Flight::practice(&cave, dice.between(0.0, 90_000.0));
            let objects = cave.objects(flight.x - 200.0, flight.x + 9000.0);
            let (goal, mut offset) = (flight.x + 8000.0, 0.0);
            while flight.end.is_none() && flight.x < goal {
                if flight.tick.is_multiple_of(40) {
                    offset = dice.between(-70.0, 70.0);
                }
                let held = follow_lane(&cave, &flight, offset);
                let events = flight.step(&mut cave, held);
                let Flight { x, y, .. } = flight;
                let walls = cave.walls(x).widened(flight.widening());
                let in_rock = y < walls.top + SHIP_RADIUS || y > walls.bottom - SHIP_RADIUS;
                let hazards = objects
                    .iter()
                    .filter(|o| !o.kind.is_coin() && (o.x - x).abs() < 200.0 && flight.shows(o));
                let touched = hazards
                    .into_iter()
                    .find(|o| o.pose(x, flight.widening()).gap(x, y) < 0.0);
                let cause = if in_rock {
                    Some(Cause::Wall)
                } else {
                    touched.map(|o| Cause::Hazard(o.kind))
                };
                if events.contact.is_none() {
                    assert_eq!(
                        events.end,
                        cause.filter(|_| in_rock || !flight.immune()),
                        "{day} at {x}"
                    );
                }
            }
            causes.extend(flight.end);
        }
    }
    assert_eq!(
        causes.len(),
        8,
        "the wall and all seven hazards: {causes:?}"
    );
}

#[test]
fn gold_eases_the_walls_back_and_warns_before_they_return() {
    let (cave, flight) = collecting(Kind::Gold);
    let states = without_more_coins(&cave, flight, 900);
    let widening: Vec<f64> = states.iter().map(|(flight, _)| flight.widening()).collect();
    assert!(
        widening
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).abs() < 1.0)
    );
    let returning = widening
        .windows(2)
        .position(|pair| pair[1] < pair[0])
        .unwrap()
        + 1;
    assert!(widening[returning] > 0.9 * cave.rules().powers.gold_push && widening[899] == 0.0);
    let warnings: Vec<usize> = (0..900).filter(|&tick| states[tick].1).collect();
    assert_eq!(warnings, [returning - 96]);
    assert!(
        states[returning - 1].0.walls_returning() && !states[returning - 97].0.walls_returning()
    );
    let walls = cave.walls(0.0).widened(1000.0);
    assert!(walls.top > 0.0 && walls.bottom < HEIGHT);
}

#[test]
fn slow_cuts_the_speed_and_gives_it_back_gradually() {
    let (cave, flight) = collecting(Kind::Slow);
    let paces: Vec<f64> = without_more_coins(&cave, flight, 600)
        .iter()
        .map(|(flight, _)| flight.pace())
        .collect();
    assert!(paces[20] < 0.7 && paces[20..].is_sorted() && paces[360] < 1.0 && paces[599] == 1.0);
}

#[test]
fn a_shield_absorbs_one_hit() {
    let (mut cave, mut flight) = collecting(Kind::Shield);
    flight = without_more_coins(&cave, flight, 120)[119].0;
    while flight.step(&mut cave, false).contact.is_none() {
        assert_eq!(flight.end, None);
    }
    assert!(flight.contacts == 1 && flight.immune() && flight.left(Kind::Shield) == 0.0);
    let broken = flight.tick;
    while flight.step(&mut cave, false).end.is_none() {}
    assert!((120..260).contains(&(flight.tick - broken)));
}

#[test]
fn a_magnet_collects_from_afar_and_each_coin_once() {
    let (mut cave, mut flight) = collecting(Kind::Magnet);
    let coin = loop {
        let held = follow_lane(&cave, &flight, 0.0);
        if let Some(coin) = flight.step(&mut cave, held).coin {
            break coin;
        }
    };
    assert!(coin.x - flight.x > 100.0 && !flight.shows(&coin));
    assert_eq!(flight.step(&mut cave, false).coin, None);
}

#[test]
fn a_blast_clears_the_hazards_in_view_and_no_others() {
    let (cave, flight) = collecting(Kind::Blast);
    let shown = |from, to| -> Vec<bool> {
        let objects = cave.objects(flight.x + from, flight.x + to);
        objects
            .iter()
            .filter(|object| !object.kind.is_coin())
            .map(|hazard| flight.shows(hazard))
            .collect()
    };
    let (near, far) = (shown(0.0, 750.0), shown(750.0, 3000.0));
    assert!(!near.is_empty() && !near.contains(&true) && !far.is_empty() && !far.contains(&false));
}

#[test]
fn a_flight_ends_after_thirty_minutes() {
    let day = day("2027-01-02");
    let replay = lane_run(day, f64::MAX).replay(&mut Cave::new(day)).unwrap();
    assert_eq!((replay.ticks, replay.cause), (MAX_TICKS, Cause::Time));
}

#[test]
fn what_a_cave_remembers_changes_no_flight() {
    let day = day("2027-01-03");
    let (run, mut cave) = (lane_run(day, 20_000.0), Cave::new(day));
    let first = run.replay(&mut cave);
    lane_run(day, 400_000.0).replay(&mut cave).unwrap();
    assert_eq!(run.replay(&mut cave), first);
}

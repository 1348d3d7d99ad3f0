//! Where things stand depends on the day and the position alone.

use crate::{days, depths, follow_lane, rules};
use onecave_game::rules::Curve;
use onecave_game::{Cave, Dice, Flight, Kind, OBJECT_REACH, Object, Pose};

#[test]
fn a_stretch_is_the_same_however_it_is_cut_and_in_whatever_order() {
    let mut dice = Dice::new(2);
    for day in days(60) {
        let cave = Cave::new(day);
        for (from, to) in [(0.0, 25_000.0), (50_000.0, 70_000.0), (1e7, 1e7 + 15_000.0)] {
            let whole = cave.objects(from, to);
            assert!(whole.len() > 20 && whole.is_sorted_by(|a, b| a.x <= b.x));
            // Some cuts fall exactly on an object.
            let mut cuts: Vec<f64> = (0..60)
                .map(|_| dice.between(from, to))
                .chain([from, to])
                .collect();
            cuts.extend(whole.iter().step_by(5).map(|object| object.x));
            cuts.sort_by(f64::total_cmp);
            let mut pieces: Vec<&[f64]> = cuts.windows(2).collect();
            pieces.sort_by_cached_key(|_| dice.bits());
            let mut joined: Vec<Object> = pieces
                .iter()
                .flat_map(|piece| cave.objects(piece[0], piece[1]))
                .collect();
            joined.sort_by(|a, b| a.x.total_cmp(&b.x));
            assert_eq!(joined, whole, "{day}");
        }
    }
}

#[test]
fn changing_coin_placement_moves_no_hazard() {
    let (mut more_coins, mut more_mines) = (rules(), rules());
    (more_coins.coins.gate, more_coins.coins.spacing) = (100.0, Curve(150.0, 170.0, 190.0));
    more_mines.mines.spacing = Curve(500.0, 500.0, 500.0);
    for day in days(40) {
        let split = |rules| {
            Cave::with_rules(day, rules)
                .objects(0.0, 80_000.0)
                .into_iter()
                .partition(|o| o.kind.is_coin())
        };
        let standard = rules();
        let (coins, hazards): (Vec<_>, Vec<_>) = split(&standard);
        assert_ne!(split(&more_coins).0, coins);
        assert_eq!(split(&more_coins).1, hazards, "{day}");
        assert_ne!(split(&more_mines).1, hazards);
    }
}

#[test]
fn no_power_up_changes_what_is_placed() {
    for day in days(10) {
        let (fresh, mut flown) = (Cave::new(day), Cave::new(day));
        let mut flight = Flight::new(&flown);
        let mut collected = std::collections::BTreeSet::new();
        while flight.x < 40_000.0 {
            let held = follow_lane(&flown, &flight, 0.0);
            let events = flight.step(&mut flown, held);
            assert_eq!(events.end, None, "{day} at {}", flight.x);
            if let Some(coin) = events.coin {
                collected.insert(coin.kind);
                assert!(fresh.objects(coin.x, coin.x + 1.0).contains(&coin));
                assert_eq!(
                    flown.objects(flight.x, flight.x + 3000.0),
                    fresh.objects(flight.x, flight.x + 3000.0)
                );
                assert_eq!(
                    flown.sample(flight.x + 100.0),
                    fresh.sample(flight.x + 100.0)
                );
            }
        }
        assert_eq!(collected.len(), 5, "{day}");
    }
}

#[test]
fn new_hazards_arrive_one_at_a_time() {
    let kinds = [
        Kind::Stalactite,
        Kind::Chicane,
        Kind::Mine,
        Kind::Cannon,
        Kind::FallingStalactite,
        Kind::Boulder,
    ];
    for day in days(3000) {
        let objects = Cave::new(day).objects(0.0, 10_000.0);
        let first = |kind| {
            objects
                .iter()
                .find(|o| o.kind == kind)
                .unwrap_or_else(|| panic!("{day}: no {kind:?}"))
                .x
        };
        let firsts = kinds.map(first);
        assert!(
            firsts.is_sorted_by(|a, b| a + 1200.0 <= *b),
            "{day}: {firsts:?}"
        );
    }
}

#[test]
fn nothing_deep_appears_before_its_gate() {
    let shallow_until = |cave: &Cave| {
        let overlaid = depths(0.0, 20_000.0, 10.0)
            .find(|&x| cave.sample(x) != cave.base_sample(x) || cave.chamber(x) > 0.0);
        let objects = cave.objects(0.0, 90_000.0);
        let first = |kind| {
            objects
                .iter()
                .find(|object| object.kind == kind)
                .map_or(f64::MAX, |object| object.x)
        };
        (
            overlaid.unwrap().min(first(Kind::Boulder)),
            first(Kind::ApexMine),
        )
    };
    for day in days(100) {
        let (deep, apex) = shallow_until(&Cave::new(day));
        assert!(
            (9000.0..9100.0).contains(&deep) && (54_000.0..90_000.0).contains(&apex),
            "{day}: {deep} {apex}"
        );
    }
    let mut early = rules();
    early.deep.gate = 8000.0;
    assert!(shallow_until(&Cave::with_rules(crate::day("2026-01-01"), &early)).0 < 9000.0);
}

#[test]
fn every_part_of_an_object_stays_within_its_reach() {
    for object in days(20).flat_map(|day| Cave::new(day).objects(0.0, 70_000.0)) {
        for depth in depths(object.x - 800.0, object.x + 800.0, 20.0) {
            let (x, half_width) = match object.pose(depth, 0.0) {
                Pose::Spike { x, half_width, .. } => (x, half_width),
                Pose::Cannon {
                    shot: Some((x, _, radius)),
                    ..
                }
                | Pose::Cannon { x, radius, .. }
                | Pose::Ball { x, radius, .. } => (x, radius),
            };
            assert!(
                (x - object.x).abs() + half_width <= OBJECT_REACH,
                "{object:?}"
            );
        }
    }
}

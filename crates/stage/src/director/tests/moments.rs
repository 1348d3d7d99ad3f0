use super::*;
use crate::{Rival, lookout::Lookout};
use onecave_game::{Events, Flight, Kind};

#[test]
fn a_tick_flown_twice_has_its_effects_once() {
    let (cave, plan) = (Cave::new(day()), Plan::new(day()));
    let mut coins = cave
        .objects(0.0, 20_000.0)
        .into_iter()
        .filter(|object| object.kind.is_coin());
    let (first, second) = (coins.next().unwrap(), coins.next().unwrap());
    let (mut flight, mut moments) = (Flight::new(&cave), Vec::new());
    let mut lookout = Lookout::new(flight);
    for (tick, coin) in [(100, first), (100, first), (97, first), (101, second)] {
        flight.tick = tick;
        lookout.look(
            &plan,
            &cave,
            &flight,
            Events {
                coin: Some(coin),
                ..Events::default()
            },
            &mut moments,
        );
    }
    assert_eq!(moments, [first, second].map(Moment::Pickup));
}

#[test]
fn ghosts_the_best_and_milestones_are_each_passed_once() {
    let ghost = |depth| long_run(depth).replay(&mut Cave::new(day())).unwrap().ghost;
    let mut rig = Rig::new();
    rig.plan.ghosts = [30_000.0, 2000.0]
        .map(|depth| Rival {
            ghost: ghost(depth),
            name: String::new(),
        })
        .into();
    rig.plan.best = Some(ghost(3000.0).distance());
    let outcome = rig.play(&script(&long_run(15_000.0).spans, 80.0, 1), 144.0);

    let once = [Notice::Learned, Notice::PassedGhost(1), Notice::PassedBest];
    assert_eq!(once.map(|notice| rig.count(&notice)), [1; 3]);
    assert_eq!(rig.count(&Notice::PassedGhost(0)), 0);
    let count =
        |matches: fn(&Moment) -> bool| rig.moments.iter().filter(|moment| matches(moment)).count();
    assert_eq!(
        count(|moment| *moment == Moment::Milestone) as u32,
        outcome.distance.score() / 50
    );
    assert_eq!(count(|moment| matches!(moment, Moment::Crash(_))), 1);
    assert!(count(|moment| matches!(moment, Moment::Loosed(_))) > 0);
    assert!(
        count(|moment| matches!(moment, Moment::Warning(_)))
            >= count(|moment| matches!(moment, Moment::Loosed(_)))
    );
    assert!(outcome.met.contains(&Kind::Stalactite) && !outcome.met.contains(&Kind::ApexMine));
    assert_eq!(
        rig.notices
            .iter()
            .rfind(|notice| matches!(notice, Notice::Score(_))),
        Some(&Notice::Score(outcome.distance.score()))
    );
}

#[test]
fn a_near_miss_needs_a_narrow_gap_and_no_hit() {
    let (cave, plan) = (Cave::new(day()), Plan::new(day()));
    let spike = cave
        .objects(0.0, 9000.0)
        .into_iter()
        .find(|object| object.kind == Kind::Stalactite)
        .unwrap();
    let misses = |gap: f64| {
        let (mut flight, mut moments) = (Flight::practice(&cave, spike.x - 60.0), Vec::new());
        flight.y =
            spike.y + (cave.lane(spike.x) - spike.y).signum() * (onecave_game::SHIP_RADIUS + gap);
        let mut lookout = Lookout::new(flight);
        for _ in 0..40 {
            flight.x += 3.0;
            lookout.look(&plan, &cave, &flight, Events::default(), &mut moments);
        }
        moments
            .iter()
            .filter(|moment| **moment == Moment::NearMiss)
            .count()
    };
    assert_eq!([-3.0, 4.0, 20.0].map(misses), [0, 1, 0]);
}

#[test]
fn holding_without_a_release_has_not_learned() {
    let mut rig = Rig::flying();
    rig.finish();
    assert_eq!(rig.count(&Notice::Learned), 0);
}

#[test]
fn watching_flies_the_same_run_practice_included() {
    for practice in [None, Some(20_000.0)] {
        let mut rig = Rig::new();
        rig.plan.practice = practice;
        let outcome = rig.play(&script(&long_run(2000.0).spans, 0.0, 0), 60.0);
        assert_eq!(
            (outcome.practice, outcome.ghost.is_none()),
            (practice.is_some(), practice.is_some())
        );

        rig.director.watch(rig.plan.clone(), &outcome.run, rig.now);
        rig.wait(outcome.ticks + 20);
        assert_eq!(rig.notices.last(), Some(&Notice::Watched));
        assert_eq!(rig.take().timeline.flight().distance(), outcome.distance);
    }
}

#[test]
fn a_press_ends_the_watching_and_starts_nothing() {
    let mut rig = Rig::new();
    rig.director
        .watch(Plan::new(day()), &long_run(2000.0), rig.now);
    rig.press(SPACE);
    assert_eq!(rig.notices, [Notice::Watched]);
}

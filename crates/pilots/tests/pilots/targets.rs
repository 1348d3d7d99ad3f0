//! The design targets for reach, over a year of single runs. When one fails, tune the cave.

use crate::{days, first_day, rules};
use onecave_game::{Archetype, Cause, Cave, Kind, Rules};
use onecave_pilots::{Bot, Content, Reach, Sim, Tier, TierResult};
use std::sync::LazyLock;

fn year(rules: Rules, runs: u32) -> [TierResult; 4] {
    Sim {
        day: first_day(),
        days: 365,
        runs,
        seed: 0,
        rules: Some(rules),
    }
    .fly(&|_| ())
}

static YEAR: LazyLock<[TierResult; 4]> = LazyLock::new(|| year(rules(), 60));

fn reach(year: &[TierResult; 4], tier: Tier) -> Reach {
    year[tier as usize].tally.overall()
}

fn median(tier: Tier) -> u32 {
    reach(&YEAR, tier).scores.median()
}

#[test]
fn each_tier_gets_as_far_as_intended() {
    for (tier, band) in Tier::ALL
        .into_iter()
        .zip([45..=80, 90..=140, 180..=350, 450..=1200])
    {
        assert!(band.contains(&median(tier)), "{tier:?}: {}", median(tier));
    }
    let regular = reach(&YEAR, Tier::Regular);
    assert!((0.15..=0.45).contains(&regular.reached(9000)) && regular.reached(30_000) < 0.01);
}

#[test]
fn archetypes_are_equally_hard() {
    for (tier, result) in Tier::ALL.iter().zip(&*YEAR) {
        let medians: Vec<f64> = result
            .tally
            .by_archetype()
            .map(|(_, reach)| reach.scores.median().into())
            .collect();
        assert_eq!(medians.len(), 4);
        assert!(
            medians
                .iter()
                .all(|median| (median / medians[0] - 1.0).abs() <= 0.1),
            "{tier:?}: {medians:?}"
        );
    }
}

#[test]
fn archetypes_differ_in_what_kills() {
    let share = |archetype: Archetype, kind| {
        let (_, reach) = YEAR[Tier::Skilled as usize]
            .tally
            .by_archetype()
            .nth(archetype as usize)
            .unwrap();
        reach.ended_by(Cause::Hazard(kind))
    };
    for (archetype, kind) in [
        (Archetype::Needles, Kind::Chicane),
        (Archetype::Minefield, Kind::Mine),
        (Archetype::CoinRush, Kind::Cannon),
    ] {
        assert!(
            share(archetype, kind) > 1.3 * share(Archetype::Classic, kind),
            "{archetype:?}"
        );
    }
}

#[test]
fn nine_days_in_ten_are_typical() {
    assert!(YEAR[Tier::Regular as usize].typical_days() >= 0.9);
}

#[test]
fn the_deep_run_adds_no_difficulty() {
    let shallow = year(rules().without_deep_run(), 20);
    assert_eq!(reach(&shallow, Tier::Expert).met(Content::Chamber), 0.0);
    for tier in Tier::ALL {
        assert!(
            f64::from(reach(&shallow, tier).scores.median()) <= 1.03 * f64::from(median(tier)),
            "{tier:?}"
        );
    }
}

#[test]
fn holding_the_middle_is_no_free_ride() {
    let mut scores: Vec<u32> = days(365)
        .map(|day| {
            Bot::middle()
                .fly(&mut Cave::new(day), |_| ())
                .0
                .distance()
                .score()
        })
        .collect();
    scores.sort_unstable();
    assert!(scores[182] < median(Tier::Skilled));

    // The same pilot is sound: with nothing in the way it follows the corridor far.
    let mut empty = rules().without_deep_run();
    for system in [
        &mut empty.stalactites,
        &mut empty.chicanes,
        &mut empty.mines,
        &mut empty.cannons,
        &mut empty.falling,
    ] {
        system.gate = 1e7;
    }
    assert!(
        Bot::middle()
            .fly(&mut Cave::with_rules(first_day(), &empty), |_| ())
            .0
            .x
            > 54_000.0
    );
}

/// The content that too few get to see.
fn unseen(year: &[TierResult; 4]) -> Vec<&'static str> {
    let rare = |tier, content| reach(year, tier).met(content) < 0.05;
    let unseen = Content::all().filter(|&content| match content {
        Content::Object(Kind::ApexMine) => false,
        Content::Object(kind) if kind.is_coin() => {
            rare(Tier::Novice, content) || rare(Tier::Regular, content)
        }
        _ => rare(Tier::Regular, content),
    });
    unseen.map(Content::name).collect()
}

#[test]
fn content_sits_where_people_get_to() {
    assert_eq!(unseen(&YEAR), [""; 0]);
    let mut too_deep = rules();
    too_deep.deep.gate = 30_000.0;
    assert_eq!(
        unseen(&year(too_deep, 2)),
        ["boulder", "morph", "pulse", "chamber"]
    );
}

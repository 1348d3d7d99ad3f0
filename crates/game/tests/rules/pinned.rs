//! Results that no platform and no change may move. `cargo xtask pin` writes them anew on purpose.

use crate::day;
use expect_test::expect_file;
use onecave_game::rules::SCHEDULE;
use onecave_game::{Cave, Day, Flight, Kind, Run, fingerprint};
use std::collections::BTreeSet;
use std::fmt::Write;

#[test]
fn a_year_of_caves_under_each_of_the_rules() {
    let year = |&(first, _): &(u32, _)| {
        let first = Day::from_number(first).unwrap().max(day("2026-01-01"));
        (0..365).map(move |days| first.plus(days).unwrap())
    };
    let lines: String = SCHEDULE
        .iter()
        .flat_map(year)
        .map(|day| format!("{day} {:016x}\n", fingerprint::cave(day)))
        .collect();
    expect_file!["../pinned/caves.txt"].assert_eq(&lines);
}

fn pinned_runs() -> Vec<Run> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pinned")).unwrap();
    let files = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "json");
    let mut runs: Vec<Run> = files
        .map(|path| Run::from_json(&std::fs::read(path).unwrap()).unwrap())
        .collect();
    runs.sort_by_key(|run| run.day);
    runs
}

#[test]
fn long_flights() {
    let line = |run: &Run| format!("{} {:016x}\n", run.day, fingerprint::flight(run));
    expect_file!["../pinned/flights.txt"]
        .assert_eq(&pinned_runs().iter().map(line).collect::<String>());
}

#[test]
fn the_long_flights_use_every_coin_and_meet_every_hazard() {
    let (mut kinds, mut shields_broken) = (BTreeSet::new(), 0);
    for run in pinned_runs() {
        let mut cave = Cave::new(run.day);
        let mut flight = Flight::new(&cave);
        for held in run
            .inputs()
            .take(run.replay(&mut cave).unwrap().ticks as usize)
        {
            let events = flight.step(&mut cave, held);
            kinds.extend(events.coin.map(|coin| coin.kind));
            shields_broken += u32::from(events.contact.is_some() && flight.immune());
        }
        kinds.extend(
            cave.objects(0.0, flight.x)
                .iter()
                .map(|object| object.kind)
                .filter(|kind| !kind.is_coin()),
        );
    }
    assert_eq!(kinds, BTreeSet::from(Kind::ALL));
    assert!(shields_broken > 0);
}

#[test]
fn a_catalogue_that_a_person_can_read() {
    let mut text = String::new();
    for cave in ["2026-09-15", "2027-01-02", "2028-02-29"].map(|date| Cave::new(day(date))) {
        let jitter = (cave.amplitude_jitter(), cave.frequency_jitter());
        writeln!(
            text,
            "{} {}, jitter {jitter:.4?}",
            cave.day(),
            cave.archetype().name()
        )
        .unwrap();
        writeln!(
            text,
            "{:>8} {:<18} {:>6} {:>6} {:>6} {:>6} {:>6}",
            "x", "kind", "y", "top", "lane", "bottom", "speed"
        )
        .unwrap();
        for object in [
            cave.objects(0.0, 12_000.0),
            cave.objects(54_000.0, 58_000.0),
        ]
        .concat()
        {
            let (x, kind, y) = (object.x, object.kind.name(), object.y);
            let (walls, lane, speed) = (cave.walls(x), cave.lane(x), cave.speed(x));
            let (top, bottom) = (walls.top, walls.bottom);
            writeln!(
                text,
                "{x:8.1} {kind:<18} {y:6.1} {top:6.1} {lane:6.1} {bottom:6.1} {speed:6.1}"
            )
            .unwrap();
        }
        text.push('\n');
    }
    expect_file!["../pinned/catalogue.txt"].assert_eq(text.trim_end());
}

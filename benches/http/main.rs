//! Measures the real binary over HTTP, with the load generator on the same machine, and prints Markdown.
//!
//! `ONECAVE_TEST_POSTGRES` is the URL of a PostgreSQL superuser. An argument of `sqlite` or
//! `postgres` measures only that database. It needs Linux, to read the server's memory.

mod endpoints;
mod load;
mod soak;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/server/support/mod.rs"]
mod support;
mod world;

use load::{Load, Measured, request};
use onecave_game::Cave;
use onecave_server::Clock;
use rayon::prelude::*;
use std::time::Duration;
use support::{Engine, flight, longest_flight};
use world::World;

const CONNECTIONS: usize = 64;
const SECONDS: f64 = 5.0;
const RUNS_IN_BULK: usize = 40_000;
const RUNS_AT_A_PACE: usize = 200 * SECONDS as usize;
const IMPROVED: &str = r#""improved":true"#;

/// A table that is filled column by column.
#[derive(Default)]
struct Table(Vec<(String, Vec<String>)>);

impl Table {
    fn add(&mut self, row: &str, cell: String) {
        match self.0.iter_mut().find(|(name, _)| name == row) {
            Some((_, cells)) => cells.push(cell),
            None => self.0.push((row.into(), vec![cell])),
        }
    }

    fn print(&self) {
        for (index, (name, cells)) in self.0.iter().enumerate() {
            println!("| {name} | {} |", cells.join(" | "));
            if index == 0 {
                println!("|{}", "---|".repeat(cells.len() + 1));
            }
        }
        println!();
    }
}

fn rate(measured: &Measured) -> String {
    let shed = if measured.shed > 0 {
        format!(", {} got 503", measured.shed)
    } else {
        String::new()
    };
    format!(
        "{:.0}/s, p99 {:.1} ms{shed}",
        measured.per_second(),
        measured.ms_at(0.99)
    )
}

/// Measures `load` while 200 improving runs a second arrive, and measures those too.
fn beside_runs(
    world: &World,
    runs: &[String],
    load: impl FnOnce() -> Measured,
) -> (Measured, Measured) {
    let paced = Load {
        interval: Duration::from_millis(5),
        ..world.load(16, SECONDS)
    };
    std::thread::scope(|scope| {
        let arriving = scope.spawn(|| paced.run(world.submissions(runs, RUNS_AT_A_PACE), IMPROVED));
        (load(), arriving.join().unwrap())
    })
}

fn measure_rates(world: &World, runs: &[String], table: &mut Table) {
    let (load, day) = (world.load(CONNECTIONS, SECONDS), world.day);
    table.add(
        "serving after a start",
        format!("{:.2} s", world.start_time.as_secs_f64()),
    );
    let writes = load.run(world.submissions(runs, RUNS_IN_BULK), IMPROVED);
    table.add("improving runs of 30 s", rate(&writes));
    let around = |id| {
        request(
            "GET",
            &format!("/api/v1/days/{day}/board?around={id}&limit=10"),
            "",
            "",
        )
    };
    let (reads, arriving) = beside_runs(world, runs, || {
        load.run(world.random_ids().map(around), "percentile")
    });
    table.add("around-me reads of 10 rows", rate(&reads));
    table.add("and the runs meanwhile", rate(&arriving));
    table.add("peak resident memory", format!("{} MB", world.peak_mb()));
}

fn measure_floods(world: &World, runs: &[String], table: &mut Table) {
    let (load, client) = (world.load(CONNECTIONS, SECONDS), &world.server.client);
    let card = |id| {
        let me = client.as_player(&world.player(id)).get("me").json();
        let code = me["bests"][0]["link"]
            .as_str()
            .unwrap()
            .split_once("?c=")
            .unwrap()
            .1;
        request(
            "GET",
            &format!("/api/v1/challenges/{code}/card.png"),
            "",
            "",
        )
    };
    let cards: Vec<String> = world.random_ids().take(1000).map(card).collect();
    let (drawn, arriving) = beside_runs(world, runs, || load.run(cards.into_iter().cycle(), ""));
    table.add("cards, each different", rate(&drawn));
    table.add("and ordinary runs beside the cards", rate(&arriving));

    let longest = request(
        "POST",
        "/api/v1/runs",
        &world.player(1).token,
        &longest_flight(&mut Cave::new(world.day)).to_json(),
    );
    let (long, arriving) = beside_runs(world, runs, || {
        load.run(std::iter::repeat(longest), r#""held":true"#)
    });
    table.add("runs of 30 minutes", rate(&long));
    table.add("and ordinary runs beside those", rate(&arriving));
    table.add("peak resident memory", format!("{} MB", world.peak_mb()));
}

fn main() {
    let only = std::env::args().find(|argument| argument == "sqlite" || argument == "postgres");
    let engines = [
        ("sqlite", "SQLite", Engine::Sqlite),
        ("postgres", "PostgreSQL", Engine::Postgres),
    ];
    let day = Clock::system().today();
    // This comes first, while the process holds nothing else.
    eprintln!("Crossing midnights");
    let resident = soak::resident_by_day(&World::new(Engine::Sqlite, soak::RUNS_A_DAY as u64, day));
    eprintln!("Flying the runs to send");
    let count = (RUNS_IN_BULK + 3 * RUNS_AT_A_PACE + endpoints::RUNS_USED) as u64;
    let fly = |cave: &mut Cave, seed| flight(cave, seed, 30).to_json();
    let runs: Vec<String> = (0..count)
        .into_par_iter()
        .map_init(|| Cave::new(day), fly)
        .collect();

    let [mut rates, mut floods, mut latencies] = <[Table; 3]>::default();
    for (_, name, engine) in engines
        .into_iter()
        .filter(|(key, ..)| only.as_ref().is_none_or(|only| only == key))
    {
        for (players, size) in [(100_000, "100,000"), (1_000_000, "1,000,000")] {
            eprintln!("Measuring {name} with {size} players");
            let world = World::new(engine, players, day);
            rates.add("64 connections", format!("{name}, {size} players"));
            measure_rates(&world, &runs, &mut rates);
            if players == 1_000_000 {
                floods.add("floods from 64 connections, 1,000,000 players", name.into());
                measure_floods(&world, &runs, &mut floods);
                latencies.add("one client, 1,000,000 players: median, p99", name.into());
                for (endpoint, times) in endpoints::time_each(&world, &runs) {
                    latencies.add(
                        endpoint,
                        format!("{:.2}, {:.2} ms", times.ms_at(0.5), times.ms_at(0.99)),
                    );
                }
            }
        }
    }
    [rates, floods, latencies].iter().for_each(Table::print);

    let (nights, runs_a_day) = (soak::NIGHTS, soak::RUNS_A_DAY);
    println!(
        "Resident MB at each day's end, over {nights} midnights with {runs_a_day} runs a day on SQLite: {resident:?}.\n"
    );

    let (_serving, address) = load::trivial_server();
    let load = Load {
        address,
        connections: CONNECTIONS,
        duration: Duration::from_secs(3),
        interval: Duration::ZERO,
    };
    let reference = load.run(std::iter::repeat(request("GET", "/", "", "")), "ok");
    println!(
        "A bare hyper server, under the same load generator: {}.",
        rate(&reference)
    );
}

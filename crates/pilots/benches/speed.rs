//! The speed of replays, queries, bots and proofs. Each figure is the median of five rounds.

use cpu_time::ProcessTime;
use onecave_game::{Cave, Day, Run, TICKS_PER_SECOND};
use onecave_pilots::{Bot, PROOF_DEPTH, Sim, Tier, prove};
use std::hint::black_box;
use std::time::Instant;

/// Days that the cave was not tuned on.
fn days(count: i64) -> impl Iterator<Item = Day> {
    (0..count).filter_map(|n| Day::from_ymd(2071, 3, 1)?.plus(n))
}

fn median(mut round: impl FnMut() -> f64) -> f64 {
    let mut figures = [(); 5].map(|()| round());
    figures.sort_by(f64::total_cmp);
    figures[2]
}

/// The amount that `work` reports having done, for each second of CPU.
fn per_cpu_second(mut work: impl FnMut() -> f64) -> f64 {
    median(|| {
        let start = ProcessTime::now();
        work() / start.elapsed().as_secs_f64()
    })
}

fn replays(name: &str, runs: &[Run]) {
    let rate = |keep_cave: bool| {
        per_cpu_second(|| {
            let mut cave = Cave::new(runs[0].day);
            let ticks = runs.iter().map(|run| {
                if !keep_cave || cave.day() != run.day {
                    cave = Cave::new(run.day);
                }
                black_box(run.replay(&mut cave))
                    .expect("a pilot's run replays")
                    .ticks
            });
            ticks.map(f64::from).sum::<f64>() / f64::from(TICKS_PER_SECOND)
        })
    };
    println!(
        "replay {name}, a new cave for each: {:.0} game-s per CPU-s",
        rate(false)
    );
    println!(
        "replay {name}, one cave a day as on a server: {:.0} game-s per CPU-s",
        rate(true)
    );
}

fn query_microseconds(depth: f64) -> f64 {
    let caves: Vec<Cave> = days(3000).map(Cave::new).collect();
    let query = |cave: &Cave| {
        black_box(cave.objects(depth, depth + 5000.0));
        (0..100).for_each(|n| _ = black_box(cave.sample(depth + f64::from(n) * 50.0)));
    };
    1e6 / per_cpu_second(|| {
        caves.iter().for_each(query);
        caves.len() as f64
    })
}

/// Flies the bots, and gives the game-seconds flown.
fn sim(day: Day, days: u32, runs: u32, threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads start");
    let results = pool.install(|| {
        Sim {
            day,
            days,
            runs,
            seed: 0,
            rules: None,
        }
        .fly(&|_| ())
    });
    results
        .iter()
        .map(|result| result.tally.overall().game_seconds())
        .sum()
}

fn main() {
    let by_bots =
        |mut cave: Cave| (0..200).map(move |seed| Bot::new(Tier::Regular, seed).record(&mut cave));
    replays(
        "bots' runs of about 20 s",
        &days(20)
            .map(Cave::new)
            .flat_map(by_bots)
            .collect::<Vec<_>>(),
    );
    let proof = |day| prove(&mut Cave::new(day), PROOF_DEPTH).expect("the day can be flown");
    replays(
        "proofs of about 4 min",
        &days(20)
            .flat_map(|day| vec![proof(day); 20])
            .collect::<Vec<_>>(),
    );

    let [near, far] = [1e5, 1e7].map(query_microseconds);
    println!(
        "query of 5,000 units: {near:.1} µs at depth 100,000, {far:.1} µs at 10,000,000, ratio {:.2}",
        far / near
    );
    println!(
        "prove: {:.2} ms of CPU a day",
        1e3 / per_cpu_second(|| {
            days(200).for_each(|day| _ = black_box(proof(day)));
            200.0
        })
    );

    let day = days(1).next().expect("the day exists");
    for (days, runs) in [(1, 600), (365, 2)] {
        let rate = per_cpu_second(|| sim(day, days, runs, 1));
        println!("bots, {runs} runs a tier on each of {days} days: {rate:.0} game-s per CPU-s");
    }
    let [one, two] = [1, 2].map(|threads| {
        median(|| {
            let start = Instant::now();
            sim(day, 1, 600, threads);
            start.elapsed().as_secs_f64()
        })
    });
    println!(
        "the default 2,400 runs: {one:.2} s on one thread, {two:.2} s on two, ratio {:.2}",
        one / two
    );
}

//! `onecave prove`: shows that days can be flown.

use crate::options::DaysOptions;
use crate::output::{self, Output, PictureFile};
use crate::typed;
use anyhow::{Context, Result, ensure};
use onecave_art::Map;
use onecave_game::{Cave, Day, MAX_TICKS, TICKS_PER_SECOND, VIEW_WIDTH};
use onecave_pilots::{PROOF_DEPTH, Stuck, prove};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    days: DaysOptions,
    /// The depth to reach
    #[arg(long, value_name = "X", default_value_t = PROOF_DEPTH, value_parser = typed::depth, allow_negative_numbers = true)]
    depth: f64,
    /// Write each proof to DIR/<day>.json
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Draw the place where each failed day stops, in DIR/<day>.png
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Failure {
    day: String,
    depth: f64,
    /// Whether it was the 30 minutes that stopped it, and not the cave.
    out_of_time: bool,
}

impl Args {
    fn attempt(&self, day: Day) -> Result<Option<Failure>> {
        let mut cave = Cave::new(day);
        match prove(&mut cave, self.depth) {
            Ok(run) => {
                // A proof counts only once it passes the check that any other run gets.
                let replay = run
                    .replay(&mut cave)
                    .with_context(|| format!("the proof of {day} is wrong"))?;
                ensure!(replay.contacts == 0, "the proof of {day} touches something");
                if let Some(dir) = &self.out {
                    output::write(&dir.join(format!("{day}.json")), run.to_json() + "\n")?;
                }
                Ok(None)
            }
            Err(Stuck { depth, run }) => {
                let replay = run.replay(&mut cave)?;
                if let Some(dir) = &self.pictures {
                    let place = Map::new(
                        &cave,
                        (depth - 1.5 * VIEW_WIDTH).max(0.0),
                        depth + VIEW_WIDTH,
                    );
                    let file = PictureFile::new(dir.join(format!("{day}.png")))
                        .map_err(anyhow::Error::msg)?;
                    file.draw(&Map {
                        ghost: Some(&replay.ghost),
                        ..place
                    })?;
                }
                let out_of_time = replay.ticks + TICKS_PER_SECOND > MAX_TICKS;
                Ok(Some(Failure {
                    day: day.to_string(),
                    depth: depth.floor(),
                    out_of_time,
                }))
            }
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let days = args.days.start()?;
    let bar = output::progress(days.count.into(), "days");
    let each_day = (0..days.count)
        .into_par_iter()
        .filter_map(|n| days.first.plus(n.into()));
    let attempts = each_day
        .map(|day| args.attempt(day))
        .inspect(|_| bar.inc(1));
    let failures: Vec<Failure> = attempts
        .filter_map(Result::transpose)
        .collect::<Result<_>>()?;
    bar.finish_and_clear();

    let (depth, proven) = (args.depth, days.count - failures.len() as u32);
    let failed: Vec<&str> = failures
        .iter()
        .map(|failure| failure.day.as_str())
        .collect();
    let result = json!({ "days": days.count, "proven": proven, "failed": failed, "depth": depth, "failures": failures });
    args.output.print(&result, |text| {
        for Failure {
            day,
            depth,
            out_of_time,
        } in &failures
        {
            let why = if *out_of_time {
                "a flight's 30 minutes are over at"
            } else {
                "no way was found past"
            };
            writeln!(text, "{day}: {why} depth {depth}")?;
        }
        writeln!(
            text,
            "{proven} of {} proven to depth {depth} ({days})",
            days.count
        )
    })?;
    ensure!(
        failures.is_empty(),
        "not proven: {} of {} days",
        failures.len(),
        days.count
    );
    Ok(())
}

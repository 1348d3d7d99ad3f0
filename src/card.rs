//! `onecave card`: the share card of a run, or of a date and a distance.

use crate::options::DayOption;
use crate::output::{Output, PictureFile};
use crate::{typed, verify};
use anyhow::{Result, ensure};
use onecave_art::{Card, Format};
use onecave_game::{Distance, UNITS_PER_POINT};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("flight").required(true))]
pub struct Args {
    /// A run file, whose day, distance and line the card shows
    #[arg(group = "flight", conflicts_with = "day")]
    run: Option<PathBuf>,
    #[command(flatten)]
    day: DayOption,
    /// The depth of the crash
    #[arg(long, group = "flight", value_name = "X", value_parser = typed::depth, allow_negative_numbers = true)]
    distance: Option<f64>,
    /// The score, in place of a distance
    #[arg(long, group = "flight", value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    score: Option<u32>,
    /// The depth of the personal best, to mark
    #[arg(long, value_name = "X", value_parser = typed::depth, allow_negative_numbers = true)]
    best: Option<f64>,
    /// The rank on the day's board
    #[arg(long, value_name = "N", requires = "players")]
    rank: Option<u32>,
    /// The number of players on that board
    #[arg(long, value_name = "N", requires = "rank")]
    players: Option<u32>,
    /// Draw the upright card, not the 1200 × 630 one
    #[arg(long)]
    portrait: bool,
    /// The picture to write, as .png or .svg [default: card-DAY-SCORE.png]
    #[arg(long, value_name = "FILE", value_parser = PictureFile::parser())]
    out: Option<PictureFile>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<()> {
    let rank = args.rank.zip(args.players);
    if let Some((rank, players)) = rank {
        ensure!(
            (1..=players).contains(&rank),
            "--rank ({rank}) must be from 1 to --players ({players})"
        );
    }
    let ghost = args
        .run
        .map(|file| verify::replay(&file))
        .transpose()?
        .map(|(_, replay)| replay.ghost);
    let depth = args
        .distance
        .or(args.score.map(|score| f64::from(score * UNITS_PER_POINT)));
    let (day, distance) = match &ghost {
        Some(ghost) => (ghost.day(), ghost.distance()),
        None => (
            args.day.day,
            Distance::from_depth(depth.expect("clap requires a run, a distance or a score")),
        ),
    };
    let score = distance.score();
    let out = args.out.unwrap_or_else(|| {
        PictureFile::new(format!("card-{day}-{score}.png").into()).expect("the name ends in .png")
    });
    out.draw(&Card {
        best: args.best.map(Distance::from_depth),
        rank,
        ghost: ghost.as_ref(),
        format: if args.portrait {
            Format::Portrait
        } else {
            Format::Wide
        },
        ..Card::new(day, distance)
    })?;
    let file = out.path.display().to_string();
    let result = json!({ "day": day.to_string(), "score": score, "distance": distance.depth(), "file": file });
    args.output.print(&result, |text| {
        writeln!(text, "Drew the card of score {score} on {day} in {file}")
    })
}

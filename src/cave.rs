//! `onecave cave`: a stretch of a day's cave, as numbers or as a map.

use crate::options::DayOption;
use crate::output::{Output, PictureFile};
use crate::typed;
use anyhow::{Result, ensure};
use onecave_art::{Map, Palette};
use onecave_game::{Cave, Object};
use serde::{Serialize, Serializer};
use std::io::{self, Write};

const DEFAULT_LENGTH: f64 = 12_000.0;
const MOST_SAMPLES: f64 = 1e7;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    day: DayOption,
    /// The depth at which the stretch starts
    #[arg(long, value_name = "X", default_value = "0", value_parser = typed::depth, allow_negative_numbers = true)]
    from: f64,
    /// The depth just after its end [default: 12,000 units on]
    #[arg(long, value_name = "X", value_parser = typed::depth, allow_negative_numbers = true)]
    to: Option<f64>,
    /// The depth between samples of the corridor
    #[arg(long, value_name = "N", default_value = "600", value_parser = typed::depth, allow_negative_numbers = true)]
    step: f64,
    /// Draw a map of the stretch, as .png or .svg
    #[arg(long, value_name = "FILE", value_parser = PictureFile::parser())]
    out: Option<PictureFile>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Description<S, O> {
    day: String,
    rules: u32,
    name: &'static str,
    archetype: &'static str,
    phases: [f64; 2],
    amplitude_jitter: f64,
    frequency_jitter: f64,
    samples: S,
    objects: O,
}

#[derive(Serialize)]
struct Sample {
    x: f64,
    top: f64,
    bottom: f64,
    speed: f64,
    wiggle: f64,
    base_top: f64,
    base_bottom: f64,
    base_speed: f64,
    base_wiggle: f64,
}

#[derive(Serialize)]
struct Placed {
    kind: &'static str,
    x: f64,
    y: f64,
}

/// A list that is printed as it is made, so that a long stretch takes no more memory than a short one.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn sample(cave: &Cave, x: f64) -> Sample {
    let (deep, base) = (cave.sample(x), cave.base_sample(x));
    Sample {
        x,
        top: deep.walls.top,
        bottom: deep.walls.bottom,
        speed: deep.speed,
        wiggle: deep.wiggle,
        base_top: base.walls.top,
        base_bottom: base.walls.bottom,
        base_speed: base.speed,
        base_wiggle: base.wiggle,
    }
}

fn depths(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> + Clone {
    (0..)
        .map(move |k| from + f64::from(k) * step)
        .take_while(move |&x| x < to)
}

fn objects(cave: &Cave, from: f64, to: f64) -> impl Iterator<Item = Placed> + Clone {
    const PIECE: f64 = 65_536.0;
    let pieces = depths(from - from % PIECE, to, PIECE);
    let objects =
        pieces.flat_map(move |start| cave.objects(start.max(from), to.min(start + PIECE)));
    objects.map(|Object { kind, x, y, .. }| Placed {
        kind: kind.name(),
        x,
        y,
    })
}

pub fn run(
    Args {
        day: DayOption { day },
        from,
        to,
        step,
        out,
        output,
    }: Args,
) -> Result<()> {
    let to = to.unwrap_or(from + DEFAULT_LENGTH);
    ensure!(
        to > from,
        "--to ({to}) must be greater than --from ({from})"
    );
    ensure!(step > 0.0, "--step must be greater than 0");
    ensure!(
        (to - from) / step <= MOST_SAMPLES,
        "that is more than {MOST_SAMPLES} samples; raise --step or shorten the stretch"
    );
    let cave = &Cave::new(day);
    if let Some(file) = &out {
        file.draw(&Map::new(cave, from, to))?;
    }
    let found = Description {
        day: day.to_string(),
        rules: cave.rules().number,
        name: Palette::for_day(day).key,
        archetype: cave.archetype().name(),
        phases: cave.phases(),
        amplitude_jitter: cave.amplitude_jitter(),
        frequency_jitter: cave.frequency_jitter(),
        samples: Streamed(depths(from, to, step).map(|x| sample(cave, x))),
        objects: Streamed(objects(cave, from, to)),
    };
    output.print(&found, |text| {
        writeln!(
            text,
            "{day}: the {} cave, {}, rules {}",
            found.name, found.archetype, found.rules
        )?;
        match &out {
            Some(file) => writeln!(
                text,
                "Drew depths {from} to {to} in {}",
                file.path.display()
            ),
            None => list(text, found.samples.0.clone(), found.objects.0.clone()),
        }
    })
}

fn list(
    text: &mut dyn Write,
    samples: impl Iterator<Item = Sample>,
    objects: impl Iterator<Item = Placed>,
) -> io::Result<()> {
    writeln!(
        text,
        "\n{:>12} {:>7} {:>7} {:>7}",
        "depth", "roof", "floor", "speed"
    )?;
    for Sample {
        x,
        top,
        bottom,
        speed,
        ..
    } in samples
    {
        writeln!(text, "{x:12.1} {top:7.1} {bottom:7.1} {speed:7.1}")?;
    }
    writeln!(text, "\n{:>12} {:>7}  object", "depth", "height")?;
    for Placed { kind, x, y } in objects {
        writeln!(text, "{x:12.1} {y:7.1}  {kind}")?;
    }
    Ok(())
}

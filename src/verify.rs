//! `onecave verify`: flies a run file again and says what it comes to.

use crate::output::{Output, PictureFile};
use anyhow::{Context, Result, ensure};
use onecave_art::Map;
use onecave_game::{Cave, MAX_RUN_BYTES, Replay, Run, RunError, TICKS_PER_SECOND, VIEW_AHEAD};
use serde_json::json;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The run file, or - for standard input
    file: PathBuf,
    /// Draw the line flown on a map, as .png or .svg
    #[arg(long, value_name = "FILE", value_parser = PictureFile::parser())]
    out: Option<PictureFile>,
    #[command(flatten)]
    output: Output,
}

fn read(path: &Path) -> Result<Run> {
    // Saved as UTF-16, as Windows PowerShell does, the longest run takes twice the bytes and a mark.
    const MOST_BYTES: usize = 2 * MAX_RUN_BYTES + 2;
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(path)?)
    };
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MOST_BYTES, RunError::TooLarge);
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(Run::from_json(text.as_bytes())?)
}

/// Reads and replays the run file at `path`.
pub fn replay(path: &Path) -> Result<(Cave, Replay)> {
    let replayed = read(path).and_then(|run| {
        let mut cave = Cave::new(run.day);
        let replay = run.replay(&mut cave)?;
        Ok((cave, replay))
    });
    replayed.with_context(|| path.display().to_string())
}

pub fn run(Args { file, out, output }: Args) -> Result<()> {
    let (
        cave,
        Replay {
            distance,
            ticks,
            contacts,
            cause,
            ghost,
        },
    ) = replay(&file)?;
    if let Some(file) = out {
        file.draw(&Map {
            ghost: Some(&ghost),
            ..Map::new(&cave, 0.0, distance.depth() + VIEW_AHEAD)
        })?;
    }
    let (day, score, cause) = (cave.day().to_string(), distance.score(), cause.name());
    let result = json!({
        "day": day, "score": score, "distance": distance.depth(), "ticks": ticks, "contacts": contacts, "cause": cause,
    });
    output.print(&result, |text| {
        let seconds = f64::from(ticks) / f64::from(TICKS_PER_SECOND);
        writeln!(text, "{day}: score {score}")?;
        writeln!(
            text,
            "distance {distance} in {seconds:.1} s ({ticks} ticks)"
        )?;
        writeln!(text, "ended by: {cause}; hits survived: {contacts}")
    })
}

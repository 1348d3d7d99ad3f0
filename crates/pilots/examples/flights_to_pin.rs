//! Writes the long flights whose hashes the rules' tests pin into the folder given.
//!
//! One that is there already stays, or a change to a pilot would hide a change to the rules.

use onecave_game::{Cave, Day, Run};
use onecave_pilots::{Bot, PROOF_DEPTH, Tier, prove};
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .ok_or("name the folder to write to")?,
    );
    let write = |run: Run| {
        let file = folder.join(format!("{}.json", run.day));
        if file.exists() {
            return Ok(());
        }
        std::fs::write(file, run.to_json() + "\n")
    };
    for date in ["2026-09-15", "2028-02-29"] {
        let proof = prove(&mut Cave::new(date.parse()?), PROOF_DEPTH);
        write(proof.map_err(|stuck| format!("{date} cannot be flown past {}", stuck.depth))?)?;
    }
    // Proofs touch nothing, so bots supply the bounces and broken shields.
    for date in ["2027-01-02", "2027-07-04"] {
        let mut cave = Cave::new(date.parse::<Day>()?);
        let runs = (0..50).map(|seed| Bot::new(Tier::Expert, seed).record(&mut cave));
        let touches = |run: &Run| {
            run.replay(&mut Cave::new(run.day))
                .is_ok_and(|replay| replay.contacts > 0)
        };
        write(
            runs.filter(touches)
                .max_by_key(|run| run.distance)
                .ok_or("no flight")?,
        )?;
    }
    Ok(())
}

//! `cargo xtask pin`: writes any missing pinned flight, and all the hashes anew, after a change that is meant.

use anyhow::Result;
use xshell::{Shell, cmd};

const PINNED: &str = "crates/game/tests/pinned";

pub fn run(sh: &Shell) -> Result<()> {
    cmd!(
        sh,
        "cargo run --quiet --package onecave-pilots --example flights_to_pin -- {PINNED}"
    )
    .run()?;
    cmd!(
        sh,
        "cargo test --quiet --package onecave-game --test rules pinned"
    )
    .env("UPDATE_EXPECT", "1")
    .run()?;
    eprintln!("Now read `git diff {PINNED}`: nothing of a published day may change.");
    Ok(())
}

//! `cargo xtask pin`: writes the pinned caves and flights anew, after a change that is meant.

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
    eprintln!("Now read `git diff {PINNED}`: no cave of a published day may change.");
    Ok(())
}

//! `cargo xtask bench`: the figures of docs/figures.md.

mod commands;

use crate::{postgres::Postgres, tools};
use anyhow::Result;
use clap::ValueEnum;
use std::path::PathBuf;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Part {
    /// Replays, queries, bots and proofs
    Rules,
    /// Each command, on small and large inputs
    Commands,
    /// The HTTP API under load on loopback, on both databases
    Server,
    /// Loading, retrying, the board and the card, in Chromium
    Load,
    /// The cost of a frame, in Chromium
    Frame,
}

/// Runs `parts`, or all of them when none is named.
pub fn run(sh: &Shell, parts: &[Part]) -> Result<()> {
    for part in if parts.is_empty() {
        Part::value_variants()
    } else {
        parts
    } {
        println!("\n== {part:?}");
        match part {
            Part::Rules => cmd!(
                sh,
                "cargo bench --quiet --locked --package onecave-pilots --bench speed"
            )
            .run()?,
            Part::Commands => commands::run(sh, &release(sh)?)?,
            Part::Server => {
                let postgres = Postgres::start(sh)?;
                let bench = cmd!(
                    sh,
                    "cargo bench --quiet --locked --package onecave --bench http"
                );
                bench.env("ONECAVE_TEST_POSTGRES", &postgres.url).run()?;
            }
            Part::Load => in_chromium(sh, "e2e/bench/load.mjs")?,
            Part::Frame => {
                in_chromium(sh, "e2e/bench/tapping.mjs")?;
                in_chromium(sh, "e2e/bench/frame.mjs")?;
            }
        }
    }
    Ok(())
}

fn release(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --quiet --locked --release").run()?;
    Ok(crate::root().join("target/release/onecave"))
}

fn in_chromium(sh: &Shell, script: &str) -> Result<()> {
    tools::need_programs(sh, &[("chromium", "chromium")])?;
    tools::npm_program(sh, "playwright-core")?;
    Ok(cmd!(sh, "node {script}")
        .env("ONECAVE", release(sh)?)
        .run()?)
}

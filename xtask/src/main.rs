//! The project's chores, run as `cargo xtask`.

mod bench;
mod bundle;
mod dist;
mod pin;
mod postgres;
mod test;
mod tools;

use anyhow::Result;
use clap::Parser;
use std::path::Path;
use xshell::Shell;

/// Onecave's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Rebuild the web bundle in crates/bundle/dist, which the binary embeds
    Bundle {
        /// Keep function names and compress lightly: for trying a change, not for committing
        #[arg(long)]
        quick: bool,
    },
    /// Install what is missing, then run the lints and every test
    Test {
        /// Run only these steps
        steps: Vec<test::Step>,
    },
    /// Measure the figures in docs/figures.md; run it on a quiet machine
    Bench {
        /// Run only these parts
        parts: Vec<bench::Part>,
    },
    /// Write the pinned caves and flights anew, after a change to the rules
    Pin,
    /// Build a release archive for this machine in target/dist
    Dist,
}

fn main() -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    // Chores run what they have built, so they must know where it is.
    sh.set_var("CARGO_TARGET_DIR", root().join("target"));
    match Chore::parse() {
        Chore::Bundle { quick } => bundle::rebuild(&sh, quick),
        Chore::Test { steps } => test::run(&sh, &steps),
        Chore::Bench { parts } => bench::run(&sh, &parts),
        Chore::Pin => pin::run(&sh),
        Chore::Dist => dist::run(&sh),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask lies inside the checkout")
}

//! `cargo xtask dist`: a release archive for this machine.

use crate::bundle::sources;
use anyhow::{Result, anyhow};
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    sources::check_fresh(crate::root()).map_err(|why| anyhow!(why))?;
    cmd!(sh, "cargo build --release --locked --package onecave").run()?;

    let name = format!("onecave-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = crate::root().join("target/dist").join(&name);
    sh.remove_path(&folder)?;
    sh.create_dir(&folder)?;
    let binary = format!("target/release/onecave{EXE_SUFFIX}");
    cmd!(
        sh,
        "cp -R {binary} README.md ARCHITECTURE.md LICENSE docs {folder}"
    )
    .run()?;
    cmd!(
        sh,
        "tar -czf target/dist/{name}.tar.gz -C target/dist {name}"
    )
    .run()?;
    sh.remove_path(&folder)?;
    println!("target/dist/{name}.tar.gz");
    Ok(())
}

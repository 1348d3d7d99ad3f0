//! `onecave export`: the game as a static site.

use crate::output::{self, Output};
use anyhow::{Result, bail};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to: a new one, or an earlier export to update
    dir: PathBuf,
    #[command(flatten)]
    output: Output,
}

/// Every export holds this file, by which a later one knows that it may write over the others.
const STAMP: &str = ".onecave-export";

pub fn run(Args { dir, output }: Args) -> Result<()> {
    let mut files: Vec<_> = onecave_bundle::files().collect();
    let taken = files
        .iter()
        .map(|file| dir.join(file.path))
        .find(|path| path.exists());
    if let Some(path) = taken.filter(|_| !dir.join(STAMP).exists()) {
        bail!(
            "{} exists and is not from an earlier export; choose another folder",
            path.display()
        );
    }
    output::write(
        &dir.join(STAMP),
        "Written by `onecave export`, which may update this folder.\n",
    )?;
    // A site that is being served must have the new assets before a page names them.
    files.sort_by_key(|file| !file.immutable);
    for file in &files {
        output::write(&dir.join(file.path), file.bytes)?;
    }
    let (dir, count) = (dir.display().to_string(), files.len());
    output.print(&json!({ "dir": dir, "files": count }), |text| {
        writeln!(
            text,
            "Wrote {count} files to {dir}. Put them on any web host, at any path."
        )
    })
}

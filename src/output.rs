//! Printing results, showing progress and writing files.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use onecave_art::Picture;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Output {
    /// Print JSON, for programs
    #[arg(long, global = true)]
    json: bool,
}

impl Output {
    /// Prints `result` as JSON, or has `for_people` print it.
    pub fn print(
        &self,
        result: &impl serde::Serialize,
        for_people: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let printed = if self.json {
            serde_json::to_writer(&mut out, result)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out))
        } else {
            for_people(&mut out)
        };
        match printed.and_then(|()| out.flush()) {
            // A reader such as `head` has all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed.context("cannot print the result"),
        }
    }
}

/// A bar on standard error, if that is a terminal.
pub fn progress(total: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
    bar.with_message(unit).with_finish(ProgressFinish::AndClear)
}

/// Writes a file, making its folder if need be.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, content))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The path of a picture to write, whose ending says in which format.
#[derive(Clone)]
pub struct PictureFile {
    pub path: PathBuf,
    is_png: bool,
}

impl PictureFile {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let ends_in = |ending| {
            path.extension()
                .is_some_and(|found| found.eq_ignore_ascii_case(ending))
        };
        let is_png = ends_in("png");
        if is_png || ends_in("svg") {
            Ok(Self { path, is_png })
        } else {
            Err("a picture's name ends in .png or .svg")
        }
    }

    pub fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        clap::builder::TypedValueParser::try_map(
            clap::builder::PathBufValueParser::new(),
            Self::new,
        )
    }

    pub fn draw(&self, picture: &impl Picture) -> Result<()> {
        write(
            &self.path,
            if self.is_png {
                onecave_art::png(picture)
            } else {
                onecave_art::svg(picture).into()
            },
        )
    }
}

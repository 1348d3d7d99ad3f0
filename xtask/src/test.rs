//! `cargo xtask test`: the lints and every test, with whatever they need.

use crate::{
    bundle,
    postgres::Postgres,
    tools::{self, AARCH64, PinnedRust},
};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::time::Instant;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Step {
    /// rustfmt and clippy
    Lint,
    /// What stock Rust can run: cargo test --workspace
    Rust,
    /// The server's suite against a throw-away PostgreSQL
    Postgres,
    /// Rebuild the web bundle and compare it with the committed one
    Bundle,
    /// oxlint and tsc
    Scripts,
    /// The pinned caves and flights on aarch64, under qemu
    Aarch64,
    /// e2e/specs, in Chromium, Firefox and WebKit
    Browsers,
}

/// Runs `steps`, or all of them when none is named. One failure does not hide the next.
pub fn run(sh: &Shell, steps: &[Step]) -> Result<()> {
    let steps = if steps.is_empty() {
        Step::value_variants()
    } else {
        steps
    };
    let mut summary = String::new();
    let mut passed = true;
    for step in steps {
        eprintln!("\n== {step:?}");
        let start = Instant::now();
        let result = step.run(sh);
        passed &= result.is_ok();
        let verdict = result.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into());
        summary += &format!(
            "{:<9}{:>4} s  {verdict}\n",
            format!("{step:?}"),
            start.elapsed().as_secs()
        );
    }
    eprint!("\n{summary}");
    ensure!(passed, "some steps failed");
    Ok(())
}

impl Step {
    fn run(self, sh: &Shell) -> Result<()> {
        match self {
            Self::Lint => {
                cmd!(sh, "cargo fmt --all --check").run()?;
                cmd!(
                    sh,
                    "cargo clippy --quiet --locked --workspace --all-targets -- -D warnings"
                )
                .run()?;
            }
            Self::Rust => {
                cmd!(sh, "cargo test --quiet --locked --workspace --no-fail-fast").run()?
            }
            Self::Postgres => {
                let postgres = Postgres::start(sh)?;
                cmd!(
                    sh,
                    "cargo test --quiet --locked --workspace --tests --no-fail-fast -- --ignored"
                )
                .env("ONECAVE_TEST_POSTGRES", &postgres.url)
                .run()?;
            }
            Self::Bundle => bundle::compare(sh)?,
            Self::Scripts => scripts(sh)?,
            Self::Aarch64 => aarch64(sh)?,
            Self::Browsers => browsers(sh)?,
        }
        Ok(())
    }
}

fn scripts(sh: &Shell) -> Result<()> {
    let (oxlint, tsc) = (
        tools::npm_program(sh, "oxlint")?,
        tools::npm_program(sh, "tsc")?,
    );
    cmd!(
        sh,
        "{oxlint} --config e2e/oxlint.json --deny-warnings crates/web/site e2e"
    )
    .run()?;
    // The site's scripts are checked against the types of the wasm's exports.
    bundle::wasm::build(sh, false)?;
    cmd!(sh, "{tsc} --project e2e/tsconfig.page.json").run()?;
    cmd!(sh, "{tsc} --project e2e/tsconfig.worker.json").run()?;
    Ok(())
}

fn aarch64(sh: &Shell) -> Result<()> {
    const LIBC: &str = "/usr/aarch64-linux-gnu";
    tools::need_programs(
        sh,
        &[
            ("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"),
            ("qemu-aarch64", "qemu-user"),
        ],
    )?;
    if !sh.path_exists(format!("{LIBC}/lib/crt1.o")) {
        tools::install_packages(sh, &["libc6-dev-arm64-cross"])?;
    }
    let report = PinnedRust::get(sh)?
        .cargo(sh)
        .args(["test", "--quiet", "--locked", "--target", AARCH64])
        .args(["--package", "onecave-game", "--test", "rules", "pinned"])
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER",
            "aarch64-linux-gnu-gcc",
        )
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            format!("qemu-aarch64 -L {LIBC}"),
        )
        .ignore_status()
        .read()?;
    eprintln!("{report}");
    ensure!(
        report.contains("test result: ok"),
        "the pinned tests failed on aarch64"
    );
    ensure!(
        !report.contains("ok. 0 passed"),
        "no test is named `pinned`"
    );
    Ok(())
}

fn browsers(sh: &Shell) -> Result<()> {
    tools::need_programs(
        sh,
        &[
            ("chromium", "chromium"),
            ("firefox", "firefox-esr"),
            ("WebKitWebDriver", "webkit2gtk-driver"),
            ("Xvfb", "xvfb"),
        ],
    )?;
    // Whether a translation fits can only be seen with glyphs for its script.
    let mut fonts = Vec::new();
    for (language, package) in [("hi", "fonts-noto-core"), ("ja", "fonts-noto-cjk")] {
        if cmd!(sh, "fc-list :lang={language}")
            .read()
            .is_ok_and(|found| found.is_empty())
        {
            fonts.push(package);
        }
    }
    tools::install_packages(sh, &fonts)?;
    tools::npm_program(sh, "playwright-core")?;
    let geckodriver = tools::geckodriver(sh)?;
    // With the whole workspace's features, so that this is the binary that the tests built.
    cmd!(sh, "cargo test --quiet --locked --workspace --no-run").run()?;
    let specs = sh.read_dir("e2e/specs")?.into_iter();
    let specs = specs.filter(|path| path.to_string_lossy().ends_with(".test.mjs"));
    cmd!(
        sh,
        "node --test --test-concurrency=2 --test-reporter=spec {specs...}"
    )
    .env("GECKODRIVER", geckodriver)
    .run()?;
    Ok(())
}

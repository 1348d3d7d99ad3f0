//! Finds the tools that the chores need, and installs those that are missing.

use anyhow::{Context, Result, bail, ensure};
use std::{env, path::PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The Rust that builds the bundle. Another version would give other bytes.
const PINNED_RUST: &str = "1.94.0";
pub const WASM: &str = "wasm32-unknown-unknown";
pub const AARCH64: &str = "aarch64-unknown-linux-gnu";

/// Where tools are kept between checkouts.
fn cache() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("found no home folder to keep tools in: set XDG_CACHE_HOME")?;
    Ok(base.join("onecave"))
}

/// The pinned Rust, with the wasm and aarch64 targets.
pub struct PinnedRust {
    pub sysroot: PathBuf,
}

impl PinnedRust {
    pub fn get(sh: &Shell) -> Result<Self> {
        let conda = cache()?.join(format!("rust-{PINNED_RUST}"));
        let from_rustup = || {
            let ask = cmd!(sh, "rustup run {PINNED_RUST} rustc --print sysroot");
            ask.ignore_stderr().read().ok().map(PathBuf::from)
        };
        let find = || {
            let mut sysroots = from_rustup().into_iter().chain([conda.clone()]);
            let has_targets = |sysroot: &PathBuf| {
                [WASM, AARCH64]
                    .iter()
                    .all(|target| sysroot.join("lib/rustlib").join(target).is_dir())
            };
            sysroots.find(has_targets).map(|sysroot| Self { sysroot })
        };
        if let Some(rust) = find() {
            return Ok(rust);
        }
        eprintln!("Installing Rust {PINNED_RUST} with the {WASM} and {AARCH64} targets.");
        let rustup = cmd!(
            sh,
            "rustup toolchain install {PINNED_RUST} --no-self-update --profile minimal --target {WASM},{AARCH64}"
        );
        if rustup.run().is_err() {
            eprintln!("rustup could not fetch it, so it comes from conda-forge.");
            cmd!(
                sh,
                "micromamba create --yes --quiet --prefix {conda} --channel conda-forge
                 rust={PINNED_RUST} rust-std-{WASM}={PINNED_RUST} rust-std-{AARCH64}={PINNED_RUST}"
            )
            .run()
            .context("the pinned Rust needs a working rustup or micromamba")?;
        }
        find().context("the pinned Rust is still missing after its installation")
    }

    /// Its cargo, building in `target/pinned` so that the two compilers never evict each other's work.
    pub fn cargo<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        sh.cmd(self.sysroot.join("bin/cargo"))
            .env("RUSTC", self.sysroot.join("bin/rustc"))
            .env("CARGO_TARGET_DIR", crate::root().join("target/pinned"))
    }
}

/// Installs the Debian package of each `(program, package)` whose program is not on the path.
pub fn need_programs(sh: &Shell, programs: &[(&str, &str)]) -> Result<()> {
    let missing = programs
        .iter()
        .filter(|(program, _)| which::which(program).is_err());
    install_packages(
        sh,
        &missing.map(|(_, package)| *package).collect::<Vec<_>>(),
    )
}

/// Installs Debian packages.
pub fn install_packages(sh: &Shell, packages: &[&str]) -> Result<()> {
    if packages.is_empty() {
        return Ok(());
    }
    let names = packages.join(", ");
    ensure!(
        which::which("apt-get").is_ok(),
        "please install what Debian calls {names}, or name other steps: cargo xtask test --help"
    );
    eprintln!("Installing {names} with apt-get.");
    let sudo = (!is_root(sh)?).then_some("sudo");
    cmd!(sh, "env {sudo...} apt-get update -qq").run()?;
    let quietly = "DEBIAN_FRONTEND=noninteractive";
    cmd!(
        sh,
        "env {sudo...} env {quietly} apt-get install -qq --no-install-recommends {packages...}"
    )
    .ignore_stdout()
    .run()?;
    Ok(())
}

pub fn is_root(sh: &Shell) -> Result<bool> {
    Ok(cmd!(sh, "id -u").read()? == "0")
}

/// Firefox's WebDriver, which Debian does not package.
pub fn geckodriver(sh: &Shell) -> Result<PathBuf> {
    let prefix = cache()?.join("geckodriver");
    let cached = prefix.join("bin/geckodriver");
    if let Ok(found) = which::which("geckodriver").or_else(|_| which::which(&cached)) {
        return Ok(found);
    }
    eprintln!("Installing geckodriver in {}.", prefix.display());
    if which::which("micromamba").is_ok() {
        cmd!(
            sh,
            "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge geckodriver"
        )
        .run()?;
    } else {
        cmd!(sh, "cargo install --locked --root {prefix} geckodriver").run()?;
    }
    Ok(cached)
}

/// A program from e2e/package.json, with the packages installed as its lock file has them.
pub fn npm_program(sh: &Shell, name: &str) -> Result<PathBuf> {
    let e2e = crate::root().join("e2e");
    let lock = sh.read_file(e2e.join("package-lock.json"))?;
    let installed = e2e.join("node_modules/.installed-lock.json");
    if !sh.read_file(&installed).is_ok_and(|text| text == lock) {
        need_programs(sh, &[("node", "nodejs"), ("npm", "npm")])?;
        eprintln!("Installing the npm packages of e2e/package.json.");
        cmd!(
            sh,
            "npm ci --prefix {e2e} --ignore-scripts --no-audit --no-fund"
        )
        .run()?;
        sh.write_file(&installed, lock)?;
    }
    let program = e2e.join("node_modules/.bin").join(name);
    if !program.exists() {
        bail!("no package in e2e/package.json provides {name}");
    }
    Ok(program)
}

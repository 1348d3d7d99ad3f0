//! Compiles crates/web to WebAssembly, with the JavaScript that binds it.

use crate::tools::{PinnedRust, WASM};
use anyhow::{Context, Result};
use std::{env, path::PathBuf};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

/// Returns the folder that holds `onecave_bg.wasm`, `onecave.js` and its types.
pub fn build(sh: &Shell, keep_names: bool) -> Result<PathBuf> {
    let rust = PinnedRust::get(sh)?;
    // The folders to remap must exist before they can be listed.
    rust.cargo(sh)
        .args(["fetch", "--quiet", "--target", WASM])
        .quiet()
        .run()?;
    rust.cargo(sh)
        .args([
            "rustc",
            "--quiet",
            "--package",
            "onecave-web",
            "--lib",
            "--crate-type",
            "cdylib",
        ])
        .args(["--profile", "web", "--target", WASM])
        .env(
            "CARGO_ENCODED_RUSTFLAGS",
            rustflags(sh, &rust)?.join("\x1f"),
        )
        .run()?;

    let target = crate::root().join("target");
    let out = target.join("bindings");
    sh.remove_path(&out)?;
    Bindgen::new()
        .input_path(
            target
                .join("pinned")
                .join(WASM)
                .join("web/onecave_web.wasm"),
        )
        .out_name("onecave")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(&out)?;
    Ok(out)
}

/// Keeps this machine's paths out of the output, so that every checkout gives the same bytes.
fn rustflags(sh: &Shell, rust: &PinnedRust) -> Result<Vec<String>> {
    let cargo_home = env::var_os("CARGO_HOME").context("run this through `cargo xtask`")?;
    let registries = sh.read_dir(PathBuf::from(cargo_home).join("registry/src"))?;
    let remap = |from: &PathBuf, to: &str| format!("--remap-path-prefix={}={to}", from.display());
    let mut flags: Vec<_> = registries
        .iter()
        .map(|folder| remap(folder, "/deps"))
        .collect();

    // Where rust-src is installed, rustc names that copy of the standard library.
    let sysroot = &rust.sysroot;
    let about = cmd!(sh, "{sysroot}/bin/rustc -vV").read()?;
    let commit = about
        .lines()
        .find_map(|line| line.strip_prefix("commit-hash: "));
    let usual = format!("/rustc/{}", commit.context("rustc names no commit")?);
    flags.push(remap(&sysroot.join("lib/rustlib/src/rust"), &usual));
    Ok(flags)
}

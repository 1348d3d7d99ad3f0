//! What the bundle is made from, and a hash of it.
//!
//! tests/bundle.rs includes this file, so it uses the standard library alone.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Where the bundle lies.
pub const DIST: &str = "crates/bundle/dist";
/// The file in the bundle that holds the hash of its sources.
pub const STAMP: &str = "sources.txt";

/// Every file and folder that can change the bundle's bytes.
const SOURCES: &[&str] = &[
    "Cargo.lock",
    "Cargo.toml",
    "crates/art/Cargo.toml",
    "crates/art/assets",
    "crates/art/src",
    "crates/game/Cargo.toml",
    "crates/game/src",
    "crates/pilots/Cargo.toml",
    "crates/pilots/src",
    "crates/scene/Cargo.toml",
    "crates/scene/src",
    "crates/stage/Cargo.toml",
    "crates/stage/src",
    "crates/web/Cargo.toml",
    "crates/web/site",
    "crates/web/src",
    "e2e/package-lock.json",
    "xtask/src/bundle",
    "xtask/src/tools.rs",
];

/// Files by their path, with `/` between its parts, in order.
pub type Files = std::collections::BTreeMap<String, Vec<u8>>;

/// Reads `base/path` and all beneath it, but for hidden files such as an editor leaves.
pub fn read(base: &Path, path: &str) -> io::Result<Files> {
    let mut files = Files::new();
    let mut pending: Vec<PathBuf> = vec![base.join(path)];
    while let Some(next) = pending.pop() {
        if next.is_dir() {
            for entry in fs::read_dir(&next)? {
                let entry = entry?;
                if !entry.file_name().to_string_lossy().starts_with('.') {
                    pending.push(entry.path());
                }
            }
        } else if next.exists() {
            let name = next.strip_prefix(base).map_err(io::Error::other)?;
            files.insert(name.to_string_lossy().replace('\\', "/"), fs::read(&next)?);
        }
    }
    Ok(files)
}

/// FNV-1a over names and contents. It tells versions apart; it is no defence against forgery.
pub fn hash(files: &Files) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for (name, bytes) in files {
        let header = format!("{name}:{}:", bytes.len());
        for &byte in header.as_bytes().iter().chain(bytes) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    format!("{hash:016x}")
}

/// What the stamp of a bundle built from the checkout at `root` says.
pub fn stamp(root: &Path) -> io::Result<String> {
    let mut files = Files::new();
    for source in SOURCES {
        files.append(&mut read(root, source)?);
    }
    Ok(hash(&files) + "\n")
}

/// Fails, saying what to do, unless the bundle was built from the sources beside it.
pub fn check_fresh(root: &Path) -> Result<(), String> {
    let unreadable = |error| format!("cannot read the web bundle or its sources: {error}");
    let built_from = fs::read_to_string(root.join(DIST).join(STAMP)).map_err(unreadable)?;
    if built_from != stamp(root).map_err(unreadable)? {
        return Err(format!(
            "the web bundle is stale: run `cargo xtask bundle` and commit {DIST}"
        ));
    }
    Ok(())
}

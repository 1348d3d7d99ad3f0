//! The committed web bundle was built from the sources beside it.

#[path = "../xtask/src/bundle/sources.rs"]
mod sources;

use std::{fs, path::Path};

#[test]
fn the_bundle_is_fresh() {
    if let Err(why) = sources::check_fresh(Path::new(env!("CARGO_MANIFEST_DIR"))) {
        panic!("{why}");
    }
}

#[test]
fn a_changed_source_makes_it_stale() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stale-bundle");
    let (site, dist) = (root.join("crates/web/site"), root.join(sources::DIST));
    fs::create_dir_all(&site).unwrap();
    fs::create_dir_all(&dist).unwrap();
    fs::write(site.join("style.css"), "a {}").unwrap();
    fs::write(dist.join(sources::STAMP), sources::stamp(&root).unwrap()).unwrap();
    assert_eq!(sources::check_fresh(&root), Ok(()));

    fs::write(site.join("style.css"), "b {}").unwrap();
    assert!(sources::check_fresh(&root).unwrap_err().contains("stale"));
}

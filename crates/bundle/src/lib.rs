//! The built web client, embedded so that stock Rust can build the whole game.
//!
//! `cargo xtask bundle` generates `dist/` from crates/web.

/// A path, its bytes, and those bytes in brotli.
type Entry = (&'static str, &'static [u8], Option<&'static [u8]>);

static ENTRIES: &[Entry] = include!("../dist/files.rs");

/// One file of the site.
#[derive(Clone, Copy, Debug)]
pub struct File {
    /// Relative to the site's root. The page is `index.html`.
    pub path: &'static str,
    /// Its content.
    pub bytes: &'static [u8],
    /// Its content in brotli, where that is smaller.
    pub brotli: Option<&'static [u8]>,
    /// For the `Content-Type` header.
    pub content_type: &'static str,
    /// Whether its path changes whenever its content does, so that it can be cached for ever.
    pub immutable: bool,
}

/// The file at `path`, which has no leading slash.
pub fn file(path: &str) -> Option<File> {
    ENTRIES.iter().find(|entry| entry.0 == path).map(describe)
}

/// Every file of the site.
pub fn files() -> impl Iterator<Item = File> {
    ENTRIES.iter().map(describe)
}

fn describe(&(path, bytes, brotli): &Entry) -> File {
    let content_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    File {
        path,
        bytes,
        brotli,
        content_type,
        immutable: path.starts_with("assets-"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_visit_fits_in_100_kb_in_any_language() {
        let sent = |file: File| file.brotli.unwrap_or(file.bytes).len();
        // English is inside the wasm; any other language is one more file.
        let is_translation = |file: &File| file.path.contains("/lang/");
        // The PNG icons are fetched for installing, not for playing.
        let common: usize = files()
            .filter(|file| !is_translation(file) && !file.path.ends_with(".png"))
            .map(sent)
            .sum();
        let total = common + files().filter(is_translation).map(sent).max().unwrap_or(0);
        assert!(total <= 100_000, "a first visit downloads {total} bytes");
    }

    #[test]
    fn every_file_has_a_type_and_no_placeholder() {
        for file in files() {
            assert_ne!(
                file.content_type, "application/octet-stream",
                "{}",
                file.path
            );
            let text = String::from_utf8_lossy(file.bytes);
            assert!(
                !text.contains("__ASSETS__") && !text.contains("__FILES__"),
                "{}",
                file.path
            );
        }
    }

    #[test]
    fn only_hashed_paths_are_cached_for_ever() {
        assert!(!file("index.html").unwrap().immutable);
        assert!(!file("sw.js").unwrap().immutable);
        assert!(files().any(|file| file.path.ends_with(".wasm") && file.immutable));
        assert!(file("../Cargo.toml").is_none());
    }
}

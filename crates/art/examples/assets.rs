//! Redraws the committed icons and wordmark: `cargo run -p onecave-art --example assets`.

use std::path::Path;

#[path = "../tests/art/assets.rs"]
mod assets;

fn main() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for (name, bytes) in assets::drawn() {
        std::fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}

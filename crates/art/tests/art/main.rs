//! What is drawn, checked by its pixels.

mod assets;
mod contrast;
mod pictures;
mod pixels;
mod scenery;
mod shapes;

#[test]
fn the_committed_icons_and_wordmark_are_what_the_code_draws() {
    for (name, drawn) in assets::drawn() {
        let path = format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR"));
        let committed = std::fs::read(path).unwrap();
        let same = if name.ends_with(".png") {
            // Rasterisers round differently on different processors.
            pixels::Pixels::read(&committed).difference(&pixels::Pixels::read(&drawn)) < 8
        } else {
            committed == drawn
        };
        assert!(
            same,
            "{name} is stale: run `cargo run -p onecave-art --example assets`"
        );
    }
}

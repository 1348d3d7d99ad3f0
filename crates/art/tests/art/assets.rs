//! The files in `assets/`, as the code draws them.

use onecave_art::{AppIcon, Wordmark, png, svg};

pub fn drawn() -> [(&'static str, Vec<u8>); 4] {
    [
        ("icon.svg", svg(&AppIcon(100)).into_bytes()),
        ("icon-192.png", png(&AppIcon(192))),
        ("icon-512.png", png(&AppIcon(512))),
        (
            "wordmark.svg",
            svg(&Wordmark)
                .replace("#ffffff", "currentColor")
                .into_bytes(),
        ),
    ]
}

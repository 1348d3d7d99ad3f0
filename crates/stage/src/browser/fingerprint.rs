//! Lets a test check that the shipped wasm gives the pinned caves and flights in each browser.

use onecave_game::{Day, Run, fingerprint};
use wasm_bindgen::prelude::*;

/// The hash of the cave of `day`, given as YYYYMMDD; 0 if there is no such day.
#[wasm_bindgen(js_name = caveFingerprint)]
pub fn cave(day: u32) -> u64 {
    Day::from_number(day).map_or(0, fingerprint::cave)
}

/// The hash of the flight that `spans` give in that cave.
#[wasm_bindgen(js_name = flightFingerprint)]
pub fn flight(day: u32, spans: Vec<u32>) -> u64 {
    Day::from_number(day).map_or(0, |day| {
        fingerprint::flight(&Run {
            spans,
            ..Run::new(day)
        })
    })
}

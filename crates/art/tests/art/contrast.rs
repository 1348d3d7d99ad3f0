//! Contrast as WCAG 2.2 defines it.

use crate::pixels::{Pixels, Rgb, day};
use onecave_art::air::{self, Air};
use onecave_art::rock::shadow;
use onecave_art::{Colour, Palette};
use std::collections::HashSet;

fn luminance(rgb: Rgb) -> f64 {
    let [red, green, blue] = rgb.map(|channel| match f64::from(channel) / 255. {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(a: Rgb, b: Rgb) -> f64 {
    let (a, b) = (luminance(a) + 0.05, luminance(b) + 0.05);
    a.max(b) / a.min(b)
}

fn rgb(colour: Colour) -> Rgb {
    let [red, green, blue, _] = colour.rgba();
    [red, green, blue]
}

/// The darkest pixel of every layer of the air, at depths all through the light's cycle, and in
/// the shadow of a wall.
fn darkest_air(palette: &Palette) -> Rgb {
    let mut colours = HashSet::new();
    for depth in (0..8).map(|step| f64::from(step) * 2750.) {
        let pixels = Pixels::drawn(240, 120, |pen| {
            let from = depth * air::FAR_PACE;
            let before = pen.place(-from / 4., 0., 0.25);
            Air {
                palette,
                seed: 7,
                from,
                to: from + 960.,
            }
            .far(pen);
            pen.at = before;
            for (index, y) in [(0, 73.), (1, 0.)] {
                pen.place(100., y, 0.25);
                air::prop(pen, palette, index);
                pen.at = before;
            }
            pen.rect(0., 0., 240., 120.).fill(shadow(palette));
        });
        colours.extend(pixels.all);
    }
    colours
        .into_iter()
        .min_by(|a, b| luminance(*a).total_cmp(&luminance(*b)))
        .unwrap()
}

#[test]
fn hazards_have_three_to_one_against_the_darkest_air_of_every_palette() {
    for palette in Palette::all().iter().chain([Palette::high_contrast()]) {
        let air = darkest_air(palette);
        for tone in palette.hazard().into_iter().chain([Colour::OUTLINE]) {
            let ratio = contrast(rgb(tone), air);
            assert!(
                ratio >= 3.,
                "{}: {} has {ratio:.2} against {air:?}",
                palette.key,
                tone.css()
            );
        }
    }
}

#[test]
fn a_hazard_the_colour_of_distant_rock_would_fail() {
    for palette in Palette::all() {
        assert!(
            contrast(rgb(palette.shade), darkest_air(palette)) < 3.,
            "{}",
            palette.key
        );
    }
}

#[test]
fn the_formula_gives_the_published_ratios() {
    assert!((contrast([0; 3], [255; 3]) - 21.).abs() < 1e-9);
    assert!((contrast([0x76; 3], [255; 3]) - 4.54).abs() < 0.01);
}

#[test]
fn menus_meet_aa_in_every_palette_and_aaa_in_high_contrast() {
    for palette in Palette::all() {
        for (high_contrast, text) in [(false, 4.5), (true, 7.)] {
            let menu = palette.menu(high_contrast);
            let colour = |name| rgb(menu.iter().find(|entry| entry.0 == name).unwrap().1);
            for ground in ["--deep", "--panel", "--raised"] {
                for (ink, least) in [
                    ("--text", text),
                    ("--muted", text),
                    ("--accent", text),
                    ("--line", 3.),
                ] {
                    let ratio = contrast(colour(ink), colour(ground));
                    assert!(
                        ratio >= least,
                        "{}: {ink} on {ground} has {ratio:.2}",
                        palette.key
                    );
                }
            }
            assert!(contrast(colour("--on-accent"), colour("--accent")) >= text);
        }
    }
}

#[test]
fn ten_days_running_are_ten_minerals() {
    let keys: HashSet<_> = (0..10)
        .map(|offset| Palette::for_day(day(offset)).key)
        .collect();
    assert_eq!(keys.len(), 10);
}

#[test]
fn the_light_changes_with_depth_but_never_suddenly() {
    let change = |a: [Colour; 3], b: [Colour; 3]| {
        let channels = a.into_iter().flat_map(rgb).zip(b.into_iter().flat_map(rgb));
        channels.map(|(a, b)| a.abs_diff(b)).max().unwrap()
    };
    for palette in Palette::all() {
        assert!(
            change(palette.air(0.), palette.air(9000.)) > 30,
            "{}",
            palette.key
        );
        // A third of a second at the top speed.
        for depth in (0..200).map(|step| f64::from(step) * 220.) {
            assert!(change(palette.air(depth), palette.air(depth + 220.)) < 8);
        }
    }
}

//! The card and the map.

use crate::pixels::{Pixels, day};
use onecave_art::lettering::Text;
use onecave_art::{Card, Colour, Format, Map, Palette, Picture, svg};
use onecave_game::{Archetype, Cave, Distance, Ghost, MAX_DEPTH, Run};

fn score(score: u32) -> Distance {
    Distance::from_depth(f64::from(score) * 60.)
}

fn ghost() -> Ghost {
    Run::new(day(0))
        .replay(&mut Cave::new(day(0)))
        .unwrap()
        .ghost
}

/// Checks that it is XML made of paths with real coordinates, and so needs no font.
fn assert_plain_svg(picture: &dyn Picture) {
    let text = svg(picture);
    assert!(!text.contains("NaN") && !text.contains("inf"));
    let document = roxmltree::Document::parse(&text).unwrap();
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        let name = element.tag_name().name();
        assert!(
            ["svg", "path", "linearGradient", "radialGradient", "stop"].contains(&name),
            "{name}"
        );
    }
}

#[test]
fn a_card_shows_its_score_large_and_its_crash_at_any_distance() {
    for (format, size) in [
        (Format::Wide, (1200, 630)),
        (Format::Portrait, (1080, 1350)),
    ] {
        for points in [0, 5, 150, 2000, 19_000] {
            let card = Card {
                format,
                ..Card::new(day(points.into()), score(points))
            };
            assert_plain_svg(&card);
            let pixels = Pixels::of(&card);
            assert_eq!(pixels.size, size);
            assert!(pixels.count(Colour::DANGER) > 300, "no crash at {points}");
            let middle = size.0 * 3 / 10..size.0 * 7 / 10;
            let rows = (0..size.1 * 2 / 5)
                .filter(|&y| middle.clone().any(|x| pixels.at(x, y) == [255; 3]));
            assert!(rows.count() > 110, "the score is small at {points}");
        }
    }
}

#[test]
fn everything_that_a_card_carries_changes_it() {
    let ghost = ghost();
    let plain = Card::new(day(0), ghost.distance());
    let variants = [
        plain,
        Card {
            day: day(10),
            ..plain
        },
        Card {
            distance: score(900),
            ..plain
        },
        Card {
            best: Some(score(30)),
            ..plain
        },
        Card {
            best: Some(score(31)),
            ..plain
        },
        Card {
            rank: Some((1, 9)),
            ..plain
        },
        Card {
            rank: Some((2, 9)),
            ..plain
        },
        Card {
            rank: Some((1, 8)),
            ..plain
        },
        Card {
            ghost: Some(&ghost),
            ..plain
        },
    ];
    let pictures: std::collections::HashSet<_> = variants.iter().map(|card| svg(card)).collect();
    assert_eq!(pictures.len(), variants.len());
    assert!(
        pictures.contains(&svg(&plain)),
        "the same card came out differently"
    );
}

#[test]
fn a_best_is_shown_however_far_ahead_it_is() {
    for (best, shown) in [
        (None, false),
        (Some(5), true),
        (Some(12), true),
        (Some(2000), true),
    ] {
        let card = Card {
            best: best.map(score),
            ..Card::new(day(1), score(5))
        };
        assert_eq!(
            Pixels::of(&card).count(Colour::GOLD) > 600,
            shown,
            "{best:?}"
        );
    }
}

#[test]
fn the_largest_numbers_make_a_card() {
    let farthest = Distance::from_sixteenths(u32::MAX);
    assert_plain_svg(&Card {
        best: Some(farthest),
        rank: Some((u32::MAX, u32::MAX)),
        ..Card::new(day(0), farthest)
    });
}

#[test]
fn every_character_of_a_card_or_a_map_has_a_glyph() {
    let inked = |character: char| {
        let text = Text {
            words: &character.to_string(),
            height: 20.,
        };
        Pixels::drawn(40, 40, |pen| text.draw(pen, 20., 20., 0.5, Colour::WHITE))
            .count(Colour::WHITE)
            > 0
    };
    let names = Palette::all()
        .iter()
        .map(|palette| palette.key)
        .chain(Archetype::ALL.map(Archetype::name));
    let letters = names.flat_map(str::chars).filter(|&letter| letter != '-');
    for character in letters
        .chain('A'..='Z')
        .chain('0'..='9')
        .chain("#>.".chars())
    {
        assert!(inked(character), "{character}");
    }
    assert!(!inked('?'));
}

#[test]
fn a_map_of_any_stretch_is_bounded() {
    let cave = Cave::new(day(0));
    for (from, to) in [
        (0., 0.),
        (9., 3.),
        (0., 1000.),
        (0., 120_000.),
        (0., MAX_DEPTH),
        (MAX_DEPTH - 5000., MAX_DEPTH),
    ] {
        let map = Map::new(&cave, from, to);
        let (width, height) = map.size();
        assert!(
            (400..=1680).contains(&width) && (200..=5200).contains(&height),
            "{from}..{to}"
        );
        assert_plain_svg(&map);
        assert!(svg(&map).len() < 2_000_000);
    }
}

#[test]
fn a_map_marks_the_places_in_its_stretch_and_a_crowd_costs_no_more() {
    let cave = Cave::new(day(0));
    let map = Map::new(&cave, 0., 600.);
    let red = |marks| Pixels::of(&Map { marks, ..map }).count(Colour::DANGER);
    assert!(red(&[(300., 200.)]) > 100);
    assert_eq!(red(&[(700., 200.)]), 0);
    let length = |count| {
        svg(&Map {
            marks: &vec![(300., 200.); count],
            ..map
        })
        .len()
    };
    assert_eq!(length(100), length(100_000));
}

#[test]
fn a_map_draws_the_line_flown() {
    let (cave, ghost) = (Cave::new(day(0)), ghost());
    let coral = |ghost| {
        Pixels::of(&Map {
            ghost,
            ..Map::new(&cave, 0., 1000.)
        })
        .count(Colour::CORAL)
    };
    assert!(coral(Some(&ghost)) > 300);
    assert_eq!(coral(None), 0);
}

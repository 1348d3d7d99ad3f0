//! Scenery is painted in tiles, which must join up and leave the air clear.

use crate::pixels::{Pixels, day};
use onecave_art::air::{self, Air};
use onecave_art::rock::{Rock, SHADOW, Side};
use onecave_art::{Palette, Pen};
use onecave_game::Cave;

type Painter<'a> = &'a dyn Fn(&mut Pen, f64, f64);

const TILE: u32 = 320;

fn tile(from: f64, paint: Painter) -> Pixels {
    Pixels::drawn(TILE, 480, |pen| {
        pen.place(-from, 0., 1.);
        paint(pen, from, from + f64::from(TILE));
    })
}

/// How many pixels plainly differ between two tiles where they overlap by half.
fn mismatches(from: f64, paint: Painter) -> usize {
    let (first, second) = (tile(from, paint), tile(from + f64::from(TILE / 2), paint));
    let differs = |&(x, y): &(u32, u32)| {
        let (a, b) = (first.at(x + TILE / 2, y), second.at(x, y));
        a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > 40)
    };
    (0..TILE / 2)
        .flat_map(|x| (0..480).map(move |y| (x, y)))
        .filter(differs)
        .count()
}

fn rock(pen: &mut Pen, cave: &Cave, from: f64, to: f64, seed: u32) {
    for side in Side::BOTH {
        let surface = |x| side.of(cave.walls(x));
        let palette = Palette::for_day(cave.day());
        Rock {
            palette,
            side,
            surface: &surface,
            bedding: &surface,
            riches: Some(&|x| cave.chamber(x)),
            from,
            to,
            detail: 8.,
            thickness: 300.,
            seed,
        }
        .draw(pen);
    }
}

/// Edges are smoothed a little differently in each tile.
const MOST_MISMATCHES: usize = 40;

#[test]
fn tiles_join_up_at_any_depth() {
    let cave = Cave::new(day(0));
    let palette = Palette::for_day(day(0));
    let chamber = (9000..20_000)
        .map(f64::from)
        .find(|&x| cave.chamber(x) > 0.5)
        .unwrap();
    for from in [-210., chamber, 99_000_000.] {
        let everything = |pen: &mut Pen, from, to| {
            let air = Air {
                palette,
                seed: 1,
                from,
                to,
            };

            air.far(pen);

            air::chamber(pen, &cave, from, to);
            rock(pen, &cave, from, to, 1);
        };
        assert!(mismatches(from, &everything) < MOST_MISMATCHES, "at {from}");
    }
}

#[test]
fn tiles_with_different_seeds_would_not_join() {
    let cave = Cave::new(day(0));
    assert!(
        mismatches(60_000., &|pen, from, to| rock(
            pen,
            &cave,
            from,
            to,
            from as u32
        )) > MOST_MISMATCHES
    );
}

#[test]
fn rock_is_solid_from_the_wall_back_and_keeps_out_of_the_air() {
    let cave = Cave::new(day(3));
    for from in [0., 9600., 47_000., 150_000.] {
        let pixels = tile(from, &|pen, from, to| rock(pen, &cave, from, to, 1));
        for x in 0..TILE {
            let walls = cave.walls(from + f64::from(x));
            for y in 0..480 {
                let inside = (walls.top - f64::from(y)).max(f64::from(y) - walls.bottom);
                let brightest = pixels.at(x, y).into_iter().max().unwrap();
                assert!(
                    inside < 1.5 || brightest > 0,
                    "a hole at {x}, {y} past {from}"
                );
                assert!(
                    inside > -SHADOW - 2. || brightest < 24,
                    "rock at {x}, {y} past {from}"
                );
            }
        }
    }
}

#[test]
fn the_far_layer_leaves_no_gap() {
    for from in (0..6).map(|index| f64::from(index * TILE)) {
        let palette = &Palette::all()[0];
        let pixels = tile(from, &|pen, from, to| {
            Air {
                palette,
                seed: from as u32,
                from,
                to,
            }
            .far(pen)
        });
        assert!(pixels.all.iter().all(|pixel| pixel[0] > 190), "past {from}");
    }
}

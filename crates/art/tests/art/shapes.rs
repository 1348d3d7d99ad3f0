//! Nothing can be hit where nothing is drawn, and no two kinds share a silhouette.

use crate::pixels::{Pixels, day};
use onecave_art::shapes::{self, Face};
use onecave_art::{Colour, Pen};
use onecave_game::{Cave, Kind, Object, Pose, SHIP_RADIUS};

/// Pixels per unit.
const ZOOM: f64 = 2.;

/// How many pixels of the hitbox `draw` leaves bare, within `reach` of `centre`.
fn bare(hitbox: Pose, centre: (f64, f64), reach: (f64, f64), draw: impl Fn(&mut Pen)) -> usize {
    let (left, top) = (centre.0 - reach.0, centre.1 - reach.1);
    let (width, height) = ((2. * reach.0 * ZOOM) as u32, (2. * reach.1 * ZOOM) as u32);
    let pixels = Pixels::drawn(width, height, |pen| {
        pen.place(-left * ZOOM, -top * ZOOM, ZOOM);
        draw(pen);
    });
    let unit = |pixel: u32| (f64::from(pixel) + 0.5) / ZOOM;
    let inside: Vec<_> = (0..width * height)
        .map(|index| (index % width, index / width))
        .filter(|&(x, y)| hitbox.gap(left + unit(x), top + unit(y)) <= -SHIP_RADIUS)
        .collect();
    assert!(inside.len() > 100, "the hitbox is out of the picture");
    inside
        .into_iter()
        .filter(|&(x, y)| pixels.at(x, y) == [0; 3])
        .count()
}

fn some(kind: Kind) -> Vec<Object> {
    let objects = Cave::new(day(0)).objects(0., 120_000.);
    let found: Vec<_> = objects
        .into_iter()
        .filter(|object| object.kind == kind)
        .take(4)
        .collect();
    assert!(!found.is_empty(), "no {}", kind.name());
    found
}

fn draw(pen: &mut Pen, kind: Kind, pose: Pose) {
    match pose {
        Pose::Ball { x, y, .. } if kind.is_coin() => {
            pen.place(x, y, 1.);
            shapes::coin(pen, kind);
        }
        _ => shapes::hazard(pen, kind, pose, [Colour::WHITE; 2]),
    }
}

#[test]
fn every_hazard_and_coin_covers_its_hitbox() {
    for kind in Kind::ALL {
        for (object, ahead) in some(kind).into_iter().zip([0., 70., 200., 600.]) {
            let pose = object.pose(object.x - ahead, 0.);
            let bare = bare(pose, (object.x, 240.), (100., 280.), |pen| {
                draw(pen, kind, pose)
            });
            assert_eq!(bare, 0, "{} as {pose:?}", kind.name());
        }
    }
}

fn ship_leaves_bare(scale: f64) -> usize {
    let hitbox = Pose::Ball {
        x: 0.,
        y: 0.,
        radius: SHIP_RADIUS,
    };
    bare(hitbox, (0., 0.), (30., 30.), |pen| {
        pen.place(0., 0., scale);
        shapes::ship(pen, Face::Calm);
    })
}

#[test]
fn the_ship_covers_its_hitbox_and_a_smaller_one_would_not() {
    assert_eq!(ship_leaves_bare(1.), 0);
    assert!(ship_leaves_bare(0.8) > 0);
}

#[test]
fn kinds_differ_in_outline_and_not_only_in_colour() {
    let silhouette = |kind: Kind| -> Vec<bool> {
        let pose = match some(kind)[0].pose(0., 0.) {
            Pose::Spike { .. } => Pose::Spike {
                x: 30.,
                root_y: 8.,
                tip_y: 56.,
                half_width: 12.,
                warning: 0.,
                landing: None,
            },
            Pose::Ball { .. } => Pose::Ball {
                x: 30.,
                y: 30.,
                radius: 12.,
            },
            Pose::Cannon { .. } => Pose::Cannon {
                x: 30.,
                y: 30.,
                radius: 12.,
                aim: (0., 0.),
                warning: 0.,
                shot: None,
            },
        };
        let pixels = Pixels::drawn(120, 120, |pen| {
            pen.place(0., 0., 2.);
            draw(pen, kind, pose);
        });
        pixels.all.iter().map(|pixel| *pixel != [0; 3]).collect()
    };
    let all = Kind::ALL.map(|kind| (kind, silhouette(kind)));
    for (index, (kind, shape)) in all.iter().enumerate() {
        for (other, other_shape) in &all[..index] {
            let count = |test: fn(bool, bool) -> bool| {
                shape
                    .iter()
                    .zip(other_shape)
                    .filter(|(a, b)| test(**a, **b))
                    .count()
            };
            let (apart, either) = (count(|a, b| a != b), count(|a, b| a || b));
            assert!(
                apart * 10 > either,
                "{} and {} differ by {apart} of {either}",
                kind.name(),
                other.name()
            );
        }
    }
}

#[test]
fn moving_hazards_signal_before_they_move_and_not_before_they_are_in_view() {
    for kind in [Kind::Cannon, Kind::FallingStalactite] {
        let object = some(kind)[0];
        let signal = |ahead: f64| {
            let pixels = Pixels::drawn(200, 480, |pen| {
                pen.place(100. - object.x, 0., 1.);
                shapes::signal(pen, object.pose(object.x - ahead, 0.));
            });
            pixels.all.iter().filter(|pixel| **pixel != [0; 3]).count()
        };
        assert_eq!(signal(900.), 0);
        assert!(signal(700.) > 300, "{}", kind.name());
    }
}

#[test]
fn a_hazard_stays_in_its_frame() {
    for kind in [
        Kind::Stalactite,
        Kind::Chicane,
        Kind::FallingStalactite,
        Kind::Mine,
        Kind::Boulder,
        Kind::ApexMine,
    ] {
        for object in some(kind) {
            let pose = object.pose(object.x, 0.);
            let [x, y, across, down] = shapes::frame(kind, pose).unwrap();
            let pixels = Pixels::drawn(200, 400, |pen| {
                pen.place(100. - x, 200. - y, 1.);
                draw(pen, kind, pose);
                pen.at = onecave_art::Transform::PIXELS;
                pen.rect(100. - across, 200. - down, 100. + across, 200. + down)
                    .fill(Colour::hex(0));
            });
            assert_eq!(pixels.count(Colour::hex(0)), 200 * 400, "{pose:?}");
        }
    }
}

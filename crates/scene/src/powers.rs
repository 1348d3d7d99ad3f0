//! What the power-ups are doing, and how long each has left.

use crate::album::{Album, Subject};
use crate::canvas::Canvas;
use crate::scene::Shot;
use onecave_art::rock::Side;
use onecave_art::shapes::{self, coin_colour};
use onecave_art::{Colour, Pen, unit};
use onecave_game::{HEIGHT, Kind, VIEW_WIDTH, cos, sin};
use std::f64::consts::TAU;

/// The time that is left is shown in this many steps, each of which is painted once.
const STEPS: f64 = 16.;

/// How many steps a power-up has left, and the share of a turn that its ring has lost.
fn time_left(shot: &Shot, kind: Kind) -> (u32, f64) {
    let steps = (shot.frame.flight.left(kind) * STEPS).ceil();
    (steps as u32, 1. - steps / STEPS)
}

/// Adds a band along a circle about the origin, from and to shares of a turn clockwise from the
/// top. Filling this costs less than stroking an arc.
fn arc(pen: &mut Pen, radius: f64, width: f64, from: f64, to: f64) {
    let point = |turn: f64, radius: f64| (radius * sin(turn * TAU), -radius * cos(turn * TAU));
    let steps = ((to - from) * 8.).ceil();
    for (radius, from, to) in [
        (radius + width / 2., from, to),
        (radius - width / 2., to, from),
    ] {
        let step = (to - from) / steps;
        let start = point(from, radius);
        pen.to(start.0, start.1);
        for index in 1..=steps as u32 {
            let turn = from + step * f64::from(index);
            let (pull, end) = (
                point(turn - step / 2., radius / cos(step * TAU / 2.)),
                point(turn, radius),
            );
            pen.curve(pull.0, pull.1, end.0, end.1);
        }
    }
    pen.close();
}

/// Draws the shield's bubble, the magnet's field and slow's ripples around the ship.
pub fn auras(screen: &mut Canvas, shot: &Shot, album: &mut Album) {
    let (frame, size) = (shot.frame, shot.layout.ship_boost());
    let (flight, mut pen) = (frame.flight, shot.pen(screen));
    pen.place(frame.x, frame.y, size);
    let spin = if shot.options.reduced_motion {
        0.
    } else {
        shot.time * 0.5
    };
    for (kind, radius, parts) in [(Kind::Magnet, 44., 4), (Kind::Slow, 35., 2)] {
        if flight.left(kind) > 0. {
            for part in 0..parts {
                let from =
                    spin * if parts == 2 { -0.5 } else { 1. } + f64::from(part) / f64::from(parts);
                arc(&mut pen, radius, 3., from, from + 0.13);
            }
            pen.fill(coin_colour(kind).mix(Colour::OUTLINE, 0.3));
        }
    }
    let (steps, lost) = time_left(shot, Kind::Shield);
    if steps > 0 || flight.immune() {
        let spot = shot.pixel(frame.x, frame.y);
        album.show(screen, spot, (Subject::Shield, steps), &|picture| {
            let mut pen = picture.sprite(30., 30., size * shot.layout.scale);
            pen.circle(0., 0., 27.).fill(Colour::WHITE.alpha(0.4));
            if steps > 0 {
                arc(&mut pen, 27., 3.5, lost, 1.);
                pen.fill(coin_colour(Kind::Shield).mix(Colour::OUTLINE, 0.4));
            }
        });
    }
}

/// Gold's warning: shows where the walls are about to return to, until they are there.
pub fn old_walls(pen: &mut Pen, shot: &Shot) {
    const PITCH: f64 = 48.;
    let flight = shot.frame.flight;
    if flight.widening() < 1. || (flight.left(Kind::Gold) > 0. && !flight.walls_returning()) {
        return;
    }
    let first = (shot.left / PITCH).floor();
    let (length, width) = (26., 2.);
    for side in Side::BOTH {
        for dash in 0..=(VIEW_WIDTH / PITCH) as u32 {
            let x = (first + f64::from(dash)) * PITCH;
            let (start, end) = (
                side.of(shot.frame.cave.walls(x)),
                side.of(shot.frame.cave.walls(x + length)),
            );
            pen.start(x, start - width)
                .to(x + length, end - width)
                .to(x + length, end + width)
                .to(x, start + width);
        }
        pen.fill(Colour::DANGER.alpha(unit(flight.widening() / 8.)));
    }
}

/// Draws a dial for each power-up in force, behind the ship where it hides nothing to come.
pub fn dials(screen: &Canvas, shot: &Shot, album: &mut Album) {
    let size = shot.layout.boost() * shot.layout.boost();
    let y = (HEIGHT + 34. * size).min(HEIGHT + shot.layout.headroom() - 36. * size);
    let mut x = shot.left + 52. * size;
    for kind in Kind::ALL {
        let (steps, lost) = time_left(shot, kind);
        if steps > 0 {
            album.show(
                screen,
                shot.pixel(x, y),
                (Subject::Dial(kind), steps),
                &|picture| {
                    let mut pen = picture.sprite(22., 22., size * shot.layout.scale);
                    pen.circle(0., 0., 21.).fill(Colour::OUTLINE);
                    arc(&mut pen, 17.5, 3.6, lost, 1.);
                    pen.fill(coin_colour(kind)).place(0., 0., 0.8);
                    shapes::coin(&mut pen, kind);
                },
            );
            x += 46. * size;
        }
    }
}

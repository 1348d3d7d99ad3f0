//! What the power-ups are doing, and how long each has left.

use crate::scene::Shot;
use onecave_art::rock::Side;
use onecave_art::shapes::{self, coin_colour};
use onecave_art::{Colour, Pen, unit};
use onecave_game::{HEIGHT, Kind, VIEW_WIDTH, cos, sin};
use std::f64::consts::TAU;

/// Adds an arc about the origin, from and to shares of a turn clockwise from the top.
fn arc(pen: &mut Pen, radius: f64, from: f64, to: f64) {
    let steps = ((to - from) * 32.).ceil();
    pen.start(radius * sin(from * TAU), -radius * cos(from * TAU));
    for step in 1..=steps as u32 {
        let angle = TAU * (from + (to - from) * f64::from(step) / steps);
        pen.to(radius * sin(angle), -radius * cos(angle));
    }
}

/// Draws the shield's bubble, the magnet's field and slow's ripples around the ship.
pub fn auras(pen: &mut Pen, shot: &Shot) {
    let flight = shot.frame.flight;
    let before = pen.place(shot.frame.x, shot.frame.y, shot.layout.boost().min(1.25));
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
                arc(pen, radius, from, from + 0.13);
            }
            pen.stroke(Colour::WHITE, 5.)
                .stroke(coin_colour(kind).mix(Colour::OUTLINE, 0.2), 2.4);
        }
    }
    let shield = flight.left(Kind::Shield);
    if shield > 0. || flight.immune() {
        pen.circle(0., 0., 27.).fill(Colour::WHITE.alpha(0.4));
    }
    if shield > 0. {
        arc(pen, 27., 0., unit(shield));
        pen.stroke(Colour::OUTLINE.alpha(0.7), 5.)
            .stroke(coin_colour(Kind::Shield), 3.);
    }
    pen.at = before;
}

/// While gold holds the walls back, shows where they will return to: in red when they are about to.
pub fn old_walls(pen: &mut Pen, shot: &Shot) {
    const PITCH: f64 = 32.;
    let flight = shot.frame.flight;
    if flight.widening() < 1. {
        return;
    }
    let first = (shot.left / PITCH).floor();
    let returning = flight.walls_returning() || flight.left(Kind::Gold) == 0.;
    let (colour, length, width) = if returning {
        (Colour::DANGER, 22., 2.2)
    } else {
        (Colour::WHITE, 10., 1.2)
    };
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
        pen.fill(colour.alpha(unit(flight.widening() / 8.)));
    }
}

/// Draws a dial for each power-up in force, behind the ship where it hides nothing to come.
pub fn dials(pen: &mut Pen, shot: &Shot) {
    let size = shot.layout.boost() * shot.layout.boost();
    let y = (HEIGHT + 34. * size).min(HEIGHT + shot.layout.headroom() - 36. * size);
    let before = pen.place(shot.left + 52. * size, y, size);
    for kind in Kind::ALL {
        let left = shot.frame.flight.left(kind);
        if left > 0. {
            pen.circle(0., 0., 21.).fill(Colour::OUTLINE);
            arc(pen, 17., 1. - left, 1.);
            pen.stroke(coin_colour(kind), 3.6);
            let dial = pen.place(0., 0., 0.8);
            shapes::coin(pen, kind);
            pen.at = dial;
            pen.place(46., 0., 1.);
        }
    }
    pen.at = before;
}

//! What the power-ups are doing, and how long each has left.

use crate::canvas::Canvas;
use crate::layout::Layout;
use crate::scene::Shot;
use onecave_art::rock::Side;
use onecave_art::shapes::{self, coin_colour};
use onecave_art::{Colour, Pen, unit};
use onecave_game::{HEIGHT, Kind, VIEW_WIDTH, cos, sin};
use std::f64::consts::TAU;
use wasm_bindgen::JsValue;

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
pub fn auras(pen: &mut Pen, shot: &Shot) {
    let flight = shot.frame.flight;
    let before = pen.place(shot.frame.x, shot.frame.y, shot.layout.ship_boost());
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
                arc(pen, radius, 3., from, from + 0.13);
            }
            pen.fill(coin_colour(kind).mix(Colour::OUTLINE, 0.3));
        }
    }
    let shield = flight.left(Kind::Shield);
    if shield > 0. || flight.immune() {
        pen.circle(0., 0., 27.).fill(Colour::WHITE.alpha(0.4));
    }
    if shield > 0. {
        arc(pen, 27., 3.5, 1. - shield, 1.);
        pen.fill(coin_colour(Kind::Shield).mix(Colour::OUTLINE, 0.4));
    }
    pen.at = before;
}

/// Gold's warning: shows where the walls are about to return to, until they are there.
pub fn old_walls(pen: &mut Pen, shot: &Shot) {
    const PITCH: f64 = 32.;
    let flight = shot.frame.flight;
    if flight.widening() < 1. || (flight.left(Kind::Gold) > 0. && !flight.walls_returning()) {
        return;
    }
    let first = (shot.left / PITCH).floor();
    let (length, width) = (20., 2.);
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

/// A dial for each power-up in force, behind the ship where it hides nothing to come.
pub struct Dials(Vec<(Kind, Canvas)>);

impl Dials {
    pub fn new() -> Result<Self, JsValue> {
        Canvas::for_each_coin().map(Self)
    }

    fn size(layout: &Layout) -> f64 {
        layout.boost() * layout.boost()
    }

    /// Paints their faces for another screen.
    pub fn prepare(&mut self, layout: &Layout) {
        for (kind, face) in &mut self.0 {
            let mut pen = face.sprite(22., layout.scale * Self::size(layout));
            pen.circle(0., 0., 21.)
                .fill(Colour::OUTLINE)
                .place(0., 0., 0.8);
            shapes::coin(&mut pen, *kind);
        }
    }

    pub fn draw(&self, screen: &mut Canvas, shot: &Shot) {
        let size = Self::size(shot.layout);
        let y = (HEIGHT + 34. * size).min(HEIGHT + shot.layout.headroom() - 36. * size);
        let mut x = shot.left + 52. * size;
        for (kind, face) in &self.0 {
            let left = shot.frame.flight.left(*kind);
            if left > 0. {
                let pixel = shot.pixel(x, y);
                screen.stamp(face, pixel.0, pixel.1);
                let mut pen = shot.pen(screen);
                pen.place(x, y, size);
                arc(&mut pen, 17.5, 3.6, 1. - left, 1.);
                pen.fill(coin_colour(*kind));
                x += 46. * size;
            }
        }
    }
}

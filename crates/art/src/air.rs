//! The open air: light, and the halls that recede into it.
//!
//! Distant rock is pale, round and joined at both ends, so it is never taken for a hazard,
//! which is dark and pointed. Each painter draws any stretch of an endless layer, and stretches
//! join up.

use crate::{Colour, Ink, Palette, Pen, cells, chance};
use onecave_game::{Cave, HEIGHT, SHIP_LEFT, cos, sin};
use std::f64::consts::TAU;

/// How fast the far layer passes, as a share of the cave's speed.
pub const FAR_PACE: f64 = 0.14;
/// How fast the near layer passes.
pub const NEAR_PACE: f64 = 0.42;

/// The opaque ground of the far layer: the light itself.
pub fn light(pen: &mut Pen, palette: &Palette, from: f64, to: f64) {
    // The light changes along the layer as well as down it, and a gradient runs one way only.
    const SLICE: f64 = 12.;
    for slice in cells(from, to, SLICE, SLICE) {
        let x = f64::from(slice) * SLICE;
        let [heart, body, edge] = palette.air((x - 2. * SHIP_LEFT) / FAR_PACE);
        let light = [edge, body, heart.mix(body, 0.2), body, edge];
        pen.rect(x, -1., x + 2. * SLICE, HEIGHT + 1.)
            .paint(Ink::Fade((0., 0.), (0., HEIGHT), &light), None);
    }
}

/// The rest of the far layer: pools of light, two ranks of arches, and rays.
pub fn far(pen: &mut Pen, palette: &Palette, seed: u32, from: f64, to: f64) {
    for pool in cells(from, to, 640., 640.) {
        let x = (f64::from(pool) + chance(seed, pool) * 0.5) * 640.;
        pen.glow(
            x,
            190. + 100. * chance(seed + 1, pool),
            270.,
            palette.air(0.)[0].alpha(0.9),
        );
    }
    arches(
        pen,
        palette,
        seed + 2,
        from,
        to,
        Rank {
            span: 150.,
            pillar: 7.,
            rise: 112.,
            shade: 0.11,
        },
    );
    arches(
        pen,
        palette,
        seed + 6,
        from,
        to,
        Rank {
            span: 270.,
            pillar: 11.,
            rise: 160.,
            shade: 0.15,
        },
    );
    for beam in cells(from, to, 210., 420.) {
        let x = (f64::from(beam) + chance(seed + 10, beam)) * 210.;
        shaft(
            pen,
            x,
            14. + 46. * chance(seed + 11, beam),
            0.3 * chance(seed + 12, beam),
        );
    }
}

/// The translucent near layer: great arches, and dust in the light.
pub fn near(pen: &mut Pen, palette: &Palette, seed: u32, from: f64, to: f64) {
    arches(
        pen,
        palette,
        seed + 20,
        from,
        to,
        Rank {
            span: 620.,
            pillar: 22.,
            rise: 205.,
            shade: 0.27,
        },
    );
    for mote in cells(from, to, 34., 40.) {
        let x = (f64::from(mote) + chance(seed + 24, mote)) * 34.;
        let size = chance(seed + 25, mote);
        pen.circle(x, HEIGHT * chance(seed + 26, mote), 0.7 + 1.3 * size * size);
    }
    pen.fill(Colour::WHITE.alpha(0.7));
}

/// The daylight and glow-worms of a chamber. Returns whether the stretch has any.
pub fn chamber(pen: &mut Pen, cave: &Cave, from: f64, to: f64) -> bool {
    let mut lit = false;
    for beam in cells(from, to, 64., 320.) {
        let x = (f64::from(beam) + chance(30, beam)) * 64.;
        let strength = cave.chamber(x);
        if strength > 0.05 {
            lit = true;
            shaft(
                pen,
                x + 90.,
                16. + 60. * chance(31, beam),
                strength * (0.3 + 0.5 * chance(32, beam)),
            );
        }
    }
    for thread in cells(from, to, 19., 30.) {
        let x = (f64::from(thread) + chance(33, thread)) * 19.;
        let length = cave.chamber(x) * (30. + 100. * chance(34, thread));
        if length > 12. {
            let roof = cave.walls(x).top;
            pen.start(x, 0.)
                .to(x, roof + length)
                .stroke(Colour::WHITE.alpha(0.4), 0.8);
            for (along, radius) in [(0.5, 1.1), (0.76, 1.5), (1., 2.4)] {
                pen.circle(x, roof + length * along, radius);
            }
            pen.fill(Colour::WHITE);
        }
    }
    lit
}

/// A slanting ray that starts at `x` on the roof of the world and fades on its way down.
fn shaft(pen: &mut Pen, x: f64, width: f64, strength: f64) {
    let light = [Colour::WHITE.alpha(strength), Colour::WHITE.alpha(0.)];
    pen.start(x, 0.)
        .to(x + width, 0.)
        .to(x + width * 1.7 - 190., HEIGHT)
        .to(x - 190., HEIGHT);
    pen.paint(Ink::Fade((0., 0.), (0., HEIGHT), &light), None);
}

/// A distant wall with a row of openings.
struct Rank {
    /// The mean distance between pillars.
    span: f64,
    /// Half a pillar's width at its waist.
    pillar: f64,
    /// Half an opening's height.
    rise: f64,
    /// The wall's opacity at the roof and the floor.
    shade: f64,
}

fn arches(pen: &mut Pen, palette: &Palette, seed: u32, from: f64, to: f64, rank: Rank) {
    const CORNERS: i32 = 30;
    let pillar = |index: i32| (f64::from(index) + 0.7 * chance(seed, index)) * rank.span;
    let openings = cells(from, to, rank.span, rank.span);
    pen.rect(
        pillar(openings.start),
        -9.,
        pillar(openings.end),
        HEIGHT + 9.,
    );
    for index in openings {
        let (left, right) = (pillar(index), pillar(index + 1));
        let half_width = (right - left) / 2. - rank.pillar * (0.4 + chance(seed + 1, index));
        let rise = rank.rise * (0.8 + 0.35 * chance(seed + 2, index));
        let middle = HEIGHT / 2. + 50. * (chance(seed + 3, index) - 0.5);
        // Anticlockwise, which cuts it out of the wall.
        let corner = |corner: i32| {
            let angle = -TAU * f64::from(corner) / f64::from(CORNERS);
            let rough = chance(
                seed,
                index.wrapping_mul(CORNERS).wrapping_add(corner % CORNERS),
            );
            let (across, down) = (cos(angle), sin(angle));
            let squared = across * (1.22 - 0.22 * across * across);
            (
                (left + right) / 2. + half_width * squared - across * rank.pillar * 0.7 * rough,
                middle + rise * down * (1.06 - 0.2 * rough * rough),
            )
        };
        for step in 0..=CORNERS {
            let (pull, next) = (corner(step), corner(step + 1));
            let (x, y) = ((pull.0 + next.0) / 2., (pull.1 + next.1) / 2.);
            if step == 0 {
                pen.start(x, y);
            } else {
                pen.curve(pull.0, pull.1, x, y);
            }
        }
        pen.close();
    }
    let shade = palette.shade.alpha(rank.shade);
    let haze = [shade, shade, shade.alpha(0.55), shade, shade];
    pen.paint(Ink::Fade((0., 0.), (0., HEIGHT), &haze), None);
}

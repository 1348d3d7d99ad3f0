//! The open air: light, and the halls that recede into it.
//!
//! Distant rock is pale and rounded, so it is never taken for a hazard, which is dark and
//! pointed. Each painter draws any stretch of an endless layer, and stretches join up.

use crate::hall::{Hall, TOADSTOOL};
use crate::{Colour, Ink, Palette, Pen, cells, chance};
use onecave_game::{Cave, HEIGHT, VIEW_WIDTH};

/// How fast the far layer passes, as a share of the cave's speed.
pub const FAR_PACE: f64 = 0.14;
/// How fast props pass.
pub const PROP_PACE: f64 = 0.5;

/// Rays from the roof, and so all that a chamber adds, fade out by this height.
pub const DAYLIGHT: f64 = 320.;

/// A stretch of the far layer.
pub struct Air<'a> {
    /// Its colours.
    pub palette: &'a Palette,
    /// Varies the halls.
    pub seed: u32,
    /// Where it starts, along the layer.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
}

impl Air<'_> {
    /// The far layer as light alone, with nothing in it to slide past.
    pub fn light(&self, pen: &mut Pen) {
        pen.rect(self.from - 1., -1., self.to + 1., HEIGHT + 1.);
        self.tint(pen, 0.6, 0.7);
    }

    /// The far layer, which is opaque: three halls, with pools of light, waterfalls and dust.
    pub fn far(&self, pen: &mut Pen) {
        let Self { seed, from, to, .. } = *self;
        // Gradients are dear, so each part stops where the next is sure to cover it.
        pen.rect(from - 1., 165., to + 1., 315.);
        self.tint(pen, 0.22, 0.);
        Hall {
            seed,
            size: 0.36,
            opening: 48.,
            extent: 132.,
        }
        .outline(pen, from, to);
        self.tint(pen, 0.72, 0.3);
        for place in cells(from, to, 560., 560.) {
            let x = (f64::from(place) + 0.4 * chance(seed + 20, place)) * 560.;
            pen.glow(
                x,
                228.,
                210.,
                self.palette.air(0.)[0].mix(Colour::WHITE, 0.4),
            );
            waterfall(pen, x + 270., 9. + 14. * chance(seed + 21, place));
        }
        Hall {
            seed: seed + 30,
            size: 0.6,
            opening: 98.,
            extent: 220.,
        }
        .outline(pen, from, to);
        self.tint(pen, 1.22, 0.36);
        Hall {
            seed: seed + 60,
            size: 0.9,
            opening: 158.,
            extent: HEIGHT / 2. + 2.,
        }
        .outline(pen, from, to);
        self.tint(pen, 1.72, 0.4);
        for beam in cells(from, to, 260., 420.) {
            let x = (f64::from(beam) + chance(seed + 22, beam)) * 260.;
            shaft(
                pen,
                x,
                20. + 50. * chance(seed + 23, beam),
                0.3 * chance(seed + 24, beam),
            );
        }
        for mote in cells(from, to, 24., 40.) {
            let x = (f64::from(mote) + chance(seed + 25, mote)) * 24.;
            let size = chance(seed + 26, mote);
            pen.circle(x, HEIGHT * chance(seed + 27, mote), 0.7 + 1.4 * size * size);
        }
        pen.fill(Colour::WHITE.alpha(0.8));
    }

    /// Fills the path with the air's colour, from its heart at a `tone` of 0 to its edge at 2.
    ///
    /// The light changes along the layer and down it, and a gradient runs one way only, so this
    /// takes two.
    fn tint(&self, pen: &mut Pen, tone: f64, gloom: f64) {
        let colour = |x: f64| {
            let [heart, body, edge] = self.palette.air((x - VIEW_WIDTH / 2.) / FAR_PACE);
            heart.mix(body, tone).mix(edge, tone - 1.)
        };
        pen.paint(
            Ink::Fade(
                (self.from, 0.),
                (self.to, 0.),
                &[colour(self.from), colour(self.to)],
            ),
            None,
        );
        if gloom > 0. && !self.palette.is_plain() {
            let [heart, _, edge] = self.palette.air(0.);
            let dusk = edge.mix(self.palette.shade, tone * 0.5).alpha(gloom * 1.25);
            let mist = heart.alpha(0.1 + 0.28 * tone);
            let (dim, hazy) = (dusk.alpha(0.45), dusk.alpha(0.1).mix(mist, 0.6));
            pen.paint(
                Ink::Fade((0., 0.), (0., HEIGHT), &[dusk, dim, hazy, hazy, dim, dusk]),
                None,
            );
        }
    }
}

/// How many props there are.
pub const PROPS: usize = 4;
/// The width and height of a prop.
pub const PROP_SIZE: (f64, f64) = (150., 190.);

/// A shape that passes between the far layer and the cave, to give them distance.
/// Even ones stand on the floor of the world, and odd ones hang from its roof.
pub fn prop(pen: &mut Pen, palette: &Palette, index: usize) {
    let before = pen.at;
    if index >= 2 {
        pen.place(PROP_SIZE.0, 0., 1.);
        pen.stretch(-1., 1.);
    }
    if index.is_multiple_of(2) {
        for (x, y, size, lean) in [(62., 128., 1.5, -0.06), (116., 152., 0.8, 0.22)] {
            let foot = pen.place(x, y, size);
            pen.turn(lean);
            pen.trace(TOADSTOOL).at = foot;
        }
    } else {
        pen.trace("M0 0L150 0Q132 30 128 84Q126 112 114 112Q102 112 100 90Q98 76 90 76Q82 76 80 136Q78 170 62 170Q46 170 44 130Q40 50 0 0Z");
    }
    // Between the two moods, so that it suits both. Its free end fades into the haze.
    let [_, body, edge] = palette.air(4500.);
    let (root, tip) = (edge.mix(palette.shade, 0.4), edge.mix(body, 0.2));
    let light = if index.is_multiple_of(2) {
        [tip, root]
    } else {
        [root, tip]
    };
    pen.paint(Ink::Fade((0., 0.), (0., PROP_SIZE.1), &light), None)
        .at = before;
}

/// Whether [`chamber`] has anything to draw in a stretch.
pub fn is_lit(cave: &Cave, from: f64, to: f64) -> bool {
    // Rays slant, so they reach this far from where they start.
    const REACH: f64 = 160.;
    cells(from, to, 40., REACH).any(|step| cave.chamber(f64::from(step) * 40.) > 0.)
}

/// The daylight and glow-worms of a chamber.
pub fn chamber(pen: &mut Pen, cave: &Cave, from: f64, to: f64) {
    // Rays are far enough apart to pass fewer than three times a second at the top speed.
    for beam in cells(from, to, 250., 400.) {
        let x = (f64::from(beam) + 0.1 * chance(30, beam)) * 250.;
        let strength = cave.chamber(x);
        if strength > 0.05 {
            let width = 110. + 50. * chance(31, beam);
            for share in [1., 0.62, 0.24] {
                shaft(
                    pen,
                    x + 70. - width * share * 0.6,
                    width * share,
                    0.3 * strength,
                );
            }
        }
    }
    for thread in cells(from, to, 60., 80.) {
        let x = (f64::from(thread) + chance(33, thread)) * 60.;
        let length = cave.chamber(x) * (24. + 130. * chance(34, thread));
        if length > 12. {
            let roof = cave.walls(x).top;
            pen.start(x, 0.)
                .to(x, roof + length)
                .stroke(Colour::WHITE.alpha(0.25), 0.8);
            pen.glow(x, roof + length, 11., Colour::WHITE.alpha(0.7));
            for (along, radius) in [(0.5, 1.1), (0.76, 1.5), (1., 2.4)] {
                pen.circle(x, roof + length * along, radius);
            }
            pen.fill(Colour::WHITE);
        }
    }
}

/// A slanting ray that starts at `x` on the roof of the world and fades on its way down.
fn shaft(pen: &mut Pen, x: f64, width: f64, strength: f64) {
    let light = [Colour::WHITE.alpha(strength), Colour::WHITE.alpha(0.)];
    pen.start(x, 0.)
        .to(x + width, 0.)
        .to(x + width * 1.6 - 130., DAYLIGHT)
        .to(x - 130., DAYLIGHT);
    pen.paint(Ink::Fade((0., 0.), (0., DAYLIGHT), &light), None);
}

fn waterfall(pen: &mut Pen, x: f64, width: f64) {
    for (left, right) in [(-1., 1.), (-0.75, -0.3), (0.1, 0.3), (0.6, 1.)] {
        pen.rect(x + left * width, 100., x + right * width, 380.)
            .fill(Colour::WHITE.alpha(0.3));
    }
    pen.glow(x, 330., 70., Colour::WHITE.alpha(0.9));
}

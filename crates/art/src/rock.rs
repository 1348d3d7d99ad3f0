//! Rock: strata that follow the wall, a lit rim, and what lies buried.

use crate::{Colour, Palette, Pen, cells, chance};
use onecave_game::{HEIGHT, Walls, sin};

/// How far a wall's shadow reaches into the air.
pub const SHADOW: f64 = 7.;

/// The colour of a wall's shadow.
pub fn shadow(palette: &Palette) -> Colour {
    palette.shade.alpha(0.16)
}

/// The colours of a wall's outermost band, and of its rim.
pub fn crust(palette: &Palette) -> [Colour; 2] {
    if palette.is_plain() {
        [palette.deep; 2]
    } else {
        [palette.rock.mix(palette.accent, 0.26), palette.rim()]
    }
}

/// The width of a facet along the wall.
const FACET: f64 = 44.;

/// The roof or the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Rock above the air.
    Roof,
    /// Rock below the air.
    Floor,
}

impl Side {
    /// Both.
    pub const BOTH: [Side; 2] = [Side::Roof, Side::Floor];

    /// The direction, along y, that leads into the rock.
    pub fn inward(self) -> f64 {
        match self {
            Side::Roof => -1.,
            Side::Floor => 1.,
        }
    }

    /// This side's wall.
    pub fn of(self, walls: Walls) -> f64 {
        match self {
            Side::Roof => walls.top,
            Side::Floor => walls.bottom,
        }
    }
}

/// A stretch of rock. Stretches of one wall join up.
pub struct Rock<'a> {
    /// Its colours.
    pub palette: &'a Palette,
    /// Which way it faces.
    pub side: Side,
    /// The height of its surface at any x.
    pub surface: &'a dyn Fn(f64) -> f64,
    /// The line that its strata follow: the surface, or a calmer version of it.
    pub bedding: &'a dyn Fn(f64) -> f64,
    /// How rich it is in crystals at any x, in `0..=1`. Without this, nothing is buried in it.
    pub riches: Option<&'a dyn Fn(f64) -> f64>,
    /// Where it starts.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// The distance between the points of its surface.
    pub detail: f64,
    /// How far from the surface it is filled, at least.
    pub thickness: f64,
    /// Varies the strata and what lies in them.
    pub seed: u32,
}

impl Rock<'_> {
    /// Paints it.
    pub fn draw(&self, pen: &mut Pen) {
        let palette = self.palette;
        if palette.is_plain() {
            self.skin(pen, 0., self.thickness).fill(palette.deep);
            return;
        }
        self.skin(pen, -SHADOW, 2.).fill(shadow(palette));
        self.skin(pen, 0., 46.).fill(palette.rock);
        let mut layer = 0;
        while self.stratum(pen, layer) < self.thickness {
            layer += 1;
        }
        if let Some(riches) = self.riches {
            self.buried(pen, riches);
        }
        let [band, rim] = crust(palette);
        self.skin(pen, 0., 7.).fill(band);
        self.skin(pen, -0.4, 2.2).fill(rim);
    }

    fn salt(&self, purpose: u32) -> u32 {
        self.seed + purpose * 2 + self.side as u32
    }

    /// Outlines the rock between two distances from its surface. An `inner` one that reaches the
    /// strata is taken from the bedding, as they are.
    fn skin<'p, 's>(&self, pen: &'p mut Pen<'s>, outer: f64, inner: f64) -> &'p mut Pen<'s> {
        let points = cells(self.from, self.to, self.detail, self.detail);
        let count = points.end - points.start;
        for step in 0..2 * count {
            let (point, offset) = if step < count {
                (step, outer)
            } else {
                (2 * count - 1 - step, inner)
            };
            let x = f64::from(points.start + point) * self.detail;
            let line = if offset > Self::level(0) {
                self.bedding
            } else {
                self.surface
            };
            pen.to(x, line(x) + self.side.inward() * offset);
        }
        pen
    }

    /// How far from the surface a stratum starts. They thicken as they go.
    fn level(layer: u32) -> f64 {
        let layer = f64::from(layer);
        15. + layer * (15. + 2.6 * layer)
    }

    /// A corner on the upper edge of a stratum.
    fn corner(&self, layer: u32, index: i32) -> (f64, f64) {
        let room = Self::level(layer + 1) - Self::level(layer);
        let x = (f64::from(index) + 0.8 * chance(self.salt(layer), index)) * FACET;
        let swell = sin(x * 0.011 + f64::from(layer) * 2.4);
        let rough = chance(self.salt(layer + 40), index) - 0.5;
        let depth = Self::level(layer) + room * 0.28 * swell + 11. * rough;
        (x, (self.bedding)(x) + self.side.inward() * depth)
    }

    /// Paints a stratum and its facets, and returns how deep it starts.
    fn stratum(&self, pen: &mut Pen, layer: u32) -> f64 {
        let Palette { rock, deep, .. } = *self.palette;
        let light = 1. / (1.5 + 0.42 * f64::from(layer * layer) + 0.7 * f64::from(layer));
        let tone = deep.mix(rock, light + 0.07 * f64::from(layer % 2));
        let corners = cells(self.from, self.to, FACET, 2. * FACET);
        let count = corners.end - corners.start;
        for step in 0..2 * count {
            // It runs on under the next stratum, so that no seam shows.
            let (x, y) = self.corner(
                layer + u32::from(step >= count),
                corners.start + step.min(2 * count - 1 - step),
            );
            pen.to(
                x,
                if step < count {
                    y
                } else {
                    y + self.side.inward() * 3.
                },
            );
        }
        pen.fill(tone).lift();
        for index in corners {
            if chance(self.salt(layer + 80), index) < 0.5 {
                for (layer, index) in [(layer, index), (layer, index + 1), (layer + 1, index)] {
                    let (x, y) = self.corner(layer, index);
                    pen.to(x, y);
                }
                pen.close();
            }
        }
        pen.fill(tone.mix(rock, 0.07 + 0.55 * light));
        Self::level(layer)
    }

    /// Crystals, fossils and specks of ore.
    fn buried(&self, pen: &mut Pen, riches: &dyn Fn(f64) -> f64) {
        // Any closer, and crystals would flicker past at the top speed.
        const PLOT: f64 = 230.;
        let Palette {
            rock, deep, accent, ..
        } = *self.palette;
        for plot in cells(self.from, self.to, PLOT, PLOT + 100.) {
            let roll = |purpose: u32| chance(self.salt(120 + purpose), plot);
            let x = (f64::from(plot) + 0.3 * roll(0) + 0.5 * f64::from(self.side as u8)) * PLOT;
            let riches = riches(x);
            let depth = 52. + 70. * roll(1) * roll(1) * (1. - riches);
            let y = (self.bedding)(x) + self.side.inward() * depth;
            // Farther out, the rock is a ground for text.
            if (y - HEIGHT / 2.).abs() > HEIGHT / 2. + 45. {
                continue;
            }
            let before = pen.place(x, y, 0.55 + 0.3 * roll(2));
            pen.stretch(1., self.side.inward());
            pen.turn(roll(4) - 0.5);
            let kind = roll(3);
            if kind < 0.5 + riches {
                crystals(pen, deep.mix(rock, 0.7), accent, 0.78 + 0.22 * riches);
            } else if kind > 0.78 {
                pen.trace(if kind > 0.89 { AMMONITE } else { FISH });
                pen.stroke(rock.mix(accent, 0.2).alpha(0.8), 3.);
            } else {
                pen.trace("M0-5L4 0 0 5-4 0ZM44 15L47 19 44 23 41 19ZM-37 22L-34 25-37 28-40 25Z");
                pen.fill(accent.alpha(0.55));
            }
            pen.at = before;
        }
    }
}

/// How far a jamb reaches into the view. It is the same on every screen, so nobody sees more.
pub const JAMB_REACH: f64 = 12.;

/// The crag at a side of the view, whose edge is at x = 0. It fills `width` to the left of that,
/// and `headroom` above and below the view.
pub fn jamb(pen: &mut Pen, palette: &Palette, width: f64, headroom: f64) {
    let mut layer = 0;
    while Rock::level(layer) < width + 60. {
        let back = 1.3 * (Rock::level(layer) - Rock::level(0));
        let room = JAMB_REACH + back * 0.3;
        pen.start(-width, HEIGHT + headroom).to(-width, -headroom);
        for index in cells(-headroom, HEIGHT + headroom, FACET, 2. * FACET) {
            let y = (f64::from(index) + 0.8 * chance(layer, index)) * FACET;
            let swell = (y / HEIGHT * 2. - 1.).abs().min(1.);
            pen.to(
                room * (0.5 * swell + 0.5 * chance(layer + 40, index)) - back,
                y,
            );
        }
        pen.fill(palette.deep.mix(
            palette.rock,
            0.3 / f64::from(1 + layer) + 0.04 * f64::from(layer % 2),
        ));
        layer += 1;
    }
}

const AMMONITE: &str = "M0 0Q6-2 6 4Q5 11-3 10Q-12 8-11-2Q-9-14 3-14Q18-12 18 4Q16 22-3 22Q-24 20-24-2L-11-2\
    M-8 8L-17 16M0 10L-1 22M5 7L14 15M6 2L18-1M3-2L9-12";
const FISH: &str = "M-30 0L20 0M20-10Q34-7 38 0Q34 7 20 10ZM8-13Q14 0 8 13M-4-12Q2 0-4 12M-15-8Q-11 0-15 8M-40-10L-30 0-40 10";

/// A bed of prisms, long and cornered where a coin is round, and outshone by any coin.
fn crystals(pen: &mut Pen, dull: Colour, accent: Colour, light: f64) {
    pen.glow(0., -14., 96., accent.alpha(0.36 * light));
    for (x, lean, size) in [
        (-17., -0.85, 0.5),
        (16., 0.62, 0.78),
        (-7., -0.14, 1.1),
        (9., 0.2, 0.5),
    ] {
        let before = pen.place(x, 14., size);
        pen.turn(lean);
        pen.trace("M-10 0L-12-42 0-58 12-42 10 0 0 4Z")
            .fill(dull.mix(accent, 0.4 * light));
        pen.trace("M0 4L1-38 12-42 10 0Z")
            .fill(dull.mix(accent, 0.8 * light));
        pen.trace("M-12-42L0-58 12-42 1-38Z")
            .fill(dull.mix(accent.mix(Colour::WHITE, 0.5), 1.15 * light));
        pen.at = before;
    }
    pen.trace("M-34 20L-22 9-8 13 4 8 20 11 33 20 0 26Z")
        .fill(dull);
}

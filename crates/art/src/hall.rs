//! The silhouette of a distant hall: curtains of dripstone, terraces, columns and toadstools.

use crate::{Pen, cells, chance};
use onecave_game::{HEIGHT, sin};

const MIDDLE: f64 = HEIGHT / 2.;
/// No column or toadstool reaches farther than this from its foot.
const REACH: f64 = 110.;

/// Rooted at the origin, and clockwise.
pub(crate) const TOADSTOOL: &str = "M-12 60Q0-10-4-46Q-24-42-36-46Q-42-50-34-60Q-20-76 0-76Q20-76 34-60Q42-50 36-46Q24-42 5-46Q6-10 16 60Z";

pub(crate) struct Hall {
    pub seed: u32,
    /// The scale of what stands in it: smaller is farther.
    pub size: f64,
    /// About how far its roof and floor are from the middle of the world.
    pub opening: f64,
    /// How far from the middle it is filled.
    pub extent: f64,
}

impl Hall {
    /// Adds the stretch to the path. Every part runs clockwise, so that they fill as one.
    pub fn outline(&self, pen: &mut Pen, from: f64, to: f64) {
        let before = pen.place(0., MIDDLE, self.size);
        let (from, to) = (from / self.size, to / self.size);
        self.roof(pen, from, to);
        self.floor(pen, from, to);
        for plot in cells(from, to, 210., 330.) {
            let x = (f64::from(plot) + 0.6 * self.roll(0, plot)) * 210.;
            if x + REACH < from || x - REACH > to {
                continue;
            }
            let kind = self.roll(1, plot);
            // Nearer halls have fewer columns, or none, since a newcomer would try to dodge them.
            if kind < 0.75 * (0.86 - self.size) {
                self.column(pen, x, plot);
            } else if kind > 0.55 {
                let size = 0.55 + 0.6 * self.roll(2, plot);
                self.toadstool(pen, x, size, kind - 0.78);
                self.toadstool(pen, x + 44. * size, size * 0.55, 0.3);
            }
        }
        pen.at = before;
    }

    fn roll(&self, purpose: u32, index: i32) -> f64 {
        chance(self.seed + purpose, index)
    }

    /// The distance from the middle to the roof (`phase` 0) or the floor.
    fn reach(&self, x: f64, phase: f64) -> f64 {
        let phase = phase + f64::from(self.seed % 64);
        self.opening / self.size + 20. * sin(x * 0.0083 + phase) + 11. * sin(x * 0.021 + 2. * phase)
    }

    fn roof(&self, pen: &mut Pen, from: f64, to: f64) {
        // Nearer halls stand out more, and narrow drips would flicker as they pass.
        let width = 6. + 60. * self.size;
        let edge = |drip: i32| (f64::from(drip) + 0.6 * self.roll(3, drip)) * width;
        let drips = cells(from, to, width, 2. * width);
        pen.start(edge(drips.start), -self.extent / self.size)
            .to(edge(drips.end), -self.extent / self.size);

        for drip in drips.rev() {
            let (left, right) = (edge(drip), edge(drip + 1));
            let (roll, middle) = (self.roll(4, drip), (left + right) / 2.);
            let (start, next) = (-self.reach(right, 0.) - 8., -self.reach(left, 0.) - 8.);
            let root = start.max(next);
            let end = root + 6. + 44. * roll * roll;
            let (girth, waist) = ((right - left) * 0.2, root * 0.45 + end * 0.55);
            pen.to(right, start)
                .curve(middle + girth * 1.2, start, middle + girth, waist);
            pen.curve(middle + girth * 0.8, end, middle, end).curve(
                middle - girth * 0.8,
                end,
                middle - girth,
                waist,
            );
            pen.curve(middle - girth * 1.2, next, left, next);
        }
        pen.close();
    }

    fn floor(&self, pen: &mut Pen, from: f64, to: f64) {
        const TERRACE: f64 = 58.;
        let edge = |terrace: i32| (f64::from(terrace) + 0.7 * self.roll(5, terrace)) * TERRACE;
        let level =
            |terrace: i32| self.reach(edge(terrace), 3.) + 20. * self.roll(6, terrace) - 10.;
        let terraces = cells(from, to, TERRACE, 2. * TERRACE);
        pen.start(edge(terraces.end), self.extent / self.size)
            .to(edge(terraces.start), self.extent / self.size);

        for terrace in terraces {
            let (x, before, after) = (edge(terrace), level(terrace - 1), level(terrace));
            pen.to(x - 9., before)
                .curve(x - 2., before, x, (before + after) / 2.)
                .curve(x + 2., after, x + 9., after);
        }
        pen.close();
    }

    /// Dripstone that has met in the middle, in tiers that swell toward both ends.
    fn column(&self, pen: &mut Pen, x: f64, plot: i32) {
        const TIERS: i32 = 7;
        let half_height = self.opening / self.size + 50.;
        let girth = 7. + 13. * self.roll(7, plot);
        pen.start(x, -half_height);
        for side in [1., -1.] {
            let point = |tier: i32| {
                let roll = self.roll(
                    8,
                    plot.wrapping_mul(64).wrapping_add(tier + side as i32 * 16),
                );
                let along = side * (f64::from(tier) + 0.5 * roll - 0.25) / f64::from(TIERS);
                let flare = along * along;
                (
                    x + side * (girth + 5. * roll + flare * (22. + 50. * flare)),
                    along * half_height,
                )
            };
            pen.to(point(-TIERS).0, point(-TIERS).1);
            for tier in -TIERS..TIERS {
                let (start, end) = (point(tier), point(tier + 1));
                let wider = if (start.0 - end.0) * side > 0. {
                    start.0
                } else {
                    end.0
                };
                pen.curve(wider, (start.1 + end.1) / 2., end.0, end.1);
            }
        }
        pen.close();
    }

    fn toadstool(&self, pen: &mut Pen, x: f64, size: f64, lean: f64) {
        let before = pen.place(x, self.reach(x, 3.), size);
        pen.turn(lean);
        pen.trace(TOADSTOOL);
        pen.at = before;
    }
}

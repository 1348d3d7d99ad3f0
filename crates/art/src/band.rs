//! A stretch of cave fitted into a rectangle, as the card and the map show it.

use crate::rock::Side;
use crate::{Palette, Pen, shapes};
use onecave_game::{Cave, Ghost, HEIGHT, OBJECT_REACH, Pose};

/// Squeezed more than this, hazards and coins would be a smear and are left out.
const MOST_SQUEEZE_FOR_OBJECTS: f64 = 16.;

pub(crate) struct Band<'a> {
    pub cave: &'a Cave,
    /// The depth at `left`.
    pub from: f64,
    /// Pixels per unit of depth.
    pub across: f64,
    /// Pixels per unit of height.
    pub down: f64,
    pub left: f64,
    pub right: f64,
    pub top: f64,
}

impl Band<'_> {
    pub fn x(&self, depth: f64) -> f64 {
        self.left + (depth - self.from) * self.across
    }

    pub fn y(&self, height: f64) -> f64 {
        self.top + height * self.down
    }

    pub fn bottom(&self) -> f64 {
        self.y(HEIGHT)
    }

    pub fn depth(&self, x: f64) -> f64 {
        self.from + (x - self.left) / self.across
    }

    /// The picture's y for a height that varies with depth, averaged over `blur` pixels each way,
    /// since bends narrower than a few pixels would show as noise.
    pub fn smoothed(&self, x: f64, blur: f64, height: &dyn Fn(f64) -> f64) -> f64 {
        const TAPS: i32 = 10;
        let mut sum = 0.;
        for tap in 1 - TAPS..TAPS {
            let depth = self.depth(x + blur * f64::from(tap) / f64::from(TAPS));
            sum += height(depth) * f64::from(TAPS - tap.abs());
        }
        self.y(sum / f64::from(TAPS * TAPS))
    }

    /// How much walls and lines are averaged: hardly at all until the band is squeezed.
    fn blur(&self) -> f64 {
        (0.6 * (self.down / self.across - 1.)).min(13.)
    }

    pub fn wall(&self, side: Side, x: f64) -> f64 {
        self.smoothed(x, self.blur(), &|depth| side.of(self.cave.walls(depth)))
    }

    /// Draws the hazards and coins, each as it stands when the ship passes.
    pub fn objects(&self, pen: &mut Pen, palette: &Palette) {
        if self.down > self.across * MOST_SQUEEZE_FOR_OBJECTS {
            return;
        }
        let scale = (self.across * self.down).sqrt();
        let from = (self.from - OBJECT_REACH).max(0.);
        for object in self
            .cave
            .objects(from, self.depth(self.right) + OBJECT_REACH)
        {
            let pose = object.pose(object.x, 0.);
            let before = pen.place(self.x(object.x), self.y(object.y), scale);
            if object.kind.is_coin() {
                shapes::coin(pen, object.kind);
            } else {
                if matches!(pose, Pose::Spike { .. }) {
                    pen.stretch(1., self.down / scale);
                }
                pen.place(-object.x, -object.y, 1.);
                shapes::hazard(pen, object.kind, pose, palette.hazard());
            }
            pen.at = before;
        }
    }

    /// Outlines the part of a ghost's line that lies in the band.
    pub fn line(&self, pen: &mut Pen, ghost: &Ghost) {
        let end = self.x(ghost.distance().depth()).min(self.right);
        let height = |depth: f64| ghost.y_at(depth.max(0.)).unwrap_or(ghost.end_y());
        let mut x = self.x(0.).max(self.left);
        pen.lift();
        while x < end + 3.5 {
            pen.to(
                x.min(end),
                self.smoothed(x.min(end), self.blur().max(30. * self.across), &height),
            );
            x += 3.5;
        }
    }
}

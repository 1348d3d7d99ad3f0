//! The hazards and coins in view.

use crate::canvas::Canvas;
use crate::layout::Layout;
use crate::scene::Shot;
use crate::stamps::Stamps;
use onecave_art::{Colour, shapes};
use onecave_game::{Cause, Kind, OBJECT_REACH, Object, Pose, VIEW_WIDTH, sin};
use std::ops::Range;
use wasm_bindgen::JsValue;

/// The radius of a coin's picture, with its glow.
const COIN_GLOW: f64 = 34.;

pub struct Objects {
    /// The depths that `known` covers.
    stretch: Range<f64>,
    known: Vec<Object>,
    coins: Vec<(Kind, Canvas)>,
    stamps: Stamps,
}

impl Objects {
    pub fn new() -> Result<Self, JsValue> {
        let coins = Canvas::for_each_coin()?;
        Ok(Self {
            stretch: 0.0..0.,
            known: Vec::new(),
            coins,
            stamps: Stamps::new()?,
        })
    }

    /// Starts afresh for another cave or screen.
    pub fn prepare(&mut self, layout: &Layout) {
        self.stretch = 0.0..0.;
        self.stamps.forget();
        let scale = layout.scale * layout.boost();

        for (kind, picture) in &mut self.coins {
            let mut pen = picture.sprite(COIN_GLOW, scale);
            pen.glow(0., 0., COIN_GLOW, Colour::WHITE);
            shapes::coin(&mut pen, *kind);
        }
    }

    /// Asks the cave for more when the view nears the end of what is known.
    pub fn follow(&mut self, shot: &Shot) {
        let (from, to) = (
            shot.left - OBJECT_REACH,
            shot.left + VIEW_WIDTH + OBJECT_REACH,
        );
        if from < self.stretch.start || to > self.stretch.end {
            self.stretch = from - 40.0..to + VIEW_WIDTH;
            self.known = shot
                .frame
                .cave
                .objects(self.stretch.start.max(0.), self.stretch.end);
        }
    }

    /// Those in view and a little beyond, whether or not the flight has removed them.
    pub fn known(&self) -> &[Object] {
        &self.known
    }

    /// Draws the hazards. If the flight has `crashed` into one, that one is red.
    pub fn hazards(&mut self, screen: &mut Canvas, shot: &Shot, crashed: Option<Cause>) {
        let flight = shot.frame.flight;
        for object in &self.known {
            let reach = if object.kind == Kind::Cannon {
                OBJECT_REACH
            } else {
                80.
            };
            if object.kind.is_coin() || !flight.shows(object) || !shot.sees(object.x, reach) {
                continue;
            }
            let pose = object.pose(shot.frame.x, flight.widening());
            let culprit = crashed == Some(Cause::Hazard(object.kind))
                && object
                    .pose(flight.x, flight.widening())
                    .gap(flight.x, flight.y)
                    <= 0.;
            if !culprit && self.stamps.stamp(screen, shot, object, pose) {
                continue;
            }
            let mut pen = shot.pen(screen);
            shapes::signal(&mut pen, pose);
            if let Pose::Spike { warning, .. } = pose
                && !shot.options.reduced_motion
            {
                pen.place(2.5 * warning * sin(shot.time * 55.), 0., 1.);
            }
            let tones = if culprit {
                [Colour::hex(0xc4122f), Colour::DANGER]
            } else {
                shot.palette.hazard()
            };
            shapes::hazard(&mut pen, object.kind, pose, tones);
        }
    }

    pub fn coins(&self, screen: &Canvas, shot: &Shot) {
        for object in &self.known {
            if object.kind.is_coin() && shot.frame.flight.shows(object) && shot.sees(object.x, 50.)
            {
                let hover = if shot.options.reduced_motion {
                    0.
                } else {
                    2. * sin(shot.time * 4. + object.x)
                };
                self.coin(screen, shot, object.kind, object.x, object.y + hover);
            }
        }
    }

    fn coin(&self, screen: &Canvas, shot: &Shot, kind: Kind, x: f64, y: f64) {
        let (x, y) = shot.pixel(x, y);
        for (pictured, picture) in &self.coins {
            if *pictured == kind {
                screen.stamp(picture, x, y);
            }
        }
    }
}

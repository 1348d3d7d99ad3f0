//! The hazards and coins in view.

use crate::album::{Album, Subject};
use crate::canvas::Canvas;
use crate::scene::Shot;
use onecave_art::{Colour, shapes};
use onecave_game::{Cause, Kind, OBJECT_REACH, Object, Pose, VIEW_WIDTH, sin};
use std::ops::Range;

/// The radius of a coin's picture, with its glow.
const COIN_GLOW: f64 = 34.;

#[derive(Default)]
pub struct Objects {
    /// The depths that `known` covers.
    stretch: Range<f64>,
    known: Vec<Object>,
}

impl Objects {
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
    pub fn hazards(
        &self,
        screen: &mut Canvas,
        shot: &Shot,
        album: &mut Album,
        crashed: Option<Cause>,
    ) {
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
            let shake = match pose {
                Pose::Spike { warning, .. } if !shot.options.reduced_motion => {
                    2.5 * warning * sin(shot.time * 55.)
                }
                _ => 0.,
            };
            let tones = if culprit {
                [Colour::hex(0xc4122f), Colour::DANGER]
            } else {
                shot.palette.hazard()
            };
            let mut pen = shot.pen(screen);
            shapes::signal(&mut pen, pose);
            let Some([x, y, across, down]) = shapes::frame(object.kind, pose) else {
                shapes::hazard(&mut pen, object.kind, pose, tones);
                continue;
            };
            let edition = 2 * u32::from(culprit) + u32::from(shapes::has_landed(pose));
            let subject = (Subject::Hazard(*object), edition);
            album.show(screen, shot.pixel(x + shake, y), subject, &|picture| {
                let mut pen = picture.sprite(across, down, shot.layout.scale);
                pen.place(-x, -y, 1.);
                shapes::hazard(&mut pen, object.kind, pose, tones);
            });
        }
    }

    pub fn coins(&self, screen: &Canvas, shot: &Shot, album: &mut Album) {
        let scale = shot.layout.scale * shot.layout.boost();
        for object in &self.known {
            if object.kind.is_coin() && shot.frame.flight.shows(object) && shot.sees(object.x, 50.)
            {
                let hover = if shot.options.reduced_motion {
                    0.
                } else {
                    2. * sin(shot.time * 4. + object.x)
                };
                let spot = shot.pixel(object.x, object.y + hover);
                album.show(screen, spot, (Subject::Coin(object.kind), 0), &|picture| {
                    let mut pen = picture.sprite(COIN_GLOW, COIN_GLOW, scale);
                    pen.glow(0., 0., COIN_GLOW, Colour::WHITE);
                    shapes::coin(&mut pen, object.kind);
                });
            }
        }
    }
}

//! The player's ship: its pitch, flame, ribbon and moods.

use crate::Frame;
use crate::album::{Album, Subject, stepped};
use crate::canvas::Canvas;
use crate::scene::Shot;
use onecave_art::shapes::{self, Face, SHIP_REACH};
use onecave_art::{Colour, Pen, unit};
use onecave_game::sin;

/// The ribbon reaches this far back, which is just out of view.
const RIBBON_LENGTH: f64 = 215.;
/// Its points are at least this far apart, so a fast screen keeps no more of them.
const RIBBON_STEP: f64 = 18.;

#[derive(Default)]
pub struct Ship {
    /// Where it has been, oldest first.
    wake: Vec<(f64, f64)>,
    pitch: f64,
    thrust: f64,
    /// A face, and the time until which it is pulled.
    mood: Option<(Face, f64)>,
}

impl Ship {
    /// Follows the flight over `elapsed` seconds.
    pub fn follow(&mut self, frame: &Frame, elapsed: f64) {
        let flying = frame.flight.end.is_none();
        let slope = frame.flight.vy / 620.;
        let pitch = slope / (1. + 0.5 * slope.abs()) - if frame.held { 0.1 } else { 0. };
        self.pitch += (pitch - self.pitch) * unit(elapsed * 22.);
        let thrust = if frame.held && flying { 1. } else { 0. };
        self.thrust += (thrust - self.thrust) * unit(elapsed * 26.);

        self.wake
            .retain(|&(x, _)| x > frame.x - RIBBON_LENGTH && x <= frame.x);
        if self
            .wake
            .last()
            .is_none_or(|&(x, _)| frame.x - x >= RIBBON_STEP)
        {
            self.wake.push((frame.x, frame.y));
        }
    }

    pub fn feel(&mut self, face: Face, until: f64) {
        self.mood = Some((face, until));
    }

    fn face(&self, time: f64) -> Face {
        match self.mood {
            Some((face, until)) if time < until => face,
            _ if self.thrust > 0.6 || sin(time * 1.9) > 0.993 => Face::Squint,
            _ => Face::Calm,
        }
    }

    pub fn ribbon(&self, pen: &mut Pen, shot: &Shot) {
        let Frame {
            x: head, y: height, ..
        } = *shot.frame;
        for (width, colour) in [(6.5, Colour::WHITE.alpha(0.85)), (2.6, Colour::CORAL)] {
            let half = |x: f64| width * shot.layout.boost() * (1. - (head - x) / RIBBON_LENGTH);
            pen.start(head, height);
            for &(x, y) in self.wake.iter().rev() {
                pen.to(x, y - half(x));
            }
            for &(x, y) in &self.wake {
                pen.to(x, y + half(x));
            }
            pen.fill(colour);
        }
    }

    pub fn draw(&self, screen: &mut Canvas, shot: &Shot, album: &mut Album) {
        let (frame, size) = (shot.frame, shot.layout.ship_boost());
        let (face, pitch) = (self.face(shot.time), stepped(self.pitch));
        if frame.flight.end.is_none() {
            let mut pen = shot.pen(screen);
            pen.place(frame.x, frame.y, size);
            pen.turn(pitch);
            let flicker = if shot.options.reduced_motion {
                0.
            } else {
                0.1 * sin(shot.time * 17.)
            };
            shapes::flame(&mut pen, 0.3 + self.thrust * (0.85 + flicker));
        }
        let spot = shot.pixel(frame.x, frame.y);
        album.show(screen, spot, (Subject::Ship(face, pitch), 0), &|picture| {
            let mut pen = picture.sprite(SHIP_REACH, SHIP_REACH, size * shot.layout.scale);
            pen.turn(pitch);
            shapes::ship(&mut pen, face);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use onecave_game::{Cave, Day, Flight};

    fn follow(ship: &mut Ship, x: f64) {
        let cave = Cave::new(Day::from_ymd(2027, 1, 2).unwrap());
        let flight = Flight::new(&cave);
        let frame = Frame {
            cave: &cave,
            flight: &flight,
            x,
            y: 240.,
            held: false,
            seconds: 0.,
            rivals: &[],
            marks: &[],
            best: None,
            dials: true,
        };
        ship.follow(&frame, 0.004);
    }

    #[test]
    fn the_ribbon_stays_short_however_many_frames_there_are() {
        let mut ship = Ship::default();
        for frame in 0..2000 {
            follow(&mut ship, f64::from(frame));
        }
        assert!((11..=13).contains(&ship.wake.len()));
    }

    #[test]
    fn a_rewound_flight_leaves_no_ribbon_ahead_of_the_ship() {
        let mut ship = Ship::default();
        for x in [100., 125., 150., 120.] {
            follow(&mut ship, x);
        }
        assert_eq!(ship.wake, [(100., 240.), (120., 240.)]);
    }

    #[test]
    fn a_mood_passes() {
        let mut ship = Ship::default();
        ship.feel(Face::Happy, 2.);
        assert_eq!((ship.face(1.9), ship.face(2.1)), (Face::Happy, Face::Calm));
    }
}

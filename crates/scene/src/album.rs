//! Small pictures that are painted when first needed and then copied, frame after frame.

use crate::canvas::Canvas;
use onecave_art::shapes::Face;
use onecave_game::{Kind, Object};

/// Room for the ship's usual poses and all else. With less, pictures are only painted more often.
const MOST_PICTURES: usize = 160;
/// Hazards' pictures are large and soon done with, so they are kept apart: more than are ever in view.
const MOST_HAZARDS: usize = 20;
/// Without a GPU, turning a picture costs several times as much as copying it. So there is one
/// for each angle, in steps of this many radians, which move the ship's nose by under a unit.
const ANGLE_STEP: f64 = 0.05;

/// What a picture is of.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Hazard(Object),
    Coin(Kind),
    /// The ship with a face, at an angle from [`stepped`].
    Ship(Face, f64),
    /// A rival at such an angle.
    Ghost(f64),
    /// Where a rival's flight ended.
    GhostsEnd,
    /// The name of the rival with this index.
    Name(usize),
    Dial(Kind),
    Shield,
    /// Where a flight ended, and whether it was the player's own.
    Mark(bool),
    /// The tape at the player's best.
    Tape,
    /// The flag beside it.
    Flag,
    /// What reaches into the view of the crag at its side, and whether that is the left.
    Jamb(bool),
}

/// The nearest angle that has a picture.
pub fn stepped(angle: f64) -> f64 {
    (angle / ANGLE_STEP + 0.5).floor() * ANGLE_STEP
}

struct Picture {
    subject: Subject,
    edition: Option<u32>,
    canvas: Canvas,
    last_shown: u64,
}

#[derive(Default)]
pub struct Album {
    pictures: Vec<Picture>,
    hazards: Vec<Picture>,
    shown: u64,
}

impl Album {
    /// Has every picture painted again when it is next needed.
    pub fn forget(&mut self) {
        for picture in self.pictures.iter_mut().chain(&mut self.hazards) {
            picture.edition = None;
        }
    }

    /// Copies a picture of `subject` to be centred on a pixel. It is painted first if it is new
    /// or if its `edition` has changed.
    pub fn show(
        &mut self,
        screen: &Canvas,
        (x, y): (f64, f64),
        (subject, edition): (Subject, u32),
        paint: &dyn Fn(&mut Canvas),
    ) {
        self.shown += 1;
        let shown = self.shown;
        let Some(picture) = self.place_for(subject) else {
            return;
        };
        if (picture.subject, picture.edition) != (subject, Some(edition)) {
            (picture.subject, picture.edition) = (subject, Some(edition));
            paint(&mut picture.canvas);
        }
        picture.last_shown = shown;
        screen.stamp(&picture.canvas, x, y);
    }

    /// The subject's own picture, or else a new one, or else the one unused for longest.
    fn place_for(&mut self, subject: Subject) -> Option<&mut Picture> {
        let (pictures, most) = match subject {
            Subject::Hazard(_) => (&mut self.hazards, MOST_HAZARDS),
            _ => (&mut self.pictures, MOST_PICTURES),
        };
        if let Some(own) = pictures.iter().position(|held| held.subject == subject) {
            return pictures.get_mut(own);
        }
        if pictures.len() < most
            && let Ok(canvas) = Canvas::new(false)
        {
            pictures.push(Picture {
                subject,
                edition: None,
                canvas,
                last_shown: 0,
            });
        }
        pictures.iter_mut().min_by_key(|held| held.last_shown)
    }
}

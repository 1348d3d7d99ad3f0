//! Pictures of the hazards that keep their shape, each painted once as it comes into view.

use crate::canvas::Canvas;
use crate::scene::Shot;
use onecave_art::{Pen, shapes};
use onecave_game::{Object, Pose};
use wasm_bindgen::JsValue;

/// More than are ever in view at once. If they were not, they would only be painted more often.
const COUNT: usize = 16;

pub struct Stamps {
    stamps: Vec<(Option<Object>, Canvas)>,
    /// The one that was painted longest ago.
    oldest: usize,
}

impl Stamps {
    pub fn new() -> Result<Self, JsValue> {
        let mut stamps = Vec::new();
        for _ in 0..COUNT {
            stamps.push((None, Canvas::new(false)?));
        }
        Ok(Self { stamps, oldest: 0 })
    }

    /// Has every picture painted again when it is next needed.
    pub fn forget(&mut self) {
        for (object, _) in &mut self.stamps {
            *object = None;
        }
    }

    /// Draws a hazard from its picture. False if it is of a kind that changes shape.
    pub fn stamp(&mut self, screen: &Canvas, shot: &Shot, object: &Object, pose: Pose) -> bool {
        let Some([x, y, across, down]) = shapes::frame(object.kind, pose) else {
            return false;
        };
        let known = self
            .stamps
            .iter()
            .position(|stamp| stamp.0.as_ref() == Some(object));
        let (shown, picture) = &mut self.stamps[known.unwrap_or(self.oldest)];
        if known.is_none() {
            *shown = Some(*object);
            self.oldest = (self.oldest + 1) % COUNT;
            let scale = shot.layout.scale;
            let (across, down) = ((across * scale).ceil(), (down * scale).ceil());
            picture.reset(2. * across, 2. * down);
            let mut pen = Pen::new(picture);
            pen.place(across - x * scale, down - y * scale, scale);
            shapes::hazard(&mut pen, object.kind, pose, shot.palette.hazard());
        }
        let (x, y) = shot.pixel(x, y);
        screen.stamp(picture, x, y);
        true
    }
}

//! Capitals and figures as strokes, so that no picture needs a font.

use crate::{Colour, Pen};

/// Glyphs are drawn this high, down from zero.
const GRID: f64 = 20.;
const WEIGHT: f64 = 3.7;
const SPACE: f64 = 3.;

/// One glyph a line: the character, its width as two digits, and its outline.
const GLYPHS: &str = include_str!("glyphs.txt");

/// A line of text.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// Capitals, figures and `#>.`; lower case is raised, and anything else is a space.
    pub words: &'a str,
    /// The height of a capital.
    pub height: f64,
}

impl Text<'_> {
    /// Small text needs more air between its letters than a headline does.
    fn gap(&self) -> f64 {
        if self.height > 60. { 6.4 } else { 7.6 }
    }

    /// How wide it is when drawn.
    pub fn width(&self) -> f64 {
        let advance: f64 = self
            .words
            .bytes()
            .map(|byte| glyph(byte).0 + self.gap())
            .sum();
        (advance - self.gap()) * self.height / GRID
    }

    /// Draws it with its middle at `y`. `anchor` is the share of it that lies left of `x`.
    pub fn draw(&self, pen: &mut Pen, x: f64, y: f64, anchor: f64, colour: Colour) {
        let left = x - self.width() * anchor;
        let before = pen.place(left, y - self.height / 2., self.height / GRID);
        pen.lift();
        for byte in self.words.bytes() {
            let (width, outline) = glyph(byte);
            pen.trace(outline).place(width + self.gap(), 0., 1.);
        }
        pen.stroke(colour, WEIGHT).at = before;
    }
}

/// A character's width and outline.
pub(crate) fn glyph(character: u8) -> (f64, &'static str) {
    for line in GLYPHS.as_bytes().split(|&byte| byte == b'\n') {
        if let [name, _, tens, ones, outline @ ..] = line
            && *name == character.to_ascii_uppercase()
        {
            let width = (tens - b'0') * 10 + (ones - b'0');
            return (f64::from(width), str::from_utf8(outline).unwrap_or(""));
        }
    }
    (SPACE, "")
}

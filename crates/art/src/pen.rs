//! The one way to draw: build a path, then fill or stroke it.

use crate::Colour;
use onecave_game::{cos, sin};

/// A piece of a path, in the surface's pixels.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Starts an outline at a point.
    Move(f64, f64),
    /// A straight line to a point.
    Line(f64, f64),
    /// A quadratic curve: its control point, then its end.
    Curve(f64, f64, f64, f64),
    /// Joins the outline to its start.
    Close,
    /// A whole circle: centre and radius.
    Circle(f64, f64, f64),
}

/// What a path is painted with. The colours of a gradient are evenly spaced.
#[derive(Clone, Copy, Debug)]
pub enum Ink<'a> {
    /// One colour.
    Flat(Colour),
    /// A gradient from one point to another.
    Fade((f64, f64), (f64, f64), &'a [Colour]),
    /// A gradient from a centre out to a radius.
    Glow((f64, f64), f64, &'a [Colour]),
}

/// Where paths end up.
pub trait Surface {
    /// Strokes the path with round ends and corners if given a width, else fills it (non-zero).
    fn paint(&mut self, path: &[Step], ink: Ink, stroke: Option<f64>);
}

/// From the coordinates being drawn in to the surface's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    origin: (f64, f64),
    across: (f64, f64),
    down: (f64, f64),
}

impl Transform {
    /// Coordinates are pixels.
    pub const PIXELS: Self = Self {
        origin: (0., 0.),
        across: (1., 0.),
        down: (0., 1.),
    };

    fn apply(&self, x: f64, y: f64) -> (f64, f64) {
        (
            self.origin.0 + x * self.across.0 + y * self.down.0,
            self.origin.1 + x * self.across.1 + y * self.down.1,
        )
    }

    /// Radii and stroke widths follow the horizontal scale.
    fn length(&self, length: f64) -> f64 {
        length * (self.across.0 * self.across.0 + self.across.1 * self.across.1).sqrt()
    }
}

/// Draws on a [`Surface`]. A path can be painted several times; the next step starts a new one.
pub struct Pen<'a> {
    surface: &'a mut dyn Surface,
    path: Vec<Step>,
    painted: bool,
    joined: bool,
    /// The current coordinates. Copy it before moving the pen, and put it back afterwards.
    pub at: Transform,
}

impl<'a> Pen<'a> {
    /// A pen that draws in the surface's pixels.
    pub fn new(surface: &'a mut dyn Surface) -> Self {
        Self {
            surface,
            path: Vec::with_capacity(64),
            painted: false,
            joined: false,
            at: Transform::PIXELS,
        }
    }

    /// Moves the origin to a point and scales about it. Returns the coordinates as they were.
    pub fn place(&mut self, x: f64, y: f64, scale: f64) -> Transform {
        let before = self.at;
        self.at.origin = before.apply(x, y);
        self.stretch(scale, scale);
        before
    }

    /// Scales each axis by itself.
    pub fn stretch(&mut self, x: f64, y: f64) {
        let Transform { across, down, .. } = self.at;
        self.at.across = (across.0 * x, across.1 * x);
        self.at.down = (down.0 * y, down.1 * y);
    }

    /// Turns clockwise by an angle in radians.
    pub fn turn(&mut self, angle: f64) {
        self.face(cos(angle), sin(angle));
    }

    /// Turns the x axis to point along a vector that is not zero.
    pub fn face(&mut self, x: f64, y: f64) {
        let length = (x * x + y * y).sqrt();
        let (x, y) = (x / length, y / length);
        let axes = Transform {
            origin: (0., 0.),
            ..self.at
        };
        self.at.across = axes.apply(x, y);
        self.at.down = axes.apply(-y, x);
    }

    fn push(&mut self, step: Step) -> &mut Self {
        if std::mem::take(&mut self.painted) {
            self.path.clear();
        }
        self.joined = !matches!(step, Step::Close | Step::Circle(..));
        self.path.push(step);
        self
    }

    /// Starts an outline.
    pub fn start(&mut self, x: f64, y: f64) -> &mut Self {
        self.joined = false;
        self.to(x, y)
    }

    /// Continues the outline in a straight line, or starts one if none is open.
    pub fn to(&mut self, x: f64, y: f64) -> &mut Self {
        let (x, y) = self.at.apply(x, y);
        self.push(if self.joined {
            Step::Line(x, y)
        } else {
            Step::Move(x, y)
        })
    }

    /// Continues the outline in a curve, pulled toward the first point and ending at the second.
    pub fn curve(&mut self, pull_x: f64, pull_y: f64, x: f64, y: f64) -> &mut Self {
        let (pull, end) = (self.at.apply(pull_x, pull_y), self.at.apply(x, y));
        self.push(Step::Curve(pull.0, pull.1, end.0, end.1))
    }

    /// Closes the outline.
    pub fn close(&mut self) -> &mut Self {
        self.push(Step::Close)
    }

    /// Adds a circle.
    pub fn circle(&mut self, x: f64, y: f64, radius: f64) -> &mut Self {
        let (x, y) = self.at.apply(x, y);
        self.push(Step::Circle(x, y, self.at.length(radius)))
    }

    /// Adds a rectangle, clockwise.
    pub fn rect(&mut self, left: f64, top: f64, right: f64, bottom: f64) -> &mut Self {
        self.start(left, top)
            .to(right, top)
            .to(right, bottom)
            .to(left, bottom)
            .close()
    }

    /// Adds outlines written like SVG path data, in whole numbers: `M x y`, `L x y` (repeatable
    /// without its letter), `Q x y x y`, `Z`, and `O x y radius` for a circle.
    pub fn trace(&mut self, outline: &str) -> &mut Self {
        let (mut command, mut numbers, mut count) = (b'M', [0.; 4], 0);
        let (mut value, mut sign) = (None, 1.);
        for byte in outline.bytes().chain([b' ']) {
            if byte.is_ascii_digit() {
                value = Some(value.unwrap_or(0.) * 10. + f64::from(byte - b'0'));
                continue;
            }
            if let Some(value) = value.take() {
                numbers[count % 4] = value * sign;
                let [a, b, c, d] = numbers;
                count += 1;
                let complete = match (command, count) {
                    (b'M', 2) => Some(self.start(a, b)),
                    (b'L', 2) => Some(self.to(a, b)),
                    (b'O', 3) => Some(self.circle(a, b, c)),
                    (b'Q', 4) => Some(self.curve(a, b, c, d)),
                    _ => None,
                };
                if complete.is_some() {
                    count = 0;
                }
            }
            sign = if byte == b'-' { -1. } else { 1. };
            match byte {
                b'Z' => _ = self.close(),
                b'A'..=b'Y' => command = byte,
                _ => {}
            }
        }
        self
    }

    /// Paints the path: strokes it if given a width, else fills it.
    pub fn paint(&mut self, ink: Ink, stroke: Option<f64>) -> &mut Self {
        let at = &self.at;
        let ink = match ink {
            Ink::Flat(_) => ink,
            Ink::Fade(from, to, colours) => {
                Ink::Fade(at.apply(from.0, from.1), at.apply(to.0, to.1), colours)
            }
            Ink::Glow(centre, radius, colours) => {
                Ink::Glow(at.apply(centre.0, centre.1), at.length(radius), colours)
            }
        };
        if !self.path.is_empty() {
            self.surface
                .paint(&self.path, ink, stroke.map(|width| at.length(width)));
        }
        (self.painted, self.joined) = (true, false);
        self
    }

    /// Forgets the path, so that a loop that adds nothing paints nothing.
    pub fn lift(&mut self) -> &mut Self {
        self.path.clear();
        self
    }

    /// Fills the path with one colour.
    pub fn fill(&mut self, colour: Colour) -> &mut Self {
        self.paint(Ink::Flat(colour), None)
    }

    /// Strokes the path with one colour.
    pub fn stroke(&mut self, colour: Colour, width: f64) -> &mut Self {
        self.paint(Ink::Flat(colour), Some(width))
    }

    /// Paints a soft round light.
    pub fn glow(&mut self, x: f64, y: f64, radius: f64, colour: Colour) {
        let falloff = [
            colour,
            colour.alpha(0.55),
            colour.alpha(0.16),
            colour.alpha(0.),
        ];
        self.circle(x, y, radius)
            .paint(Ink::Glow((x, y), radius, &falloff), None);
    }
}

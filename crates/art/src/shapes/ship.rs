//! The ship: pale where everything that can hurt it is dark. It is drawn around the origin,
//! facing right, from outlines in half units.

use crate::{Colour, Pen};

const HULL: &str = "M38 2Q36-26 2-26Q-27-26-29 0Q-27 26 2 26Q36 26 38 2Z";
const FINS: &str = "M4-23Q-12-44-38-39Q-29-28-26-10ZM4 23Q-12 42-38 37Q-29 28-26 10Z";
const EYES: Colour = Colour::hex(0x9ffcff);

/// The ship lies within this distance of the origin, however it is turned.
pub const SHIP_REACH: f64 = 30.;

/// The look in the ship's eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Gliding.
    Calm,
    /// Climbing, or blinking.
    Squint,
    /// After a coin or a milestone.
    Happy,
    /// After a near miss or a bump.
    Startled,
    /// After the crash.
    Dazed,
}

/// Draws the ship.
pub fn ship(pen: &mut Pen, face: Face) {
    let before = pen.place(0., 0., 0.5);
    pen.trace(FINS)
        .stroke(Colour::OUTLINE, 7.)
        .fill(Colour::CORAL);
    pen.trace("M-24-9L-37-12-37 12-24 9Z").fill(Colour::OUTLINE);
    pen.trace(HULL)
        .stroke(Colour::OUTLINE, 7.)
        .fill(Colour::hex(0xfffdf6));
    pen.trace("M-28 6Q-24 26 2 26Q32 26 37 8Q10 25-28 6Z")
        .fill(Colour::hex(0xe3cfd0));
    pen.trace("M-13-23Q-21 0-13 23L-19 19Q-26 0-19-19Z")
        .fill(Colour::CORAL);
    pen.trace("M-5-3Q-5-17 12-17Q32-16 33-1Q33 11 14 11Q-5 11-5-3Z")
        .fill(Colour::OUTLINE);
    let (eyes, weight) = match face {
        Face::Calm => ("M9-7L9 0M23-6L23 0", 6.),
        Face::Squint => ("M5-6L12-2M20-2L26-5", 4.5),
        Face::Happy => ("M4 0Q8-12 12 0M19 0Q23-12 27 0", 3.5),
        Face::Startled => ("O8-3 4O23-3 4", 3.5),
        Face::Dazed => ("M4-7L12 1M12-7L4 1M19-7L27 1M27-7L19 1", 3.),
    };
    pen.trace(eyes).stroke(EYES, weight).at = before;
}

/// Draws the exhaust, to go behind the ship. `thrust` is about 1 at full power.
pub fn flame(pen: &mut Pen, thrust: f64) {
    let before = pen.place(-17., 0., 0.5);
    pen.stretch(thrust, 0.6 + 0.4 * thrust);
    pen.trace("M0-11Q-22-24-72 0Q-22 24 0 11Z")
        .fill(Colour::CORAL);
    pen.trace("M0-8Q-16-15-48 0Q-16 15 0 8Z")
        .fill(Colour::hex(0xffe680));

    pen.at = before;
}

/// Draws a rival: the ship's outline with nothing solid in it.
pub fn ghost(pen: &mut Pen, line: Colour) {
    let before = pen.place(0., 0., 0.5);
    pen.trace(FINS).fill(line.alpha(0.4));
    pen.trace(HULL).fill(Colour::WHITE.alpha(0.5));
    pen.trace(HULL)
        .trace("M11-7L11 0M23-6L23 0")
        .stroke(line.alpha(0.65), 4.)
        .at = before;
}

//! The ship, hazards and coins. Each kind has its own silhouette, never smaller than its hitbox.

mod coin;
mod hazard;
mod ship;

pub use coin::{coin, coin_colour};
pub use hazard::{frame, has_landed, hazard, signal};
pub use ship::{Face, SHIP_REACH, flame, ghost, ship};

use crate::{Colour, Pen};

/// The crown that marks a personal best, about 26 units wide around the origin.
pub fn crown(pen: &mut Pen) {
    pen.trace("M-10 8L-13-7-5-1 0-10 5-1 13-7 10 8Z")
        .stroke(Colour::OUTLINE, 5.)
        .fill(Colour::GOLD);
}

/// The star of a crash, about 60 units in radius around the origin.
pub fn burst(pen: &mut Pen) {
    pen.trace("M0-58L11-28 36-46 29-15 60-12 34 6 52 34 20 26 14 58-4 31-28 50-26 19-58 15-33-4-50-32-18-26Z");
    pen.stroke(Colour::DANGER, 7.).fill(Colour::WHITE);
}

/// Fills a straight row of dashes, which is far cheaper than stroking them.
pub fn dashes(pen: &mut Pen, from: (f64, f64), to: (f64, f64), width: f64, colour: Colour) {
    const PITCH: f64 = 18.;
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let before = pen.place(from.0, from.1, 1.);
    pen.lift().face(across, down);
    for dash in 0..((across * across + down * down).sqrt() / PITCH) as u32 {
        let x = f64::from(dash) * PITCH;
        pen.rect(x + 4., -width / 2., x + 14., width / 2.);
    }
    pen.fill(colour).at = before;
}

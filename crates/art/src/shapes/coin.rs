//! Coins: bright, outlined, and each the shape of what it does.

use crate::{Colour, Pen};
use onecave_game::Kind;

/// The colour of a coin and of its effects.
pub fn coin_colour(kind: Kind) -> Colour {
    match kind {
        Kind::Slow => Colour::hex(0x6ee7ff),
        Kind::Shield => Colour::hex(0x62f59a),
        Kind::Magnet => Colour::hex(0xff7ad1),
        Kind::Blast => Colour::hex(0xff9a2e),
        _ => Colour::GOLD,
    }
}

/// Draws a coin around the origin, within 20 units of it.
pub fn coin(pen: &mut Pen, kind: Kind) {
    let (body, shine, emblem) = match kind {
        Kind::Slow => (
            "M-20-26L20-26Q21-8 6 0Q21 8 20 26L-20 26Q-21 8-6 0Q-21-8-20-26Z",
            "M-11-14L11-14 0-3ZM0 8L14 22-14 22Z",
            "M-23-27L23-27M-23 27L23 27",
        ),
        Kind::Shield => (
            "M0-28Q11-21 24-21Q27 16 0 30Q-27 16-24-21Q-11-21 0-28Z",
            "M0-21L0 23Q-20 11-18-16Q-8-16 0-21Z",
            "",
        ),
        Kind::Magnet => (
            "M-25-24L-9-24-9 2Q-9 11 0 11Q9 11 9 2L9-24 25-24 25 2Q25 27 0 27Q-25 27-25 2Z",
            "M-25-24L-9-24-9-11-25-11ZM25-24L9-24 9-11 25-11Z",
            "",
        ),
        Kind::Blast => (
            "M-6-32L22-32 10-9 27-9-13 36-5 9-25 9Z",
            "M-2-26L7-26-7 3-16 3Z",
            "",
        ),
        _ => (
            "O0 0 24",
            "M-19 4Q-21-19 3-20Q-13-14-19 4Z",
            "M-8-6L0-14 8-6M-8 6L0 14 8 6",
        ),
    };
    let before = pen.place(0., 0., 0.5);
    // Whatever its shape, it is collected as a disc.
    pen.circle(0., 0., 24.).fill(Colour::WHITE);
    pen.trace(body)
        .stroke(Colour::OUTLINE, 8.)
        .fill(coin_colour(kind));
    pen.trace(shine).fill(Colour::WHITE);
    pen.lift().trace(emblem).stroke(Colour::OUTLINE, 5.).at = before;
}

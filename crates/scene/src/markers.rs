//! Other flights: ghosts, the places where flights ended, and the player's best.

use crate::canvas::Canvas;
use crate::scene::Shot;
use onecave_art::lettering::Text;
use onecave_art::{Colour, Pen, shapes};
use onecave_game::{Distance, Ghost, SHIP_LEFT};

/// The distance between the dots of a ghost's line.
const DOT_PITCH: f64 = 18.;

/// Where a ghost is: level with the ship, or where it ended.
fn place(ghost: &Ghost, depth: f64) -> (f64, f64) {
    match ghost.y_at(depth) {
        Some(y) => (depth, y),
        None => (ghost.distance().depth(), ghost.end_y()),
    }
}

/// Draws the ghosts, their lines so far, and their ends.
pub fn ghosts(screen: &mut Canvas, shot: &Shot) {
    let (ink, boost) = (shot.palette.hazard()[1], shot.layout.boost());
    for (index, rival) in shot.frame.rivals.iter().enumerate() {
        let ghost = &rival.ghost;
        let mut pen = shot.pen(screen);
        let end = ghost.distance().depth();
        if shot.sees(end, 30.) {
            let before = pen.place(end, ghost.end_y(), boost);
            pen.trace("M-7-7L7 7M7-7L-7 7O0 0 16")
                .stroke(Colour::WHITE.alpha(0.8), 5.)
                .stroke(ink.alpha(0.6), 2.);
            pen.at = before;
        }
        let (x, y) = place(ghost, shot.frame.x);
        if !shot.sees(x, 100.) {
            continue;
        }
        pen.lift();
        for dot in (shot.left.max(0.) / DOT_PITCH) as u32
            ..((shot.left + SHIP_LEFT - 10.) / DOT_PITCH) as u32
        {
            let depth = f64::from(dot) * DOT_PITCH;
            if let Some(y) = ghost.y_at(depth) {
                pen.rect(depth - 3., y - 1.3 * boost, depth + 3., y + 1.3 * boost);
            }
        }
        pen.fill(ink.alpha(0.45));
        if x < end {
            let ahead = place(ghost, x + 30.);
            pen.place(x, y, shot.layout.ship_boost());
            pen.face(45., ahead.1 - y);
            shapes::ghost(&mut pen, ink);
        }
        // Ghosts set out together, so their names take turns above and below.
        let offset = if index % 2 == 0 { -25. } else { 34. };
        let (x, y) = shot.pixel(x, y + offset * boost);
        let size = (14. * shot.layout.scale).max(10. * shot.layout.ratio);
        screen.write(&rival.name, x, y, size, shot.palette.deep.alpha(0.8));
    }
}

/// Scratches the rock where flights ended: crosses in the floor for the player's own, and a tally
/// in the roof for others'.
pub fn marks(pen: &mut Pen, shot: &Shot) {
    for (own, scratch, colour) in [
        (true, "M-5 9L5 19M5 9L-5 19", Colour::CORAL),
        (false, "M1-7L-1-17", shot.palette.rim()),
    ] {
        pen.lift();
        for mark in shot.frame.marks {
            if mark.own == own && shot.sees(mark.depth, 10.) {
                let walls = shot.walls(mark.depth);
                let before = pen.place(
                    mark.depth,
                    if own { walls.bottom } else { walls.top },
                    shot.layout.boost(),
                );
                pen.trace(scratch).at = before;
            }
        }
        pen.stroke(colour, 2.6);
    }
}

/// Draws a finishing tape across the cave at the player's best, until it is passed.
pub fn best(pen: &mut Pen, shot: &Shot) {
    let Some(depth) = shot.frame.best.filter(|&depth| shot.sees(depth, 60.)) else {
        return;
    };
    let walls = shot.walls(depth);
    if shot.frame.x <= depth {
        pen.rect(depth - 3.5, walls.top, depth + 3.5, walls.bottom)
            .fill(Colour::hex(0xf0a010));
        shapes::dashes(
            pen,
            (depth, walls.top),
            (depth, walls.bottom),
            7.,
            Colour::WHITE,
        );
    }
    let before = pen.place(depth, walls.bottom - 34., shot.layout.boost());
    let score = Distance::from_depth(depth).score().to_string();
    let score = Text {
        words: &score,
        height: 12.,
    };
    let width = score.width() + 44.;
    pen.start(0., 34.).to(0., -14.).stroke(Colour::WHITE, 3.5);
    pen.start(0., -14.)
        .to(width + 10., -14.)
        .to(width, 0.)
        .to(width + 10., 14.)
        .to(0., 14.)
        .fill(Colour::WHITE);
    score.draw(pen, 35., 0., 0., Colour::OUTLINE);
    pen.place(17., 0., 0.7);
    shapes::crown(pen);
    pen.at = before;
}

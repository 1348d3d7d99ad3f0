//! Other flights: ghosts, the places where flights ended, and the player's best.

use crate::album::{Album, Subject, stepped};
use crate::canvas::Canvas;
use crate::scene::Shot;
use onecave_art::lettering::Text;
use onecave_art::shapes::{self, SHIP_REACH};
use onecave_art::{Colour, Pen};
use onecave_game::{Distance, Ghost, HEIGHT, SHIP_LEFT};

/// The distance between the dots of a ghost's line.
const DOT_PITCH: f64 = 18.;
/// Half the width of the flag of the longest score.
const FLAG_REACH: f64 = 64.;

/// Where a ghost is: level with the ship, or where it ended.
fn place(ghost: &Ghost, depth: f64) -> (f64, f64) {
    match ghost.y_at(depth) {
        Some(y) => (depth, y),
        None => (ghost.distance().depth(), ghost.end_y()),
    }
}

/// Draws the ghosts, their lines so far, and their ends.
pub fn ghosts(screen: &mut Canvas, shot: &Shot, album: &mut Album) {
    let (ink, boost) = (shot.palette.hazard()[1], shot.layout.boost());
    for (index, rival) in shot.frame.rivals.iter().enumerate() {
        let ghost = &rival.ghost;
        let end = ghost.distance().depth();
        if shot.sees(end, 30.) {
            let spot = shot.pixel(end, ghost.end_y());
            album.show(screen, spot, (Subject::GhostsEnd, 0), &|picture| {
                picture
                    .sprite(19., 19., boost * shot.layout.scale)
                    .trace("M-7-7L7 7M7-7L-7 7O0 0 16")
                    .stroke(Colour::WHITE.alpha(0.8), 5.)
                    .stroke(ink.alpha(0.6), 2.);
            });
        }
        let (x, y) = place(ghost, shot.frame.x);
        if !shot.sees(x, 100.) {
            continue;
        }
        let mut pen = shot.pen(screen);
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
            let slope = (place(ghost, x + 30.).1 - y) / 45.;
            let (spot, pitch) = (shot.pixel(x, y), stepped(slope / (1. + 0.3 * slope.abs())));
            album.show(screen, spot, (Subject::Ghost(pitch), 0), &|picture| {
                let scale = shot.layout.ship_boost() * shot.layout.scale;
                let mut pen = picture.sprite(SHIP_REACH, SHIP_REACH, scale);
                pen.turn(pitch);
                shapes::ghost(&mut pen, ink);
            });
        }
        // Ghosts set out together, so their names take turns above and below.
        let offset = if index % 2 == 0 { -30. } else { 29. };
        let spot = shot.pixel(x, y + offset * boost);
        let size = (14. * shot.layout.scale).max(10. * shot.layout.ratio);
        album.show(
            screen,
            spot,
            (Subject::Name(index), shot.flights),
            &|picture| {
                picture.label(&rival.name, size, shot.palette.deep.alpha(0.8));
            },
        );
    }
}

/// Scratches the rock where flights ended: crosses in the floor for the player's own, and a tally
/// in the roof for others'.
pub fn marks(screen: &Canvas, shot: &Shot, album: &mut Album) {
    let boost = shot.layout.boost();
    for mark in shot.frame.marks {
        if !shot.sees(mark.depth, 10.) {
            continue;
        }
        let walls = shot.walls(mark.depth);
        let (y, scratch, colour) = if mark.own {
            (
                walls.bottom + 14. * boost,
                "M-5-5L5 5M5-5L-5 5",
                Colour::CORAL,
            )
        } else {
            (walls.top - 12. * boost, "M1 5L-1-5", shot.palette.rim())
        };
        let spot = shot.pixel(mark.depth, y);
        album.show(screen, spot, (Subject::Mark(mark.own), 0), &|picture| {
            picture
                .sprite(7., 7., boost * shot.layout.scale)
                .trace(scratch)
                .stroke(colour, 2.6);
        });
    }
}

/// Draws a finishing tape across the air at the player's best, until it is passed.
pub fn tape(screen: &Canvas, shot: &Shot, album: &mut Album) {
    const REACH: f64 = HEIGHT / 2.;
    let ahead = |&depth: &f64| shot.frame.x <= depth && shot.sees(depth, 4.);
    if let Some(depth) = shot.frame.best.filter(ahead) {
        album.show(
            screen,
            shot.pixel(depth, REACH),
            (Subject::Tape, 0),
            &|picture| {
                let mut pen = picture.sprite(3.5, REACH, shot.layout.scale);
                pen.rect(-3.5, -REACH, 3.5, REACH)
                    .fill(Colour::hex(0xf0a010));
                shapes::dashes(&mut pen, (0., -REACH), (0., REACH), 7., Colour::WHITE);
            },
        );
    }
}

/// Draws a flag on the floor at the player's best.
pub fn best(screen: &Canvas, shot: &Shot, album: &mut Album) {
    let Some(depth) = shot
        .frame
        .best
        .filter(|&depth| shot.sees(depth, 2. * FLAG_REACH))
    else {
        return;
    };
    let walls = shot.walls(depth);
    let (score, boost) = (Distance::from_depth(depth).score(), shot.layout.boost());
    let spot = shot.pixel(depth + FLAG_REACH * boost - 4., walls.bottom - 34.);
    album.show(screen, spot, (Subject::Flag, score), &|picture| {
        let mut pen = picture.sprite(FLAG_REACH, 38., boost * shot.layout.scale);
        pen.place(4. / boost - FLAG_REACH, 0., 1.);
        flag(&mut pen, score);
    });
}

/// A flag with a crown and a score, whose pole passes through the origin.
fn flag(pen: &mut Pen, score: u32) {
    let score = score.to_string();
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
}

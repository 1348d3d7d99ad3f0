//! Hazards: dark and faceted, with a red heart if they move.

use super::dashes;
use crate::{Colour, Pen};
use onecave_game::{Kind, Pose};

const EMBER: Colour = Colour::hex(0xffe2b0);

/// Draws a hazard where its pose puts it, in two `tones`: its body and its lit facets.
/// Rock is drawn afterwards, over its root.
pub fn hazard(pen: &mut Pen, kind: Kind, pose: Pose, tones: [Colour; 2]) {
    let before = pen.at;
    match pose {
        Pose::Spike {
            x,
            root_y,
            tip_y,
            half_width,
            ..
        } => {
            // The outlines hold the triangle from (-20, 0) and (20, 0) to (0, 100).
            pen.place(x, root_y, 1.);
            pen.stretch(half_width / 20., (tip_y - root_y) / 100.);
            spike(pen, kind, tones);
            if has_landed(pose) {
                // The rubble that it has driven into.
                pen.trace("M-34 130L-23 92-14 95-9 80 9 78 15 93 22 90 34 130Z")
                    .fill(tones[0]);
            }
        }
        Pose::Ball { x, y, radius } => {
            // The outlines hold a circle of radius 40.
            pen.place(x, y, radius / 40.);
            ball(pen, kind, tones);
        }
        Pose::Cannon {
            x,
            y,
            radius,
            aim,
            warning,
            shot,
        } => {
            if let Some((shot_x, shot_y, radius)) = shot {
                pen.place(shot_x, shot_y, radius / 40.);
                pen.face(aim.0 - x, aim.1 - y);
                pen.trace("M0-40L-190 0 0 40Z")
                    .fill(Colour::DANGER.alpha(0.55));
                pen.trace("O0 0 46").fill(tones[0]);
                pen.trace("O0 0 20").fill(Colour::DANGER).at = before;
            }
            pen.place(x, y, radius / 40.);
            pen.face(aim.0 - x, aim.1 - y);
            pen.trace("M0-19L58-15 58-21 72-21 72 21 58 21 58 15 0 19ZO0 0 42")
                .fill(tones[0]);
            pen.trace("M44-12L56-11 56 0 44 0ZM4-36Q30-32 36-6L22-6Q18-20 4-24Z")
                .fill(tones[1]);
            pen.circle(20., 0., 8. + 5. * warning)
                .fill(Colour::DANGER.mix(EMBER, warning * 0.6));
        }
    }
    pen.at = before;
}

/// Whether it is a falling stalactite that stands in the floor.
pub fn has_landed(pose: Pose) -> bool {
    matches!(pose, Pose::Spike { root_y, landing: Some(landing), .. } if root_y > landing - 1.)
}

/// For a hazard whose shape changes only by landing, the box that holds it: its centre, then half
/// its width and height.
pub fn frame(kind: Kind, pose: Pose) -> Option<[f64; 4]> {
    match pose {
        Pose::Spike {
            x,
            root_y,
            tip_y,
            half_width,
            landing,
            ..
        } => {
            let length = tip_y - root_y;
            let (start, end) = (-0.125, if landing.is_some() { 1.31 } else { 1.015 });
            Some([
                x,
                root_y + (start + end) / 2. * length,
                1.9 * half_width + 1.,
                (end - start) / 2. * length.abs() + 1.,
            ])
        }
        Pose::Ball { x, y, radius } => {
            let reach = radius * if kind == Kind::Boulder { 1.1 } else { 1.9 } + 1.;
            Some([x, y, reach, reach])
        }
        _ => None,
    }
}

fn spike(pen: &mut Pen, kind: Kind, [body, facet]: [Colour; 2]) {
    let (outline, lit) = match kind {
        // A cluster of crystal blades.
        Kind::Chicane => (
            "M-22-12L-33 26-31 44-18 31-11 80 0 101 11 80 16 42 27 56 31 36 22-12Z",
            "M0 101L1 78 2-12 15-12 13 40 9 79ZM27 56L18 30 20 0 28 36ZM-31 44L-27 24-18 0-19 29Z",
        ),
        // A broken-off fang with barbs.
        Kind::FallingStalactite => (
            "M-21-1L-9-5 2-1 12-6 21-1 24 26 15 25 17 52 10 51 10 74 5 74 0 101-5 75-11 75-10 52-18 53-15 26-24 27Z",
            "M3 0L18 1 19 21 11 21 12 47 6 47 1 90Z",
        ),
        // A dripstone, flared where it meets the rock.
        _ => (
            "M-38-12Q-22 6-18 26L-17 36-13 44-10 63-6 73-1 100 1 100 5 80 9 69 11 52 16 40 18 24Q22 6 38-12Z",
            "M0 98L1 66 5 54 2 38 7 22 4-12 28-12Q18 6 15 24L13 39 9 51 7 68Z",
        ),
    };
    pen.trace(outline).fill(body);
    pen.trace(lit).fill(facet);
    if kind == Kind::FallingStalactite {
        pen.trace("M-12 12L0 24-5 38 3 50-1 68 7 49 1 37 6 22Z")
            .fill(Colour::DANGER);
    }
}

fn ball(pen: &mut Pen, kind: Kind, [body, facet]: [Colour; 2]) {
    match kind {
        Kind::Boulder => {
            pen.trace("M-8-43L14-41 32-29 42-11 42 13 30 32 10 42-14 41-33 28-43 7-40-16-27-34Z")
                .fill(body);
            pen.trace("M-25-31L-7-40 13-38 30-27 39-10 39 11 31 26 24 4 9-3 4-17-12-17Z")
                .fill(facet);
            pen.trace("M-7-40L-12-17-30-4M4-17L13-38M24 4L39-10M9-3L-2 12 5 26")
                .stroke(body, 1.6);
            pen.trace("M-30 2L-19 8-22 21-33 13ZM-4 30L8 24 17 31 7 36Z")
                .fill(facet.alpha(0.5));
            return;
        }
        Kind::ApexMine => {
            pen.trace("M0-76L29-29 76 0 29 29 0 76-29 29-76 0-29-29Z")
                .fill(body);
            pen.trace("M0-66L24-25 0 0ZM66 0L24 25 0 0Z").fill(facet);
            pen.trace("M0-22L18 0 0 22-18 0Z");
        }
        _ => {
            for _ in 0..8 {
                pen.trace("M34-12L62 0 34 12Z")
                    .turn(std::f64::consts::FRAC_PI_4);
            }
            pen.trace("O0 0 42").fill(body);
            pen.trace("M-14-32Q30-42 35 8Q18-26-14-32Z").fill(facet);
            pen.trace("O0 0 17");
        }
    }
    pen.fill(Colour::DANGER).trace("O0 0 7").fill(EMBER);
}

/// Draws a hazard's warning, if it is giving one: the way it will go, and where it will be.
pub fn signal(pen: &mut Pen, pose: Pose) {
    let (from, to, warning) = match pose {
        Pose::Spike {
            x,
            tip_y,
            warning,
            landing: Some(landing),
            ..
        } => ((x, tip_y), (x, landing), warning),
        Pose::Cannon {
            x, y, aim, warning, ..
        } => ((x, y), aim, warning),
        _ => return,
    };
    if warning > 0. {
        let colour = Colour::hex(0xd4102c).alpha(crate::unit(0.5 + 2. * warning));
        dashes(pen, from, to, 3., colour);
        pen.circle(to.0, to.1, 22. - 11. * warning)
            .stroke(colour, 3.);
    }
}

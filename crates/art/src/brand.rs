//! The wordmark, the app's icon, and the small pictures that menus show.

use crate::lettering::glyph;
use crate::shapes::{self, Face};
use crate::{Colour, Ink, Palette, Pen, Picture};
use onecave_game::{Kind, Pose};

/// The game's name in white. Its A and V are a stalagmite and a stalactite.
pub struct Wordmark;

impl Picture for Wordmark {
    fn size(&self) -> (u32, u32) {
        (584, 100)
    }

    fn draw(&self, pen: &mut Pen) {
        let before = pen.place(10., 10., 4.);
        for (letter, advance) in [
            (b'O', 25.),
            (b'N', 22.),
            (b'E', 17.),
            (b'C', 66.),
            (b'E', 0.),
        ] {
            pen.trace(glyph(letter).1).place(advance, 0., 1.);
        }
        pen.stroke(Colour::WHITE, 4.6).at = before;
        pen.place(10., 10., 4.);
        pen.trace("M83 21L93 0 103 21ZM103-1L113 20 123-1ZO9 10 1");
        pen.fill(Colour::WHITE).stroke(Colour::WHITE, 2.4).at = before;
    }
}

/// The app's icon, this many pixels square. The ship stays within the part that no mask cuts.
pub struct AppIcon(pub u32);

impl Picture for AppIcon {
    fn size(&self) -> (u32, u32) {
        (self.0, self.0)
    }

    fn draw(&self, pen: &mut Pen) {
        let palette = &Palette::all()[0];
        let before = pen.place(0., 0., f64::from(self.0) / 100.);
        pen.rect(0., 0., 100., 100.)
            .paint(Ink::Glow((60., 46.), 64., &palette.air(0.)), None);
        pen.trace("M0 0L100 0 100 12Q66 4 36 17L27 35 20 22Q10 24 0 24ZM0 100L100 100 100 76Q92 76 86 78L79 62 70 82Q36 96 0 88Z");
        pen.fill(palette.rock);
        pen.trace(
            "M0 0L100 0 100 5Q66-2 36 9Q16 17 0 16ZM0 100L100 100 100 84Q88 84 70 90Q36 102 0 95Z",
        )
        .fill(palette.deep);
        pen.place(55., 49., 1.22);
        pen.turn(-0.4);
        shapes::flame(pen, 0.8);
        shapes::ship(pen, Face::Calm);
        pen.at = before;
    }
}

/// Draws a hazard or a coin for a menu, on a square of air that is `size` wide.
pub fn icon(pen: &mut Pen, kind: Kind, palette: &Palette, size: f64) {
    let before = pen.place(size / 2., size / 2., size / 48.);
    let tones = palette.hazard();
    pen.rect(-24., -24., 24., 24.)
        .paint(Ink::Glow((0., 0.), 44., &palette.air(0.)), None);
    let spike = |root_y, tip_y| Pose::Spike {
        x: 0.,
        root_y,
        tip_y,
        half_width: 10.,
        warning: 0.,
        landing: None,
    };
    if kind.is_coin() {
        shapes::coin(pen, kind);
    } else {
        let pose = match kind {
            Kind::Stalactite => spike(-24., 17.),
            Kind::FallingStalactite => spike(-17., 20.),
            Kind::Chicane => {
                shapes::hazard(pen, kind, spike(24., 4.), tones);
                spike(-24., -4.)
            }
            Kind::Cannon => Pose::Cannon {
                x: 5.,
                y: 20.,
                radius: 17.,
                aim: (-9., -9.),
                warning: 0.,
                shot: None,
            },
            Kind::Boulder => Pose::Ball {
                x: 0.,
                y: 0.,
                radius: 18.,
            },
            _ => Pose::Ball {
                x: 0.,
                y: 0.,
                radius: 11.,
            },
        };
        shapes::hazard(pen, kind, pose, tones);
    }
    pen.at = before;
}

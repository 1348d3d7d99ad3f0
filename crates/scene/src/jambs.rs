//! The crags to the left and right of the view.

use crate::album::{Album, Subject};
use crate::canvas::Canvas;
use crate::layout::Layout;
use crate::scene::Shot;
use onecave_art::{Palette, Pen, rock};

/// Draws a crag whose edge is at the pixel `x`.
fn crag(canvas: &mut Canvas, layout: &Layout, palette: &Palette, x: f64, is_left: bool) {
    let mut pen = Pen::new(canvas);
    pen.place(x, layout.top, layout.scale);
    pen.stretch(if is_left { 1. } else { -1. }, 1.);
    let width = (layout.left + 2.) / layout.scale;
    rock::jamb(&mut pen, palette, width, layout.headroom() + 2.);
}

/// Sizes the screen and fills what lies beside the view. No frame can draw there afterwards.
pub fn outside(screen: &mut Canvas, layout: &Layout, palette: &Palette) {
    screen.resize(layout.width, layout.height);
    crag(screen, layout, palette, layout.left, true);
    crag(screen, layout, palette, layout.width - layout.left, false);
    screen.confine(
        layout.left,
        0.,
        layout.width - 2. * layout.left,
        layout.height,
    );
}

/// Draws the parts that reach into the view.
pub fn inside(screen: &Canvas, shot: &Shot, album: &mut Album) {
    let layout = shot.layout;
    let reach = (rock::JAMB_REACH * layout.scale).ceil();
    let inset = layout.left + reach / 2.;
    for (is_left, middle, edge) in [(true, inset, 0.), (false, layout.width - inset, reach)] {
        let spot = (middle, layout.height / 2.);
        album.show(screen, spot, (Subject::Jamb(is_left), 0), &|picture| {
            picture.reset(reach, layout.height);
            crag(picture, layout, shot.palette, edge, is_left);
        });
    }
}

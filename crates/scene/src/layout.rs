//! Where the 960 × 480 view lies on a screen of any shape.

use onecave_game::{HEIGHT, VIEW_WIDTH, clamp};

/// The screen and the view, in the device's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub width: f64,
    pub height: f64,
    /// The view's corner, on a whole pixel.
    pub left: f64,
    pub top: f64,
    /// Pixels per unit of the world.
    pub scale: f64,
    /// Pixels per CSS pixel.
    pub ratio: f64,
}

impl Layout {
    /// For a host of this size in CSS pixels. A hidden host, with no size, counts as a tiny one.
    pub fn new(width: f64, height: f64, ratio: f64) -> Self {
        let whole = |length: f64| (length * ratio + 0.5).floor().max(16.);
        let (width, height) = (whole(width), whole(height));
        let scale = (width / VIEW_WIDTH).min(height / HEIGHT);
        let margin = |spare: f64| (spare / 2.).max(0.).floor();
        let (left, top) = (
            margin(width - VIEW_WIDTH * scale),
            margin(height - HEIGHT * scale),
        );
        Self {
            width,
            height,
            left,
            top,
            scale,
            ratio,
        }
    }

    /// How much larger than life the ship, coins and labels are drawn, to be legible in a small view.
    pub fn boost(&self) -> f64 {
        clamp(0.58 * self.ratio / self.scale, 1., 1.4)
    }

    /// The ship grows less, since a player judges gaps by it.
    pub fn ship_boost(&self) -> f64 {
        self.boost().min(1.25)
    }

    /// The rock above the view, and below it, in units of the world.
    pub fn headroom(&self) -> f64 {
        self.top / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREENS: [(f64, f64, f64); 7] = [
        (390., 844., 3.),
        (956., 440., 2.),
        (412., 915., 2.625),
        (1024., 768., 2.),
        (3840., 2160., 1.),
        (3440., 1440., 1.),
        (1707., 960., 0.75),
    ];

    #[test]
    fn the_view_is_as_large_as_fits_and_centred() {
        for (width, height, ratio) in SCREENS {
            let layout = Layout::new(width, height, ratio);
            let spare_x = layout.width - VIEW_WIDTH * layout.scale;
            let spare_y = layout.height - HEIGHT * layout.scale;
            assert!(spare_x.min(spare_y).abs() < 1., "{layout:?}");
            assert!(
                (spare_x / 2. - layout.left).abs() < 1. && (spare_y / 2. - layout.top).abs() < 1.
            );
        }
    }

    #[test]
    fn the_canvas_has_one_pixel_for_each_of_the_screens() {
        let layout = Layout::new(412., 915., 2.625);
        assert_eq!((layout.width, layout.height), (1082., 2402.));
    }

    #[test]
    fn only_a_small_view_is_boosted() {
        assert!(Layout::new(390., 844., 3.).boost() > 1.3);
        assert_eq!(Layout::new(844., 390., 3.).boost(), 1.);
    }

    #[test]
    fn a_hidden_host_still_has_a_scale() {
        assert!(Layout::new(0., 0., 1.).scale > 0.);
    }
}

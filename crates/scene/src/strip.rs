//! An endless layer of scenery, painted a tile at a time into a few reused canvases.

use crate::canvas::Canvas;
use crate::layout::Layout;
use onecave_art::Pen;
use onecave_game::VIEW_WIDTH;
use wasm_bindgen::JsValue;

/// Narrower tiles cost more copies a frame, and wider ones a longer frame when one is painted.
const TILES_IN_VIEW: usize = 3;

/// Two heights in the world, the upper first.
pub type Span = (f64, f64);

struct Tile {
    canvas: Canvas,
    index: Option<i32>,
    /// Where it has something to copy.
    used: Span,
}

pub struct Strip {
    tiles: Vec<Tile>,
}

/// How a strip is shown in one frame.
pub struct Showing<'a> {
    /// The place in the layer, in pixels, that is at the view's left edge.
    pub scroll: f64,
    /// The heights that its tiles hold.
    pub holds: Span,
    /// How far down it is moved, in units.
    pub drop: f64,
    /// Paints the layer between two places, and returns the heights that it used.
    pub paint: &'a dyn Fn(&mut Pen, f64, f64) -> Span,
    /// The heights that will not be covered later, between two places in the view.
    pub exposed: &'a dyn Fn(f64, f64) -> Span,
}

impl Strip {
    /// With `spare` tiles beyond those in view, a retry after a short flight paints none again.
    pub fn new(opaque: bool, spare: usize) -> Result<Self, JsValue> {
        let mut tiles = Vec::new();
        for _ in 0..=TILES_IN_VIEW + spare {
            tiles.push(Tile {
                canvas: Canvas::new(opaque)?,
                index: None,
                used: (0., 0.),
            });
        }
        Ok(Self { tiles })
    }

    /// Has every tile painted again when it is next shown.
    pub fn forget(&mut self) {
        for tile in &mut self.tiles {
            tile.index = None;
        }
    }

    pub fn show(&mut self, screen: &Canvas, layout: &Layout, showing: &Showing) {
        let scale = layout.scale;
        let width = (VIEW_WIDTH * scale / TILES_IN_VIEW as f64).ceil() + 1.;
        let top = (showing.holds.0 * scale).floor();
        let first = (showing.scroll / width).floor() as i32;
        let count = self.tiles.len() as i32;
        for index in first..=first + TILES_IN_VIEW as i32 {
            let tile = &mut self.tiles[index.rem_euclid(count) as usize];
            let start = f64::from(index) * width;
            if tile.index.replace(index) != Some(index) {
                tile.canvas
                    .reset(width, (showing.holds.1 * scale).ceil() - top);
                let mut pen = Pen::new(&mut tile.canvas);
                pen.place(-start, -top, scale);
                tile.used = (showing.paint)(&mut pen, start / scale, (start + width) / scale);
            }
            let x = start - showing.scroll;
            if tile.used.0 >= tile.used.1 {
                continue;
            }
            let exposed = (showing.exposed)(x / scale, (x + width) / scale);
            let y = layout.top + top + (showing.drop * scale + 0.5).floor();
            let row = |height: f64| (height * scale - top).floor();
            let rows = (
                row(tile.used.0.max(exposed.0)),
                row(tile.used.1.min(exposed.1)) + 1.,
            );
            screen.copy_rows(&tile.canvas, layout.left + x, y, rows);
        }
    }
}

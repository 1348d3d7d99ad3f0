//! An endless layer of scenery, painted a tile at a time into a few reused canvases.

use crate::canvas::Canvas;
use crate::layout::Layout;
use onecave_art::Pen;
use onecave_game::{VIEW_WIDTH, clamp};
use wasm_bindgen::JsValue;

/// Narrower tiles cost more copies a frame. Wider ones copy more pixels that are then covered, and
/// make a longer frame when one is painted.
const TILE_PIXELS: f64 = 800.;
/// However large the screen, the view is from two to this many tiles wide.
const TILES_IN_VIEW: usize = 3;

struct Tile {
    canvas: Canvas,
    index: Option<i32>,
    /// The row of the view at which it starts, or none if it is empty.
    top: Option<f64>,
}

pub struct Strip {
    tiles: Vec<Tile>,
    stagger: f64,
}

/// How a strip is shown in one frame.
pub struct Showing<'a> {
    /// The place in the layer, in pixels, that is at the view's left edge.
    pub scroll: f64,
    /// The height of its tiles, in units.
    pub height: f64,
    /// The height at which the tile between two places starts, or none if it would be empty.
    pub top: &'a dyn Fn(f64, f64) -> Option<f64>,
    /// How far down it is moved, in units.
    pub drop: f64,
    /// Paints the layer between two places.
    pub paint: &'a dyn Fn(&mut Pen, f64, f64),
    /// Copies a tile to the screen, with its corner at a pixel.
    pub copy: &'a dyn Fn(&Canvas, f64, f64),
}

impl Strip {
    /// With `spare` tiles beyond those in view, a retry after a short flight paints none again.
    /// The first starts `stagger` of a tile along the layer.
    pub fn new(opaque: bool, spare: usize, stagger: f64) -> Result<Self, JsValue> {
        let mut tiles = Vec::new();
        for _ in 0..=TILES_IN_VIEW + spare {
            tiles.push(Tile {
                canvas: Canvas::new(opaque)?,
                index: None,
                top: None,
            });
        }
        Ok(Self { tiles, stagger })
    }

    /// Has every tile painted again when it is next shown.
    pub fn forget(&mut self) {
        for tile in &mut self.tiles {
            tile.index = None;
        }
    }

    pub fn show(&mut self, layout: &Layout, showing: &Showing) {
        let scale = layout.scale;
        let view = VIEW_WIDTH * scale;
        let width = clamp(TILE_PIXELS, view / TILES_IN_VIEW as f64, view / 2.).ceil() + 1.;
        // Strips start at different places, so that no one frame paints a tile of each.
        let origin = (self.stagger * width).floor();
        let tile_at = |pixel: f64| ((pixel - origin) / width).floor() as i32;
        let count = self.tiles.len() as i32;
        for index in tile_at(showing.scroll)..=tile_at(showing.scroll + view + 1.) {
            let tile = &mut self.tiles[index.rem_euclid(count) as usize];
            let start = origin + f64::from(index) * width;
            if tile.index.replace(index) != Some(index) {
                let (from, to) = (start / scale, (start + width) / scale);
                tile.top = (showing.top)(from, to).map(|top| (top * scale).floor());
                if let Some(top) = tile.top {
                    let size = (width, (showing.height * scale).ceil());
                    let on_screen = (-layout.top - top, layout.height - layout.top - top);
                    tile.canvas.repaint(size, on_screen, &|pen| {
                        pen.place(-start, -top, scale);
                        (showing.paint)(pen, from, to);
                    });
                }
            }
            if let Some(top) = tile.top {
                let y = layout.top + top + (showing.drop * scale + 0.5).floor();
                (showing.copy)(&tile.canvas, layout.left + start - showing.scroll, y);
            }
        }
    }
}

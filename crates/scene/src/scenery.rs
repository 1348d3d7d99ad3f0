//! All that is painted once and then copied: the air and the rock.

use crate::canvas::Canvas;
use crate::layout::Layout;
use crate::scene::Shot;
use crate::strip::{Showing, Strip};
use onecave_art::air::{self, Air};
use onecave_art::rock::{self, Rock, Side};
use onecave_art::{Palette, Pen, cells, chance};
use onecave_game::{Cave, HEIGHT, VIEW_WIDTH, Walls, clamp};
use wasm_bindgen::JsValue;

/// More than a wall and its shadow ever reach into the world.
const THICKEST_ROCK: f64 = 0.7 * HEIGHT;
/// The distance between props, along their own layer.
const PROP_PITCH: f64 = 400.;

pub struct Scenery {
    far: Strip,
    props: Vec<Canvas>,
    chambers: Strip,
    rock: [Strip; 2],
}

impl Scenery {
    pub fn new() -> Result<Self, JsValue> {
        let mut props = Vec::new();
        for _ in 0..air::PROPS {
            props.push(Canvas::new(false)?);
        }
        Ok(Self {
            far: Strip::new(true, 0, 0.9)?,
            props,
            chambers: Strip::new(false, 0, 0.2)?,
            rock: [Strip::new(false, 2, 0.4)?, Strip::new(false, 2, 0.55)?],
        })
    }

    /// Starts afresh for another cave, screen or palette.
    pub fn prepare(&mut self, layout: &Layout, palette: &Palette) {
        let [roof, floor] = &mut self.rock;
        for strip in [&mut self.far, &mut self.chambers, roof, floor] {
            strip.forget();
        }
        for (index, prop) in self.props.iter_mut().enumerate() {
            let (width, height) = air::PROP_SIZE;
            prop.reset(
                (width * layout.scale).ceil(),
                (height * layout.scale).ceil(),
            );
            let mut pen = Pen::new(prop);
            pen.place(0., 0., layout.scale);
            air::prop(&mut pen, palette, index);
        }
    }

    /// Draws what lies behind the hazards.
    pub fn air(&mut self, screen: &Canvas, shot: &Shot) {
        let Shot {
            layout,
            palette,
            frame,
            ..
        } = *shot;
        let seed = frame.cave.day().number();
        let still = shot.options.reduced_motion;
        let far = Showing {
            scroll: (shot.scroll * air::FAR_PACE).floor(),
            height: HEIGHT,
            top: &|_, _| Some(0.),
            drop: 0.,
            paint: &|pen, from, to| {
                let air = Air {
                    palette,
                    seed,
                    from,
                    to,
                };
                if still || palette.is_plain() {
                    air.light(pen);
                } else {
                    air.far(pen);
                }
            },
            copy: &|tile, x, y| copy_exposed(screen, shot, tile, x, y),
        };
        self.far.show(layout, &far);
        if palette.is_plain() {
            return;
        }
        if !still {
            props(&self.props, screen, shot);
        }
        let chambers = Showing {
            scroll: shot.scroll,
            height: air::DAYLIGHT,
            top: &|from, to| air::is_lit(frame.cave, from, to).then_some(0.),
            paint: &|pen, from, to| air::chamber(pen, frame.cave, from, to),
            ..far
        };
        self.chambers.show(layout, &chambers);
    }

    /// Draws the roof and the floor.
    pub fn rock(&mut self, screen: &mut Canvas, shot: &Shot) {
        let Shot {
            layout,
            palette,
            frame,
            ..
        } = *shot;
        let (cave, widening) = (frame.cave, frame.flight.widening());

        for (strip, side) in self.rock.iter_mut().zip(Side::BOTH) {
            let surface = |x| side.of(cave.walls(x));
            // A tile ends where the wall reaches farthest in, so its spare rows are off the screen.
            let height = THICKEST_ROCK + layout.headroom();
            let reach = |from, to| side.of(narrowing(cave, from, to));
            let top = |from, to| match side {
                Side::Roof => reach(from, to) + rock::SHADOW + 4. - height,
                Side::Floor => reach(from, to) - rock::SHADOW - 4.,
            };
            let paint = |pen: &mut Pen, from, to| {
                let to_the_middle = (reach(from, to) - HEIGHT / 2.) * side.inward();
                let thickness = HEIGHT / 2. + layout.headroom() + 4. - to_the_middle;
                Rock {
                    palette,
                    side,
                    surface: &surface,
                    bedding: &surface,
                    riches: Some(&|x| cave.chamber(x)),
                    from,
                    to,
                    detail: 16.,
                    thickness,
                    seed: cave.day().number(),
                }
                .draw(pen);
            };
            let showing = Showing {
                scroll: shot.scroll,
                height,
                top: &|from, to| Some(top(from, to)),
                drop: side.inward() * widening,
                paint: &paint,
                copy: &|tile, x, y| screen.copy(tile, x, y),
            };
            strip.show(layout, &showing);
        }
        if widening > 0. {
            edges(&mut shot.pen(screen), shot);
        }
    }
}

/// Copies the rows of a picture that the rock will not cover.
fn copy_exposed(screen: &Canvas, shot: &Shot, picture: &Canvas, x: f64, y: f64) {
    let Layout {
        left, top, scale, ..
    } = *shot.layout;
    let depth = |x: f64| shot.left + clamp((x - left) / scale, 0., VIEW_WIDTH);
    let open = opening(shot.frame.cave, depth(x), depth(x + picture.width))
        .widened(shot.frame.flight.widening());
    let row = |height: f64| (top + height * scale - y).floor();
    screen.copy_rows(picture, x, y, (row(open.top - 6.), row(open.bottom + 6.)));
}

fn props(pictures: &[Canvas], screen: &Canvas, shot: &Shot) {
    let Layout {
        left, top, scale, ..
    } = *shot.layout;
    let (width, height) = air::PROP_SIZE;
    let from = shot.left * air::PROP_PACE;
    for plot in cells(from, from + VIEW_WIDTH, PROP_PITCH, PROP_PITCH) {
        let x = (f64::from(plot) + 0.5 * chance(1, plot)) * PROP_PITCH - from;
        if x > -width && x < VIEW_WIDTH {
            let index = (chance(2, plot) * pictures.len() as f64) as usize;
            let sunk = 40. * chance(3, plot);
            let y = if index.is_multiple_of(2) {
                HEIGHT - height + sunk
            } else {
                -sunk
            };
            copy_exposed(
                screen,
                shot,
                &pictures[index],
                left + (x * scale).floor(),
                top + (y * scale).floor(),
            );
        }
    }
}

/// Gold moves the rock as a whole, but the air stops short of the world's edge. This fills the
/// difference, and gives it a rim.
fn edges(pen: &mut Pen, shot: &Shot) {
    const STEP: f64 = 16.;
    let Shot { palette, frame, .. } = *shot;
    let limit = Walls {
        top: 0.,
        bottom: HEIGHT,
    }
    .widened(0.);
    for side in Side::BOTH {
        let (edge, inward) = (side.of(limit), side.inward());
        let (mut start, mut deepest) = (shot.left, 0.);
        let steps = (VIEW_WIDTH / STEP) as u32 + 1;
        for step in 0..=steps {
            let x = shot.left + f64::from(step) * STEP;
            let beyond = (side.of(frame.cave.walls(x)) - edge) * inward + frame.flight.widening();
            if beyond > 0. && step < steps {
                deepest = beyond.max(deepest);
                continue;
            }
            if deepest > 0. {
                let [band, rim] = rock::crust(palette);
                pen.rect(start, edge, x, edge + inward * (deepest + 3.))
                    .fill(band);
                pen.rect(start, edge - inward * 0.4, x, edge + inward * 2.2)
                    .fill(rim);
            }
            (start, deepest) = (x, 0.);
        }
    }
}

/// The highest roof and the lowest floor of a stretch, to within a few units.
fn opening(cave: &Cave, from: f64, to: f64) -> Walls {
    extremes(cave, from, to, 1.)
}

/// The lowest roof and the highest floor.
fn narrowing(cave: &Cave, from: f64, to: f64) -> Walls {
    extremes(cave, from, to, -1.)
}

fn extremes(cave: &Cave, from: f64, to: f64, outward: f64) -> Walls {
    const SAMPLES: u32 = 8;
    let (mut top, mut bottom) = (f64::MAX, f64::MIN);
    for sample in 0..=SAMPLES {
        let walls = cave.walls(from + (to - from) * f64::from(sample) / f64::from(SAMPLES));
        top = top.min(walls.top * outward);
        bottom = bottom.max(walls.bottom * outward);
    }
    Walls {
        top: top * outward,
        bottom: bottom * outward,
    }
}

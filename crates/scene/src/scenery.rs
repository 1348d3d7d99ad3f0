//! All that is painted once and then copied: air, rock, and the rock around the view.

use crate::canvas::Canvas;
use crate::layout::Layout;
use crate::scene::Shot;
use crate::strip::{Showing, Span, Strip};
use onecave_art::air::{self, Air};
use onecave_art::rock::{self, Rock, Side};
use onecave_art::{Palette, Pen, cells, chance};
use onecave_game::{Cave, HEIGHT, VIEW_WIDTH, Walls};
use wasm_bindgen::JsValue;

const EVERYTHING: Span = (f64::MIN, f64::MAX);
const NOTHING: Span = (0., 0.);
/// The distance between props, along their own layer.
const PROP_PITCH: f64 = 330.;

pub struct Scenery {
    far: Strip,
    props: Vec<Canvas>,
    chambers: Strip,
    rock: [Strip; 2],
    jambs: [Canvas; 2],
}

impl Scenery {
    pub fn new() -> Result<Self, JsValue> {
        let mut props = Vec::new();
        for _ in 0..air::PROPS {
            props.push(Canvas::new(false)?);
        }
        Ok(Self {
            far: Strip::new(true, 1)?,
            props,
            chambers: Strip::new(false, 0)?,
            rock: [Strip::new(false, 3)?, Strip::new(false, 3)?],
            jambs: [Canvas::new(false)?, Canvas::new(false)?],
        })
    }

    /// Starts afresh for another cave, screen or palette. What lies left and right of the view is
    /// drawn now, and no frame can draw there.
    pub fn prepare(&mut self, screen: &mut Canvas, layout: &Layout, palette: &Palette) {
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
        let reach = (rock::JAMB_REACH * layout.scale).ceil();
        for (jamb, facing) in self.jambs.iter_mut().zip([1., -1.]) {
            jamb.reset(layout.left + reach + 1., layout.height);
            let edge = if facing > 0. { layout.left } else { reach };
            let mut pen = Pen::new(jamb);
            pen.place(edge, layout.top, layout.scale);
            pen.stretch(facing, 1.);
            rock::jamb(
                &mut pen,
                palette,
                (layout.left + 2.) / layout.scale,
                layout.headroom() + 2.,
            );
        }
        screen.resize(layout.width, layout.height);
        self.surround(screen);
        screen.confine(
            layout.left,
            0.,
            layout.width - 2. * layout.left,
            layout.height,
        );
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
        let exposed = |from: f64, to: f64| {
            let open = opening(frame.cave, shot.left + from, shot.left + to)
                .widened(frame.flight.widening());
            (open.top - 8., open.bottom + 8.)
        };
        let show = |strip: &mut Strip,
                    pace: f64,
                    height: f64,
                    paint: &dyn Fn(&mut Pen, f64, f64) -> Span| {
            let scroll = (shot.scroll * pace).floor();
            strip.show(
                screen,
                layout,
                &Showing {
                    scroll,
                    holds: (0., height),
                    drop: 0.,
                    paint,
                    exposed: &exposed,
                },
            );
        };
        show(&mut self.far, air::FAR_PACE, HEIGHT, &|pen, from, to| {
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
            EVERYTHING
        });
        if palette.is_plain() {
            return;
        }
        if !still {
            props(&self.props, screen, shot);
        }
        show(&mut self.chambers, 1., air::DAYLIGHT, &|pen, from, to| {
            if air::chamber(pen, frame.cave, from, to) {
                EVERYTHING
            } else {
                NOTHING
            }
        });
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
            let holds = match side {
                Side::Roof => (-layout.headroom() - 2., HEIGHT),
                Side::Floor => (0., HEIGHT + layout.headroom() + 4.),
            };
            let paint = |pen: &mut Pen, from, to| {
                let shut = narrowing(cave, from, to);
                let (used, thickness) = match side {
                    Side::Roof => ((holds.0, shut.top + rock::SHADOW + 4.), shut.top - holds.0),
                    Side::Floor => (
                        (shut.bottom - rock::SHADOW - 4., holds.1),
                        holds.1 - shut.bottom,
                    ),
                };
                Rock {
                    palette,
                    side,
                    surface: &surface,
                    bedding: &surface,
                    riches: Some(&|x| cave.chamber(x)),
                    from,
                    to,
                    detail: 8.,
                    thickness,
                    seed: cave.day().number(),
                }
                .draw(pen);
                used
            };
            let drop = side.inward() * widening;
            let showing = Showing {
                scroll: shot.scroll,
                holds,
                drop,
                paint: &paint,
                exposed: &|_, _| EVERYTHING,
            };
            strip.show(screen, layout, &showing);
        }
        if widening > 0. {
            edges(&mut shot.pen(screen), shot);
        }
    }

    /// Draws the crags at the sides of the view.
    pub fn surround(&self, screen: &Canvas) {
        let [left, right] = &self.jambs;
        screen.copy(left, 0., 0.);
        screen.copy(right, screen.width - right.width, 0.);
    }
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
            screen.copy(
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

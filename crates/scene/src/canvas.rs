//! A canvas as a surface to draw on. This is the only place that calls the 2D context.
//!
//! Its drawing calls throw only for a negative radius or an empty source, and then draw nothing,
//! so their results are dropped.

use onecave_art::{Card, Colour, Ink, Palette, Pen, Picture, Step, Surface, icon};
use onecave_game::Kind;
use std::f64::consts::TAU;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, ContextAttributes2d, HtmlCanvasElement};

/// Sizes the canvas to the card and paints it there.
pub fn paint_card(element: &HtmlCanvasElement, card: &Card) -> Result<(), JsValue> {
    let mut canvas = Canvas::on(element.clone(), true)?;
    let (width, height) = card.size();
    canvas.reset(width.into(), height.into());
    card.draw(&mut Pen::new(&mut canvas));
    Ok(())
}

/// Makes the canvas `pixels` square and paints a kind's icon there.
pub fn paint_icon(
    element: &HtmlCanvasElement,
    kind: Kind,
    palette: &Palette,
    pixels: u32,
) -> Result<(), JsValue> {
    let mut canvas = Canvas::on(element.clone(), true)?;
    canvas.reset(pixels.into(), pixels.into());
    icon(&mut Pen::new(&mut canvas), kind, palette, pixels.into());
    Ok(())
}

pub struct Canvas {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    pub width: f64,
    pub height: f64,
}

impl Canvas {
    /// An opaque canvas is copied rather than blended, which is several times cheaper.
    pub fn new(opaque: bool) -> Result<Self, JsValue> {
        let document = web_sys::window()
            .and_then(|window| window.document())
            .ok_or(JsValue::NULL)?;
        Self::on(document.create_element("canvas")?.unchecked_into(), opaque)
    }

    fn on(element: HtmlCanvasElement, opaque: bool) -> Result<Self, JsValue> {
        let attributes = ContextAttributes2d::new();
        attributes.set_alpha(!opaque);
        let context = element.get_context_with_context_options("2d", &attributes)?;
        let context = context.ok_or("no 2D canvas")?.unchecked_into();
        Ok(Self {
            element,
            context,
            width: 0.,
            height: 0.,
        })
    }

    /// Empties it, and gives it a size in whole pixels.
    pub fn reset(&mut self, width: f64, height: f64) {
        if (width, height) == (self.width, self.height) {
            self.context.clear_rect(0., 0., width, height);
        } else {
            self.resize(width, height);
        }
    }

    /// The same, and lifts any confinement, at the price of new memory.
    pub fn resize(&mut self, width: f64, height: f64) {
        (self.width, self.height) = (width, height);
        self.element.set_width(width as u32);
        self.element.set_height(height as u32);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
    }

    /// Gives it a size and paints its rows `from..to` afresh. The others may keep what they had.
    pub fn repaint(&mut self, size: (f64, f64), (from, to): (f64, f64), paint: &dyn Fn(&mut Pen)) {
        if size != (self.width, self.height) {
            self.resize(size.0, size.1);
        }
        self.context.save();
        self.confine(0., from, size.0, to - from);
        self.context.clear_rect(0., 0., size.0, size.1);
        paint(&mut Pen::new(self));
        self.context.restore();
    }

    /// Lets nothing be drawn outside a rectangle.
    pub fn confine(&self, left: f64, top: f64, width: f64, height: f64) {
        self.context.begin_path();
        self.context.rect(left, top, width, height);
        self.context.clip();
    }

    /// Copies `source`, with its corner at (`x`, `y`).
    pub fn copy(&self, source: &Canvas, x: f64, y: f64) {
        _ = self
            .context
            .draw_image_with_html_canvas_element(&source.element, x, y);
    }

    /// The same, but only its rows `from..to`.
    ///
    /// Without a GPU, Chromium copies a whole image through a clip in half the time that it takes
    /// to copy part of one.
    pub fn copy_rows(&self, source: &Canvas, x: f64, y: f64, (from, to): (f64, f64)) {
        let (from, to) = (from.max(0.), to.min(source.height));
        if from + 1. < to {
            self.context.save();
            self.confine(x, y + from, source.width, to - from);
            self.copy(source, x, y);
            self.context.restore();
        }
    }

    /// Copies `source`, centred on the pixel nearest to (`x`, `y`).
    pub fn stamp(&self, source: &Canvas, x: f64, y: f64) {
        let (x, y) = (x - source.width / 2., y - source.height / 2.);
        self.copy(source, (x + 0.5).floor(), (y + 0.5).floor());
    }

    /// Makes it a picture that reaches so far across and down from its centre, where the pen starts.
    pub fn sprite(&mut self, across: f64, down: f64, scale: f64) -> Pen<'_> {
        let (across, down) = ((across * scale).ceil(), (down * scale).ceil());
        self.reset(2. * across, 2. * down);
        let mut pen = Pen::new(self);
        pen.place(across, down, scale);
        pen
    }

    /// Makes it a picture of a name, in the system's font since it may be in any script.
    pub fn label(&mut self, name: &str, size: f64, colour: Colour) {
        self.sprite(6., 1., size);
        self.context.set_font(
            &(String::from("700 ") + &(size as u32).to_string() + "px system-ui,sans-serif"),
        );
        self.context.set_text_align("center");
        self.context.set_fill_style_str(&colour.css());
        _ = self
            .context
            .fill_text_with_max_width(name, self.width / 2., size * 1.35, size * 12.);
    }
}

impl Surface for Canvas {
    fn paint(&mut self, path: &[Step], ink: Ink, stroke: Option<f64>) {
        let context = &self.context;
        context.begin_path();
        for step in path {
            match *step {
                Step::Move(x, y) => context.move_to(x, y),
                Step::Line(x, y) => context.line_to(x, y),
                Step::Curve(a, b, x, y) => context.quadratic_curve_to(a, b, x, y),
                Step::Close => context.close_path(),
                Step::Circle(x, y, radius) => {
                    context.move_to(x + radius, y);
                    _ = context.arc(x, y, radius, 0., TAU);
                }
            }
        }
        let (gradient, colours) = match ink {
            Ink::Flat(colour) => {
                match stroke {
                    Some(_) => context.set_stroke_style_str(&colour.css()),
                    None => context.set_fill_style_str(&colour.css()),
                }
                (None, &[][..])
            }
            Ink::Fade(from, to, colours) => (
                Some(context.create_linear_gradient(from.0, from.1, to.0, to.1)),
                colours,
            ),
            Ink::Glow((x, y), radius, colours) => (
                context.create_radial_gradient(x, y, 0., x, y, radius).ok(),
                colours,
            ),
        };
        if let Some(gradient) = gradient {
            for (index, colour) in colours.iter().enumerate() {
                _ = gradient
                    .add_color_stop(index as f32 / (colours.len() - 1) as f32, &colour.css());
            }
            match stroke {
                Some(_) => context.set_stroke_style_canvas_gradient(&gradient),
                None => context.set_fill_style_canvas_gradient(&gradient),
            }
        }
        match stroke {
            Some(width) => {
                context.set_line_width(width);
                context.stroke();
            }
            None => context.fill(),
        }
    }
}

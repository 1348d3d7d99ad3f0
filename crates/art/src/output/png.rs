//! Pictures as PNG files.

use super::stops;
use crate::{Colour, Ink, Pen, Picture, Step, Surface};
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, PathBuilder, Pixmap,
    Point, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

/// The picture as a PNG file, black where nothing is drawn.
///
/// # Panics
/// If the picture has no area, which none of this crate's can lack.
pub fn png(picture: &dyn Picture) -> Vec<u8> {
    let (width, height) = picture.size();
    let mut raster = Raster(Pixmap::new(width, height).expect("a picture has an area"));
    picture.draw(&mut Pen::new(&mut raster));

    let (pixels, _) = raster.0.data().as_chunks::<4>();
    let rgb: Vec<[u8; 3]> = pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // A card is drawn while a chat app waits for it.
    encoder.set_compression(png::Compression::Fastest);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(rgb.as_flattened()))
        .expect("the pixels match the header, and memory takes every write");
    file
}

struct Raster(Pixmap);

impl Surface for Raster {
    fn paint(&mut self, steps: &[Step], ink: Ink, stroke: Option<f64>) {
        // Either is missing only when it has no extent, and so nothing to show.
        let (Some(path), Some(shader)) = (path(steps), shader(ink)) else {
            return;
        };
        let paint = Paint {
            shader,
            ..Paint::default()
        };
        let pixels = Transform::identity();
        match stroke {
            Some(width) => {
                let stroke = Stroke {
                    width: width as f32,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                self.0.stroke_path(&path, &paint, &stroke, pixels, None);
            }
            None => self
                .0
                .fill_path(&path, &paint, FillRule::Winding, pixels, None),
        }
    }
}

fn path(steps: &[Step]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for step in steps {
        match *step {
            Step::Move(x, y) => path.move_to(x as f32, y as f32),
            Step::Line(x, y) => path.line_to(x as f32, y as f32),
            Step::Curve(a, b, x, y) => path.quad_to(a as f32, b as f32, x as f32, y as f32),
            Step::Close => path.close(),
            Step::Circle(x, y, radius) => path.push_circle(x as f32, y as f32, radius as f32),
        }
    }
    path.finish()
}

fn shader(ink: Ink) -> Option<Shader<'static>> {
    let point = |(x, y): (f64, f64)| Point::from_xy(x as f32, y as f32);
    let gradient = |colours| {
        stops(colours)
            .map(|(at, c)| GradientStop::new(at, colour(c)))
            .collect()
    };
    let (pad, pixels) = (SpreadMode::Pad, Transform::identity());
    match ink {
        Ink::Flat(flat) => Some(Shader::SolidColor(colour(flat))),
        Ink::Fade(from, to, colours) => {
            LinearGradient::new(point(from), point(to), gradient(colours), pad, pixels)
        }
        Ink::Glow(centre, radius, colours) => {
            let centre = point(centre);
            RadialGradient::new(
                centre,
                0.,
                centre,
                radius as f32,
                gradient(colours),
                pad,
                pixels,
            )
        }
    }
}

fn colour(colour: Colour) -> Color {
    let [red, green, blue, alpha] = colour.rgba();
    Color::from_rgba8(red, green, blue, alpha)
}

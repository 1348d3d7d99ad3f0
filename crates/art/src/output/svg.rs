//! Pictures as SVG documents that hold paths and gradients only.

use super::stops;
use crate::{Colour, Ink, Pen, Picture, Step, Surface};

/// The picture as an SVG document.
pub fn svg(picture: &dyn Picture) -> String {
    let (width, height) = picture.size();
    let mut document = Document {
        text: format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
        ),
        gradients: 0,
    };
    picture.draw(&mut Pen::new(&mut document));
    document.text + "</svg>\n"
}

struct Document {
    text: String,
    gradients: u32,
}

impl Surface for Document {
    fn paint(&mut self, path: &[Step], ink: Ink, stroke: Option<f64>) {
        let (paint, opacity) = match ink {
            Ink::Flat(colour) => split(colour, "opacity"),
            Ink::Fade(from, to, colours) => {
                let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(tenths);
                let place = format!(r#"x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#);
                (self.gradient("linear", &place, colours), String::new())
            }
            Ink::Glow(centre, radius, colours) => {
                let [x, y, radius] = [centre.0, centre.1, radius].map(tenths);
                let place = format!(r#"cx="{x}" cy="{y}" r="{radius}""#);
                (self.gradient("radial", &place, colours), String::new())
            }
        };
        let style = match stroke.map(tenths) {
            Some(width) => format!(r#"fill="none" stroke="{paint}" stroke-width="{width}""#),
            None => format!(r#"fill="{paint}""#),
        };
        let data: String = path.iter().map(path_data).collect();
        self.text += &format!("<path {style}{opacity} d=\"{data}\"/>\n");
    }
}

impl Document {
    /// Defines a gradient and returns the paint that refers to it.
    fn gradient(&mut self, kind: &str, place: &str, colours: &[Colour]) -> String {
        self.gradients += 1;
        let id = self.gradients;
        self.text +=
            &format!(r#"<{kind}Gradient id="g{id}" gradientUnits="userSpaceOnUse" {place}>"#);
        for (offset, colour) in stops(colours) {
            let (colour, opacity) = split(colour, "stop-opacity");
            self.text += &format!(r#"<stop offset="{offset:.2}" stop-color="{colour}"{opacity}/>"#);
        }
        self.text += &format!("</{kind}Gradient>\n");
        format!("url(#g{id})")
    }
}

/// A colour and its opacity attribute, apart, since many SVG readers do not know `#rrggbbaa`.
fn split(colour: Colour, attribute: &str) -> (String, String) {
    let opacity = match colour.rgba()[3] {
        255 => String::new(),
        alpha => format!(r#" {attribute}="{:.2}""#, f32::from(alpha) / 255.),
    };
    (colour.css()[..7].to_owned(), opacity)
}

fn path_data(step: &Step) -> String {
    match *step {
        Step::Move(x, y) => format!("M{} {}", tenths(x), tenths(y)),
        Step::Line(x, y) => format!("L{} {}", tenths(x), tenths(y)),
        Step::Curve(a, b, x, y) => {
            let [a, b, x, y] = [a, b, x, y].map(tenths);
            format!("Q{a} {b} {x} {y}")
        }
        Step::Close => "Z".to_owned(),
        Step::Circle(x, y, radius) => {
            let [left, y, r] = [x - radius, y, radius].map(tenths);
            let across = 2. * r;
            format!("M{left} {y}a{r} {r} 0 0 1 {across} 0a{r} {r} 0 0 1-{across} 0")
        }
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.).round() / 10.
}

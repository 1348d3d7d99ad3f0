//! The map: any stretch of a cave, in rows like lines of text.

use crate::band::Band;
use crate::lettering::Text;
use crate::rock::Side;
use crate::{Colour, Ink, Palette, Pen, Picture};
use onecave_game::{Cave, Ghost, HEIGHT};

const ROW_WIDTH: f64 = 1600.;
const MARGIN: f64 = 40.;
const HEADER: f64 = 76.;
/// The room under a row for its depths.
const RULER: f64 = 40.;
/// The depth in a row at the smallest scale at which hazards can be told apart.
const ROW_DEPTH: f64 = 4800.;
/// Longer stretches are squeezed into this many rows, which bounds the picture and the work.
const MOST_ROWS: f64 = 25.;

/// A picture of a stretch of cave, with moving hazards where they are as the ship passes.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    /// The cave.
    pub cave: &'a Cave,
    /// The first depth shown.
    pub from: f64,
    /// The last depth shown. At least 480 units are shown.
    pub to: f64,
    /// A line flown.
    pub ghost: Option<&'a Ghost>,
    /// Places to mark, such as crashes, as depth and height.
    pub marks: &'a [(f64, f64)],
}

impl<'a> Map<'a> {
    /// A map with no line and no marks.
    pub fn new(cave: &'a Cave, from: f64, to: f64) -> Self {
        Self {
            cave,
            from,
            to,
            ghost: None,
            marks: &[],
        }
    }

    fn rows(&self) -> impl Iterator<Item = Band<'a>> {
        let length = (self.to - self.from).max(HEIGHT);
        let count = (length / ROW_DEPTH).ceil().min(MOST_ROWS);
        let across = (ROW_WIDTH * count / length).min(1.5);
        let down = across.max(ROW_WIDTH / ROW_DEPTH);
        (0..count as u32).map(f64::from).map(move |row| Band {
            cave: self.cave,
            from: self.from + length / count * row,
            across,
            down,
            left: MARGIN,
            right: MARGIN + length / count * across,
            top: HEADER + ((HEIGHT * down).ceil() + RULER) * row,
        })
    }

    fn row(&self, pen: &mut Pen, band: &Band, palette: &Palette) {
        let (top, bottom) = (band.top, band.bottom().ceil());
        let [heart, body, edge] = palette.air(band.from);
        let light = [edge, body, heart, body, edge];
        pen.rect(band.left, top, band.right, bottom)
            .paint(Ink::Fade((0., top), (0., bottom), &light), None);
        band.objects(pen, palette);
        for (side, edge) in [(Side::Roof, top), (Side::Floor, bottom)] {
            let wall = |pen: &mut Pen| {
                let points = ((band.right - band.left) / 3.).ceil();
                for point in 0..=points as u32 {
                    let x = band.left + (band.right - band.left) * f64::from(point) / points;
                    pen.to(x, band.wall(side, x));
                }
            };
            wall(pen);
            pen.to(band.right, edge)
                .to(band.left, edge)
                .fill(palette.deep.mix(palette.rock, 0.5));
            wall(pen);
            pen.stroke(palette.rim(), 1.5);
        }
        // Hazards reach past the row.
        let edge = band.right + MARGIN + 1.;
        pen.rect(0., top, band.left, bottom)
            .rect(band.right, top, edge, bottom);
        pen.rect(0., top - RULER, edge, top)
            .rect(0., bottom, edge, bottom + RULER)
            .fill(palette.deep);
    }

    /// Draws the line and the marks that fall in a row.
    fn flights(&self, pen: &mut Pen, band: &Band) {
        let shown = band.from..band.depth(band.right);
        if let Some(ghost) = self.ghost {
            band.line(pen, ghost);
            pen.stroke(Colour::WHITE, 4.).stroke(Colour::CORAL, 2.);
        }
        let end = self
            .ghost
            .map(|ghost| (ghost.distance().depth(), ghost.end_y()));
        // Marks closer than this look the same, so a crowd costs no more than the row has room for.
        let mut places: Vec<(i32, i32)> = (self.marks.iter().copied().chain(end))
            .filter(|(depth, _)| shown.contains(depth))
            .map(|(depth, height)| {
                (
                    (band.x(depth) / 4.).round() as i32,
                    (band.y(height) / 4.).round() as i32,
                )
            })
            .collect();
        places.sort_unstable();
        places.dedup();
        let radius = if self.marks.len() > 20 { 5.5 } else { 9. };
        for (x, y) in places {
            let (x, y) = (f64::from(x) * 4., f64::from(y) * 4.);
            pen.circle(x, y, radius)
                .fill(Colour::DANGER)
                .stroke(Colour::WHITE, radius / 4.);
        }
    }
}

/// Labels round depths under a row.
fn ruler(pen: &mut Pen, band: &Band, palette: &Palette) {
    let least = 150. / band.across;
    let decade = 10f64.powi(least.log10().floor() as i32);
    let step = decade
        * [1., 2., 5.]
            .into_iter()
            .find(|factor| decade * factor >= least)
            .unwrap_or(10.);
    for tick in
        (band.from / step).ceil() as i64..(band.depth(band.right - 60.) / step).ceil() as i64
    {
        let depth = tick as f64 * step;
        let (x, y) = (band.x(depth), band.bottom());
        pen.start(x, y).to(x, y + 20.).stroke(palette.accent, 1.5);
        Text {
            words: &depth.to_string(),
            height: 11.,
        }
        .draw(pen, x + 8., y + 14., 0., palette.rim());
    }
}

impl Picture for Map<'_> {
    fn size(&self) -> (u32, u32) {
        let corner = |band: Band| {
            (
                (band.right + MARGIN).round() as u32,
                (band.bottom() + RULER).round() as u32,
            )
        };
        self.rows().last().map_or((1, 1), corner)
    }

    fn draw(&self, pen: &mut Pen) {
        let day = self.cave.day();
        let palette = Palette::for_day(day);
        let (width, height) = self.size();
        pen.rect(0., 0., f64::from(width), f64::from(height))
            .fill(palette.deep);
        for band in self.rows() {
            self.row(pen, &band, palette);
        }
        for band in self.rows() {
            self.flights(pen, &band);
            ruler(pen, &band, palette);
        }
        let title = format!(
            "{} . {} . {}",
            crate::card::date(day),
            palette.key,
            self.cave.archetype().name()
        );
        Text {
            words: &title,
            height: 18.,
        }
        .draw(pen, MARGIN, HEADER / 2., 0., Colour::WHITE);
    }
}

//! The share card: a run as one lit band of cave.

use crate::band::Band;
use crate::hall::Hall;
use crate::lettering::Text;
use crate::rock::{Rock, Side};
use crate::shapes::{self, Face};
use crate::{Colour, Ink, Palette, Pen, Picture, Wordmark};
use onecave_game::{Cave, Day, Distance, Ghost, HEIGHT, clamp};

/// The shape of a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// 1200 × 630, for links in chat apps.
    #[default]
    Wide,
    /// 1080 × 1350, for phones.
    Portrait,
}

/// The picture of a run.
#[derive(Clone, Copy)]
pub struct Card<'a> {
    /// The cave.
    pub day: Day,
    /// Where the run ended.
    pub distance: Distance,
    /// The player's best of that day.
    pub best: Option<Distance>,
    /// The run's rank, and the number of players.
    pub rank: Option<(u32, u32)>,
    /// The line flown.
    pub ghost: Option<&'a Ghost>,
    /// Its shape.
    pub format: Format,
}

/// Where things go on a card, in pixels.
struct Layout {
    size: (u32, u32),
    /// The middle of the wordmark and of the footer, from their edges.
    margin: f64,
    score_y: f64,
    score_height: f64,
    band_top: f64,
    band_height: f64,
    /// The size of everything small.
    scale: f64,
}

/// The distance between the points of a wall, in pixels.
const DETAIL: f64 = 3.;
/// A band squeezed more than this is busy enough without a background.
const MOST_SQUEEZE_FOR_HALLS: f64 = 8.;

const WIDE: Layout = Layout {
    size: (1200, 630),
    margin: 56.,
    score_y: 130.,
    score_height: 140.,
    band_top: 244.,
    band_height: 300.,
    scale: 1.,
};
const PORTRAIT: Layout = Layout {
    size: (1080, 1350),
    margin: 92.,
    score_y: 380.,
    score_height: 250.,
    band_top: 590.,
    band_height: 480.,
    scale: 1.3,
};

impl Card<'_> {
    /// A wide card with nothing but the day and the distance.
    pub fn new(day: Day, distance: Distance) -> Self {
        Self {
            day,
            distance,
            best: None,
            rank: None,
            ghost: None,
            format: Format::Wide,
        }
    }

    fn layout(&self) -> &'static Layout {
        match self.format {
            Format::Wide => &WIDE,
            Format::Portrait => &PORTRAIT,
        }
    }

    /// The band runs to the best as well, unless that would shrink the run to a corner.
    fn band<'c>(&self, cave: &'c Cave) -> Band<'c> {
        let layout = self.layout();
        let (width, down) = (f64::from(layout.size.0), layout.band_height / HEIGHT);
        let depth = self.distance.depth();
        let best = self.best.map_or(0., Distance::depth);
        let last = if best < depth * 1.8 + 900. {
            best.max(depth)
        } else {
            depth
        };
        let across = (width * 0.8 / last.max(1.)).min(down * 1.5);
        let lead = ((width - last * across) * 0.3).max(0.) / across;
        Band {
            cave,
            from: -lead,
            across,
            down,
            left: 0.,
            right: width,
            top: layout.band_top,
        }
    }

    fn cave(&self, pen: &mut Pen, band: &Band, palette: &Palette) {
        let points = (band.right / DETAIL) as usize + 1;
        let mut walls = Vec::new();
        for side in Side::BOTH {
            for point in 0..points {
                walls.push(band.wall(side, point as f64 * DETAIL));
            }
        }
        let wall = |side: Side, x: f64| {
            walls[side as usize * points + ((x / DETAIL) as usize).min(points - 1)]
        };
        let air = |pen: &mut Pen, from: usize, to: usize| {
            for step in 0..2 * (to - from) {
                let (side, point) = if from + step < to {
                    (Side::Roof, from + step)
                } else {
                    (Side::Floor, 2 * to - 1 - from - step)
                };
                let x = point as f64 * DETAIL;
                pen.to(x, wall(side, x) + side.inward());
            }
        };

        let crash = band.x(self.distance.depth());
        let [heart, body, edge] = palette.air(0.);
        let [_, late_body, late_edge] = palette.air(11_000.);
        let light = [
            late_edge,
            edge.mix(late_body, 0.4),
            body,
            heart.mix(body, 0.25),
        ];
        let last_lit = ((crash / DETAIL) as usize).min(points - 2);
        air(pen, 0, last_lit + 2);
        pen.paint(Ink::Fade((0., 0.), (crash, 0.), &light), None);
        // Past the crash, the cave is still unlit.
        let dark = [
            light[3],
            edge,
            palette.shade,
            palette.shade.mix(palette.rock, 0.6),
        ];
        air(pen, last_lit, points);
        pen.paint(Ink::Fade((crash, 0.), (crash + 300., 0.), &dark), None);

        let seed = self.day.number();
        if band.down < band.across * MOST_SQUEEZE_FOR_HALLS {
            let before = pen.place(0., band.top, band.down);
            Hall {
                seed,
                size: 0.7,
                opening: 100.,
                extent: HEIGHT / 2.,
            }
            .outline(pen, 0., band.right / band.down);
            pen.fill(palette.shade.alpha(0.2)).at = before;
        }
        band.objects(pen, palette);
        for side in Side::BOTH {
            // Strata follow the trend of a squeezed wall, and stay clear of its every bend.
            let bedding = |x: f64| {
                let deepest =
                    (-8..9).map(|tap| wall(side, x + f64::from(tap) * DETAIL) * side.inward());
                deepest.fold(f64::MIN, f64::max) * side.inward()
            };
            Rock {
                palette,
                side,
                surface: &|x| wall(side, x),
                bedding: &bedding,
                // Crystals would tangle with the lettering.
                riches: None,
                from: 0.,
                to: band.right,
                detail: DETAIL,
                thickness: 140.,
                seed,
            }
            .draw(pen);
        }
    }

    fn run(&self, pen: &mut Pen, band: &Band) {
        let scale = self.layout().scale;
        let x = band.x(self.distance.depth());
        if let Some(best) = self.best.filter(|best| *best >= self.distance) {
            let best_x = band.x(best.depth());
            let beyond = best_x > band.right - 40.;
            let label =
                String::from("BEST ") + &best.score().to_string() + if beyond { " >" } else { "" };
            let label = Text {
                words: &label,
                height: 22. * scale,
            };
            let flag_y = band.bottom() + 44. * scale;
            if !beyond && best_x > x + 20. {
                shapes::dashes(
                    pen,
                    (best_x, band.wall(Side::Roof, best_x)),
                    (best_x, flag_y - 22. * scale),
                    5.,
                    Colour::GOLD,
                );
            }
            let crown_x = best_x.min(band.right - label.width() - 72. * scale);
            label.draw(pen, crown_x + 30. * scale, flag_y, 0., Colour::GOLD);
            let before = pen.place(crown_x, flag_y, 1.3 * scale);
            shapes::crown(pen);
            pen.at = before;
        }
        let mut y = (band.wall(Side::Roof, x) + band.wall(Side::Floor, x)) / 2.;
        if let Some(ghost) = self.ghost {
            band.line(pen, ghost);
            pen.to(x, band.y(ghost.end_y()));
            pen.stroke(Colour::WHITE, 9. * scale)
                .stroke(Colour::CORAL, 4.5 * scale);
            y = band.y(ghost.end_y());
        }
        // The marker keeps clear of the words above and below the band.
        let y = clamp(y, band.top + 30. * scale, band.bottom() - 36. * scale);
        let before = pen.place(x, y, 0.88 * scale);
        shapes::burst(pen);
        pen.place(0., 0., 1.6);
        pen.turn(0.3);
        shapes::ship(pen, Face::Dazed);
        pen.at = before;
    }

    fn words(&self, pen: &mut Pen, palette: &Palette) {
        let Layout {
            size,
            margin,
            score_y,
            score_height,
            scale,
            ..
        } = *self.layout();
        let (width, height) = (f64::from(size.0), f64::from(size.1));
        let small = |pen: &mut Pen, words: &str, x, y, anchor, colour| {
            Text {
                words,
                height: 22. * scale,
            }
            .draw(pen, x, y, anchor, colour);
        };
        let before = pen.place(margin, margin - 18. * scale, 0.36 * scale);
        Wordmark.draw(pen);
        pen.at = before;

        small(pen, palette.key, width - margin, margin, 1., palette.accent);
        small(
            pen,
            &date(self.day),
            width - margin,
            margin + 42. * scale,
            1.,
            Colour::WHITE,
        );

        let score = self.distance.score().to_string();
        let mut score = Text {
            words: &score,
            height: score_height,
        };
        // The wide card's score stands between the wordmark and the date.
        score.height *= (score_height * 3.4 / score.width()).min(1.);
        score.draw(pen, width / 2., score_y + 9. * scale, 0.5, palette.shade);
        score.draw(pen, width / 2., score_y, 0.5, Colour::WHITE);

        if let Some((rank, players)) = self.rank {
            let rank = String::from("#") + &rank.to_string();
            let rank = Text {
                words: &rank,
                height: 32. * scale,
            };
            let (x, y) = match self.format {
                Format::Wide => (margin + 4., margin + 72.),
                Format::Portrait => (margin, height - margin - 46. * scale),
            };
            rank.draw(pen, x, y, 0., palette.accent);
            small(
                pen,
                &(String::from("OF ") + &players.to_string()),
                x,
                y + 46. * scale,
                0.,
                Colour::WHITE,
            );
        }
    }
}

/// A date that reads the same on both sides of the Atlantic: `2 JAN 2027`.
pub(crate) fn date(day: Day) -> String {
    const MONTHS: [&str; 12] = [
        "JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC",
    ];
    let (year, month, day) = day.ymd();
    let month = MONTHS[(month as usize + 11) % 12];
    day.to_string() + " " + month + " " + &year.to_string()
}

impl Picture for Card<'_> {
    fn size(&self) -> (u32, u32) {
        self.layout().size
    }

    fn draw(&self, pen: &mut Pen) {
        let (cave, palette) = (Cave::new(self.day), Palette::for_day(self.day));
        let band = self.band(&cave);
        pen.rect(0., 0., band.right, f64::from(self.size().1))
            .fill(palette.deep);
        self.cave(pen, &band, palette);
        self.run(pen, &band);
        self.words(pen, palette);
    }
}

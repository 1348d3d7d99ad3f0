//! The line that a bot means to fly, read from what is on the screen and never from the lane.
//!
//! The line at one depth depends on nothing more than 15 columns beyond it, which is still in view
//! when a bot consults it. It is the same for every flight of a day, so it is worked out once.

use onecave_game::{Cave, OBJECT_REACH, Object, Pose, SHIP_RADIUS, clamp, lerp, smoothstep};

/// The depth between the points of the line.
const COLUMN: f64 = 32.0;
/// The columns worked out at a time.
const BLOCK: usize = 128;
/// How an obstacle bends the line.
const BERTH: Berth = Berth {
    behind: 6,
    ahead: 6,
    ease: (4.0, 2.6),
};
/// How neighbours weigh in choosing the side on which to pass a floating hazard. It is stiffer, so
/// that a bot does not dive across the cave for a gap that is only a little wider.
const GLANCE: Berth = Berth {
    behind: 10,
    ahead: 5,
    ease: (10.0, 0.3),
};
/// How many columns each way the line is smoothed over.
const SMOOTHING: usize = 2;
/// How many columns each way a coin draws the line toward it.
const LURE: usize = 6;
/// The columns on each side of a block that can affect it.
const PAD: usize = BERTH.behind + GLANCE.behind + SMOOTHING + 1;
const SPAN: usize = BLOCK + 2 * PAD;

/// The room that a bot will not give up for a coin.
const CAUTION: f64 = 45.0;

type Columns = [f64; SPAN];

/// How far, in columns, an obstacle is felt, and how fast that fades.
struct Berth {
    behind: usize,
    ahead: usize,
    /// The height that it stops claiming, for each column away and for each column squared.
    ease: (f64, f64),
}

#[derive(Clone, Default)]
pub(crate) struct Route {
    first_column: u32,
    heights: Vec<f32>,
}

impl Route {
    /// The line's height at depth `x`.
    #[inline]
    pub fn at(&mut self, cave: &Cave, x: f64) -> f64 {
        let along = x * (1.0 / COLUMN);
        let column = along as i32 as u32;
        if self.heights.is_empty() {
            self.first_column = column.saturating_sub(PAD as u32);
        }
        let index = column.saturating_sub(self.first_column) as usize;
        while index + 1 >= self.heights.len() {
            self.extend(cave);
        }
        let (here, next) = (
            f64::from(self.heights[index]),
            f64::from(self.heights[index + 1]),
        );
        lerp(here, next, along - f64::from(column))
    }

    #[cold]
    fn extend(&mut self, cave: &Cave) {
        let first = f64::from(self.first_column) + self.heights.len() as f64 - PAD as f64;
        let mut space = Space::between_walls(cave, first * COLUMN);
        let objects = cave.objects(space.start - OBJECT_REACH, space.x(SPAN) + OBJECT_REACH);
        let (coins, hazards): (Vec<&Object>, Vec<&Object>) =
            objects.iter().partition(|o| o.kind.is_coin());
        space.avoid(&hazards);

        let mut line = [0.0; SPAN];
        for (column, y) in line.iter_mut().enumerate() {
            let (top, bottom) = space.around(column, &BERTH);
            *y = (top + bottom) / 2.0;
            for coin in &coins {
                let pull = 1.0 - ((coin.x - space.x(column)) / (LURE as f64 * COLUMN)).abs();
                if pull > 0.0 {
                    let freedom = ((bottom - top) / 2.0 - CAUTION).max(0.0);
                    *y += clamp(coin.y - *y, -freedom, freedom) * smoothstep(pull * 1.4);
                }
            }
        }
        let smoothed = line[PAD - SMOOTHING..PAD + BLOCK + SMOOTHING].windows(2 * SMOOTHING + 1);
        self.heights
            .extend(smoothed.map(|ys| (ys.iter().sum::<f64>() / ys.len() as f64) as f32));
    }
}

/// Where the ship's centre can be, column by column.
struct Space {
    start: f64,
    top: Columns,
    bottom: Columns,
}

impl Space {
    fn between_walls(cave: &Cave, start: f64) -> Self {
        let mut space = Self {
            start,
            top: [0.0; SPAN],
            bottom: [0.0; SPAN],
        };
        for column in 0..SPAN {
            let walls = cave.walls(space.x(column));
            (space.top[column], space.bottom[column]) =
                (walls.top + SHIP_RADIUS, walls.bottom - SHIP_RADIUS);
        }
        space
    }

    fn x(&self, column: usize) -> f64 {
        self.start + column as f64 * COLUMN
    }

    fn column(&self, x: f64) -> Option<usize> {
        let column = (x - self.start) / COLUMN + 0.5;
        (0.0..SPAN as f64)
            .contains(&column)
            .then_some(column as usize)
    }

    /// Narrows the space at `x` to below `y` if the obstacle is `above`, and otherwise to above it.
    fn block(&mut self, x: f64, y: f64, above: bool) {
        match self.column(x) {
            Some(column) if above => self.top[column] = self.top[column].max(y + SHIP_RADIUS),
            Some(column) => self.bottom[column] = self.bottom[column].min(y - SHIP_RADIUS),
            None => {}
        }
    }

    /// Takes in each hazard where it will be as the ship passes, which its motion or signal shows.
    fn avoid(&mut self, hazards: &[&Object]) {
        let mut floating = Vec::new();
        for hazard in hazards {
            match hazard.pose(hazard.x, 0.0) {
                Pose::Spike {
                    x,
                    landing: Some(y),
                    ..
                } => self.block(x, y, false),
                Pose::Spike {
                    x, root_y, tip_y, ..
                } => self.block(x, tip_y, root_y < tip_y),
                Pose::Ball { x, y, radius } => floating.push((x, y, radius)),
                Pose::Cannon {
                    x, y, radius, aim, ..
                } => {
                    let above = y < aim.1;
                    self.block(x, if above { y + radius } else { y - radius }, above);
                    // The shot is taken as twice its size, for its being on the move.
                    floating.push((aim.0, aim.1, radius));
                }
            }
        }
        for (x, y, radius) in floating {
            let Some(column) = self.column(x) else {
                continue;
            };
            let (top, bottom) = self.around(column, &GLANCE);
            let above = y - top < bottom - y;
            self.block(x, if above { y + radius } else { y - radius }, above);
        }
    }

    /// The space at `column` that leaves an easy way past everything near it.
    fn around(
        &self,
        column: usize,
        &Berth {
            behind,
            ahead,
            ease,
        }: &Berth,
    ) -> (f64, f64) {
        let (mut top, mut bottom) = (f64::MIN, f64::MAX);
        for other in column.saturating_sub(behind)..(column + ahead + 1).min(SPAN) {
            let apart = other.abs_diff(column) as f64;
            let allowance = apart * (ease.0 + apart * ease.1);
            top = top.max(self.top[other] - allowance);
            bottom = bottom.min(self.bottom[other] + allowance);
        }
        (top, bottom)
    }
}

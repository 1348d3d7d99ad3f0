//! What a flight needs each tick, worked out once a stretch.
//!
//! The cache only saves work: it tells `step` where nothing can be touched, and anywhere else
//! `step` asks the cave itself. What it holds can therefore never change a flight.

use super::{Cave, SPEED_STEP};
use crate::math::{max, min};
use crate::object::{Object, Side};
use crate::{OBJECT_REACH, SHIP_RADIUS, TICKS_PER_SECOND};

const CELLS: u32 = 64;
const CHUNK_LENGTH: f64 = CELLS as f64 * SPEED_STEP;
/// The chunks kept, which bounds a cave's memory. They span more depth than a proof does.
const CHUNKS: u32 = 128;
/// The walls are sampled once for this many cells.
const CELLS_A_SAMPLE: usize = 2;
/// More than a wall can bulge from the straight line between two samples.
const BULGE: f64 = 10.0;

/// One [`SPEED_STEP`] of depth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    /// The depth at which the next cell begins.
    pub end: f64,
    /// The depth that one tick covers at full pace.
    pub stride: f64,
    /// The ship touches no wall while its centre is between these two.
    pub open: (f32, f32),
    /// The ship touches no wall and no hazard while its centre is between these two.
    pub safe: (f32, f32),
    /// Whether a coin can be collected from here without a magnet.
    pub near_coin: bool,
    /// Whether one can with a magnet.
    pub in_magnet_reach: bool,
}

#[derive(Clone)]
pub(crate) struct Chunk {
    number: u32,
    cells: [Cell; CELLS as usize],
    /// All that can be touched from within the chunk.
    pub hazards: Vec<Object>,
    /// All that can be collected from within the chunk.
    pub coins: Vec<Object>,
}

#[derive(Clone)]
pub(super) struct Cache([Option<Box<Chunk>>; CHUNKS as usize]);

impl Cache {
    pub fn new() -> Self {
        Self([const { None }; CHUNKS as usize])
    }
}

impl Cave {
    #[inline]
    fn chunk(&self, x: f64) -> Option<&Chunk> {
        let number = cell_number(x) / CELLS;
        self.cache.0[(number % CHUNKS) as usize]
            .as_deref()
            .filter(|chunk| chunk.number == number)
    }

    /// The cave, with the surroundings of depth `x` at hand.
    #[inline]
    pub(crate) fn around(&mut self, x: f64) -> (&Self, &Chunk) {
        if self.chunk(x).is_none() {
            self.fill(cell_number(x) / CELLS);
        }
        (self, self.chunk(x).expect("it was just filled"))
    }

    /// The cell at depth `x`.
    #[inline]
    pub(crate) fn cell(&mut self, x: f64) -> Cell {
        self.around(x).1.cells[(cell_number(x) % CELLS) as usize]
    }

    #[cold]
    fn fill(&mut self, number: u32) {
        let start = f64::from(number) * CHUNK_LENGTH;
        let reach = max(OBJECT_REACH, self.rules.powers.magnet_reach);
        let objects = self.objects(start - reach, start + CHUNK_LENGTH + reach);

        let mut cells = [Cell::default(); CELLS as usize];
        let (mut x, mut near) = (start, self.walls(start));
        for stretch in cells.as_chunks_mut::<CELLS_A_SAMPLE>().0 {
            let far = self.walls(x + SPEED_STEP * CELLS_A_SAMPLE as f64);
            let rise = |from: f64, to: f64| (to - from) / CELLS_A_SAMPLE as f64;
            let rise = (rise(near.top, far.top), rise(near.bottom, far.bottom));
            let inset = SHIP_RADIUS + BULGE;
            let (mut top, mut bottom) =
                (near.top + max(rise.0, 0.0), near.bottom + min(rise.1, 0.0));
            for cell in stretch {
                cell.stride = self.speed(x) * (1.0 / f64::from(TICKS_PER_SECOND));
                cell.open = ((top + inset) as f32, (bottom - inset) as f32);
                cell.safe = cell.open;
                cell.end = x + SPEED_STEP;
                (x, top, bottom) = (cell.end, top + rise.0, bottom + rise.1);
            }
            near = far;
        }

        let mut each_cell = |x: f64, reach: f64, mark: &dyn Fn(&mut Cell)| {
            let index = |x: f64| (cell_number(max(x - start, 0.0))).min(CELLS) as usize;
            cells[index(x - reach)..index(x + reach + SPEED_STEP)]
                .iter_mut()
                .for_each(mark);
        };
        for object in &objects {
            if object.kind.is_coin() {
                each_cell(object.x, self.rules.powers.magnet_reach, &|cell| {
                    cell.in_magnet_reach = true
                });
                each_cell(object.x, self.rules.powers.reach, &|cell| {
                    cell.near_coin = true
                });
            }
            for bound in object.bounds().into_iter().flatten() {
                // The extra unit covers the rounding to `f32`.
                let limit = (bound.edge - (SHIP_RADIUS + 1.0) * bound.side.sign()) as f32;
                each_cell(
                    bound.x,
                    bound.half_length + SHIP_RADIUS,
                    &|cell| match bound.side {
                        Side::Roof if limit > cell.safe.0 => cell.safe.0 = limit,
                        Side::Floor if limit < cell.safe.1 => cell.safe.1 = limit,
                        _ => {}
                    },
                );
            }
        }
        let (coins, hazards) = objects
            .into_iter()
            .partition(|object| object.kind.is_coin());
        self.cache.0[(number % CHUNKS) as usize] = Some(Box::new(Chunk {
            number,
            cells,
            hazards,
            coins,
        }));
    }
}

#[inline]
fn cell_number(x: f64) -> u32 {
    (x * (1.0 / SPEED_STEP)) as i32 as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Day;

    /// The least room between a ship at the limit of what a cell calls open and the wall there.
    fn least_room(cave: &mut Cave) -> f64 {
        let room = |step| {
            let x = f64::from(step) * 3.9;
            let (Cell { open, .. }, walls) = (cave.cell(x), cave.walls(x));
            min(
                f64::from(open.0) - walls.top,
                walls.bottom - f64::from(open.1),
            ) - SHIP_RADIUS
        };
        (0..50_000).map(room).fold(f64::MAX, min)
    }

    #[test]
    fn what_a_cell_calls_open_is_clear_of_the_walls_with_room_to_spare() {
        let first = Day::from_ymd(2027, 1, 1).unwrap();
        let rooms = (0..365).map(|day| least_room(&mut Cave::new(first.plus(day).unwrap())));
        let least = rooms.fold(f64::MAX, min);
        // The upper bound shows that the search meets walls that do bulge.
        assert!((BULGE / 5.0..BULGE / 1.5).contains(&least), "{least}");
    }
}

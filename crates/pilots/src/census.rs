//! The reach of runs that players have flown, in the same terms as the bots'.

use crate::TierResult;
use crate::sights::Sights;
use crate::sim::ENDS_KEPT;
use onecave_game::{Cave, Day, Run, RunError};
use rayon::prelude::*;

/// The runs that wait to be replayed together, on every core.
const BATCH: usize = 4096;

/// Replays runs as they come, a day at a time, in bounded memory.
pub struct Census {
    map_day: Day,
    waiting: Vec<Run>,
    today: TierResult,
    earlier: TierResult,
}

impl Census {
    /// A census that keeps the ends of runs on `map_day`.
    pub fn new(map_day: Day) -> Self {
        Self {
            map_day,
            waiting: Vec::new(),
            today: TierResult::default(),
            earlier: TierResult::default(),
        }
    }

    /// Counts a run. All the runs of one day must come together.
    pub fn add(&mut self, run: Run) -> Result<(), RunError> {
        match self.waiting.first() {
            Some(first) if first.day != run.day => self.close_day()?,
            Some(_) if self.waiting.len() == BATCH => self.replay_waiting()?,
            _ => {}
        }
        self.waiting.push(run);
        Ok(())
    }

    /// How all the runs fared.
    pub fn finish(mut self) -> Result<TierResult, RunError> {
        if !self.waiting.is_empty() {
            self.close_day()?;
        }
        Ok(self.earlier)
    }

    fn close_day(&mut self) -> Result<(), RunError> {
        self.replay_waiting()?;
        self.today.close_day();
        self.earlier.merge(std::mem::take(&mut self.today));
        Ok(())
    }

    fn replay_waiting(&mut self) -> Result<(), RunError> {
        let replay = |runs: &[Run]| {
            let (mut cave, mut sights) = (Cave::new(runs[0].day), Sights::default());
            let mut result = TierResult::default();
            for run in runs {
                let replay = run.replay(&mut cave)?;
                result.tally.add(
                    &cave,
                    &mut sights,
                    replay.distance,
                    replay.ticks,
                    replay.cause,
                );
                if run.day == self.map_day {
                    result
                        .ends
                        .push((replay.distance.depth(), replay.ghost.end_y()));
                }
            }
            Ok(result)
        };
        let results: Vec<_> = self
            .waiting
            .par_chunks(BATCH / 16)
            .map(replay)
            .collect::<Result<_, _>>()?;
        results
            .into_iter()
            .for_each(|result| self.today.merge(result));
        self.today.ends.truncate(ENDS_KEPT as usize);
        self.waiting.clear();
        Ok(())
    }
}

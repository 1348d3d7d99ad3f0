//! Many flights by every tier of bot, over many days and on every core.

use crate::sights::Sights;
use crate::{Bot, Scores, Tally, Tier};
use onecave_game::{Cave, Day, Rules, mix};
use rayon::prelude::*;

/// The flights of each tier that one thread takes on at a time.
const BATCH: u32 = 50;
/// The flights of each tier whose ends are kept, for the map of the first day.
pub(crate) const ENDS_KEPT: u32 = 300;

/// What to simulate. The result follows from these alone, on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Sim {
    /// The first day.
    pub day: Day,
    /// The number of days, the first included. Days past the calendar's end are left out.
    pub days: u32,
    /// The flights of each tier on each day.
    pub runs: u32,
    /// The seed of the bots' errors.
    pub seed: u64,
    /// Rules to try in place of each day's own.
    pub rules: Option<Rules>,
}

/// How one tier of bots, or the players, fared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TierResult {
    /// All its flights.
    pub tally: Tally,
    /// Its median score on each day.
    pub daily_medians: Scores,
    /// Where its first flights of the first day ended, as depth and height.
    pub ends: Vec<(f64, f64)>,
}

impl TierResult {
    /// The share of days whose median is within 35% of the median of all the flights.
    pub fn typical_days(&self) -> f64 {
        let median = self.tally.overall().scores.median();
        let (least, most) = ((median * 65).div_ceil(100), median * 135 / 100);
        self.daily_medians.at_least(least) - self.daily_medians.at_least(most + 1)
    }

    pub(crate) fn merge(&mut self, later: Self) {
        self.tally.merge(&later.tally);
        self.daily_medians.merge(&later.daily_medians);
        self.ends.extend(later.ends);
    }

    /// Marks these flights as all of one day's.
    pub(crate) fn close_day(&mut self) {
        self.tally.close_day();
        self.daily_medians
            .add(self.tally.overall().scores.median(), 1);
    }
}

/// In the order of [`Tier::ALL`].
type Results = [TierResult; 4];

fn merged(mut results: Results, later: Results) -> Results {
    for (result, later) in results.iter_mut().zip(later) {
        result.merge(later);
    }
    results
}

impl Sim {
    /// Flies it all on the current thread pool, telling `progress` of each batch of flights done.
    /// The results are in the order of [`Tier::ALL`].
    pub fn fly(&self, progress: &(dyn Fn(u64) + Sync)) -> [TierResult; 4] {
        let days = (0..self.days)
            .into_par_iter()
            .filter_map(|n| self.day.plus(n.into()));
        days.map(|day| self.fly_day(day, progress))
            .reduce(Results::default, merged)
    }

    fn fly_day(&self, day: Day, progress: &(dyn Fn(u64) + Sync)) -> Results {
        let rules = self.rules.as_ref().unwrap_or(Rules::for_day(day));
        let start = || {
            (
                Cave::with_rules(day, rules),
                Bot::new(Tier::Novice, 0),
                Sights::default(),
            )
        };
        let day_seed = mix(mix(self.seed) ^ u64::from(day.number()));
        let batches = (0..self.runs.div_ceil(BATCH)).into_par_iter().map_init(
            start,
            |(cave, bot, sights), batch| {
                let runs = batch * BATCH..self.runs.min((batch * BATCH).saturating_add(BATCH));
                let results = Tier::ALL.map(|tier| {
                    let mut result = TierResult::default();
                    for run in runs.clone() {
                        bot.restart(tier, day_seed ^ (u64::from(run) << 2 | tier as u64));
                        let (flight, cause) = bot.fly(cave, |_| ());
                        result
                            .tally
                            .add(cave, sights, flight.distance(), flight.tick, cause);
                        if day == self.day && run < ENDS_KEPT {
                            result.ends.push((flight.x, flight.y));
                        }
                    }
                    result
                });
                progress((runs.len() * Tier::ALL.len()) as u64);
                results
            },
        );
        let mut results = batches.reduce(Results::default, merged);
        results.iter_mut().for_each(TierResult::close_day);
        results
    }
}

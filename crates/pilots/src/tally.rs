//! Counts of how far flights got, what they met and what ended them.
//!
//! Everything is a whole number, so tallies add up to the same in any order, and none grows with
//! the number of flights.

use crate::sights::{Content, Sights};
use onecave_game::{Archetype, Cause, Cave, Distance, Kind, TICKS_PER_SECOND, UNITS_PER_POINT};
use std::collections::BTreeMap;

/// What one day counts for among the bests of ten, whose chances are kept as whole numbers.
const DAY_WEIGHT: u64 = 1 << 24;

/// How many flights ended with each score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores {
    counts: Vec<u64>,
    total: u64,
}

impl Scores {
    pub(crate) fn add(&mut self, score: u32, count: u64) {
        if self.counts.len() <= score as usize {
            self.counts.resize(score as usize + 1, 0);
        }
        self.counts[score as usize] += count;
        self.total += count;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        (0..)
            .zip(&other.counts)
            .for_each(|(score, &count)| self.add(score, count));
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.total
    }

    /// The least score that a `share` of them do not exceed, or 0 if there are none.
    pub fn percentile(&self, share: f64) -> u32 {
        let (wanted, mut seen) = ((share * self.total as f64).max(1.0), 0);
        let reached = |&count: &u64| {
            seen += count;
            seen as f64 >= wanted
        };
        self.counts.iter().position(reached).unwrap_or(0) as u32
    }

    /// The middle score.
    pub fn median(&self) -> u32 {
        self.percentile(0.5)
    }

    /// The share of them that are `score` or more.
    pub fn at_least(&self, score: u32) -> f64 {
        self.share(self.counts.iter().skip(score as usize).sum())
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / self.total.max(1) as f64
    }
}

/// How far a set of flights got, and what they met.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Their scores.
    pub scores: Scores,
    ticks: u64,
    met: [u64; Content::COUNT],
    causes: BTreeMap<Cause, u64>,
    best_of_ten: Option<Box<Self>>,
}

impl Reach {
    fn merge(&mut self, other: &Self) {
        self.scores.merge(&other.scores);
        self.ticks += other.ticks;
        self.met
            .iter_mut()
            .zip(other.met)
            .for_each(|(met, more)| *met += more);
        for (&cause, count) in &other.causes {
            *self.causes.entry(cause).or_default() += count;
        }
        if let Some(best) = &other.best_of_ten {
            self.best_of_ten.get_or_insert_default().merge(best);
        }
    }

    /// Works out the best of ten flights drawn at random from these, which are of one cave.
    fn close_day(&mut self) {
        let all_ten = |count| (self.scores.share(count).powi(10) * DAY_WEIGHT as f64) as u64;
        let mut best = Self::default();
        let mut below = 0;
        for (score, count) in (0..).zip(&self.scores.counts) {
            best.scores
                .add(score, all_ten(below + count) - all_ten(below));
            below += count;
        }
        best.met = self
            .met
            .map(|met| DAY_WEIGHT - all_ten(self.scores.total - met));
        self.best_of_ten = (self.scores.total > 0).then(|| Box::new(best));
    }

    /// The scores, and the content met, of the best of ten flights on one of their days.
    pub fn best_of_ten(&self) -> &Self {
        self.best_of_ten.as_deref().unwrap_or(self)
    }

    /// The time that they flew for, in all.
    pub fn game_seconds(&self) -> f64 {
        self.ticks as f64 / f64::from(TICKS_PER_SECOND)
    }

    /// The share that got to `depth`, which is taken to the next whole point of score.
    pub fn reached(&self, depth: u32) -> f64 {
        self.scores.at_least(depth.div_ceil(UNITS_PER_POINT))
    }

    /// The share that met `content`.
    pub fn met(&self, content: Content) -> f64 {
        self.scores.share(self.met[content.index()])
    }

    /// The share that `cause` ended.
    pub fn ended_by(&self, cause: Cause) -> f64 {
        self.scores
            .share(self.causes.get(&cause).copied().unwrap_or(0))
    }

    /// Everything that can end a flight.
    pub fn causes() -> impl Iterator<Item = Cause> {
        let hazards = Kind::ALL
            .into_iter()
            .filter(|kind| !kind.is_coin())
            .map(Cause::Hazard);
        [Cause::Wall]
            .into_iter()
            .chain(hazards)
            .chain([Cause::Time])
    }
}

/// The reach of a set of flights, kept apart by the archetype of their days.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally([Reach; 4]);

impl Tally {
    /// Counts a flight that has ended. `sights` must have seen no cave but this one.
    pub(crate) fn add(
        &mut self,
        cave: &Cave,
        sights: &mut Sights,
        distance: Distance,
        ticks: u32,
        cause: Cause,
    ) {
        let reach = &mut self.0[cave.archetype() as usize];
        reach.scores.add(distance.score(), 1);
        reach.ticks += u64::from(ticks);
        *reach.causes.entry(cause).or_default() += 1;
        for (count, met) in reach.met.iter_mut().zip(sights.met(cave, distance.depth())) {
            *count += u64::from(met);
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(reach, more)| reach.merge(more));
    }

    /// Marks these flights as all of one day's.
    pub(crate) fn close_day(&mut self) {
        self.0.iter_mut().for_each(Reach::close_day);
    }

    /// The flights on every kind of day together.
    pub fn overall(&self) -> Reach {
        let mut overall = Reach::default();
        self.0.iter().for_each(|reach| overall.merge(reach));
        overall
    }

    /// The flights by archetype, for each archetype that had any.
    pub fn by_archetype(&self) -> impl Iterator<Item = (Archetype, &Reach)> {
        Archetype::ALL
            .into_iter()
            .zip(&self.0)
            .filter(|(_, reach)| reach.scores.count() > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_tries_are_all_on_one_day() {
        let mut all = Reach::default();
        for [usual, lucky] in [[10, 20], [30, 40], [500, 600]] {
            let mut day = Reach::default();
            day.scores.add(usual, 9);
            day.scores.add(lucky, 1);
            day.met[0] = 1;
            day.close_day();
            all.merge(&day);
        }
        // Ten tries drawn from all the days would nearly always include the easy one.
        let best = all.best_of_ten();
        assert_eq!((all.scores.median(), best.scores.median()), (30, 40));
        let met = best.scores.share(best.met[0]);
        assert!((met - (1.0 - 0.9_f64.powi(10))).abs() < 1e-6, "{met}");
    }
}

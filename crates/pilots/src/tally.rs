//! Counts of how far flights got, what they met and what ended them.
//!
//! Everything is a whole number, so tallies add up to the same in any order, and none grows with
//! the number of flights.

use crate::sights::{Content, Sights};
use onecave_game::{Archetype, Cause, Cave, Distance, Kind, TICKS_PER_SECOND, UNITS_PER_POINT};
use std::collections::BTreeMap;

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

    /// The same for the best of `tries` of them, drawn at random.
    pub fn percentile_of_best(&self, share: f64, tries: u32) -> u32 {
        self.percentile(share.powf(1.0 / f64::from(tries)))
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

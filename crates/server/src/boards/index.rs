//! Which days are in memory, and keeping them in step with the log.

use super::{Bests, Board, Entry};
use crate::clock::Clock;
use crate::codes::PlayerId;
use crate::copies::Owners;
use crate::db::Connection;
use crate::problem::{Problem, Result};
use crate::store::Head;
use crate::store::log::{self, Change};
use crate::store::players::Players;
use crate::store::runs::{self, State};
use onecave_game::Day;
use parking_lot::{Mutex, RwLock};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

/// Closed days are read on demand. The most recently used stay, within these bounds.
const CLOSED_DAYS: usize = 64;
const CLOSED_ENTRIES: usize = 1_000_000;
const CLOSED_IDLE_MS: i64 = 600_000;
/// Runs accepted just before their day closed may still be on their way to the writer.
const CLOSING_GRACE_MS: i64 = 60_000;
const LOG_PAGE: i64 = 2000;

/// What a server knows of one day.
#[derive(Default)]
pub(crate) struct DayIndex {
    pub board: RwLock<Board>,
    /// Emptied when the day closes.
    pub owners: Mutex<Owners>,
    last_used: AtomicI64,
}

type Days = BTreeMap<Day, Arc<DayIndex>>;

pub(crate) struct Index {
    days: RwLock<Days>,
    /// The last entry of the log that every day reflects. Its lock is held to change any of them.
    position: Mutex<i64>,
    clock: Clock,
}

impl Index {
    pub fn new(db: &mut Connection, clock: Clock) -> Result<Self> {
        Ok(Self {
            days: RwLock::default(),
            position: Mutex::new(Head::read(db)?.log),
            clock,
        })
    }

    /// The day, if it is in memory.
    pub fn get(&self, day: Day) -> Option<Arc<DayIndex>> {
        let kept = self.days.read().get(&day).cloned()?;
        kept.last_used.store(self.clock.now(), Relaxed);
        Some(kept)
    }

    fn takes_runs(&self, day: Day) -> bool {
        self.clock.now() < day.closing_ms() + CLOSING_GRACE_MS
    }

    /// The day, read from the database if need be. Other days stay current meanwhile.
    pub fn load(&self, db: &mut Connection, day: Day) -> Result<Arc<DayIndex>> {
        if let Some(kept) = self.get(day) {
            return Ok(kept);
        }
        let mut reached = *self.position.lock();
        let mut owners = Owners::default();
        let bests = Bests::read(db, day, self.takes_runs(day).then_some(&mut owners))?;
        if !self.takes_runs(day) {
            self.make_room(1, bests.players());
        }
        let loaded = DayIndex {
            board: bests.into_board(db)?.into(),
            owners: owners.into(),
            last_used: self.clock.now().into(),
        };
        let days = Days::from([(day, Arc::new(loaded))]);

        let position = self.position.lock();
        if !apply_log(db, &days, &mut reached, *position)? {
            return Err(Problem::busy());
        }
        let kept = self
            .days
            .write()
            .entry(day)
            .or_insert_with(|| days[&day].clone())
            .clone();
        Ok(kept)
    }

    /// Brings every day up to the end of the log.
    pub fn follow(&self, db: &mut Connection) -> Result<()> {
        let end = Head::read(db)?.log;
        self.follow_to(db, end)
    }

    /// Brings every day up to entry `end`, the latest. Only the writer calls this.
    pub fn follow_to(&self, db: &mut Connection, end: i64) -> Result<()> {
        let mut position = self.position.lock();
        let days = self.days.read().clone();
        if !apply_log(db, &days, &mut position, end)? {
            tracing::warn!(
                position = *position,
                end,
                "the log does not continue from here; rebuilding the boards"
            );
            self.days.write().clear();
            *position = end;
        }
        Ok(())
    }

    /// Frees what closed days no longer need.
    pub fn evict(&self) {
        self.make_room(0, 0);
    }

    /// Drops closed days until so many more days and entries fit. One day always fits, however large.
    fn make_room(&self, days: usize, mut entries: usize) {
        let mut closed: Vec<_> = self
            .days
            .read()
            .clone()
            .into_iter()
            .filter(|&(day, _)| !self.takes_runs(day))
            .collect();
        closed.sort_by_cached_key(|(_, kept)| -kept.last_used.load(Relaxed));
        for (newer, (day, kept)) in (days..).zip(&closed) {
            entries += kept.board.read().players();
            let idle = self.clock.now() - kept.last_used.load(Relaxed) > CLOSED_IDLE_MS;
            if idle || newer >= CLOSED_DAYS || (newer > 0 && entries > CLOSED_ENTRIES) {
                self.days.write().remove(day);
            }
            *kept.owners.lock() = Owners::default();
        }
    }

    /// How many days are in memory, and how many entries they have.
    pub fn size(&self) -> (usize, usize) {
        let days = self.days.read();
        (
            days.len(),
            days.values().map(|kept| kept.board.read().players()).sum(),
        )
    }
}

/// Applies the log from `position` to `end`. False if the log does not lead there, as after a restore.
///
/// Applying an entry twice does no harm.
fn apply_log(db: &mut Connection, days: &Days, position: &mut i64, end: i64) -> Result<bool> {
    while *position < end {
        let page_end = end.min(*position + LOG_PAGE);
        let Some(changes) = log::read(db, *position, page_end)? else {
            return Ok(false);
        };
        let mut changed = Vec::new();
        for change in changes {
            match change {
                Change::Player(player) => changed.push(player),
                Change::Run { run, prints, name } => {
                    let Some(kept) = days.get(&run.day) else {
                        continue;
                    };
                    let stands = run.state == State::Standing;
                    kept.owners.lock().note(&prints, run.player, stands);
                    if let Some(name) = name.filter(|_| stands) {
                        kept.board.write().offer(Entry {
                            place: run.place(),
                            player: run.player,
                            name,
                        });
                    }
                }
            }
        }
        refresh(db, days, &changed)?;
        *position = page_end;
    }
    Ok(*position == end)
}

/// Replaces these players' entries with what the database says now.
fn refresh(db: &mut Connection, days: &Days, changed: &[PlayerId]) -> Result<()> {
    let (Some(&first), Some(&last), false) = (
        days.keys().next(),
        days.keys().next_back(),
        changed.is_empty(),
    ) else {
        return Ok(());
    };
    let (players, histories) = (
        Players::read(db, changed)?,
        runs::of(db, changed, first..=last)?,
    );
    for (&day, kept) in days {
        let mut board = kept.board.write();
        for &player in changed {
            board.remove(player);
            let best = histories
                .get(&(player, day))
                .and_then(|runs| runs::best(runs));
            if let Some((best, name)) = best.zip(players.public_name(player)) {
                board.offer(Entry {
                    place: best.place(),
                    player,
                    name: name.into(),
                });
            }
        }
    }
    Ok(())
}

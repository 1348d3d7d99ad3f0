//! What a player keeps from one visit to the next.

mod format;
mod store;

pub use format::Unreadable;
pub use store::Store;

use crate::text::{cat, cut, digits, take, whole};
use onecave_game::{Day, Distance, Ghost};

/// How many days keep their ghost and crash marks, besides the one being flown.
const DAYS_WITH_GHOSTS: usize = 14;
const CRASHES_KEPT: usize = 20;
/// Room for about four tokens.
const REFUSED_BYTES: usize = 140;
/// Room for dozens of ordinary runs that wait behind a better one.
const RESERVE_BYTES: usize = 32_000;

/// Where a day's best stands with the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// There is no server.
    Local,
    Queued,
    Ranked,
    /// It waits for the operator's approval.
    Held,
    /// It came too late, or under old rules.
    Unranked,
}

/// One day's flying.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub day: Day,
    /// The best of the flights begun on the day itself.
    pub best: Distance,
    /// The best of those on other days, which count for nothing.
    pub later: Distance,
    /// The farthest run that is on the board or on its way there. Less than `best` if that was held
    /// or refused, so that a shorter run can still be ranked.
    pub sent: Distance,
    pub standing: Standing,
    pub rank: u32,
    pub players: u32,
    /// The challenge link of `best`.
    pub link: String,
    /// The ghost of the farthest flight, as bytes.
    pub ghost: Vec<u8>,
    /// The depths of the latest crashes.
    pub crashes: Vec<u32>,
    /// The run file that waits to be sent. The shorter ones that it overtook follow, farthest first,
    /// each after its distance and with spaces between, in case the server holds or refuses it.
    pub run: String,
}

impl Record {
    pub fn new(day: Day) -> Self {
        Self {
            day,
            best: Distance::default(),
            later: Distance::default(),
            sent: Distance::default(),
            standing: Standing::Local,
            rank: 0,
            players: 0,
            link: String::new(),
            ghost: Vec::new(),
            crashes: Vec::new(),
            run: String::new(),
        }
    }

    /// Whether it was flown on the day itself.
    pub fn flown(&self) -> bool {
        self.best > Distance::default()
    }

    /// What the history shows: the best on the day itself, or else the best since.
    pub fn shown(&self) -> Distance {
        if self.flown() { self.best } else { self.later }
    }

    pub fn farthest(&self) -> Distance {
        self.best.max(self.later)
    }

    /// Puts a run at the head of the queue.
    pub fn queue(&mut self, run: &str, distance: Distance) {
        if self.run.len() > RESERVE_BYTES {
            self.fall_back();
        }
        self.run = if self.run.is_empty() {
            run.into()
        } else {
            cat(&[run, " ", &digits(self.sent.sixteenths()), " ", &self.run])
        };
        self.sent = distance;
    }

    /// The run file at the head of the queue.
    pub fn next_run(&self) -> &str {
        cut(&self.run, b' ').0
    }

    /// Drops the head of the queue, so that the next best run has its turn.
    pub fn fall_back(&mut self) {
        let mut rest = cut(&self.run, b' ').1;
        self.sent = Distance::from_sixteenths(whole(take(&mut rest, b' ')));
        self.run = rest.into();
    }

    pub fn ghost(&self) -> Option<Ghost> {
        Ghost::from_bytes(&self.ghost).ok()
    }
}

/// Everything kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    pub id: String,
    /// The secret that is also the recovery code.
    pub token: String,
    pub name: String,
    /// The code of an invite-only server.
    pub invite: String,
    /// Empty to follow the browser.
    pub language: String,
    /// Tokens that the server has refused, each followed by a comma. A host who starts on the wrong
    /// database for an hour must not cost players their names and leagues.
    pub refused: String,
    /// A bit for each setting that the player has chosen.
    pub chosen: u32,
    /// A bit for each of those that is on.
    pub switches: u32,
    /// A bit for each kind of object explained, then [`Save::LEARNED`] and [`Save::OFFERED`].
    pub seen: u32,
    /// In order of day.
    pub records: Vec<Record>,
}

impl Save {
    /// The player can hold and release, and needs no hint.
    pub const LEARNED: u32 = 1 << 24;
    /// The player has seen how to keep their progress.
    pub const OFFERED: u32 = 1 << 25;

    #[inline(never)]
    pub fn record(&self, day: Day) -> Option<&Record> {
        self.records.iter().find(|record| record.day == day)
    }

    /// The day's record, made if there is none.
    #[inline(never)]
    pub fn record_mut(&mut self, day: Day) -> &mut Record {
        let earlier = self.records.iter().rposition(|record| record.day < day);
        let at = earlier.map_or(0, |at| at + 1);
        if self.records.get(at).is_none_or(|record| record.day != day) {
            self.records.insert(at, Record::new(day));
        }
        &mut self.records[at]
    }

    /// The farthest flight in a day's cave; zero if there was none.
    #[inline(never)]
    pub fn farthest(&self, day: Day) -> Distance {
        self.record(day).map(Record::farthest).unwrap_or_default()
    }

    /// How many days were flown on the day itself.
    pub fn days_flown(&self) -> u32 {
        self.records.iter().filter(|record| record.flown()).count() as u32
    }

    /// Notes a flight. `on_the_day` is whether it began on the day of its cave.
    pub fn add_flight(&mut self, ghost: &Ghost, on_the_day: bool) {
        let (day, distance) = (ghost.day(), ghost.distance());
        for old in self.records.iter_mut().rev().skip(DAYS_WITH_GHOSTS) {
            if old.day != day {
                (old.ghost, old.crashes) = (Vec::new(), Vec::new());
            }
        }
        let record = self.record_mut(day);
        if record.ghost().is_none_or(|kept| distance > kept.distance()) {
            record.ghost = ghost.to_bytes();
        }
        if record.crashes.len() >= CRASHES_KEPT {
            record.crashes.remove(0);
        }
        record.crashes.push(distance.depth() as u32);
        if !on_the_day {
            record.later = record.later.max(distance);
        } else if distance > record.best {
            record.best = distance;
            record.link.clear();
        }
    }

    /// Takes in another save's progress, losing none of this one's. Who the player is stays as it is
    /// unless this save does not say.
    pub fn merge(&mut self, other: Self) {
        if self.token.is_empty() {
            (self.id, self.token) = (other.id, other.token);
            if !other.name.is_empty() {
                self.name = other.name;
            }
        }
        self.seen |= other.seen;
        for mut theirs in other.records {
            let ours = self.record_mut(theirs.day);
            if theirs.best > ours.best {
                std::mem::swap(ours, &mut theirs);
            }
            if theirs.farthest() > ours.farthest() || ours.ghost.is_empty() {
                ours.ghost = theirs.ghost;
            }
            ours.later = ours.later.max(theirs.later);
        }
    }

    /// Stops being a player whom the server does not know, but keeps the token in case it does again.
    pub fn set_player_aside(&mut self) {
        let mut kept = self.refused.as_str();
        while kept.len() + self.token.len() > REFUSED_BYTES && !kept.is_empty() {
            take(&mut kept, b',');
        }
        self.refused = cat(&[kept, &self.token, ","]);
        self.forget_player();
    }

    /// Stops keeping a token that was set aside.
    pub fn drop_refused(&mut self, token: &str) {
        let all = std::mem::take(&mut self.refused);
        let mut rest = all.as_str();
        while !rest.is_empty() {
            let kept = take(&mut rest, b',');
            if kept != token {
                self.refused = cat(&[&self.refused, kept, ","]);
            }
        }
    }

    /// Stops being the server's player. The history stays.
    pub fn forget_player(&mut self) {
        self.id.clear();
        self.token.clear();
        for record in &mut self.records {
            record.rank = 0;
            if record.run.is_empty() {
                record.sent = Distance::default();
            }
            record.link.clear();
        }
    }
}

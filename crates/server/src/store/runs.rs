//! Runs, with their ghosts and inputs.

use super::{Writing, player_numbers};
use crate::boards::Place;
use crate::codes::{ChallengeCode, PlayerId, RunId};
use crate::db::{Connection, Row, Value, failure};
use crate::problem::{Code, Result};
use onecave_game::{Day, Distance, Run};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

/// Whether a run counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It counts, unless its player has a better one.
    Standing = 0,
    /// It waits for the operator.
    Held = 1,
    /// The operator took it down.
    Hidden = 2,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["standing", "held", "hidden"][*self as usize])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct StoredRun {
    pub id: RunId,
    pub player: PlayerId,
    pub day: Day,
    pub distance: Distance,
    pub state: State,
    salt: u32,
}

fn day_in(row: &dyn Row, column: usize) -> Day {
    Day::from_number(row.int(column) as u32).expect("a stored day is a date")
}

impl StoredRun {
    /// Gives a new run its place in the log. It is stored by [`add`].
    pub fn new(
        writing: &mut Writing,
        player: PlayerId,
        day: Day,
        distance: Distance,
        state: State,
    ) -> Self {
        Self {
            id: RunId(writing.log(player)),
            player,
            day,
            distance,
            state,
            salt: ChallengeCode::new_salt(),
        }
    }

    pub(super) fn from_row(row: &dyn Row) -> Self {
        Self {
            id: RunId(row.int(0)),
            player: PlayerId(row.int(1) as u32),
            day: day_in(row, 2),
            distance: Distance::from_sixteenths(row.int(3) as u32),
            state: [State::Standing, State::Held, State::Hidden][row.int(4) as usize],
            salt: row.int(5) as u32,
        }
    }

    pub fn place(&self) -> Place {
        Place::new(self.distance, self.id)
    }

    pub fn code(&self) -> ChallengeCode {
        ChallengeCode {
            run: self.id,
            salt: self.salt,
        }
    }
}

/// The run that counts, of one player's on one day.
pub(crate) fn best(runs: &[StoredRun]) -> Option<StoredRun> {
    runs.iter()
        .filter(|run| run.state == State::Standing)
        .min_by_key(|run| run.place())
        .copied()
}

/// Runs grouped by player and day, each group oldest first.
pub(crate) type Histories = BTreeMap<(PlayerId, Day), Vec<StoredRun>>;

pub(crate) fn of(
    db: &mut Connection,
    players: &[PlayerId],
    days: RangeInclusive<Day>,
) -> Result<Histories> {
    let values = [
        Value::Ints(&player_numbers(players)),
        (*days.start()).into(),
        (*days.end()).into(),
    ];
    let mut runs = db.all("runs_of", &values, StoredRun::from_row)?;
    runs.sort_unstable_by_key(|run| run.id);
    let mut histories = Histories::new();
    for run in runs {
        histories
            .entry((run.player, run.day))
            .or_default()
            .push(run);
    }
    Ok(histories)
}

pub(crate) fn of_day(db: &mut Connection, player: PlayerId, day: Day) -> Result<Vec<StoredRun>> {
    Ok(of(db, &[player], day..=day)?
        .into_values()
        .next()
        .unwrap_or_default())
}

pub(crate) fn of_every_day(db: &mut Connection, player: PlayerId) -> Result<Histories> {
    let day =
        |year, month, day| Day::from_ymd(year, month, day).expect("the calendar has that date");
    of(db, &[player], day(1970, 1, 1)..=day(9999, 12, 31))
}

pub(crate) fn find(db: &mut Connection, id: RunId) -> Result<Option<StoredRun>> {
    db.one("run", &[id.into()], StoredRun::from_row)
}

pub(crate) fn get(db: &mut Connection, id: RunId) -> Result<StoredRun> {
    find(db, id)?.ok_or_else(|| no_such_run(id))
}

fn no_such_run(id: RunId) -> crate::Problem {
    Code::NotFound.because(format!("there is no run {id}"))
}

/// Calls `each` with every run of `day` and its prints, oldest first.
pub(crate) fn each_of_day(
    db: &mut Connection,
    day: Day,
    mut each: impl FnMut(StoredRun, &[u8]),
) -> Result<()> {
    const PAGE: i64 = 50_000;
    let Some((first, last)) = db.one("day_range", &[day.into()], |row| (row.int(0), row.int(1)))?
    else {
        return Ok(());
    };
    (first..=last).step_by(PAGE as usize).try_for_each(|from| {
        let values = [
            Value::Int(from),
            Value::Int(last.min(from + PAGE - 1)),
            day.into(),
        ];
        db.each("runs_between", &values, |row| {
            each(StoredRun::from_row(row), row.blob(6))
        })
    })
}

/// Those of `days` on which anyone flew.
pub(crate) fn days_flown(db: &mut Connection, days: RangeInclusive<Day>) -> Result<Vec<Day>> {
    db.all(
        "days_between",
        &[(*days.start()).into(), (*days.end()).into()],
        |row| day_in(row, 0),
    )
}

/// The held runs, oldest first.
pub(crate) fn held(db: &mut Connection, limit: u32) -> Result<Vec<StoredRun>> {
    db.all(
        "held_runs",
        &[Value::Int(limit.into())],
        StoredRun::from_row,
    )
}

pub(crate) fn count_held(db: &mut Connection) -> Result<i64> {
    Ok(db.one("count_held", &[], |row| row.int(0))?.unwrap_or(0))
}

pub(crate) fn ghost(db: &mut Connection, id: RunId) -> Result<Vec<u8>> {
    db.one("ghost", &[id.into()], |row| row.blob(0).to_vec())?
        .ok_or_else(|| no_such_run(id))
}

/// Why the run was held, if it ever was.
pub(crate) fn reason(db: &mut Connection, id: RunId) -> Result<Option<String>> {
    Ok(db
        .one("reason", &[id.into()], |row| row.text(0).to_owned())?
        .filter(|reason| !reason.is_empty()))
}

/// The inputs of those runs that still have them. These never go to a client.
pub(crate) fn inputs(db: &mut Connection, ids: impl Iterator<Item = RunId>) -> Result<Vec<Run>> {
    let ids: Vec<i64> = ids.map(|id| id.0).collect();
    db.all("inputs", &[Value::Ints(&ids)], |row| {
        Run::unpack(row.blob(0)).map_err(failure)
    })?
    .into_iter()
    .collect()
}

/// A run's bulk, in the form in which it is stored.
pub(crate) struct Recording {
    pub received: i64,
    pub ghost: Vec<u8>,
    pub inputs: Vec<u8>,
    pub prints: Vec<u8>,
}

pub(crate) struct NewRun<'a> {
    pub run: StoredRun,
    pub recording: &'a Recording,
    pub held_because: Option<String>,
}

pub(crate) fn add(writing: &mut Writing, new: &[NewRun]) -> Result<()> {
    use Value::{Blob, Int, Text};
    let (mut runs, mut recordings, mut days) = (Vec::new(), Vec::new(), BTreeMap::new());
    for NewRun {
        run,
        recording,
        held_because,
    } in new
    {
        let (distance, state) = (Int(run.distance.sixteenths().into()), Int(run.state as i64));
        let (salt, prints) = (Int(run.salt.into()), Blob(&recording.prints));
        runs.push([
            run.id.into(),
            run.player.into(),
            run.day.into(),
            distance,
            state,
            salt,
            prints,
        ]);
        let reason = Text(held_because.as_deref().unwrap_or_default());
        recordings.push([
            run.id.into(),
            Int(recording.received),
            reason,
            Blob(&recording.ghost),
            Blob(&recording.inputs),
        ]);
        days.entry(run.day).or_insert((run.id, run.id)).1 = run.id;
    }
    writing.db.insert("add_runs", &runs)?;
    writing.db.insert("add_recordings", &recordings)?;
    days.into_iter().try_for_each(|(day, (first, last))| {
        writing
            .db
            .execute("extend_day", &[day.into(), first.into(), last.into()])
    })
}

pub(crate) fn set_state(writing: &mut Writing, id: RunId, state: State) -> Result<()> {
    let run = get(writing.db, id)?;
    writing.log(run.player);
    // This may supersede a run that pruning has already passed.
    let oldest = of_day(writing.db, run.player, run.day)?[0].id;
    writing.head.pruned = writing.head.pruned.min(oldest.0 - 1);
    writing
        .db
        .execute("set_state", &[id.into(), Value::Int(state as i64)])
}

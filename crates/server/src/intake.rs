//! What becomes of a run: it is replayed, then stands, is held, or is no better than an earlier one.

use crate::boards::Index;
use crate::codes::{ChallengeCode, PlayerId, Token};
use crate::copies::{self, STRETCH};
use crate::db::Connection;
use crate::problem::{Code, Result};
use crate::store::players::Players;
use crate::store::runs::{self, NewRun, Recording, State, StoredRun};
use crate::store::{self, Writing};
use onecave_game::{Cave, Day, Distance, Run};

/// Held runs of one player on one day. Far more than anyone's new bests, and a bound on the operator's list.
const MAX_HELD: usize = 32;
/// How many players with a matching print have their inputs compared, and how many runs of each.
const MAX_SUSPECTS: usize = 8;
const MAX_RUNS_COMPARED: usize = 64;

/// Refuses a day that does not take runs at `now`.
pub(crate) fn check_day(day: Day, now: i64) -> Result<()> {
    if now < day.start_ms() {
        Err(Code::DayFuture.because(format!(
            "the day {day} is in the future: it has not begun in UTC"
        )))
    } else if now >= day.closing_ms() {
        Err(Code::DayClosed.because(format!("{day} closed at 01:00 UTC on the following day")))
    } else {
        Ok(())
    }
}

/// A replay worker's caves. At most two days are open.
#[derive(Default)]
pub(crate) struct Caves([Option<Cave>; 2]);

impl Caves {
    fn of(&mut self, day: Day) -> &mut Cave {
        let slot = &mut self.0[day.index() as usize % 2];
        slot.take_if(|cave| cave.day() != day);
        slot.get_or_insert_with(|| Cave::new(day))
    }
}

/// A run that has been replayed. Its token has yet to be checked.
pub(crate) struct Submission {
    token: Token,
    run: Run,
    distance: Distance,
    recording: Recording,
}

impl Submission {
    pub fn replay(caves: &mut Caves, token: Token, mut run: Run, received: i64) -> Result<Self> {
        let replay = run.replay(caves.of(run.day))?;
        run.trim(replay.ticks);
        let (ghost, inputs, prints) = (
            replay.ghost.to_bytes(),
            run.pack(),
            copies::prints(&run.spans),
        );
        Ok(Self {
            token,
            run,
            distance: replay.distance,
            recording: Recording {
                received,
                ghost,
                inputs,
                prints,
            },
        })
    }
}

/// What became of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Improved,
    NewlyHeld,
    StillHeld,
    Unchanged,
}

impl Verdict {
    pub fn is_held(self) -> bool {
        matches!(self, Self::NewlyHeld | Self::StillHeld)
    }
}

pub(crate) struct Receipt {
    pub verdict: Verdict,
    pub distance: Distance,
    pub code: ChallengeCode,
    pub rank: Option<usize>,
    pub percentile: Option<usize>,
    pub players: usize,
}

/// Judges and stores a batch in one transaction, and gives each submission its own outcome.
pub(crate) fn take(
    db: &mut Connection,
    index: &Index,
    hold_over: u32,
    batch: &[Submission],
) -> Result<Vec<Result<Receipt>>> {
    let days = batch.iter().map(|submission| submission.run.day);
    let (Some(first), Some(last)) = (days.clone().min(), days.max()) else {
        return Ok(Vec::new());
    };
    // Reading a day is slow, so it happens before the other servers are locked out.
    for day in [first, last] {
        index.load(db, day)?;
    }

    let (judged, new, end) = store::write(db, |writing| {
        // A copy of a run that another server took a moment ago must be seen too.
        index.follow_to(writing.db, writing.head.log)?;
        let ids: Vec<PlayerId> = batch
            .iter()
            .map(|submission| submission.token.player)
            .collect();
        let players = Players::read(writing.db, &ids)?;
        let mut histories = runs::of(writing.db, &ids, first..=last)?;
        let mut judge = Judge {
            writing,
            index,
            hold_over,
            new: Vec::new(),
            kept: Vec::new(),
        };
        let mut judged = Vec::with_capacity(batch.len());
        for submission in batch {
            let history = histories
                .entry((submission.token.player, submission.run.day))
                .or_default();
            match players
                .admit(&submission.token)
                .and_then(|_| judge.judge(submission, history))
            {
                Err(problem) if problem.is_database() => return Err(problem),
                outcome => judged.push(outcome),
            }
        }
        let new = judge.new;
        runs::add(writing, &new)?;
        Ok((judged, new, writing.head.log))
    })?;

    for NewRun {
        run, held_because, ..
    } in &new
    {
        if let Some(reason) = held_because {
            let (player, day, score) = (run.player.0, run.day, run.distance.score());
            tracing::warn!(run = run.id.0, player, %day, score, reason, "run held for approval");
        }
    }
    index.follow_to(db, end)?;
    let receipt = |(submission, outcome): (&Submission, Result<(Verdict, ChallengeCode)>)| {
        let (verdict, code) = outcome?;
        let kept = index.load(db, submission.run.day)?;
        let board = kept.board.read();
        let rank = board
            .rank_of(submission.token.player)
            .filter(|_| !verdict.is_held());
        let percentile = rank.map(|rank| board.percentile(rank));
        Ok(Receipt {
            verdict,
            distance: submission.distance,
            code,
            rank,
            percentile,
            players: board.players(),
        })
    };
    Ok(batch.iter().zip(judged).map(receipt).collect())
}

struct Judge<'a, 'w, 'db> {
    writing: &'w mut Writing<'db>,
    index: &'a Index,
    hold_over: u32,
    new: Vec<NewRun<'a>>,
    /// The submissions behind `new`, which neither the database nor the index has yet.
    kept: Vec<&'a Submission>,
}

impl<'a> Judge<'a, '_, '_> {
    /// `history` is the player's runs of that day, and gains this one if it is kept.
    fn judge(
        &mut self,
        submission: &'a Submission,
        history: &mut Vec<StoredRun>,
    ) -> Result<(Verdict, ChallengeCode)> {
        let Submission {
            token,
            run,
            distance,
            recording,
        } = submission;
        let best = runs::best(history).filter(|best| best.distance >= *distance);
        match (
            history.iter().find(|earlier| earlier.distance == *distance),
            best,
        ) {
            (Some(same), None) if same.state == State::Held => {
                return Ok((Verdict::StillHeld, same.code()));
            }
            (Some(same), _) if same.state == State::Standing => {
                return Ok((Verdict::Unchanged, same.code()));
            }
            (_, Some(best)) => return Ok((Verdict::Unchanged, best.code())),
            (Some(hidden), None) => {
                let linked = runs::best(history).map_or(hidden.code(), |best| best.code());
                return Ok((Verdict::Unchanged, linked));
            }
            (None, None) => {}
        }

        let held_because = match self.copied_from(submission)? {
            Some(other) => Some(format!(
                "shares {STRETCH} or more spans with a run of player {other}"
            )),
            None => (distance.score() > self.hold_over)
                .then(|| format!("scores over {}", self.hold_over)),
        };
        let (state, verdict) = match held_because {
            None => (State::Standing, Verdict::Improved),
            Some(_)
                if history
                    .iter()
                    .filter(|run| run.state == State::Held)
                    .count()
                    >= MAX_HELD =>
            {
                return Err(Code::TooManyHeld
                    .because(format!("{MAX_HELD} of your runs already wait for approval")));
            }
            Some(_) => (State::Held, Verdict::NewlyHeld),
        };
        let stored = StoredRun::new(self.writing, token.player, run.day, *distance, state);
        history.push(stored);
        self.new.push(NewRun {
            run: stored,
            recording,
            held_because,
        });
        self.kept.push(submission);
        Ok((verdict, stored.code()))
    }

    /// Another player whose inputs this run shares.
    fn copied_from(&mut self, submission: &Submission) -> Result<Option<PlayerId>> {
        let Submission {
            token,
            run,
            recording,
            ..
        } = submission;
        let kept = self.index.load(self.writing.db, run.day)?;
        let mut suspects: Vec<PlayerId> = kept.owners.lock().of(&recording.prints).collect();
        suspects.retain(|&other| other != token.player);
        suspects.sort_unstable();
        // Chance matches come singly, so whoever matches most prints goes first.
        let mut matches: Vec<&[PlayerId]> = suspects.chunk_by(PartialEq::eq).collect();
        matches.sort_by_key(|same| std::cmp::Reverse(same.len()));
        for other in matches.iter().take(MAX_SUSPECTS).map(|same| same[0]) {
            let theirs = runs::of_day(self.writing.db, other, run.day)?;
            let inputs = runs::inputs(
                self.writing.db,
                theirs
                    .iter()
                    .rev()
                    .take(MAX_RUNS_COMPARED)
                    .map(|run| run.id),
            )?;
            if inputs
                .iter()
                .any(|theirs| copies::share_a_stretch(&theirs.spans, &run.spans))
            {
                return Ok(Some(other));
            }
        }
        let in_batch = self.kept.iter().find(|other| {
            (other.token.player != token.player && other.run.day == run.day)
                && copies::share_a_print(&other.recording.prints, &recording.prints)
                && copies::share_a_stretch(&other.run.spans, &run.spans)
        });
        Ok(in_batch.map(|other| other.token.player))
    }
}

//! The one thread of a server that writes to the database, and follows its log.
//!
//! Whatever arrives during one commit shares the next, so the cost of reaching the disk is divided.

use crate::boards::Index;
use crate::codes::Token;
use crate::db::Connection;
use crate::intake::{self, Receipt, Submission};
use crate::metrics::Metrics;
use crate::problem::Result;
use crate::settings::Settings;
use crate::store::{self, Writing, players, pruning, runs};
use crate::workers::{self, Reply, ask};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use onecave_game::MS_PER_DAY;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const QUEUE: usize = 2048;
const BATCH: usize = 256;
/// How soon the changes of other servers and of operators show here.
const FOLLOW_EVERY: Duration = Duration::from_millis(200);
const CATCH_UP_PATIENCE: Duration = Duration::from_secs(2);
const CHORES_EVERY: Duration = Duration::from_secs(1);

/// Makes a change, and returns what answers the client once the boards show it.
type Change = Box<dyn FnOnce(&mut Connection) -> Box<dyn FnOnce()> + Send>;

enum Job {
    Run(Submission, Reply<Receipt>),
    SignUp(String, Reply<Token>),
    Change(Change),
    CatchUp(Reply<()>),
}

/// The way to the writer, which ends when this is dropped.
pub(crate) struct Writer {
    queue: Sender<Job>,
    following: Arc<AtomicBool>,
}

impl Writer {
    pub fn start(
        settings: Arc<Settings>,
        index: Arc<Index>,
        metrics: Arc<Metrics>,
    ) -> (Self, JoinHandle<()>) {
        let (queue, jobs) = bounded(QUEUE);
        let following = Arc::new(AtomicBool::new(true));
        let writer = Self {
            queue,
            following: following.clone(),
        };
        let work = move || {
            Desk {
                db: Connection::new(&settings.database),
                settings,
                index,
                metrics,
                following,
            }
            .work(&jobs)
        };
        (writer, workers::spawn("writer", work))
    }

    /// Whether the last attempt to read the log succeeded.
    pub fn is_following(&self) -> bool {
        self.following.load(Relaxed)
    }

    pub async fn submit(&self, submission: Submission) -> Result<Receipt> {
        ask(&self.queue, |reply| Job::Run(submission, reply)).await
    }

    pub async fn sign_up(&self, name: String) -> Result<Token> {
        ask(&self.queue, |reply| Job::SignUp(name, reply)).await
    }

    /// Waits until the boards show what other servers have stored, but not for a database in trouble.
    pub async fn catch_up(&self) {
        let followed = ask(&self.queue, Job::CatchUp);
        _ = tokio::time::timeout(CATCH_UP_PATIENCE, followed).await;
    }

    /// Makes any other change, in a transaction of its own.
    pub async fn change<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Writing) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        ask(&self.queue, |reply| {
            Job::Change(Box::new(move |db| {
                let outcome = store::write(db, work);
                Box::new(move || _ = reply.send(outcome))
            }))
        })
        .await
    }
}

struct Desk {
    db: Connection,
    settings: Arc<Settings>,
    index: Arc<Index>,
    metrics: Arc<Metrics>,
    following: Arc<AtomicBool>,
}

impl Desk {
    fn work(mut self, jobs: &Receiver<Job>) {
        let (mut next_follow, mut next_chores) = (Instant::now(), Instant::now());
        loop {
            match jobs.recv_deadline(next_follow.min(next_chores)) {
                Ok(first) => self.write([first].into_iter().chain(jobs.try_iter().take(BATCH - 1))),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if Instant::now() >= next_follow {
                self.follow();
                next_follow = Instant::now() + FOLLOW_EVERY;
            }
            if Instant::now() >= next_chores {
                let started = Instant::now();
                // With more to do, chores take a fifth of the time at most. A failure shows up in `follow`.
                let more = self.following.load(Relaxed) && self.chores().unwrap_or(false);
                next_chores = Instant::now()
                    + if more {
                        4 * started.elapsed()
                    } else {
                        CHORES_EVERY
                    };
            }
        }
    }

    fn write(&mut self, jobs: impl Iterator<Item = Job>) {
        let (mut submissions, mut names) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
        let (mut changes, mut waiting) = (Vec::new(), Vec::new());
        for job in jobs {
            match job {
                Job::Run(submission, reply) => submissions.extend([(submission, reply)]),
                Job::SignUp(name, reply) => names.extend([(name, reply)]),
                Job::Change(change) => changes.push(change),
                Job::CatchUp(reply) => waiting.push(reply),
            }
        }
        if !submissions.0.is_empty() {
            let started = Instant::now();
            let receipts = intake::take(
                &mut self.db,
                &self.index,
                self.settings.hold_over,
                &submissions.0,
            );
            self.metrics
                .count_batch(started.elapsed(), receipts.as_deref().unwrap_or_default());
            answer_all(submissions.1, receipts);
        }
        if !names.0.is_empty() {
            let tokens = store::write(&mut self.db, |writing| players::add(writing, &names.0));
            answer_all(
                names.1,
                tokens.map(|tokens| tokens.into_iter().map(Ok).collect()),
            );
        }
        if !waiting.is_empty() {
            self.follow();
            waiting.into_iter().for_each(|reply| _ = reply.send(Ok(())));
        }
        for change in changes {
            let answer = change(&mut self.db);
            if !self.follow() {
                // The rest would each wait for the database in turn. Dropping them answers 503.
                return answer();
            }
            answer();
        }
    }

    fn follow(&mut self) -> bool {
        let outcome = self.db.retrying(|db| self.index.follow(db));
        match (&outcome, self.following.swap(outcome.is_ok(), Relaxed)) {
            (Err(cause), true) => tracing::error!(%cause, "lost the database"),
            (Ok(()), false) => tracing::info!("the database is back"),
            _ => {}
        }
        outcome.is_ok()
    }

    /// Says whether there is more to do.
    fn chores(&mut self) -> Result<bool> {
        self.index.evict();
        self.metrics
            .gauge(self.index.size(), runs::count_held(&mut self.db)?);
        let cutoff =
            self.settings.clock.now() - i64::from(self.settings.keep_inputs_days) * MS_PER_DAY;
        Ok(pruning::prune_inputs(&mut self.db, cutoff)? | pruning::trim_log(&mut self.db)?)
    }
}

/// Should the writer ever panic, the health check takes this server out of service.
impl Drop for Desk {
    fn drop(&mut self) {
        self.following.store(false, Relaxed);
    }
}

fn answer_all<T>(replies: Vec<Reply<T>>, outcomes: Result<Vec<Result<T>>>) {
    match outcomes {
        Ok(outcomes) => replies
            .into_iter()
            .zip(outcomes)
            .for_each(|(reply, outcome)| _ = reply.send(outcome)),
        Err(problem) => replies
            .into_iter()
            .for_each(|reply| _ = reply.send(Err(problem.clone()))),
    }
}

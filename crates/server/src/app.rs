//! Everything that request handlers share, and which threads do which work.

use crate::boards::{DayIndex, Index};
use crate::codes::Token;
use crate::db::Connection;
use crate::http::{Cards, Limits, Pages};
use crate::intake::{self, Caves, Receipt, Submission};
use crate::metrics::Metrics;
use crate::problem::Result;
use crate::settings::Settings;
use crate::workers::Workers;
use crate::writer::Writer;
use crate::{clock, names};
use onecave_game::{Day, Run, TICKS_PER_SECOND};
use std::sync::Arc;
use std::thread::{JoinHandle, available_parallelism};

/// Runs with more input than this queue apart, so that a flood of them cannot delay ordinary ones.
const LONG_RUN_TICKS: u64 = 180 * TICKS_PER_SECOND as u64;
const LONG_RUN_SPANS: usize = 4000;
const READERS: usize = 4;

pub(crate) struct App {
    pub settings: Arc<Settings>,
    pub metrics: Arc<Metrics>,
    pub writer: Writer,
    pub limits: Limits,
    pub cards: Cards,
    pub pages: Pages,
    index: Arc<Index>,
    replays: Workers<Caves>,
    long_replays: Workers<Caves>,
    readers: Workers<Connection>,
    /// Reads whole days, one at a time, which bounds the memory that takes.
    loader: Workers<Connection>,
    censor: Workers<()>,
}

impl App {
    /// Opens the database and reads the open days. Also gives the writer's thread, to wait for at the end.
    pub fn start(settings: Settings) -> Result<(Self, JoinHandle<()>)> {
        settings.database.migrate()?;
        let mut db = Connection::new(&settings.database);
        let index = Arc::new(Index::new(&mut db, settings.clock.clone())?);
        let now = settings.clock.now();
        for day in [now, (now - onecave_game::MS_PER_DAY).max(0)].map(clock::day_at) {
            if intake::check_day(day, now).is_ok() {
                index.load(&mut db, day)?;
            }
        }

        let (settings, metrics) = (Arc::new(settings), Arc::new(Metrics::new()));
        let (writer, thread) = Writer::start(settings.clone(), index.clone(), metrics.clone());
        let database = settings.database.clone();
        let connect = move || Connection::new(&database);
        let cores = available_parallelism().map_or(1, usize::from);
        let app = Self {
            replays: Workers::start("replay", cores, 1024, Caves::default),
            long_replays: Workers::start("long-replay", cores.div_ceil(4), 32, Caves::default),
            readers: Workers::start("reader", READERS, 1024, connect.clone()),
            loader: Workers::start("loader", 1, 256, connect),
            censor: Workers::start("censor", 1, 1024, || ()),
            limits: Limits::new(&settings),
            cards: Cards::new(&settings),
            pages: Pages::new(),
            settings,
            metrics,
            writer,
            index,
        };
        Ok((app, thread))
    }

    pub async fn read<T: Send + 'static>(
        &self,
        read: impl Fn(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.readers.run(|db| db.retrying(read)).await
    }

    pub async fn day(&self, day: Day) -> Result<Arc<DayIndex>> {
        if let Some(kept) = self.index.get(day) {
            return Ok(kept);
        }
        if day > self.settings.clock.today() {
            return Ok(Arc::default());
        }
        let index = self.index.clone();
        self.loader
            .run(move |db| db.retrying(|db| index.load(db, day)))
            .await
    }

    /// The name as it is stored, or why it is refused. The filter is too slow for a request thread.
    pub async fn check_name(&self, name: String) -> Result<String> {
        self.censor.run(move |()| names::check(&name)).await
    }

    /// Replays a run and stores it.
    pub async fn submit(&self, token: Token, run: Run) -> Result<Receipt> {
        let now = self.settings.clock.now();
        intake::check_day(run.day, now)?;
        let ticks: u64 = run.spans.iter().copied().map(u64::from).sum();
        let is_long = ticks > LONG_RUN_TICKS || run.spans.len() > LONG_RUN_SPANS;
        let replays = if is_long {
            &self.long_replays
        } else {
            &self.replays
        };
        let submission = replays
            .run(move |caves| Submission::replay(caves, token, run, now))
            .await?;
        self.writer.submit(submission).await
    }
}

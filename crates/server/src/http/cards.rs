//! Draws share cards on a thread of their own, and remembers them within a bound.

use crate::codes::ChallengeCode;
use crate::db::{Connection, failure};
use crate::metrics::Metrics;
use crate::problem::Result;
use crate::settings::Settings;
use crate::store::runs::{self, StoredRun};
use crate::workers::Workers;
use axum::body::Bytes;
use onecave_art::Card;
use onecave_game::{Distance, Ghost};
use quick_cache::{Weighter, sync::Cache};
use std::sync::Arc;
use std::time::{Duration, Instant};

const CACHE_BYTES: u64 = 32 << 20;
const QUEUE: usize = 64;
/// On a busy board the facts change with every run, so a card may lag them by this much.
const LAG: Duration = Duration::from_secs(1);

/// What a card shows that can change after its run.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Facts {
    pub rank: Option<usize>,
    pub players: usize,
    pub best: Option<Distance>,
}

#[derive(Clone)]
struct Drawn {
    png: Bytes,
    facts: Facts,
    at: Instant,
}

#[derive(Clone)]
struct BySize;

impl Weighter<ChallengeCode, Drawn> for BySize {
    fn weight(&self, _: &ChallengeCode, drawn: &Drawn) -> u64 {
        drawn.png.len() as u64
    }
}

pub(crate) struct Cards {
    cache: Arc<Cache<ChallengeCode, Drawn, BySize>>,
    painter: Workers<Connection>,
}

impl Cards {
    pub fn new(settings: &Settings) -> Self {
        let database = settings.database.clone();
        Self {
            cache: Arc::new(Cache::with_weighter(256, CACHE_BYTES, BySize)),
            painter: Workers::start("card", 1, QUEUE, move || Connection::new(&database)),
        }
    }

    pub(super) async fn png(
        &self,
        run: StoredRun,
        facts: Facts,
        metrics: &Metrics,
    ) -> Result<Bytes> {
        let is_current = move |drawn: &Drawn| drawn.facts == facts || drawn.at.elapsed() < LAG;
        if let Some(drawn) = self.cache.get(&run.code()).filter(is_current) {
            return Ok(drawn.png);
        }
        let (cache, count) = (self.cache.clone(), metrics.cards_drawn.clone());
        let paint = move |db: &mut Connection| {
            // A request ahead of this one in the queue may have asked for the same card.
            if let Some(drawn) = cache.get(&run.code()).filter(is_current) {
                return Ok(drawn.png);
            }
            let ghost =
                Ghost::from_bytes(&db.retrying(|db| runs::ghost(db, run.id))?).map_err(failure)?;
            let rank = facts.rank.map(|rank| (rank as u32, facts.players as u32));
            let card = Card {
                best: facts.best,
                rank,
                ghost: Some(&ghost),
                ..Card::new(run.day, run.distance)
            };
            let png = Bytes::from(onecave_art::png(&card).into_boxed_slice());
            cache.insert(
                run.code(),
                Drawn {
                    png: png.clone(),
                    facts,
                    at: Instant::now(),
                },
            );
            count.inc();
            Ok(png)
        };
        self.painter.run(paint).await
    }
}

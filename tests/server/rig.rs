//! A server inside the test's own process, on a clock that the test sets.

use crate::support::{Client, Engine, Player, Storage, flight};
use onecave_game::{Cave, Day, Run};
use onecave_server::{Clock, Operator, Server, Settings};
use serde_json::Value;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const HOUR: i64 = 3_600_000;

/// The day on which a rig's clock starts, at noon.
pub fn day() -> Day {
    day_plus(0)
}

pub fn day_plus(days: i64) -> Day {
    Day::from_ymd(2027, 3, 10).unwrap().plus(days).unwrap()
}

/// A run of [`day`]. More seconds get farther.
pub fn run(seed: u64, seconds: u32) -> Run {
    run_on(day(), seed, seconds)
}

pub fn run_on(day: Day, seed: u64, seconds: u32) -> Run {
    flight(&mut Cave::new(day), seed, seconds)
}

/// The challenge code in an answer's `link`.
pub fn code(outcome: &Value) -> &str {
    outcome["link"]
        .as_str()
        .unwrap()
        .split_once("?c=")
        .unwrap()
        .1
}

pub fn ids<const N: usize>(players: [&Player; N]) -> [&str; N] {
    players.map(|player| &*player.id)
}

/// Waits for something that happens in the background. The patience is for slow machines, not a measure.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(30),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Rig {
    client: Client,
    server: Option<Server>,
    pub settings: Settings,
    now: Arc<AtomicI64>,
    pub storage: Storage,
}

impl std::ops::Deref for Rig {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Rig {
    pub fn new(engine: Engine) -> Self {
        Self::with_settings(engine, |_| ())
    }

    pub fn with_settings(engine: Engine, adjust: impl FnOnce(&mut Settings)) -> Self {
        Self::on(Storage::new(engine), adjust)
    }

    pub fn on(storage: Storage, adjust: impl FnOnce(&mut Settings)) -> Self {
        let now = Arc::new(AtomicI64::new(day().start_ms() + 12 * HOUR));
        let (time, any_port) = (now.clone(), "127.0.0.1:0".parse().unwrap());
        let mut settings = Settings {
            listen: any_port,
            metrics_listen: Some(any_port),
            rate_limit: false,
            clock: Clock::new(move || time.load(Relaxed)),
            ..Settings::new(storage.database())
        };
        adjust(&mut settings);
        let server = Server::start(settings.clone()).unwrap();
        Self {
            client: Client::new(server.address()),
            server: Some(server),
            settings,
            now,
            storage,
        }
    }

    /// Another server on the same database and clock.
    pub fn second_server(&self) -> (Server, Client) {
        let server = Server::start(self.settings.clone()).unwrap();
        let client = Client::new(server.address());
        (server, client)
    }

    pub fn restart(&mut self) {
        self.server = None;
        let (server, client) = self.second_server();
        (self.server, self.client) = (Some(server), client);
    }

    pub fn set_time(&self, day: Day, ms: i64) {
        self.now.store(day.start_ms() + ms, Relaxed);
    }

    pub fn operator(&self) -> Operator {
        Operator::open(&self.settings.database).unwrap()
    }

    /// The value of a metric, given its name and labels without the prefix.
    pub fn metric(&self, name: &str) -> u64 {
        let text = Client::new(self.server.as_ref().unwrap().metrics_address().unwrap())
            .get("/metrics")
            .text();
        let value = text
            .lines()
            .find_map(|line| line.strip_prefix(&format!("onecave_{name} ")));
        value.map_or(0, |value| value.parse().unwrap())
    }
}

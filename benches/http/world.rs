//! A server with a full board, and requests from the players on it.

use crate::load::{Load, request};
use crate::support::{Engine, Player, Process, Storage, flight};
use onecave_game::{Cave, Day, mix};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const DIGITS: &[u8] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

pub struct World {
    pub server: Process,
    pub day: Day,
    pub players: u64,
    pub start_time: Duration,
    secret: String,
    /// How many players have been used up by sending a run.
    used: AtomicU64,
    pub storage: Storage,
}

impl World {
    pub fn new(engine: Engine, players: u64, day: Day) -> Self {
        let storage = Storage::new(engine);
        let first = Process::start(&storage.place);
        let founder = first.client.join(None);
        first
            .client
            .submit(&founder, &flight(&mut Cave::new(day), u64::MAX, 30))
            .json();
        drop(first);

        // Five prints, as a run of 30 s has.
        let (random_prints, settle) = match engine {
            Engine::Sqlite => ("randomblob(20)", &["PRAGMA wal_checkpoint(TRUNCATE)"][..]),
            Engine::Postgres => (
                "substr(sha256(int8send(id)), 1, 20)",
                &["VACUUM ANALYZE", "CHECKPOINT"][..],
            ),
        };
        let seed = include_str!("seed.sql").replace("{players}", &players.to_string());
        let seed = seed
            .replace("{day}", &day.number().to_string())
            .replace("{random_prints}", random_prints);
        [&[&*seed], settle]
            .concat()
            .iter()
            .for_each(|sql| storage.database().run_script(sql).unwrap());

        let started = Instant::now();
        let server = Process::start(&storage.place);
        assert_eq!(
            server.client.get(&format!("days/{day}/board")).json()["players"],
            players + 1
        );
        let (start_time, secret) = (
            started.elapsed(),
            founder.token.replace('-', "")[7..].into(),
        );
        Self {
            server,
            day,
            players,
            start_time,
            secret,
            used: 0.into(),
            storage,
        }
    }

    pub fn load(&self, connections: usize, seconds: f64) -> Load {
        let duration = Duration::from_secs_f64(seconds);
        Load {
            address: self.server.client.address,
            connections,
            duration,
            interval: Duration::ZERO,
        }
    }

    pub fn player(&self, id: u64) -> Player {
        let digits: String = (0..7)
            .rev()
            .map(|place| char::from(DIGITS[(id >> (5 * place)) as usize % 32]))
            .collect();
        Player {
            id: id.to_string(),
            token: digits + &self.secret,
        }
    }

    /// Ids from all over the board, without end.
    pub fn random_ids(&self) -> impl Iterator<Item = u64> {
        (0..).map(|draw| mix(draw) % self.players + 2)
    }

    /// A player from anywhere on the board who has not been used yet.
    pub fn fresh_player(&self) -> (usize, Player) {
        let used = self.used.fetch_add(1, Relaxed);
        (
            used as usize,
            self.player(used * 350_377 % self.players + 2),
        )
    }

    /// Up to `count` submissions. No run and no player is used twice.
    pub fn submissions(&self, runs: &[String], count: usize) -> impl Iterator<Item = String> {
        (0..count).map(|_| {
            let (index, player) = self.fresh_player();
            request("POST", "/api/v1/runs", &player.token, &runs[index])
        })
    }

    /// The server's resident memory at its highest so far.
    pub fn peak_mb(&self) -> u64 {
        memory_mb(self.server.child.id(), "VmHWM")
    }
}

/// One of the sizes that Linux reports for a process.
pub fn memory_mb(process: u32, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<u64>()
        .unwrap()
        * 1024
        / 1_000_000
}

//! Memory across midnights, with the server in this process so that its clock can be moved.

use crate::load::{Load, request};
use crate::support::flight;
use crate::world::{World, memory_mb};
use onecave_game::Cave;
use onecave_server::{Clock, Server, Settings};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

pub const NIGHTS: i64 = 8;
pub const RUNS_A_DAY: usize = 10_000;

/// The resident memory at the end of each day, in MB.
pub fn resident_by_day(world: &World) -> Vec<u64> {
    let day = |night| world.day.plus(2 + night).unwrap();
    let now = Arc::new(AtomicI64::new(day(0).start_ms()));
    let time = now.clone();
    let server = Server::start(Settings {
        listen: "127.0.0.1:0".parse().unwrap(),
        rate_limit: false,
        clock: Clock::new(move || time.load(Relaxed)),
        ..Settings::new(world.storage.database())
    });
    let server = server.unwrap();
    let load = Load {
        address: server.address(),
        connections: 64,
        duration: Duration::MAX,
        interval: Duration::ZERO,
    };
    let fly = |night| {
        // Too short to count as a copy, so that everyone can send it.
        let (run, start) = (
            flight(&mut Cave::new(day(night)), 0, 2).to_json(),
            day(night).start_ms(),
        );
        let send = |index: usize| {
            now.store(start + (86_400_000 / RUNS_A_DAY * index) as i64, Relaxed);
            request(
                "POST",
                "/api/v1/runs",
                &world.player(index as u64 + 2).token,
                &run,
            )
        };
        load.run((0..RUNS_A_DAY).map(send), crate::IMPROVED);
        memory_mb(std::process::id(), "VmRSS")
    };
    (0..=NIGHTS).map(fly).collect()
}

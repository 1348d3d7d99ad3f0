//! How much one address may ask. Each allowance has room for a classroom or two behind one router.

use crate::settings::Settings;
use axum::http::Request;
use foldhash::HashMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;

const CONNECTIONS_PER_ADDRESS: u32 = 1024;
/// Addresses are hashed into this many slots, which bounds the memory however many there are.
const SLOTS: u64 = 1 << 18;
const LARGE_BODIES: usize = 128;

/// What a request costs, roughly.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Read,
    Run,
    Change,
    SignUp,
    Card,
}

impl Kind {
    const ALL: [Self; 5] = [
        Self::Read,
        Self::Run,
        Self::Change,
        Self::SignUp,
        Self::Card,
    ];

    pub fn of<B>(request: &Request<B>) -> Self {
        let (method, path) = (request.method(), request.uri().path());
        match path {
            _ if method.is_safe() && path.ends_with("/card.png") => Self::Card,
            _ if method.is_safe() => Self::Read,
            "/api/v1/runs" => Self::Run,
            "/api/v1/players" => Self::SignUp,
            _ => Self::Change,
        }
    }

    pub fn name(self) -> &'static str {
        ["read", "run", "change", "sign-up", "card"][self as usize]
    }

    fn quota(self) -> Quota {
        let (at_once, per_minute) = match self {
            Self::Read => (3000, 12_000),
            Self::Run => (600, 1200),
            Self::Change => (300, 300),
            Self::SignUp => (200, 10),
            Self::Card => (100, 300),
        };
        let positive = |count| NonZeroU32::new(count).expect("no allowance is zero");
        Quota::per_minute(positive(per_minute)).allow_burst(positive(at_once))
    }
}

type Connections = Arc<Mutex<HashMap<u32, u32>>>;

pub(crate) struct Limits {
    on: bool,
    hasher: RandomState,
    rates: [DefaultKeyedRateLimiter<u32>; 5],
    connections: Connections,
    /// Turns at receiving a body far larger than usual. These bound memory even without rate limits.
    pub(super) large_bodies: Semaphore,
}

/// One of an address's connections, counted until this is dropped.
pub(super) struct Admission(Connections, u32);

impl Limits {
    pub fn new(settings: &Settings) -> Self {
        Self {
            on: settings.rate_limit,
            hasher: RandomState::new(),
            rates: Kind::ALL.map(|kind| RateLimiter::keyed(kind.quota())),
            connections: Connections::default(),
            large_bodies: Semaphore::new(LARGE_BODIES),
        }
    }

    fn slot(&self, address: IpAddr) -> u32 {
        // A home is given a whole /64 of IPv6 addresses.
        let subscriber = match address {
            IpAddr::V4(address) => (4, address.to_bits().into()),
            IpAddr::V6(address) => (6, (address.to_bits() >> 64) as u64),
        };
        (self.hasher.hash_one(subscriber) % SLOTS) as u32
    }

    /// Counts a request, or says how long its sender must wait.
    pub(super) fn check(&self, kind: Kind, address: IpAddr) -> Result<(), Duration> {
        if !self.on {
            return Ok(());
        }
        let rate = &self.rates[kind as usize];
        rate.check_key(&self.slot(address))
            .map_err(|refusal| refusal.wait_time_from(rate.clock().now()))
    }

    /// Counts a connection, unless its address has too many. A proxy may have any number.
    pub(super) fn admit(&self, address: IpAddr, is_proxy: bool) -> Option<Admission> {
        let (slot, mut connections) = (self.slot(address), self.connections.lock());
        let count = connections.entry(slot).or_default();
        (!self.on || is_proxy || *count < CONNECTIONS_PER_ADDRESS).then(|| {
            *count += 1;
            Admission(self.connections.clone(), slot)
        })
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut connections = self.0.lock();
        if let Some(count) = connections.remove(&self.1).filter(|&count| count > 1) {
            connections.insert(self.1, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Database;

    #[test]
    fn one_subscriber_cannot_take_every_connection() {
        let limits = Limits::new(&Settings::new(Database::file("unused")));
        let home = |host: u32| IpAddr::from([0x2001, 0xdb8, 0, 1, 0, 0, 0, host as u16]);
        let mut open: Vec<_> = (0..CONNECTIONS_PER_ADDRESS)
            .map(|host| limits.admit(home(host), false).unwrap())
            .collect();
        assert!(limits.admit(home(9999), false).is_none());
        assert!(limits.admit(home(9999), true).is_some());
        open.pop();
        assert!(limits.admit(home(9999), false).is_some());
        drop(open);
        assert!(limits.connections.lock().is_empty());
    }
}

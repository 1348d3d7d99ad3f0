//! What a host can choose.

use crate::{Clock, Database};
use axum::http::Uri;
use ipnet::IpNet;
use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

/// How a [`Server`](crate::Server) runs.
#[derive(Clone)]
pub struct Settings {
    /// Where the data lives.
    pub database: Database,
    /// The address to serve on. Port 0 takes any free one.
    pub listen: SocketAddr,
    /// The address to serve metrics on, if any.
    pub metrics_listen: Option<SocketAddr>,
    /// What links start with. Without it, they use the address by which each request came.
    pub public_url: Option<PublicUrl>,
    /// The proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Whether to limit what one address may ask.
    pub rate_limit: bool,
    /// If set, new players must give this code.
    pub invite_code: Option<String>,
    /// Runs that score more than this wait for approval.
    pub hold_over: u32,
    /// How long the inputs of superseded runs are kept. At least 2, so that their day has closed.
    pub keep_inputs_days: u32,
    /// How long a client may take to send a request's head or its body, or stall in reading an answer.
    pub client_timeout: Duration,
    /// The time.
    pub clock: Clock,
}

impl Settings {
    /// The default of [`listen`](Self::listen).
    pub const LISTEN: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 8080);
    /// The default of [`hold_over`](Self::hold_over).
    pub const HOLD_OVER: u32 = 1000;
    /// The default of [`keep_inputs_days`](Self::keep_inputs_days).
    pub const KEEP_INPUTS_DAYS: u32 = 7;

    /// The defaults.
    pub fn new(database: Database) -> Self {
        Self {
            database,
            listen: Self::LISTEN,
            metrics_listen: None,
            public_url: None,
            trusted_proxies: Vec::new(),
            rate_limit: true,
            invite_code: None,
            hold_over: Self::HOLD_OVER,
            keep_inputs_days: Self::KEEP_INPUTS_DAYS,
            client_timeout: Duration::from_secs(10),
            clock: Clock::system(),
        }
    }
}

/// The address at which players reach the game. It ends with a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_web = |uri: Uri| {
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri
                    .authority()
                    .is_some_and(|host| !host.host().is_empty() && !host.as_str().contains('@'))
        };
        if text.parse().is_ok_and(is_web) && !text.contains(['?', '#']) {
            Ok(Self(format!("{}/", text.trim_end_matches('/'))))
        } else {
            Err("expected an address such as https://cave.example/ or https://example.org/cave/")
        }
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

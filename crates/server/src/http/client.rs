//! Who a request comes from, and the address by which they reached the game.

use crate::app::App;
use crate::codes::ChallengeCode;
use crate::problem::{Code, Problem};
use crate::settings::{PublicUrl, Settings};
use axum::extract::FromRequestParts;
use axum::http::header::HOST;
use axum::http::{HeaderMap, request::Parts};
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Once};

/// The other end of a connection.
#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub address: IpAddr,
    pub is_proxy: bool,
}

impl Peer {
    pub fn new(address: IpAddr, settings: &Settings) -> Self {
        let address = address.to_canonical();
        Self {
            address,
            is_proxy: settings
                .trusted_proxies
                .iter()
                .any(|proxies| proxies.contains(&address)),
        }
    }

    /// The nearest sender that is not a trusted proxy. Whatever is listed before it, it may have made up.
    pub fn client(self, headers: &HeaderMap, settings: &Settings) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").into_iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        if !self.is_proxy && headers.contains_key("x-forwarded-for") {
            static HINT: Once = Once::new();
            HINT.call_once(|| tracing::warn!("X-Forwarded-For is ignored: if a proxy of yours sent it, name it with --trusted-proxy"));
        }
        let mut sender = self;
        while sender.is_proxy
            && let Some(address) = hops.next().and_then(read_hop)
        {
            sender = Self::new(address, settings);
        }
        sender.address
    }
}

fn read_hop(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?.trim();
    text.parse()
        .or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip()))
        .ok()
}

/// Makes absolute links.
pub(super) struct Links(pub PublicUrl);

impl Links {
    pub fn challenge(&self, code: ChallengeCode) -> String {
        format!("{}?c={code}", self.0)
    }
}

impl FromRequestParts<Arc<App>> for Links {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        if let Some(url) = &app.settings.public_url {
            return Ok(Self(url.clone()));
        }
        let is_proxy = parts
            .extensions
            .get::<Peer>()
            .is_some_and(|peer| peer.is_proxy);
        let is_secure = is_proxy
            && parts
                .headers
                .get("x-forwarded-proto")
                .is_some_and(|scheme| scheme == "https");
        let host = parts.headers.get(HOST).and_then(|host| host.to_str().ok());
        host.filter(|host| host.len() < 300 && !host.contains('/'))
            .and_then(|host| {
                format!("{}://{host}", if is_secure { "https" } else { "http" })
                    .parse()
                    .ok()
            })
            .map(Self)
            .ok_or_else(|| Code::BadRequest.because("the Host header is missing or is not a host"))
    }
}

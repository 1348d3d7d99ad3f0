//! Requests to the server of `docs/api.md`, and what comes back.

use crate::host::{self, Json};
use crate::language::fill;
use crate::text::cat;
use onecave_game::{Day, Distance};

/// What a request was for, handed back with its reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    Language(&'static str),
    Status,
    /// A new player, so that a run can be sent.
    Register,
    /// A new player, so that the open prompt can be answered.
    RegisterToAnswer,
    Submit(Day, Distance),
    /// The player. The number of verdicts so far tells a reply that a run has overtaken.
    Me(u32),
    /// Whether the server knows again a token that it once refused.
    Refused,
    /// The player's own row, with its neighbours.
    Place(Day),
    Endings(Day),
    Leader(Day),
    /// A page of the table. The number tells a late reply from the one awaited.
    Table(u32),
    Challenge,
    Rival,
    OwnGhost,
    Invitation,
    Qr,
    /// Whatever the open prompt asked for.
    Prompt(crate::app::Prompt),
}

/// Sends a request; `route` is a method and a path under the API, such as `GET status`.
#[inline(never)]
pub fn send(ask: Ask, route: &[&str], token: &str, body: &str) {
    let route = cat(route);
    let (method, path) = crate::text::cut(&route, b' ');
    host::request(ask, method, &cat(&["api/v1/", path]), token, body);
}

/// A JSON object of the fields that are not empty.
pub fn object(fields: &[(&str, &str)]) -> String {
    let mut members = String::new();
    for (key, value) in fields.iter().filter(|(_, value)| !value.is_empty()) {
        let comma = if members.is_empty() { "" } else { "," };
        members = cat(&[&members, comma, "\"", key, "\":", &host::quote(value)]);
    }
    cat(&["{", &members, "}"])
}

/// The server's reply. The status is 0 if none came.
pub struct Reply {
    /// The token that the request was sent with.
    pub token: String,
    pub status: u32,
    /// The seconds of its `Retry-After`, or 0.
    pub retry_after: u32,
    pub bytes: Vec<u8>,
    pub json: Json,
}

impl Reply {
    pub fn new(token: &str, status: u32, retry_after: u32, bytes: Vec<u8>) -> Self {
        let json = Json::parse(str::from_utf8(&bytes).unwrap_or(""));
        Self {
            token: token.into(),
            status,
            retry_after,
            bytes,
            json,
        }
    }

    pub fn ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Whether the game's own server said no for good. A proxy's error page or a hotel's login page
    /// has no `code`, and must not cost a player their run.
    pub fn refused(&self) -> bool {
        matches!(self.status, 400..500 if !matches!(self.status, 408 | 429))
            && !self.json.text("code").is_empty()
    }

    pub fn is(&self, code: &str) -> bool {
        self.json.text("code") == code
    }

    /// What went wrong, in the player's language where the cause is one that they can act on.
    pub fn problem(&self) -> String {
        let mut key = cat(&["error.", &self.json.text("code")]);
        if host::phrase(&key, 0).is_empty() {
            key = cat(&["error.", if self.refused() { "other" } else { "away" }]);
        }
        fill(&key, 0, &self.json.text("detail"))
    }
}

impl Json {
    /// A member that is a whole number, or 0.
    #[inline(never)]
    pub fn count(&self, key: &str) -> u32 {
        self.get(key).number() as u32
    }

    /// A member that is a date.
    #[inline(never)]
    pub fn day(&self, key: &str) -> Option<Day> {
        Day::from_number(crate::text::whole(&crate::text::alphanumeric(
            &self.text(key),
        )))
    }
}

//! Every way in which a request can fail.

use onecave_game::RunError;
use serde::Serialize;
use std::fmt;
use utoipa::ToSchema;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

/// The stable name of a cause, by which clients translate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Code {
    BadRequest,
    BadRun,
    BadToken,
    InviteRequired,
    Banned,
    NotOwner,
    NotFound,
    NotOnBoard,
    NoSuchChallenge,
    NoSuchLeague,
    NoSuchInvite,
    MethodNotAllowed,
    TooSlow,
    LeagueFull,
    TooManyLeagues,
    TooManyHeld,
    TooLarge,
    NameBlank,
    NameTooLong,
    NameControl,
    NameOffensive,
    DayClosed,
    DayFuture,
    WrongRules,
    WrongDistance,
    RateLimited,
    Busy,
    /// The database failed.
    Unavailable,
}

impl Code {
    pub fn because(self, detail: impl fmt::Display) -> Problem {
        Problem {
            code: self,
            detail: detail.to_string(),
        }
    }

    pub fn status(self) -> u16 {
        use Code::*;
        match self {
            BadRequest | BadRun => 400,
            BadToken => 401,
            InviteRequired | Banned | NotOwner => 403,
            NotFound | NotOnBoard | NoSuchChallenge | NoSuchLeague | NoSuchInvite => 404,
            MethodNotAllowed => 405,
            TooSlow => 408,
            LeagueFull | TooManyLeagues | TooManyHeld => 409,
            TooLarge => 413,
            NameBlank | NameTooLong | NameControl | NameOffensive => 422,
            DayClosed | DayFuture | WrongRules | WrongDistance => 422,
            RateLimited => 429,
            Busy | Unavailable => 503,
        }
    }
}

/// A refusal or a failure, with its cause in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) code: Code,
    pub(crate) detail: String,
}

impl Problem {
    pub(crate) fn busy() -> Self {
        Code::Busy.because("the server has too much to do; try again shortly")
    }

    pub(crate) fn is_database(&self) -> bool {
        self.code == Code::Unavailable
    }
}

impl From<RunError> for Problem {
    fn from(error: RunError) -> Self {
        let code = match error {
            RunError::TooLarge => Code::TooLarge,
            RunError::WrongRules { .. } => Code::WrongRules,
            RunError::WrongDistance { .. } => Code::WrongDistance,
            _ => Code::BadRun,
        };
        code.because(error)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Problem {}

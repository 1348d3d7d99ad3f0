//! Onecave's leaderboard: it serves the game, replays the runs sent to it, and ranks them.
//!
//! The database is the only truth. A request thread parses a run, a replay worker flies it, and one
//! writer commits it together with whatever else is waiting. Each server ranks from boards in
//! memory, which it can rebuild at any time and keeps current by following the database's log.

mod app;
mod boards;
mod clock;
mod codes;
mod copies;
mod db;
mod http;
mod intake;
mod metrics;
mod names;
mod operator;
mod problem;
mod server;
mod settings;
mod store;
mod workers;
mod writer;

pub use clock::Clock;
pub use codes::{PlayerId, RunId};
pub use db::Database;
pub use operator::{Operator, PlayerReport, RunReport};
pub use problem::Problem;
pub use server::Server;
pub use settings::{PublicUrl, Settings};
pub use store::actions::{Action, Fact};
pub use store::runs::State;

//! The server's clock and its health.

use super::Shared;
use crate::clock::day_at;
use crate::problem::{Code, Result};
use axum::{Json, extract::State};
use onecave_game::Rules;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(super) struct Status {
    /// The server's clock, in Unix milliseconds.
    now: i64,
    /// Today in UTC.
    #[schema(format = Date)]
    day: String,
    /// Today's rules number.
    rules: u32,
    /// Whether a new player needs an invite code.
    invite_only: bool,
    /// Runs that score more than this wait for approval.
    hold_over: u32,
}

/// The server's time, and what it asks of players.
#[utoipa::path(get, path = "/api/v1/status", responses((status = 200, description = "The status", body = Status)))]
pub(super) async fn status(State(app): Shared) -> Json<Status> {
    let now = app.settings.clock.now();
    let day = day_at(now);
    Json(Status {
        now,
        day: day.to_string(),
        rules: Rules::for_day(day).number,
        invite_only: app.settings.invite_code.is_some(),
        hold_over: app.settings.hold_over,
    })
}

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    status: &'static str,
}

/// Whether this server can reach its database.
#[utoipa::path(get, path = "/healthz", responses((status = 200, description = "It can", body = Health)))]
pub(super) async fn health(State(app): Shared) -> Result<Json<Health>> {
    if app.writer.is_following() {
        Ok(Json(Health { status: "ok" }))
    } else {
        Err(Code::Unavailable.because("the health check found no database"))
    }
}

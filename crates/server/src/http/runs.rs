//! Sending a run.

use super::Shared;
use super::client::Links;
use super::extract::read_body;
use crate::codes::Token;
use crate::intake::Verdict;
use crate::problem::Result;
use axum::{Json, body::Body, extract::State};
use onecave_game::{MAX_RUN_BYTES, Run};
use serde::Serialize;
use utoipa::ToSchema;

/// The inputs of a flight, in at most 256 KiB.
#[derive(ToSchema)]
#[schema(as = Run)]
#[expect(dead_code, reason = "this describes what `Run::from_json` reads")]
struct RunFile {
    /// The version of the format.
    #[schema(minimum = 1, maximum = 1)]
    version: Option<u32>,
    /// The number of the day's rules.
    #[schema(minimum = 1, examples(1))]
    rules: u32,
    #[schema(format = Date)]
    day: String,
    /// Positive lengths in ticks, held and released in turn, held first.
    #[schema(max_items = 50_000, examples(json!([14, 22, 9, 31])))]
    spans: Vec<u64>,
    /// The client's own result, refused if the replay disagrees.
    #[schema(minimum = 0, multiple_of = 0.0625)]
    distance: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Outcome {
    score: u32,
    /// Where the server's replay ended.
    distance: f64,
    /// Whether this run has just become the player's entry on the board.
    improved: bool,
    /// Whether it waits for the operator's approval.
    held: bool,
    /// The rank of the player's best, or null if this run is held.
    #[schema(required)]
    rank: Option<usize>,
    players: usize,
    /// The share of the other players who are behind, from 0 to 100.
    #[schema(required)]
    percentile: Option<usize>,
    /// This run's challenge link, or that of the player's best if this one is no better.
    link: String,
}

/// Send a run. The answer comes once it is durable, and sending it again changes nothing.
#[utoipa::path(post, path = "/api/v1/runs", security(("token" = [])), request_body = RunFile,
    responses((status = 200, description = "What became of it", body = Outcome)))]
pub(super) async fn submit(
    State(app): Shared,
    token: Token,
    links: Links,
    body: Body,
) -> Result<Json<Outcome>> {
    let run = Run::from_json(&read_body(&app, body, MAX_RUN_BYTES).await?)?;
    let receipt = app.submit(token, run).await?;
    Ok(Json(Outcome {
        score: receipt.distance.score(),
        distance: receipt.distance.depth(),
        improved: receipt.verdict == Verdict::Improved,
        held: receipt.verdict.is_held(),
        rank: receipt.rank,
        players: receipt.players,
        percentile: receipt.percentile,
        link: links.challenge(receipt.code),
    }))
}

//! What a challenge link leads to.

use super::cards::Facts;
use super::extract::Path;
use super::openapi::Binary;
use super::{Shared, typed};
use crate::app::App;
use crate::codes::{ChallengeCode, PlayerId};
use crate::problem::{Code, Result};
use crate::store::players::Players;
use crate::store::runs::{self, State as RunState, StoredRun};
use axum::{Json, extract::State, response::Response};
use serde::Serialize;
use utoipa::ToSchema;

/// The run behind a code, and its player's name. This asks the database, so moderation counts at once.
pub(super) async fn find(app: &App, code: &str) -> Result<(StoredRun, String)> {
    let unknown = || Code::NoSuchChallenge.because("the link is damaged, or its run is not public");
    let code = ChallengeCode::parse(code).ok_or_else(unknown)?;
    app.read(move |db| {
        let run = runs::find(db, code.run)?
            .filter(|run| run.code() == code && run.state == RunState::Standing);
        let run = run.ok_or_else(unknown)?;
        Ok((
            run,
            Players::read(db, &[run.player])?
                .public_name(run.player)
                .ok_or_else(unknown)?
                .to_owned(),
        ))
    })
    .await
}

async fn facts(app: &App, run: &StoredRun) -> Result<Facts> {
    let kept = app.day(run.day).await?;
    let known = kept.board.read().place_of(run.player);
    if known.is_none_or(|best| best > run.place()) {
        // It may have gone to another server a moment ago.
        app.writer.catch_up().await;
    }
    let board = kept.board.read();
    let best = board.place_of(run.player);
    Ok(Facts {
        rank: best
            .filter(|&best| best == run.place())
            .map(|best| board.count_through(best)),
        players: board.players(),
        best: best.map(|best| best.distance()),
    })
}

#[derive(Serialize, ToSchema)]
pub(super) struct Challenge {
    #[schema(format = Date)]
    day: String,
    #[schema(value_type = String)]
    player: PlayerId,
    name: String,
    score: u32,
    distance: f64,
    /// Null once the player has done better.
    #[schema(required)]
    rank: Option<usize>,
    players: usize,
}

/// The run of a challenge link.
#[utoipa::path(get, path = "/api/v1/challenges/{code}", params(("code" = String, Path)),
    responses((status = 200, description = "The run", body = Challenge)))]
pub(super) async fn challenge(
    State(app): Shared,
    Path(code): Path<String>,
) -> Result<Json<Challenge>> {
    let (run, name) = find(&app, &code).await?;
    let Facts { rank, players, .. } = facts(&app, &run).await?;
    let (score, distance) = (run.distance.score(), run.distance.depth());
    Ok(Json(Challenge {
        day: run.day.to_string(),
        player: run.player,
        name,
        score,
        distance,
        rank,
        players,
    }))
}

/// The ghost of a challenge link.
#[utoipa::path(get, path = "/api/v1/challenges/{code}/ghost", params(("code" = String, Path)),
    responses((status = 200, description = "The ghost", body = Binary, content_type = "application/octet-stream")))]
pub(super) async fn challenge_ghost(
    State(app): Shared,
    Path(code): Path<String>,
) -> Result<Response> {
    let (run, _) = find(&app, &code).await?;
    Ok(typed(
        "application/octet-stream",
        app.read(move |db| runs::ghost(db, run.id)).await?,
    ))
}

/// The share card of a challenge link.
#[utoipa::path(get, path = "/api/v1/challenges/{code}/card.png", params(("code" = String, Path)),
    responses((status = 200, description = "1200 × 630 pixels", body = Binary, content_type = "image/png")))]
pub(super) async fn card(State(app): Shared, Path(code): Path<String>) -> Result<Response> {
    let (run, _) = find(&app, &code).await?;
    Ok(typed(
        "image/png",
        app.cards
            .png(run, facts(&app, &run).await?, &app.metrics)
            .await?,
    ))
}

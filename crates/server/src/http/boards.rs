//! Reading a day's board.

use super::extract::{Date, Path, Query};
use super::openapi::Binary;
use super::{Shared, typed};
use crate::boards::{self, Place};
use crate::codes::PlayerId;
use crate::problem::{Code, Problem, Result};
use crate::store::{players::Players, runs};
use axum::response::Response;
use axum::{Json, extract::State};
use onecave_game::Day;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Window {
    /// How many entries to give.
    #[param(minimum = 1, maximum = 100, default = 20)]
    limit: Option<usize>,
    /// The `next` of the page before.
    #[param(pattern = "^[0-9]{1,9}-[0-9]{1,18}$")]
    after: Option<String>,
    /// The player to centre on.
    #[param(value_type = Option<String>, pattern = "^[0-9]{1,9}$")]
    around: Option<PlayerId>,
    /// With `around`, a distance that their run was just ranked with, perhaps by another server.
    at_least: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Entry<'a> {
    rank: usize,
    #[schema(value_type = String)]
    player: PlayerId,
    name: &'a str,
    score: u32,
    distance: f64,
}

impl<'a> Entry<'a> {
    pub fn new((rank, entry): (usize, &'a boards::Entry)) -> Self {
        let distance = entry.place.distance();
        Self {
            rank,
            player: entry.player,
            name: &entry.name,
            score: distance.score(),
            distance: distance.depth(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Page<'a> {
    players: usize,
    entries: Vec<Entry<'a>>,
    /// The `after` of the following page, or null on the last.
    #[schema(required)]
    next: Option<String>,
    /// With `around`, that player's rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    /// With `around`, the share of the other players who are behind them, from 0 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    percentile: Option<usize>,
}

fn not_on_board(player: PlayerId, day: Day) -> Problem {
    Code::NotOnBoard.because(format!("player {player} is not on the board of {day}"))
}

/// A page of a day's board: its top, what follows a cursor, or what surrounds a player.
#[utoipa::path(get, path = "/api/v1/days/{day}/board", params(("day" = String, Path, format = Date), Window),
    responses((status = 200, description = "The page", body = Page)))]
pub(super) async fn board(
    State(app): Shared,
    Path(Date(day)): Path<Date>,
    Query(window): Query<Window>,
) -> Result<Response> {
    let limit = window.limit.unwrap_or(20);
    if !(1..=100).contains(&limit) {
        return Err(Code::BadRequest.because("`limit` must be from 1 to 100"));
    }
    let after = window
        .after
        .as_deref()
        .map(str::parse::<Place>)
        .transpose()?;
    if after.is_some() && window.around.is_some() {
        return Err(Code::BadRequest.because("give `after` or `around`, not both"));
    }
    let kept = app.day(day).await?;
    let lags = |player| {
        let place = kept.board.read().place_of(player);
        place.is_none_or(|place| window.at_least > Some(place.distance().depth()))
    };
    if window.around.is_some_and(lags) {
        // Their run may have gone to another server a moment ago.
        app.writer.catch_up().await;
    }
    let board = kept.board.read();
    let players = board.players();
    let rank = window
        .around
        .map(|player| {
            board
                .rank_of(player)
                .ok_or_else(|| not_on_board(player, day))
        })
        .transpose()?;
    let skipped = match rank {
        Some(rank) => (rank - 1)
            .saturating_sub(limit / 2)
            .min(players.saturating_sub(limit)),
        None => after.map_or(0, |place| board.count_through(place)),
    };
    let (mut entries, mut last) = (Vec::with_capacity(limit), None);
    for (rank, entry) in board.after(skipped).take(limit) {
        entries.push(Entry::new((rank, entry)));
        last = Some(entry.place);
    }
    let next = last
        .filter(|_| skipped + limit < players)
        .map(|place| place.to_string());
    let percentile = rank.map(|rank| board.percentile(rank));
    let page = Page {
        players,
        entries,
        next,
        rank,
        percentile,
    };
    // This is the commonest request, and `Json` would grow its buffer four times over.
    let mut json = Vec::with_capacity(128 * (limit + 1));
    serde_json::to_writer(&mut json, &page).expect("a page is plain data");
    Ok(typed("application/json", json))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Endings {
    players: usize,
    /// How many players' bests ended at each score, from 0 to at most 2,000.
    counts: Vec<u32>,
}

/// Where a day's players ended.
#[utoipa::path(get, path = "/api/v1/days/{day}/endings", params(("day" = String, Path, format = Date)),
    responses((status = 200, description = "A count for each score", body = Endings)))]
pub(super) async fn endings(
    State(app): Shared,
    Path(Date(day)): Path<Date>,
) -> Result<Json<Endings>> {
    let kept = app.day(day).await?;
    let board = kept.board.read();
    Ok(Json(Endings {
        players: board.players(),
        counts: board.endings().to_vec(),
    }))
}

/// The ghost of a player's entry.
#[utoipa::path(get, path = "/api/v1/days/{day}/ghosts/{player}",
    params(("day" = String, Path, format = Date), ("player" = String, Path, pattern = "^[0-9]{1,9}$")),
    responses((status = 200, description = "The ghost", body = Binary, content_type = "application/octet-stream")))]
pub(super) async fn entry_ghost(
    State(app): Shared,
    Path((Date(day), player)): Path<(Date, PlayerId)>,
) -> Result<Response> {
    app.read(move |db| {
        let is_public = Players::read(db, &[player])?.public_name(player).is_some();
        let best = runs::best(&runs::of_day(db, player, day)?).filter(|_| is_public);
        Ok(typed(
            "application/octet-stream",
            runs::ghost(db, best.ok_or_else(|| not_on_board(player, day))?.id)?,
        ))
    })
    .await
}

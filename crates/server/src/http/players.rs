//! Joining, and a player's own data.

use super::client::Links;
use super::extract::Object;
use super::leagues::League;
use super::{Shared, typed};
use crate::codes::{PlayerId, Token, hash};
use crate::names;
use crate::problem::{Code, Result};
use crate::store::runs::{self, State as RunState, StoredRun};
use crate::store::{leagues, players};
use axum::{Json, extract::State, http::StatusCode, response::Response};
use qrcode::{QrCode, render::svg};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
pub(super) struct SignUp {
    /// 1 to 24 characters in any script. Without one, the server makes one up.
    #[schema(min_length = 1)]
    name: Option<String>,
    /// The code of an invite-only server.
    invite: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct NewPlayer {
    #[schema(value_type = String)]
    id: PlayerId,
    name: String,
    /// The player's secret, and their recovery code. The server cannot show it again.
    token: String,
}

/// Make a player.
#[utoipa::path(post, path = "/api/v1/players", request_body = Option<SignUp>,
    responses((status = 201, description = "The new player", body = NewPlayer)))]
pub(super) async fn sign_up(
    State(app): Shared,
    Object(form): Object<SignUp>,
) -> Result<(StatusCode, Json<NewPlayer>)> {
    // Comparing hashes keeps the time taken from spelling out the code.
    if let Some(code) = &app.settings.invite_code
        && form.invite.map(|given| hash(given.as_bytes())) != Some(hash(code.as_bytes()))
    {
        return Err(Code::InviteRequired
            .because("this server is invite-only, and the invite is missing or wrong"));
    }
    let name = match form.name {
        Some(name) => app.check_name(name).await?,
        None => names::generate(),
    };
    let token = app.writer.sign_up(name.clone()).await?;
    Ok((
        StatusCode::CREATED,
        Json(NewPlayer {
            id: token.player,
            name,
            token: token.reveal(),
        }),
    ))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Me {
    #[schema(value_type = String)]
    id: PlayerId,
    name: String,
    /// One for each day flown, oldest first.
    bests: Vec<Best>,
    leagues: Vec<League>,
}

#[derive(Serialize, ToSchema)]
struct Best {
    #[schema(format = Date)]
    day: String,
    score: u32,
    distance: f64,
    /// Whether it still waits for approval.
    held: bool,
    link: String,
}

/// All that another device needs to carry on as this player.
#[utoipa::path(get, path = "/api/v1/me", security(("token" = [])),
    responses((status = 200, description = "The player", body = Me)))]
pub(super) async fn me(State(app): Shared, token: Token, links: Links) -> Result<Json<Me>> {
    app.read(move |db| {
        let player = players::identify(db, &token)?;
        let best = |runs: Vec<StoredRun>| {
            let run = runs
                .into_iter()
                .filter(|run| run.state != RunState::Hidden)
                .min_by_key(StoredRun::place)?;
            Some(Best {
                day: run.day.to_string(),
                score: run.distance.score(),
                distance: run.distance.depth(),
                held: run.state == RunState::Held,
                link: links.challenge(run.code()),
            })
        };
        let bests = runs::of_every_day(db, player.id)?
            .into_values()
            .filter_map(best)
            .collect();
        let leagues = leagues::of(db, player.id)?
            .into_iter()
            // With a renewed invite, a banned player could come back under another name.
            .filter(|_| !player.banned)
            .map(|league| League::new(league, &links))
            .collect();
        Ok(Json(Me {
            id: player.id,
            name: player.name,
            bests,
            leagues,
        }))
    })
    .await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Naming {
    /// 1 to 24 characters in any script.
    #[schema(min_length = 1)]
    pub name: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Named {
    #[schema(value_type = String)]
    id: PlayerId,
    name: String,
}

/// Change your name.
#[utoipa::path(patch, path = "/api/v1/me", security(("token" = [])), request_body = Naming,
    responses((status = 200, description = "The name as stored", body = Named)))]
pub(super) async fn rename(
    State(app): Shared,
    token: Token,
    Object(form): Object<Naming>,
) -> Result<Json<Named>> {
    let name = app.check_name(form.name).await?;
    app.writer
        .change(move |writing| {
            let id = players::admit(writing.db, &token)?.id;
            players::rename(writing, id, &name)?;
            Ok(Json(Named { id, name }))
        })
        .await
}

/// Delete yourself, with your runs, ghosts, links and memberships.
#[utoipa::path(delete, path = "/api/v1/me", security(("token" = [])), responses((status = 204, description = "Deleted")))]
pub(super) async fn delete(State(app): Shared, token: Token) -> Result<StatusCode> {
    app.writer
        .change(move |writing| {
            let id = players::identify(writing.db, &token)?.id;
            players::delete(writing, id)?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}

/// A QR code that restores this player on the device that scans it.
#[utoipa::path(get, path = "/api/v1/me/qr", security(("token" = [])),
    responses((status = 200, description = "The picture", body = String, content_type = "image/svg+xml")))]
pub(super) async fn recovery_qr(
    State(app): Shared,
    token: Token,
    Links(base): Links,
) -> Result<Response> {
    app.read(move |db| {
        players::identify(db, &token)?;
        let code = QrCode::new(format!("{base}#recover={}", token.reveal()));
        let code = code.map_err(|error| {
            Code::BadRequest.because(format!("the link does not fit a QR code: {error}"))
        })?;
        Ok(typed("image/svg+xml", code.render::<svg::Color>().build()))
    })
    .await
}

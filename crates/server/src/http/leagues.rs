//! Private leagues and their tables.

use super::Shared;
use super::boards::Entry;
use super::client::Links;
use super::extract::{Date, Object, Path, Query};
use super::players::Naming;
use crate::app::App;
use crate::boards::{self, Board};
use crate::codes::{LeagueId, PlayerId, Token};
use crate::problem::Result;
use crate::store::players::{self, Players};
use crate::store::runs::{self, Histories};
use crate::store::{Writing, leagues};
use axum::response::{IntoResponse, Response};
use axum::{Json, extract::State, http::StatusCode};
use onecave_game::Day;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use utoipa::{IntoParams, ToSchema};

#[derive(Serialize, ToSchema)]
pub(super) struct League {
    #[schema(value_type = String)]
    id: LeagueId,
    name: String,
    #[schema(value_type = String)]
    owner: PlayerId,
    members: usize,
    invite: String,
    /// The link that invites someone.
    link: String,
}

impl League {
    pub fn new(league: leagues::League, Links(base): &Links) -> Self {
        let (owner, link) = (league.owner(), format!("{base}?join={}", league.invite));
        Self {
            id: league.id,
            name: league.name,
            owner,
            members: league.size,
            invite: league.invite,
            link,
        }
    }
}

/// Changes a league as the player whose token this is, and answers with it.
async fn change(
    app: &App,
    token: Token,
    links: Links,
    work: impl FnOnce(&mut Writing, PlayerId) -> Result<leagues::League> + Send + 'static,
) -> Result<Json<League>> {
    let league = app.writer.change(move |writing| {
        players::admit(writing.db, &token).and_then(|me| work(writing, me.id))
    });
    Ok(Json(League::new(league.await?, &links)))
}

/// Make a league, and own it.
#[utoipa::path(post, path = "/api/v1/leagues", security(("token" = [])), request_body = Naming,
    responses((status = 201, description = "The new league", body = League)))]
pub(super) async fn create(
    State(app): Shared,
    token: Token,
    links: Links,
    Object(form): Object<Naming>,
) -> Result<(StatusCode, Json<League>)> {
    let name = app.check_name(form.name).await?;
    Ok((
        StatusCode::CREATED,
        change(&app, token, links, move |writing, me| {
            leagues::create(writing, &name, me)
        })
        .await?,
    ))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Invitation {
    name: String,
    members: usize,
}

/// The league that an invite is for.
#[utoipa::path(get, path = "/api/v1/invites/{invite}", params(("invite" = String, Path)),
    responses((status = 200, description = "Enough to decide by", body = Invitation)))]
pub(super) async fn preview(
    State(app): Shared,
    Path(invite): Path<String>,
) -> Result<Json<Invitation>> {
    let league = app.read(move |db| leagues::by_invite(db, &invite)).await?;
    Ok(Json(Invitation {
        name: league.name,
        members: league.size,
    }))
}

/// Join a league. Joining twice changes nothing.
#[utoipa::path(post, path = "/api/v1/invites/{invite}", security(("token" = [])), params(("invite" = String, Path)),
    responses((status = 200, description = "The league", body = League)))]
pub(super) async fn join(
    State(app): Shared,
    token: Token,
    links: Links,
    Path(invite): Path<String>,
) -> Result<Json<League>> {
    change(&app, token, links, move |writing, me| {
        leagues::join(writing, &invite, me)
    })
    .await
}

/// As the owner, replace the invite, so that the old link stops working.
#[utoipa::path(post, path = "/api/v1/leagues/{id}/invite", security(("token" = [])),
    params(("id" = String, Path, pattern = "^[0-9]{1,9}$")),
    responses((status = 200, description = "The league", body = League)))]
pub(super) async fn renew_invite(
    State(app): Shared,
    token: Token,
    links: Links,
    Path(id): Path<LeagueId>,
) -> Result<Json<League>> {
    change(&app, token, links, move |writing, me| {
        leagues::renew_invite(writing, id, me)
    })
    .await
}

/// Leave a league or, as its owner, remove a member.
#[utoipa::path(delete, path = "/api/v1/leagues/{id}/members/{player}", security(("token" = [])),
    params(("id" = String, Path, pattern = "^[0-9]{1,9}$"), ("player" = String, Path, pattern = "^[0-9]{1,9}$")),
    responses((status = 204, description = "They are not a member")))]
pub(super) async fn remove_member(
    State(app): Shared,
    token: Token,
    Path((id, member)): Path<(LeagueId, PlayerId)>,
) -> Result<StatusCode> {
    app.writer
        .change(move |writing| {
            // A banned player may still leave.
            let check = if member == token.player {
                players::identify
            } else {
                players::admit
            };
            let me = check(writing.db, &token)?.id;
            leagues::remove(writing, id, member, me)?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct When {
    /// Today, if left out.
    #[param(value_type = Option<String>, format = Date)]
    day: Option<Date>,
}

#[derive(Serialize, ToSchema)]
struct Tables<'a> {
    league: League,
    #[schema(format = Date)]
    day: String,
    /// The members who flew that day.
    daily: Vec<Entry<'a>>,
    /// Every member, over the seven days that end with `day`.
    week: Vec<WeekEntry<'a>>,
}

#[derive(Serialize, ToSchema)]
struct WeekEntry<'a> {
    rank: usize,
    #[schema(value_type = String)]
    player: PlayerId,
    name: &'a str,
    /// The sum of their daily bests.
    score: u32,
    /// How many of the days they flew.
    days: usize,
}

/// A league's daily and seven-day tables, for its members.
#[utoipa::path(get, path = "/api/v1/leagues/{id}", security(("token" = [])),
    params(("id" = String, Path, pattern = "^[0-9]{1,9}$"), When),
    responses((status = 200, description = "The tables", body = Tables)))]
pub(super) async fn tables(
    State(app): Shared,
    token: Token,
    links: Links,
    Path(id): Path<LeagueId>,
    Query(when): Query<When>,
) -> Result<Response> {
    let day = when
        .day
        .map_or_else(|| app.settings.clock.today(), |date| date.0);
    let first = day.plus(-6).unwrap_or(day);
    app.read(move |db| {
        let me = players::admit(db, &token)?.id;
        let league = leagues::get(db, id, me)?;
        let (players, histories) = (
            Players::read(db, &league.members)?,
            runs::of(db, &league.members, first..=day)?,
        );
        let members: Vec<_> = league
            .members
            .iter()
            .filter_map(|&id| Some((id, players.public_name(id)?)))
            .collect();
        let entry = |&(player, name): &(PlayerId, &str)| {
            let best = runs::best(histories.get(&(player, day))?)?;
            Some(boards::Entry {
                place: best.place(),
                player,
                name: name.into(),
            })
        };
        let board = Board::new(members.iter().filter_map(entry).collect());
        let tables = Tables {
            league: League::new(league, &links),
            day: day.to_string(),
            daily: board.after(0).map(Entry::new).collect(),
            week: week(&members, &histories, first, day),
        };
        Ok(Json(tables).into_response())
    })
    .await
}

/// Of two equal sums, the one completed earlier ranks first.
fn week<'a>(
    members: &[(PlayerId, &'a str)],
    histories: &Histories,
    first: Day,
    last: Day,
) -> Vec<WeekEntry<'a>> {
    let total = |&(player, name): &(PlayerId, &'a str)| {
        let bests: Vec<_> = histories
            .range((player, first)..=(player, last))
            .filter_map(|(_, runs)| runs::best(runs))
            .collect();
        let score: u32 = bests.iter().map(|best| best.distance.score()).sum();
        let order = (
            Reverse(score),
            bests.is_empty(),
            bests.iter().map(|best| best.id).max(),
        );
        (
            order,
            WeekEntry {
                rank: 0,
                player,
                name,
                score,
                days: bests.len(),
            },
        )
    };
    let mut totals: Vec<_> = members.iter().map(total).collect();
    totals.sort_by_key(|&(order, _)| order);
    (1..)
        .zip(totals)
        .map(|(rank, (_, entry))| WeekEntry { rank, ..entry })
        .collect()
}

//! The HTTP edge: routes, wire formats and limits.

mod boards;
mod cards;
mod challenges;
mod client;
mod connections;
mod extract;
mod leagues;
mod limits;
mod openapi;
mod players;
mod problems;
mod runs;
mod site;
mod status;

pub(crate) use cards::Cards;
pub(crate) use connections::{MAX_SOCKETS, serve};
pub(crate) use limits::Limits;
pub(crate) use site::Pages;

use crate::app::App;
use crate::problem::Code;
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderValue, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use std::sync::Arc;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

type Shared = State<Arc<App>>;

/// The game and its API.
pub(crate) fn router(app: &Arc<App>) -> Router {
    let (api, description) = OpenApiRouter::with_openapi(openapi::outline())
        .routes(routes!(status::status))
        .routes(routes!(status::health))
        .routes(routes!(players::sign_up))
        .routes(routes!(players::me, players::rename, players::delete))
        .routes(routes!(players::recovery_qr))
        .routes(routes!(runs::submit))
        .routes(routes!(boards::board))
        .routes(routes!(boards::endings))
        .routes(routes!(boards::entry_ghost))
        .routes(routes!(challenges::challenge))
        .routes(routes!(challenges::challenge_ghost))
        .routes(routes!(challenges::card))
        .routes(routes!(leagues::create))
        .routes(routes!(leagues::tables))
        .routes(routes!(leagues::remove_member))
        .routes(routes!(leagues::renew_invite))
        .routes(routes!(leagues::preview, leagues::join))
        .split_for_parts();
    let description = openapi::finish(description);
    api.route(
        "/api/v1/openapi.json",
        get(move || async { typed("application/json", description) }),
    )
    .route("/", get(site::page))
    .route("/index.html", get(site::page))
    .method_not_allowed_fallback(async || {
        Code::MethodNotAllowed.because("this path does not take that method")
    })
    .fallback(site::file)
    .with_state(app.clone())
}

/// What is served on the separate address for metrics.
pub(crate) fn metrics_router(app: &Arc<App>) -> Router {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let metrics = async |State(app): Shared| typed(OPEN_METRICS, app.metrics.to_text());
    Router::new()
        .route("/metrics", get(metrics))
        .with_state(app.clone())
}

fn typed(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    (
        [(CONTENT_TYPE, HeaderValue::from_static(content_type))],
        body.into(),
    )
        .into_response()
}

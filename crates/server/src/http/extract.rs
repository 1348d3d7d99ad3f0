//! Reading requests, so that whatever is wrong with one comes back as a problem that names it.

use crate::app::App;
use crate::codes::Token;
use crate::problem::{Code, Problem, Result};
use axum::body::Body;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::{header::AUTHORIZATION, request::Parts};
use http_body_util::BodyExt;
use onecave_game::Day;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use std::sync::Arc;

const SMALL_BODY: usize = 4 * 1024;
/// Only a few bodies past this size are received at a time.
const LARGE_BODY: usize = 16 * 1024;
/// Clients that send before they listen only see a refusal if their body is read to its end.
const MOST_DISCARDED: usize = 16 << 20;
/// Windows tools put this before UTF-8.
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The body's text, if it is at most `limit` bytes and arrives in time.
pub(super) async fn read_body(app: &App, mut body: Body, limit: usize) -> Result<Vec<u8>> {
    let read = async {
        let (mut outcome, mut size, mut turn) = (Ok(Vec::new()), 0, None);
        while size <= MOST_DISCARDED
            && let Some(frame) = body.frame().await
        {
            let frame = frame.map_err(|error| {
                Code::BadRequest.because(format!("the body is broken: {error}"))
            })?;
            let data = frame.into_data().unwrap_or_default();
            size += data.len();
            if size > limit {
                outcome = Err(Code::TooLarge.because(format!(
                    "the body is too large: the limit is {} KiB",
                    limit / 1024
                )));
                turn = None;
            } else if let Ok(bytes) = &mut outcome {
                bytes.extend_from_slice(&data);
                if size > LARGE_BODY && turn.is_none() {
                    turn = app
                        .limits
                        .large_bodies
                        .try_acquire()
                        .inspect_err(|_| outcome = Err(Problem::busy()))
                        .ok();
                }
            }
        }
        outcome
    };
    let too_slow = |_| Code::TooSlow.because("the body took too long to arrive");
    let mut bytes = tokio::time::timeout(app.settings.client_timeout, read)
        .await
        .map_err(too_slow)??;
    if bytes.starts_with(BYTE_ORDER_MARK) {
        bytes.drain(..BYTE_ORDER_MARK.len());
    }
    Ok(bytes)
}

/// A small JSON object. No body at all, or `null`, reads as `{}`.
pub(super) struct Object<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Object<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let body = read_body(app, request.into_body(), SMALL_BODY).await?;
        // Going through a map refuses an array, which serde would read as the fields in order.
        serde_json::from_slice(if body.is_empty() { b"null" } else { &body })
            .and_then(|fields: Option<_>| {
                serde_json::from_value(serde_json::Value::Object(fields.unwrap_or_default()))
            })
            .map(Self)
            .map_err(|error| {
                Code::BadRequest.because(format!("the body is not the JSON expected: {error}"))
            })
    }
}

/// The parameters in the path.
pub(super) struct Path<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0))
            .map_err(|rejection| Code::BadRequest.because(rejection.body_text()))
    }
}

/// The parameters in the query.
pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query
            .map(|query| Self(query.0))
            .map_err(|rejection| Code::BadRequest.because(rejection.body_text()))
    }
}

/// A day in a path or a query.
pub(super) struct Date(pub Day);

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse()
            .map(Self)
            .map_err(|error| D::Error::custom(format!("the day {text:.40?} is wrong: {error}")))
    }
}

/// This checks the token's form. Whether it is anyone's is for the database to say.
impl<S: Sync> FromRequestParts<S> for Token {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let header = parts
            .headers
            .get(AUTHORIZATION)
            .and_then(|header| header.to_str().ok()?.split_once(' '));
        let (_, token) = header
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or_else(|| {
                Code::BadToken.because("the token is missing: send Authorization: Bearer TOKEN")
            })?;
        Self::parse(token).ok_or_else(|| {
            Code::BadToken.because("the token is wrong: one has 28 letters and digits")
        })
    }
}

//! Problems as RFC 9457 documents.

use crate::problem::{Code, Problem};
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

pub(super) const CONTENT_TYPE: &str = "application/problem+json";

/// An RFC 9457 problem document.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub(super) struct Document {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    code: Code,
    /// The cause, in English.
    detail: String,
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Self { code, mut detail } = self;
        if code == Code::Unavailable {
            // The database's own words are for the operator.
            tracing::error!(cause = detail, "a request failed");
            detail = "the database cannot be reached or written; try again shortly".into();
        }
        let status = StatusCode::from_u16(code.status()).expect("every code has a valid status");
        let title = status.canonical_reason().unwrap_or_default();
        let document = Document {
            r#type: "about:blank",
            title,
            status: status.as_u16(),
            code,
            detail,
        };
        let body = serde_json::to_vec(&document).expect("a problem is plain data");
        let mut response = (status, super::typed(CONTENT_TYPE, body)).into_response();
        match code {
            Code::Busy | Code::Unavailable => response.headers_mut().insert(RETRY_AFTER, 2.into()),
            Code::BadToken => response
                .headers_mut()
                .insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            _ => None,
        };
        response
    }
}

//! The parts of the OpenAPI document that every operation shares. The rest stands beside the handlers.

use super::problems::{CONTENT_TYPE, Document};
use axum::body::Bytes;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{OpenApi, ToSchema};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Onecave",
        description = "A daily leaderboard that replays every run."
    ),
    components(schemas(Document))
)]
struct Outline;

/// A body that is not JSON.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub(super) struct Binary(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

pub(super) fn outline() -> utoipa::openapi::OpenApi {
    Outline::openapi()
}

/// Adds the token and the problems, and writes the document.
pub(super) fn finish(mut api: utoipa::openapi::OpenApi) -> Bytes {
    let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    api.components
        .get_or_insert_default()
        .add_security_scheme("token", token);
    for path in api.paths.paths.values_mut() {
        for operation in [
            &mut path.get,
            &mut path.post,
            &mut path.patch,
            &mut path.delete,
        ]
        .into_iter()
        .flatten()
        {
            for (status, meaning) in [
                ("4XX", "Refused"),
                ("503", "Overloaded, or without its database"),
            ] {
                let content = Content::new(Some(Ref::from_schema_name(Document::name())));
                let response = ResponseBuilder::new()
                    .description(meaning)
                    .content(CONTENT_TYPE, content);
                operation
                    .responses
                    .responses
                    .insert(status.into(), response.build().into());
            }
        }
    }
    api.to_json().expect("the document is plain data").into()
}

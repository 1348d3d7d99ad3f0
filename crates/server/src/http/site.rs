//! Serves the game itself: the embedded files, and the page with its Open Graph tags.

use super::client::Links;
use super::extract::Query;
use super::{Shared, challenges, typed};
use crate::problem::{Code, Result};
use crate::store::runs::StoredRun;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, ETAG, IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use foldhash::{HashMap, quality::FixedState};
use onecave_art::{Card, Picture};
use quick_cache::sync::Cache;
use serde::Deserialize;
use std::hash::BuildHasher;
use std::io::Write;

const PAGE: &str = "index.html";
const MARKER: &str = "<!--server-->";
const HEAD: &str = include_str!("../../text/head.html");

/// A file, ready to send.
#[derive(Clone)]
struct Asset {
    plain: Bytes,
    brotli: Option<Bytes>,
    content_type: &'static str,
    immutable: bool,
    tag: String,
}

fn tag_of(bytes: &[u8]) -> String {
    format!("\"{:016x}\"", FixedState::default().hash_one(bytes))
}

impl Asset {
    fn send(&self, request: &HeaderMap) -> Response {
        let listed = |name| {
            request
                .get_all(name)
                .into_iter()
                .flat_map(|line| line.to_str().unwrap_or_default().split(','))
        };
        let caching = if self.immutable {
            "public, max-age=31536000, immutable"
        } else {
            "no-cache"
        };
        let headers = [
            (CACHE_CONTROL, caching),
            (VARY, "accept-encoding"),
            (ETAG, &format!("W/{}", self.tag)),
        ];
        if listed(IF_NONE_MATCH).any(|tag| tag.trim().ends_with(&self.tag)) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let brotli = self
            .brotli
            .as_ref()
            .filter(|_| listed(ACCEPT_ENCODING).any(accepts_brotli));
        let mut response = (
            headers,
            typed(self.content_type, brotli.unwrap_or(&self.plain).clone()),
        )
            .into_response();
        if brotli.is_some() {
            response
                .headers_mut()
                .insert(CONTENT_ENCODING, HeaderValue::from_static("br"));
        }
        response
    }
}

fn accepts_brotli(offer: &str) -> bool {
    let (coding, weight) = offer.split_once(';').unwrap_or((offer, ""));
    coding.trim() == "br" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}

pub(crate) struct Pages {
    files: HashMap<&'static str, Asset>,
    /// Pages by their tags, because compressing one takes half a millisecond.
    recent: Cache<String, Asset>,
}

impl Pages {
    pub fn new() -> Self {
        let asset = |file: onecave_bundle::File| {
            let (plain, brotli) = (file.bytes.into(), file.brotli.map(Bytes::from));
            let (content_type, immutable) = (file.content_type, file.immutable);
            (
                file.path,
                Asset {
                    plain,
                    brotli,
                    content_type,
                    immutable,
                    tag: tag_of(file.bytes),
                },
            )
        };
        Self {
            files: onecave_bundle::files().map(asset).collect(),
            recent: Cache::new(64),
        }
    }

    fn with_head(&self, head: String) -> Asset {
        self.recent.get(&head).unwrap_or_else(|| {
            let template = &self.files[PAGE];
            let html = String::from_utf8_lossy(&template.plain).replacen(MARKER, &head, 1);
            // With a smaller window the crate picks a hasher that takes 9 ms to set up.
            let mut brotli = brotli::CompressorWriter::new(Vec::new(), 4096, 5, 18);
            brotli
                .write_all(html.as_bytes())
                .expect("writing to memory cannot fail");
            let (tag, brotli) = (tag_of(html.as_bytes()), Some(brotli.into_inner().into()));
            let page = Asset {
                plain: html.into(),
                brotli,
                tag,
                ..template.clone()
            };
            self.recent.insert(head, page.clone());
            page
        })
    }
}

/// What a chat app shows for a link.
struct Preview {
    title: String,
    description: String,
    url: String,
    image: String,
    size: (u32, u32),
    layout: &'static str,
}

impl Preview {
    fn of_game(Links(base): &Links) -> Self {
        Self {
            title: "Onecave".into(),
            description: "One button. One cave a day, the same for everyone.".into(),
            url: base.to_string(),
            image: format!("{base}icon-512.png"),
            size: (512, 512),
            layout: "summary",
        }
    }

    fn of_challenge(links: &Links, run: &StoredRun, name: &str) -> Self {
        Self {
            // The isolates keep a right-to-left name from rearranging the sentence.
            title: format!(
                "\u{2068}{name}\u{2069} scored {} in Onecave",
                run.distance.score()
            ),
            description: format!(
                "Race their ghost through the cave of {}. Hold to climb, release to fall.",
                run.day
            ),
            url: links.challenge(run.code()),
            image: format!("{}api/v1/challenges/{}/card.png", links.0, run.code()),
            size: Card::new(run.day, run.distance).size(),
            layout: "summary_large_image",
        }
    }

    /// Fills the template in one pass, so that a name that looks like a placeholder stays a name.
    fn to_html(&self) -> String {
        let (width, height) = (self.size.0.to_string(), self.size.1.to_string());
        let fill = |(index, piece): (usize, &str)| {
            let value = match piece {
                _ if index % 2 == 0 => return piece.to_owned(),
                "title" => &self.title,
                "description" => &self.description,
                "url" => &self.url,
                "image" => &self.image,
                "width" => &width,
                "height" => &height,
                "layout" => self.layout,
                _ => unreachable!("head.html has no other placeholder"),
            };
            askama_escape::escape(value, askama_escape::Html).to_string()
        };
        HEAD.split(['{', '}']).enumerate().map(fill).collect()
    }
}

/// How long a page waits for a database that does not answer.
const PREVIEW_PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);

#[derive(Deserialize)]
pub(super) struct Link {
    c: Option<String>,
}

/// The page. With a damaged link or no database it still opens, so that the game can say so and be played.
pub(super) async fn page(
    State(app): Shared,
    links: Links,
    link: Result<Query<Link>>,
    request: HeaderMap,
) -> Response {
    let challenge = match link {
        Ok(Query(Link { c: Some(code) })) => {
            let found = tokio::time::timeout(PREVIEW_PATIENCE, challenges::find(&app, &code));
            found.await.ok().and_then(Result::ok)
        }
        _ => None,
    };
    let preview = challenge.map_or_else(
        || Preview::of_game(&links),
        |(run, name)| Preview::of_challenge(&links, &run, &name),
    );
    app.pages.with_head(preview.to_html()).send(&request)
}

/// Any other file of the game.
pub(super) async fn file(
    State(app): Shared,
    method: Method,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response> {
    let asset = uri
        .path()
        .strip_prefix('/')
        .and_then(|path| app.pages.files.get(path));
    let asset = asset.filter(|_| matches!(method, Method::GET | Method::HEAD));
    Ok(asset
        .ok_or_else(|| Code::NotFound.because("there is nothing at this path"))?
        .send(&request))
}

//! Accepts connections, bounds them in number and time, and treats every request alike on the way in and out.

use super::client::Peer;
use super::extract::read_body;
use super::limits::Kind;
use crate::app::App;
use crate::problem::Code;
use axum::Router;
use axum::body::Body;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio_io_timeout::TimeoutStream;
use tower_service::Service;

const MAX_CONNECTIONS: usize = 10_000;
/// This many more are kept just long enough to tell them so. Any beyond are closed unanswered.
const MAX_TURNED_AWAY: usize = 512;
const TURNING_AWAY: Duration = Duration::from_secs(2);
/// The most sockets that a listener has open.
pub(crate) const MAX_SOCKETS: usize = MAX_CONNECTIONS + MAX_TURNED_AWAY;
const MAX_HEAD_BYTES: usize = 32 * 1024;
/// How long requests in progress get to finish when the server stops.
const FAREWELL: Duration = Duration::from_secs(5);

const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' blob: data:; connect-src 'self'; manifest-src 'self'; worker-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Headers of every answer that does not set them itself.
static DEFAULT_HEADERS: [(HeaderName, HeaderValue); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(POLICY),
    ),
    (
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    ),
    (
        header::REFERRER_POLICY,
        HeaderValue::from_static("no-referrer"),
    ),
    // Nothing in between may keep a token, or outlast moderation.
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
];

/// Serves until told to stop, then lets the requests in progress finish.
pub(crate) async fn serve(
    listener: TcpListener,
    app: Arc<App>,
    router: Router,
    mut stop: watch::Receiver<()>,
) {
    let (timeout, open) = (app.settings.client_timeout, GracefulShutdown::new());
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(timeout)
        .max_buf_size(MAX_HEAD_BYTES);
    let turns = Arc::new(Semaphore::new(MAX_TURNED_AWAY));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = stop.changed() => break,
        };
        let (stream, peer) = match accepted {
            Ok((stream, address)) => (stream, Peer::new(address.ip(), &app.settings)),
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let admission = app.limits.admit(peer.address, peer.is_proxy);
        let Some(admission) = admission.filter(|_| open.count() < MAX_CONNECTIONS) else {
            if let Ok(turn) = turns.clone().try_acquire_owned() {
                tokio::spawn(turn_away(stream, app.clone(), turn));
            }
            continue;
        };
        // This fails only if the peer has already gone.
        _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(timeout));

        let (app, router, gauge) = (app.clone(), router.clone(), app.metrics.connections.clone());
        let service = service_fn(move |request| answer(app.clone(), router.clone(), peer, request));
        let connection = open.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
        tokio::spawn(async move {
            gauge.inc();
            // Clients hang up and stall all the time, and that is no news.
            _ = connection.await;
            gauge.dec();
            drop(admission);
        });
    }
    drop(listener);
    _ = tokio::time::timeout(FAREWELL, open.shutdown()).await;
}

/// Waits for the request, because a client may miss an answer that comes before it.
async fn turn_away(stream: TcpStream, app: Arc<App>, _turn: OwnedSemaphorePermit) {
    let refuse = service_fn(|request: Request<Incoming>| {
        let app = &app;
        async move {
            let (started, kind) = (Instant::now(), Kind::of(&request));
            // This discards the body.
            _ = read_body(app, Body::new(request.into_body()), 0).await;
            let problem = Code::Busy.because("there are too many connections; try again shortly");
            Ok::<_, Infallible>(finish(app, problem.into_response(), kind, started))
        }
    });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), refuse);
    _ = tokio::time::timeout(TURNING_AWAY, connection).await;
}

async fn answer(
    app: Arc<App>,
    mut router: Router,
    peer: Peer,
    mut request: Request<Incoming>,
) -> Result<Response, Infallible> {
    let (started, kind) = (Instant::now(), Kind::of(&request));
    let response = match app
        .limits
        .check(kind, peer.client(request.headers(), &app.settings))
    {
        Ok(()) => {
            request.extensions_mut().insert(peer);
            router.call(request).await?
        }
        Err(wait) => {
            let seconds = wait.as_secs() + 1;
            let problem = Code::RateLimited.because(format!(
                "too many requests from your address; wait {seconds} s"
            ));
            ([(header::RETRY_AFTER, seconds)], problem).into_response()
        }
    };
    Ok(finish(&app, response, kind, started))
}

fn finish(app: &App, mut response: Response, kind: Kind, started: Instant) -> Response {
    for (name, value) in &DEFAULT_HEADERS {
        response
            .headers_mut()
            .entry(name)
            .or_insert_with(|| value.clone());
    }
    app.metrics
        .count_request(kind.name(), response.status().as_u16(), started.elapsed());
    response
}

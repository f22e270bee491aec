//! The page's files, its few requests, and the door to a WebSocket. Every link is relative, so a proxy
//! may serve it under any path.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use axum::{
    Json, Router,
    extract::{ConnectInfo, State, WebSocketUpgrade},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::get,
};
use include_dir::{Dir, include_dir};
use tokio::sync::{Semaphore, mpsc, oneshot};

use crate::{
    hall::{Errand, SocketId},
    limits, socket,
};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A socket's messages are small, and there may be thousands of sockets.
const READ_BUFFER: usize = 1024;

struct Shared {
    hall: mpsc::Sender<Errand>,
    catalogue: serde_json::Value,
    free_sockets: Arc<Semaphore>,
    sockets_opened: AtomicU64,
}

pub fn router(hall: mpsc::Sender<Errand>, catalogue: serde_json::Value) -> Router {
    let free_sockets = Arc::new(Semaphore::new(limits::SOCKETS));
    Router::new()
        .route("/socket", get(open_socket))
        .route("/catalogue", get(async |shared: State<Arc<Shared>>| Json(shared.catalogue.clone())))
        .route("/scores", get(high_scores))
        .route("/health", get(health))
        .fallback(get(file))
        .layer(map_response(guard))
        .with_state(Arc::new(Shared { hall, catalogue, free_sockets, sockets_opened: 0.into() }))
}

async fn guard(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn file(uri: Uri) -> Response {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let kind = match name.rsplit('.').next() {
        Some("html") => Some("text/html; charset=utf-8"),
        Some("js") => Some("text/javascript; charset=utf-8"),
        Some("css") => Some("text/css; charset=utf-8"),
        Some("svg") => Some("image/svg+xml"),
        Some(_) | None => None,
    };
    match kind.zip(PAGE.get_file(name)) {
        Some((kind, file)) => ([(header::CONTENT_TYPE, kind)], file.contents()).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}

async fn ask_the_hall<T>(shared: &Shared, errand: fn(oneshot::Sender<T>) -> Errand) -> Option<T> {
    let (reply, answer) = oneshot::channel();
    shared.hall.send(errand(reply)).await.ok()?;
    answer.await.ok()
}

async fn high_scores(shared: State<Arc<Shared>>) -> impl IntoResponse {
    ask_the_hall(&shared, Errand::HighScores).await.map(Json).ok_or(StatusCode::SERVICE_UNAVAILABLE)
}

async fn health(shared: State<Arc<Shared>>) -> (StatusCode, &'static str) {
    match ask_the_hall(&shared, Errand::Health).await {
        Some(true) => (StatusCode::OK, "ok\n"),
        Some(false) => (StatusCode::SERVICE_UNAVAILABLE, "the store cannot be written\n"),
        None => (StatusCode::SERVICE_UNAVAILABLE, "stopping\n"),
    }
}

/// A browser always names the page that opens a socket. Other programs need not.
fn is_from_our_page(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    origin.zip(host).is_some_and(|((_, origin), host)| origin.eq_ignore_ascii_case(host))
}

async fn open_socket(
    shared: State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_from_our_page(&headers) {
        let (origin, host) = (headers.get(header::ORIGIN), headers.get(header::HOST));
        tracing::warn!(?origin, ?host, "refused another site's socket; a proxy must pass Host on");
        return (StatusCode::FORBIDDEN, "This socket is for our own page.").into_response();
    }
    let Ok(permit) = Arc::clone(&shared.free_sockets).try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "This server is full.").into_response();
    };
    let (id, hall) = (SocketId(shared.sockets_opened.fetch_add(1, Relaxed)), shared.hall.clone());
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES)
        .on_upgrade(async move |socket| {
            socket::serve(socket, id, peer.ip(), hall).await;
            drop(permit);
        })
}

//! The page's files, its few requests, and the way to a WebSocket. Every link is relative, so a proxy
//! may serve it under any path.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{
        Arc, Once,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use axum::{
    Json, Router,
    extract::{ConnectInfo, DefaultBodyLimit, State, WebSocketUpgrade},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use include_dir::{Dir, include_dir};
use tokio::sync::{mpsc, oneshot};

use crate::{
    catalogue::Catalogue,
    clients::{Client, FORWARDED_FOR, OpenSockets},
    limits,
    message::HeldPlace,
    not_found,
    rooms::{Command, SocketId},
    socket,
};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

/// A socket's messages are small, and there may be thousands of sockets.
const READ_BUFFER: usize = 1024;

struct Shared {
    rooms: mpsc::Sender<Command>,
    catalogue: Catalogue,
    trusted_proxies: Vec<IpAddr>,
    open_sockets: OpenSockets,
    sockets_opened: AtomicU64,
}

pub fn router(
    rooms: mpsc::Sender<Command>,
    catalogue: Catalogue,
    trusted_proxies: Vec<IpAddr>,
) -> Router {
    let shared = Shared {
        rooms,
        catalogue,
        trusted_proxies,
        open_sockets: OpenSockets::default(),
        sockets_opened: 0.into(),
    };
    Router::new()
        .route("/socket", get(open_socket))
        .route("/catalogue", get(async |shared: State<Arc<Shared>>| Json(shared.catalogue.clone())))
        .route("/scores", get(high_scores))
        .route("/places", post(places).layer(DefaultBodyLimit::max(limits::MESSAGE_BYTES)))
        .route("/health", get(health))
        .fallback(get(file))
        .layer(map_response(guard))
        .with_state(Arc::new(shared))
}

/// Safari 15 does not count a socket as `'self'`, so the policy names its address too.
fn policy(headers: &HeaderMap) -> HeaderValue {
    let is_plain =
        |host: &&str| host.chars().all(|c| c.is_ascii_alphanumeric() || "-.:".contains(c));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).filter(is_plain);
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; \
        base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    HeaderValue::try_from(policy).expect("the policy is printable ASCII")
}

async fn guard(headers: HeaderMap, mut response: Response) -> Response {
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy(&headers));
    for (name, value) in [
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
        None => not_found::answer(uri.path()),
    }
}

async fn ask_the_rooms<T>(
    shared: &Shared,
    command: impl FnOnce(oneshot::Sender<T>) -> Command,
) -> Option<T> {
    let (reply, answer) = oneshot::channel();
    shared.rooms.send(command(reply)).await.ok()?;
    answer.await.ok()
}

async fn high_scores(shared: State<Arc<Shared>>) -> impl IntoResponse {
    ask_the_rooms(&shared, Command::HighScores)
        .await
        .map(Json)
        .ok_or(StatusCode::SERVICE_UNAVAILABLE)
}

async fn places(shared: State<Arc<Shared>>, Json(held): Json<Vec<HeldPlace>>) -> impl IntoResponse {
    ask_the_rooms(&shared, |reply| Command::Places(held, reply))
        .await
        .map(Json)
        .ok_or(StatusCode::SERVICE_UNAVAILABLE)
}

async fn health(shared: State<Arc<Shared>>) -> (StatusCode, &'static str) {
    match ask_the_rooms(&shared, Command::Health).await {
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
    let client = identify(peer.ip(), &headers, &shared.trusted_proxies);
    let permit = shared.open_sockets.permit(client);
    let (id, rooms) = (SocketId(shared.sockets_opened.fetch_add(1, Relaxed)), shared.rooms.clone());
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES)
        .on_upgrade(async move |socket| match permit {
            Ok(_permit) => socket::serve(socket, id, client, rooms).await,
            // A page cannot read the status of a refused upgrade.
            Err(refusal) => socket::refuse(socket, &refusal).await,
        })
}

fn identify(peer: IpAddr, headers: &HeaderMap, trusted_proxies: &[IpAddr]) -> Client {
    static WARNING: Once = Once::new();
    if headers.contains_key(FORWARDED_FOR) && !trusted_proxies.contains(&peer.to_canonical()) {
        WARNING.call_once(|| {
            tracing::warn!("everyone who connects through {peer} shares one client's limits; if it is your proxy, give --trusted-proxy");
        });
    }
    Client::of(peer, headers, trusted_proxies)
}

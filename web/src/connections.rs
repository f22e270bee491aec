//! Accepting connections. One that says nothing is never in the way for long.

use std::{collections::VecDeque, convert::Infallible, io::ErrorKind, time::Duration};

use axum::{Router, extract::ConnectInfo};
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, task::JoinHandle, time::sleep};

use crate::limits;

/// Before another try, when sockets in play have every file.
const PAUSE: Duration = Duration::from_millis(100);

pub async fn serve(listener: TcpListener, routes: Router) -> Infallible {
    // Those that speak plain HTTP, oldest first. A WebSocket leaves its task once it is open.
    let mut plain: VecDeque<JoinHandle<()>> = VecDeque::new();
    loop {
        let accepted = listener.accept().await;
        plain.retain(|task| !task.is_finished());
        match accepted {
            Ok((stream, peer)) => {
                stream.set_nodelay(true).ok();
                let routes = TowerToHyperService::new(routes.clone());
                let service = service_fn(move |mut request: Request<Incoming>| {
                    request.extensions_mut().insert(ConnectInfo(peer));
                    routes.call(request)
                });
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).header_read_timeout(limits::PATIENCE);
                let connection =
                    http.serve_connection(TokioIo::new(stream), service).with_upgrades();
                plain.push_back(tokio::spawn(async move { connection.await.unwrap_or(()) }));
            }
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset
                ) => {}
            // The files have run out, so the oldest gives way.
            Err(error) => match plain.pop_front() {
                Some(oldest) => {
                    oldest.abort();
                    oldest.await.ok();
                }
                None => {
                    tracing::debug!("cannot accept a connection: {error}");
                    sleep(PAUSE).await;
                }
            },
        }
    }
}

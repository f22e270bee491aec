//! One WebSocket, between its page and the hall.

use std::net::IpAddr;

use axum::extract::ws::{Message, WebSocket};
use tokio::{
    sync::mpsc,
    time::{Instant, interval_at, timeout},
};

use crate::{
    hall::{Errand, Outbox, SocketId},
    limits::{self, Allowance},
    message::Reply,
};

const NOT_UNDERSTOOD: &str = "The server does not understand this page. Reload it.";
const TOO_FAST: &str = "Too many messages. Slow down.";

pub async fn serve(
    mut socket: WebSocket,
    id: SocketId,
    address: IpAddr,
    hall: mpsc::Sender<Errand>,
) {
    let Ok(Some(Ok(Message::Text(first)))) = timeout(limits::PATIENCE, socket.recv()).await else {
        return;
    };
    let farewell = match serde_json::from_str(&first) {
        Err(_) => Some(Reply::refused(NOT_UNDERSTOOD, true)),
        Ok(hello) => {
            let (outbox, replies) = mpsc::channel(limits::BACKLOG);
            let hello = Errand::Hello { socket: id, address, hello, outbox: Outbox(outbox) };
            hall.send(hello).await.ok();
            let farewell = relay(&mut socket, id, &hall, replies).await;
            hall.send(Errand::Closed(id)).await.ok();
            farewell
        }
    };
    if let Some(reply) = farewell {
        send(&mut socket, reply.to_json().into()).await;
    }
    send(&mut socket, Message::Close(None)).await;
}

/// Until either side is done. It gives the last word, if there is one.
async fn relay(
    socket: &mut WebSocket,
    id: SocketId,
    hall: &mpsc::Sender<Errand>,
    mut replies: mpsc::Receiver<String>,
) -> Option<Reply<'static>> {
    let mut allowance = Allowance::new(limits::MESSAGES);
    let mut pings = interval_at(Instant::now() + limits::PING_EVERY, limits::PING_EVERY);
    let mut has_spoken = true;
    loop {
        tokio::select! {
            reply = replies.recv() => send(socket, reply?.into()).await?,
            _ = pings.tick() => {
                std::mem::take(&mut has_spoken).then_some(())?;
                send(socket, Message::Ping(Default::default())).await?;
            }
            message = socket.recv() => {
                has_spoken = true;
                if !allowance.has_room() {
                    return Some(Reply::refused(TOO_FAST, false));
                }
                allowance.spend();
                if let Message::Text(text) = message?.ok()? {
                    let Ok(request) = serde_json::from_str(&text) else {
                        return Some(Reply::refused(NOT_UNDERSTOOD, true));
                    };
                    hall.send(Errand::Request(id, request)).await.ok()?;
                }
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(limits::PATIENCE, socket.send(message)).await.ok()?.ok()
}

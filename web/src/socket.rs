//! One WebSocket, between its page and the rooms.

use axum::extract::ws::{Message, WebSocket};
use tokio::{
    sync::mpsc,
    time::{Instant, interval_at, timeout},
};

use crate::{
    clients::Client,
    limits::{self, Allowance},
    message::Reply,
    refusal::Refusal,
    rooms::{Command, Outbox, SocketId},
};

pub async fn serve(
    mut socket: WebSocket,
    id: SocketId,
    client: Client,
    rooms: mpsc::Sender<Command>,
) {
    let Ok(Some(Ok(Message::Text(first)))) = timeout(limits::PATIENCE, socket.recv()).await else {
        return;
    };
    let Ok(hello) = serde_json::from_str(&first) else {
        return close(socket, Some(Refusal::NotUnderstood.last_reply())).await;
    };
    let (outbox, replies) = mpsc::channel(limits::BACKLOG);
    rooms.send(Command::Hello { socket: id, client, hello, outbox: Outbox(outbox) }).await.ok();
    let last_word = relay(&mut socket, id, &rooms, replies).await;
    rooms.send(Command::Closed(id)).await.ok();
    close(socket, last_word).await;
}

pub async fn refuse(socket: WebSocket, why: &Refusal) {
    close(socket, Some(why.last_reply())).await;
}

/// It waits for the page to close too. To drop a socket with unread messages resets the connection, and the
/// last word could be lost.
async fn close(mut socket: WebSocket, last_word: Option<Reply<'static>>) {
    let farewell = async {
        if let Some(reply) = last_word {
            socket.send(reply.to_json().into()).await.ok();
        }
        socket.send(Message::Close(None)).await.ok();
        while let Some(Ok(_)) = socket.recv().await {}
    };
    timeout(limits::FAREWELL, farewell).await.ok();
}

/// Until either side is done. It gives the last word, if there is one.
async fn relay(
    socket: &mut WebSocket,
    id: SocketId,
    rooms: &mpsc::Sender<Command>,
    mut replies: mpsc::Receiver<String>,
) -> Option<Reply<'static>> {
    let mut allowance = Allowance::new(limits::MESSAGES);
    let mut pings = interval_at(Instant::now() + limits::PING_EVERY, limits::PING_EVERY);
    let mut has_spoken = true;
    loop {
        tokio::select! {
            reply = replies.recv() => send(socket, reply?.into()).await?,
            _ = pings.tick() => {
                if !has_spoken {
                    return None;
                }
                has_spoken = false;
                send(socket, Message::Ping(Default::default())).await?;
            }
            message = socket.recv() => {
                has_spoken = true;
                if !allowance.has_room() {
                    return Some(Refusal::TooFast.reply());
                }
                allowance.spend();
                if let Message::Text(text) = message?.ok()? {
                    let Ok(request) = serde_json::from_str(&text) else {
                        return Some(Refusal::NotUnderstood.last_reply());
                    };
                    rooms.send(Command::Request(id, request)).await.ok()?;
                }
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(limits::PATIENCE, socket.send(message)).await.ok()?.ok()
}

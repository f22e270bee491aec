//! The rooms' thread, without sockets.

use serde_json::{Value, json};
use tokio::sync::mpsc::Receiver;

use super::*;
use crate::limits;

fn greet(hall: &mut Hall, socket: u64, hello: Value) -> Receiver<String> {
    let (outbox, replies) = mpsc::channel(limits::BACKLOG);
    let hello = serde_json::from_value(hello).unwrap();
    hall.greet(SocketId(socket), [127, 0, 0, 1].into(), hello, Outbox(outbox), 0);
    hall.store_and_publish(0);
    replies
}

fn newest(replies: &mut Receiver<String>) -> Value {
    serde_json::from_str(&std::iter::from_fn(|| replies.try_recv().ok()).last().unwrap()).unwrap()
}

#[test]
fn a_socket_that_falls_behind_is_cut_off_and_delays_nobody() {
    let data = tempfile::tempdir().unwrap();
    let mut hall = Hall::open(Store::open(data.path()).unwrap(), 0).unwrap();
    let mut ann =
        greet(&mut hall, 0, json!({"type": "create", "name": "Ann", "young_child": false}));
    let code = hall.whereabouts[&SocketId(0)].clone();
    let never_read = greet(&mut hall, 1, json!({"type": "join", "name": "Bob", "code": code}));
    for change in 0..2 * limits::BACKLOG {
        // Its welcome and its first state are waiting too.
        assert_eq!(never_read.is_closed(), change + 2 > limits::BACKLOG, "after {change} changes");
        let name = format!("Ann {change}");
        hall.serve(
            SocketId(0),
            serde_json::from_value(json!({"type": "rename", "name": name})).unwrap(),
            0,
        );
        hall.store_and_publish(0);
        assert_eq!(newest(&mut ann)["room"]["name"], name);
    }
    assert_eq!(never_read.len(), limits::BACKLOG);
}

//! The rooms' thread, without sockets.

use std::net::IpAddr;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::mpsc::Receiver;

use super::*;
use crate::refusal::Refusal;

const DAY: Time = 24 * 3_600_000;

struct Server {
    rooms: Rooms,
    now: Time,
    sockets_opened: u64,
    _data: TempDir,
}

struct Page {
    socket: SocketId,
    replies: Receiver<String>,
}

impl Page {
    fn unread(&mut self) -> Vec<Value> {
        std::iter::from_fn(|| self.replies.try_recv().ok())
            .map(|text| serde_json::from_str(&text).unwrap())
            .collect()
    }

    fn newest(&mut self) -> Value {
        self.unread().pop().unwrap()
    }

    /// The hello that leads back to its place.
    fn way_back(&mut self) -> Value {
        let welcome = self.unread().remove(0);
        json!({"type": "enter", "code": welcome["code"], "token": welcome["token"]})
    }
}

impl Server {
    fn new() -> Server {
        let data = tempfile::tempdir().unwrap();
        Server {
            rooms: Rooms::new(Store::open(data.path()).unwrap(), 0),
            now: 0,
            sockets_opened: 0,
            _data: data,
        }
    }

    fn greet(&mut self, client: u32, hello: &Value) -> Page {
        let (outbox, replies) = mpsc::channel(limits::BACKLOG);
        let client = Client::of(IpAddr::V4(client.into()), &Default::default(), &[]);
        self.sockets_opened += 1;
        let socket = SocketId(self.sockets_opened);
        self.rooms.greet(
            socket,
            client,
            serde_json::from_value(hello.clone()).unwrap(),
            Outbox(outbox),
            self.now,
        );
        self.rooms.store_and_publish(self.now);
        Page { socket, replies }
    }

    fn close(&mut self, page: &Page) {
        self.rooms.disconnect(page.socket, self.now);
        self.rooms.store_and_publish(self.now);
        self.rooms.tick(self.now);
    }

    fn is_there(&mut self, way_back: &Value) -> bool {
        let mut page = self.greet(self.sockets_opened as u32, way_back);
        self.close(&page);
        page.newest()["type"] == "state"
    }
}

fn make(opponent: Option<&str>) -> Value {
    json!({"type": "make", "name": "Ann", "opponent": opponent, "young_child": false})
}

fn join(way_back: &Value) -> Value {
    json!({"type": "enter", "code": way_back["code"], "otherwise": {"type": "join", "name": "Bob"}})
}

#[test]
fn a_socket_that_falls_behind_is_cut_off_and_delays_nobody() {
    let mut server = Server::new();
    let mut ann = server.greet(1, &make(None));
    let never_read = server.greet(1, &join(&ann.way_back())).replies;
    for change in 0..2 * limits::BACKLOG {
        // Its welcome and its first state are waiting too.
        assert_eq!(never_read.is_closed(), change + 2 > limits::BACKLOG, "after {change} changes");
        let name = format!("Ann {change}");
        server.rooms.serve(
            ann.socket,
            serde_json::from_value(json!({"type": "rename", "name": name})).unwrap(),
            0,
        );
        server.rooms.store_and_publish(0);
        let [.., state, answer] = &ann.unread()[..] else { panic!("a rename has two replies") };
        assert_eq!([&state["room"]["chairs"][0]["name"], &answer["type"]], [&name, "renamed"]);
    }
    assert_eq!(never_read.len(), limits::BACKLOG);
}

#[test]
fn the_newest_connection_replaces_the_oldest() {
    let mut server = Server::new();
    let mut pages = vec![server.greet(1, &make(None))];
    let way_back = pages[0].way_back();
    pages.extend((0..9).map(|_| server.greet(1, &way_back)));
    for (age, page) in pages.iter_mut().rev().enumerate() {
        let expected = if age < limits::SOCKETS_A_MEMBER { "state" } else { "closed" };
        assert_eq!(page.newest()["type"], expected);
    }
}

#[test]
fn one_client_can_make_only_so_many_rooms() {
    let mut server = Server::new();
    let mut made = 0;
    while server.greet(1, &make(None)).newest()["reason"] != Refusal::TooManyRooms.to_string() {
        made += 1;
        assert!(made < 110);
    }
    assert!(made >= 100);
    assert_eq!(server.greet(2, &make(None)).newest()["type"], "state");
}

#[test]
fn a_full_store_drops_the_least_useful_and_only_open_rooms_are_in_memory() {
    let mut server = Server::new();
    let open = server.greet(1, &make(None)).way_back();
    let abandon = |server: &mut Server, client, hello: &Value| {
        let mut page = server.greet(client, hello);
        server.close(&page);
        page.way_back()
    };
    let friends = abandon(&mut server, 1, &make(None));
    abandon(&mut server, 1, &join(&friends));
    let [oldest, given_up] = [0, 1].map(|_| abandon(&mut server, 1, &make(Some("random"))));
    let leave = server
        .greet(1, &json!({"type": "leave", "code": given_up["code"], "token": given_up["token"]}));
    server.close(&leave);
    let mut fill = |rooms: std::ops::Range<usize>| {
        let newest =
            rooms.map(|client| abandon(&mut server, client as u32, &make(Some("random")))).last();
        server.rooms.sweep(0);
        let is_stored = |way_back: &Value| {
            server.rooms.store.room(way_back["code"].as_str().unwrap()).unwrap().is_some()
        };
        [&open, &friends, &oldest, &given_up, &newest.unwrap()].map(is_stored)
    };
    assert_eq!(fill(4..limits::STORED_ROOMS + 1), [true, true, true, false, true]);
    assert_eq!(fill(0..1), [true, true, false, false, true]);
    assert_eq!(server.rooms.live.len(), 1);
}

#[test]
fn a_room_that_is_open_outlasts_its_time_and_an_unused_one_does_not() {
    let mut server = Server::new();
    let [mut open, mut unused] = [0, 1].map(|_| server.greet(1, &make(None)));
    server.close(&unused);
    server.now = DAY;
    server.rooms.tick(DAY);
    server.close(&open);
    assert!(server.is_there(&open.way_back()) && !server.is_there(&unused.way_back()));
}

#[test]
fn the_home_screen_hears_of_an_unfinished_game_only_with_its_token() {
    let mut server = Server::new();
    let mut page = server.greet(1, &make(Some("expert")));
    let mut held = page.way_back();
    let news = |server: &Server, held: &Value| {
        json!(server.rooms.news_of(&serde_json::from_value(held.clone()).unwrap(), 0).unwrap())
    };
    let while_open = news(&server, &held);
    assert_eq!(while_open["game"]["others"][0]["name"], "Captain Pike");
    server.close(&page);
    assert_eq!(news(&server, &held), while_open);
    assert_eq!(
        news(&server, &json!({"code": held["code"], "token": "x"})),
        news(&server, &json!({"code": "x", "token": "x"}))
    );
    held["type"] = json!("leave");
    server.greet(1, &held);
    let after = news(&server, &held);
    assert_eq!([&after["is_known"], &after["game"]], [&json!(true), &Value::Null]);
}

#[test]
fn a_join_whose_answer_was_lost_finds_its_own_place() {
    let mut server = Server::new();
    let mut hello = join(&server.greet(1, &make(None)).way_back());
    hello["token"] = json!(crate::codes::new_token());
    let [first, second] = [0, 1].map(|_| server.greet(1, &hello).newest());
    assert_eq!(second["room"]["me"], first["room"]["me"]);
    assert_eq!(second["room"]["people"].as_array().unwrap().len(), 2);
    hello["token"] = json!("easy to guess");
    hello["otherwise"]["name"] = json!("Cy");
    assert_ne!(server.greet(1, &hello).way_back()["token"], hello["token"]);
}

#[test]
fn a_bad_name_does_not_keep_a_game_alone_from_starting() {
    let mut hello = make(Some("random"));
    hello["name"] = json!("x".repeat(31));
    let room = Server::new().greet(1, &hello).newest()["room"].take();
    assert_eq!([&room["has_name"], &room["game"]], [&json!(false), &json!(1)]);
    assert!(room["news"][0]["text"].as_str().unwrap().contains("at most 30 characters"));
}

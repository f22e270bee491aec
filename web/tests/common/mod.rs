//! A real server on loopback, and clients of it.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{WebSocket, client::IntoClientRequest, protocol::WebSocketConfig};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    pub address: String,
}

pub fn command(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gofish-web"));
    command.args(["--listen", "0", "--pace", "0", "--log", "error", "--data"]).arg(data);
    command
}

pub fn join(code: &Value, name: &str) -> Value {
    json!({"type": "enter", "code": code, "otherwise": {"type": "join", "name": name}})
}

impl Server {
    pub fn start(command: &mut Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().take(2);
        let greeting: Vec<String> = lines.map(Result::unwrap).collect();
        Server { address: greeting[0].split('/').nth(2).unwrap().to_owned(), process }
    }

    pub fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path} HTTP/1.0"))
    }

    /// The whole response.
    pub fn request(&self, head: &str) -> String {
        let (mut stream, mut response) = (self.stream(), String::new());
        write!(stream, "{head}\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).unwrap();
        stream
    }

    /// Each socket says that it is forwarded for another client. Only `--trusted-proxy` makes that count.
    pub fn connect(&self, hello: &Value) -> Client {
        static CLIENTS: AtomicU32 = AtomicU32::new(1);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let mut request = format!("ws://{}/socket", self.address).into_client_request().unwrap();
        let client = Ipv4Addr::from_bits(CLIENTS.fetch_add(1, Relaxed)).to_string();
        request.headers_mut().insert("x-forwarded-for", client.parse().unwrap());
        let (socket, _) =
            tungstenite::client::client_with_config(request, self.stream(), Some(config)).unwrap();
        let mut client = Client { socket, welcome: Value::Null, state: Value::Null };
        client.send(hello);
        client
    }

    pub fn enter(&self, hello: &Value) -> Client {
        let mut client = self.connect(hello);
        client.welcome = client.next("welcome");
        client.next("state");
        client
    }

    /// Back in the seat that `client` had.
    pub fn rejoin(&self, client: &Client) -> Client {
        let Client { welcome, .. } = client;
        self.enter(&json!({"type": "enter", "code": welcome["code"], "token": welcome["token"]}))
    }

    /// Two people, by seat, with their game dealt.
    pub fn new_game(&self) -> [Client; 2] {
        let mut ann = self.enter(&json!({"type": "make", "name": "Ann", "young_child": false}));
        let bob = self.enter(&join(&ann.welcome["code"], "Bob"));
        ann.send(&json!({"type": "start", "after_game": 0}));
        let mut players = [ann, bob];
        for player in &mut players {
            player.wait_until(|state| !state["picture"].is_null());
        }
        players
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub welcome: Value,
    pub state: Value,
}

impl Client {
    pub fn send(&mut self, message: &Value) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    /// `None` once the socket has closed.
    pub fn receive(&mut self) -> Option<Value> {
        loop {
            if let tungstenite::Message::Text(text) = self.socket.read().ok()? {
                let message: Value = serde_json::from_str(&text).unwrap();
                if message["type"] == "state" {
                    self.state = message.clone();
                }
                return Some(message);
            }
        }
    }

    pub fn next(&mut self, kind: &str) -> Value {
        let mut messages = std::iter::from_fn(|| self.receive());
        messages.find(|message| message["type"] == kind).unwrap_or_else(|| panic!("no {kind} came"))
    }

    pub fn wait_until(&mut self, done: impl Fn(&Value) -> bool) {
        while !done(&self.state) {
            self.next("state");
        }
    }

    pub fn asks_made(&self) -> u64 {
        self.state["picture"]["asks_made"].as_u64().unwrap()
    }

    /// The seat to move.
    pub fn turn(&self) -> Option<usize> {
        self.state["picture"]["turn"].as_u64().map(|seat| seat as usize)
    }

    /// Sends some legal ask.
    pub fn ask(&mut self) {
        let (picture, asks_made) = (&self.state["picture"], self.asks_made());
        let hand = picture["hand"].as_array().unwrap();
        let card = hand[asks_made as usize % hand.len()].as_str().unwrap();
        let at = json!({"game": self.state["room"]["game"], "asks_made": asks_made});
        let rank = &card[..card.len() - 1];
        self.send(&json!({"type": "ask", "at": at, "target": picture["targets"][0], "rank": rank}));
    }
}

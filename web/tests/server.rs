//! The server over real sockets: what survives, and what is refused.

mod common;

use std::{fs, io::Read, os::unix::fs::PermissionsExt, path::Path, process::Command};

use common::{Client, Server, command, join};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use tempfile::tempdir;
use tungstenite::client::IntoClientRequest;

fn play_one_ask(players: &mut [Client; 2]) {
    let next = players[0].asks_made() + 1;
    players[players[0].turn().unwrap()].ask();
    for player in players {
        player.wait_until(|state| state["picture"]["asks_made"] == next);
    }
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

fn database(data: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(data.join("gofish-web.sqlite")).unwrap()
}

#[test]
fn every_move_that_was_seen_survives_kill_9_and_the_scores_are_kept() {
    let data = tempdir().unwrap();
    let mut server = Server::start(&mut command(data.path()));
    let mut players = server.new_game();
    while players[0].turn().is_some() {
        play_one_ask(&mut players);
        if players[0].asks_made().is_multiple_of(7) || players[0].turn().is_none() {
            drop(server);
            server = Server::start(&mut command(data.path()));
            for player in &mut players {
                let back = server.rejoin(player);
                assert_eq!(back.state["picture"], player.state["picture"]);
                *player = back;
            }
        }
    }
    let winner = players[0].state["picture"]["finish"]["winners"][0].as_u64().unwrap();
    let scores = server.get("/scores");
    assert_eq!(scores.matches(["\"Ann\"", "\"Bob\""][winner as usize]).count(), 1, "{scores}");
    assert!(refusal(&mut command(data.path())).contains("another gofish-web is using"));
    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn each_schema_still_opens_whole_and_a_newer_one_is_left_alone() {
    for fixture in [include_str!("fixtures/store-1.sql"), include_str!("fixtures/store-2.sql")] {
        let data = tempdir().unwrap();
        database(data.path()).execute_batch(fixture).unwrap();
        // The second time, it is as the first one left it.
        for _ in 0..2 {
            let server = Server::start(&mut command(data.path()));
            let ann =
                server.enter(&json!({"type": "enter", "code": "fish-2345 ", "token": "ANN"})).state;
            assert_eq!(ann["picture"]["hand"], json!(["3C", "5C", "5D", "KC"]));
            let names = [0, 1, 2].map(|seat| ann["room"]["chairs"][seat]["name"].as_str().unwrap());
            assert_eq!(names, ["Ann", "Captain Pike", "Zoë"]);
            assert_eq!(ann["room"]["host"], ann["room"]["me"]);
            assert_eq!(ann["room"]["rules"], json!([3, 5, 4, 1, 1, 0, 1, 1, 2]));
            assert!(server.get("/scores").contains(r#""score":430,"against":"expert""#));
        }
        database(data.path()).execute_batch("PRAGMA user_version = 3").unwrap();
        assert!(refusal(&mut command(data.path())).contains("from a newer gofish-web (schema 3)"));
    }
}

#[test]
fn a_store_that_is_none_is_left_alone_with_a_word_on_what_to_do() {
    let data = tempdir().unwrap();
    let (file, text) = (data.path().join("gofish-web.sqlite"), "no database ".repeat(99));
    fs::write(&file, &text).unwrap();
    assert!(refusal(&mut command(data.path())).contains("move it away"));
    assert!(refusal(&mut command(&file)).contains("--data takes a folder"));
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[test]
fn a_lobby_of_schema_1_keeps_its_house_rules() {
    let data = tempdir().unwrap();
    let to_a_lobby =
        "UPDATE rooms SET room = json_set(room, '$.table', NULL, '$.rules[1]', 9, '$.rules[2]', 2)";
    database(data.path())
        .execute_batch(&format!("{}{to_a_lobby}", include_str!("fixtures/store-1.sql")))
        .unwrap();
    let server = Server::start(&mut command(data.path()));
    let _seated = ["ANN", "ZOE"]
        .map(|token| server.enter(&json!({"type": "enter", "code": "FISH2345", "token": token})));
    let room = &server.enter(&join(&json!("FISH2345"), "Di")).state["room"];
    assert_eq!(room["rules"], json!([4, 9, 2, 1, 1, 0, 1, 1, 2]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_takes_no_more_undoes_the_move_and_says_so() {
    use rustix::process::{Resource, Rlimit, prlimit};

    let data = tempdir().unwrap();
    let plain = command(data.path());
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; exec \"$@\" 2>/dev/null", "sh"]).arg(plain.get_program());
    let server = Server::start(shell.args(plain.get_args()));
    let limit_files = |current| {
        let pid = Some(Pid::from_child(&server.process));
        prlimit(pid, Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    };
    let mut players = server.new_game();
    let before = players[0].state["picture"].clone();
    limit_files(Some(1));
    players[0].ask();
    assert!(players[1].next("refused")["reason"].as_str().unwrap().contains("may be full"));
    assert_eq!(players[0].next("state")["picture"], before);
    assert!(server.get("/health").contains(" 503 "));
    limit_files(None);
    assert!(server.get("/health").ends_with("ok\n"));
    play_one_ask(&mut players);
}

#[test]
fn other_sites_wrong_tokens_and_guessing_are_refused() {
    let data = tempdir().unwrap();
    let server = Server::start(&mut command(data.path()));
    assert!(server.get("/").contains("content-security-policy: default-src 'none'"));
    let with_a_host = server.request("GET / HTTP/1.0\r\nhost: fish.example:80");
    assert!(with_a_host.contains("connect-src 'self' ws://fish.example:80 wss://fish.example:80;"));
    assert!(server.get("/../Cargo.toml").contains(" 404 "));
    for (origin, is_ours) in [(&*server.address, true), ("elsewhere.invalid", false)] {
        let mut request = format!("ws://{}/socket", server.address).into_client_request().unwrap();
        request.headers_mut().insert("origin", format!("http://{origin}").parse().unwrap());
        assert_eq!(tungstenite::client(request, server.stream()).is_ok(), is_ours);
    }
    let [ann, _bob] = server.new_game();
    let reason = |code: &serde_json::Value| {
        server.connect(&json!({"type": "enter", "code": code, "token": "x"})).next("closed")["reason"].to_string()
    };
    assert!(reason(&ann.welcome["code"]).contains("no place in that room"));
    // The forwarded addresses differ, but nobody has vouched for them.
    assert!((0..20).any(|_| reason(&json!("WRONG234")).contains("Too many")));
    assert_eq!(server.rejoin(&ann).state["picture"]["viewer"], 0);
}

#[test]
fn behind_a_trusted_proxy_each_client_has_its_own_limits() {
    let data = tempdir().unwrap();
    let server =
        Server::start(command(data.path()).args(["--trusted-proxy", "10.0.0.1, 127.0.0.1"]));
    for _ in 0..20 {
        assert_eq!(
            server.connect(&join(&json!("WRONG234"), "Ann")).next("closed")["kind"],
            "no_room"
        );
    }
}

#[test]
fn a_link_that_has_lost_its_hash_leads_to_its_room_and_any_other_leads_home() {
    let data = tempdir().unwrap();
    let server = Server::start(&mut command(data.path()));
    for path in ["/FISH2345", "/fish-2345?utm_source=x", "/%23FISH2345", "/FISH%202345."] {
        assert!(server.get(path).contains("location: ./#FISH2345\r"), "{path}");
    }
    assert!(server.get("/room/FISH2345/").contains("location: ./../../#FISH2345\r"));
    let lost = server.get("/no/index.htm");
    assert!(lost.contains(" 404 ") && lost.contains(r#"href="./../">"#), "{lost}");
}

#[test]
fn a_client_that_is_too_large_or_too_fast_delays_nobody() {
    let data = tempdir().unwrap();
    let server = Server::start(&mut command(data.path()));
    let mut players = server.new_game();
    let code = players[0].welcome["code"].clone();
    let mut large = server.enter(&join(&code, "Large"));
    large.send(&json!({"type": "rename", "name": "x".repeat(3000)}));
    assert!(std::iter::from_fn(|| large.receive()).all(|message| message["type"] == "state"));
    let mut fast = server.enter(&join(&code, "Fast"));
    let sent =
        (0..10_000).take_while(|_| fast.socket.send(r#"{"type":"ping"}"#.into()).is_ok()).count();
    let pongs =
        std::iter::from_fn(|| fast.receive()).filter(|reply| reply["type"] == "pong").count();
    assert!(pongs < sent, "all {sent} pings were answered");
    for _ in 0..10 {
        play_one_ask(&mut players);
    }
}

#[test]
fn a_damaged_room_costs_only_itself_and_stays_in_the_store() {
    let data = tempdir().unwrap();
    let damage = "INSERT INTO rooms VALUES ('A', x'FF00'), ('B', CAST(x'7BFF' AS TEXT)), (NULL, '{}'), ('C', 7);
        INSERT INTO rooms SELECT 'DAMAGED2', replace(room, '\"rules\":[3', '\"rules\":[9') FROM rooms WHERE code = 'FISH2345'";
    database(data.path())
        .execute_batch(&format!("{}{damage}", include_str!("fixtures/store-1.sql")))
        .unwrap();
    let server = Server::start(&mut command(data.path()));
    let ann = server.enter(&json!({"type": "enter", "code": "FISH2345", "token": "ANN"}));
    assert_eq!(ann.state["picture"]["viewer"], 0);
    let damaged = server.connect(&join(&json!("DAMAGED2"), "Ann")).next("closed");
    assert!(damaged["reason"].as_str().unwrap().contains("damaged"));
    drop(server);
    assert_eq!(
        database(data.path()).query_row("SELECT count(*) FROM rooms", [], |row| row.get(0)),
        Ok(6)
    );
}

#[test]
fn no_other_account_can_read_the_store_in_a_folder_that_was_there() {
    let data = tempdir().unwrap();
    let files = || Vec::from_iter(fs::read_dir(&data).unwrap().map(|file| file.unwrap().path()));
    // The second time, the files are those of a killed server that kept nobody out.
    for _ in 0..2 {
        let server = Server::start(&mut command(data.path()));
        server.new_game();
        assert!(files().len() > 1, "{:?}", files());
        for file in files() {
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{file:?}");
            fs::set_permissions(file, PermissionsExt::from_mode(0o644)).unwrap();
        }
    }
}

#[test]
fn silent_connections_keep_nobody_out_and_are_closed() {
    let data = tempdir().unwrap();
    let plain = command(data.path());
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -n 40 && exec \"$@\"", "sh"]).arg(plain.get_program());
    let server = Server::start(shell.args(plain.get_args()));
    let mut players = server.new_game();
    let mut silent = Vec::from_iter((0..100).map(|_| server.stream()));
    assert!(server.get("/health").ends_with("ok\n"));
    // The newest is still open, so the answer did not wait for its time to run out.
    let newest = silent.last_mut().unwrap();
    newest.set_nonblocking(true).unwrap();
    assert!(newest.read(&mut [0]).is_err());
    play_one_ask(&mut players);
    newest.set_nonblocking(false).unwrap();
    newest.read_to_end(&mut Vec::new()).unwrap();
}

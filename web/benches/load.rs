//! `cargo bench -p gofish-web`: whole games in 1,000 rooms at once, over loopback. It needs Linux.

#[path = "../tests/common/mod.rs"]
mod common;

use std::{
    fs,
    time::{Duration, Instant},
};

use common::{Client, Server, command};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const ROOMS: usize = 1000;
/// It keeps each socket under the limit on messages.
const SHORTEST_ROUND: Duration = Duration::from_millis(50);

fn processor_seconds(server: &Server) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
    let nanoseconds = |thread: fs::DirEntry| -> f64 {
        let times = fs::read_to_string(thread.path().join("schedstat")).unwrap();
        times.split(' ').next().unwrap().parse().unwrap()
    };
    threads.flatten().map(nanoseconds).sum::<f64>() / 1e9
}

fn peak_memory(server: &Server) -> String {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim().to_owned()
}

/// One ask in every room that is still playing. It gives how many there were.
fn play_a_round(rooms: &mut [[Client; 2]]) -> usize {
    let mut playing: Vec<_> =
        rooms.iter_mut().filter(|players| players[0].turn().is_some()).collect();
    for players in &mut playing {
        players[players[0].turn().unwrap()].ask();
    }
    for player in playing.iter_mut().flat_map(|players| players.iter_mut()) {
        let expected = player.asks_made() + 1;
        assert_eq!(player.next("state")["scenes"][0]["number"], expected, "a move was lost");
    }
    playing.len()
}

fn main() {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).unwrap();
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(command(data.path()).args(["--trusted-proxy", "127.0.0.1"]));
    let mut rooms: Vec<_> = (0..ROOMS).map(|_| server.new_game()).collect();
    let (mut moves, before) = (0, processor_seconds(&server));
    loop {
        let started = Instant::now();
        match play_a_round(&mut rooms) {
            0 => break,
            asks => moves += asks,
        }
        std::thread::sleep(SHORTEST_ROUND.saturating_sub(started.elapsed()));
    }
    let rate = moves as f64 / (processor_seconds(&server) - before);
    println!("{ROOMS} rooms, {} sockets, {moves} moves", 2 * ROOMS);
    println!("{rate:.0} moves a processor second");
    println!("peak memory {} (target 100 MB)", peak_memory(&server));

    drop(server);
    let server = Server::start(command(data.path()).args(["--trusted-proxy", "127.0.0.1"]));
    for [ann, _] in &rooms {
        assert_eq!(server.rejoin(ann).state["picture"], ann.state["picture"]);
    }
    println!("after kill -9, every room is as its players last saw it");
}

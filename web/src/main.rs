//! `gofish-web`: Go Fish in the browser.

mod catalogue;
mod clients;
mod codes;
mod connections;
mod limits;
mod link;
mod message;
mod not_found;
mod refusal;
mod room;
mod rooms;
mod routes;
mod socket;
mod store;
mod system;

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use clap::Parser;
use rooms::{Command, Rooms};
use tokio::{net::TcpListener, sync::mpsc};

const DEFAULT_PORT: u16 = 8373;
/// Sockets wait their turn beyond this.
const COMMANDS_WAITING: usize = 1024;

/// The end of `--help`, and of the manual page.
const EXAMPLES: &str = "\
Examples:
  gofish-web
      Play on this computer. Open the link that it prints.
  gofish-web --listen 0.0.0.0
      Let phones on your home network join, by a link or a QR code.

Exit status:
  0
      It was stopped by Ctrl-C or SIGTERM, with every room stored.
  1
      It could not listen on the address, or could not open its data folder.
  2
      An option or its value was not understood.";

/// Go Fish in the browser, with friends on their own phones.
#[derive(Parser)]
#[command(version, after_long_help = EXAMPLES)]
struct Cli {
    /// Where to listen: an address, a port, or both. `0.0.0.0` opens it to your home network
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8373", value_parser = address)]
    listen: SocketAddr,

    /// The folder for rooms and high scores [default: gofish/web in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Milliseconds that a bot waits before it asks, up to a minute
    #[arg(long, value_name = "MS", default_value_t = 3200, value_parser = clap::value_parser!(u64).range(..=60_000))]
    pace: u64,

    /// The address of a proxy whose X-Forwarded-For header names the client. It may be given more than once
    #[arg(long, value_name = "IP", value_delimiter = ',', value_parser = proxy_address)]
    trusted_proxy: Vec<IpAddr>,

    /// How much to log: error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: tracing::Level,
}

fn address(typed: &str) -> anyhow::Result<SocketAddr> {
    let typed = typed.trim();
    if let Ok(port) = typed.parse() {
        return Ok(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port));
    }
    if let Ok(ip) = typed.parse::<IpAddr>() {
        return Ok(SocketAddr::new(ip, DEFAULT_PORT));
    }
    let found = typed.to_socket_addrs().ok().and_then(|mut found| found.next());
    found.context("expected an address such as 0.0.0.0, 8080 or 192.168.1.5:8080")
}

fn proxy_address(typed: &str) -> anyhow::Result<IpAddr> {
    let address: IpAddr =
        typed.trim().parse().ok().context("expected an address such as 127.0.0.1, with no port")?;
    Ok(address.to_canonical())
}

fn main() -> ExitCode {
    gofish::frontend::command::main(|cli: Cli| {
        let logs = tracing_subscriber::fmt().with_max_level(cli.log).with_target(false);
        logs.with_writer(io::stderr).init();
        serve(cli).map(|()| ExitCode::SUCCESS)
    })
}

#[tokio::main(flavor = "current_thread")]
async fn serve(cli: Cli) -> anyhow::Result<()> {
    let stop = system::request_to_stop()?;
    if let Err(error) = system::allow_many_sockets() {
        tracing::debug!("cannot raise the limit on open files: {error}");
    }
    let folder = cli.data.or_else(|| Some(dirs::data_dir()?.join("gofish/web")));
    let store = store::Store::open(&folder.context("there is no home folder; give --data")?)?;
    let rooms = Rooms::new(store, cli.pace);
    let listener = TcpListener::bind(cli.listen).await;
    let listener =
        listener.with_context(|| format!("cannot listen on {}; try --listen", cli.listen))?;
    let shared_links = link::for_other_devices(listener.local_addr()?)?;
    announce(listener.local_addr()?, &shared_links)?;

    let (commands, waiting) = mpsc::channel(COMMANDS_WAITING);
    let rooms = tokio::task::spawn_blocking(move || rooms.run(waiting));
    let catalogue = catalogue::Catalogue::new(shared_links.first().cloned());
    let routes = routes::router(commands.clone(), catalogue, cli.trusted_proxy);
    let ticking = async {
        while commands.send(Command::Tick).await.is_ok() {
            tokio::time::sleep(rooms::TICK).await;
        }
    };
    tokio::select! {
        never = connections::serve(listener, routes) => match never {},
        () = ticking => {}
        () = stop => {}
    }
    commands.send(Command::Stop).await.ok();
    rooms.await.context("the rooms' thread failed")?;
    tracing::info!("stopped; every room is stored");
    Ok(())
}

fn announce(listening: SocketAddr, shared_links: &[String]) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let Some((first, others)) = shared_links.split_first() else {
        writeln!(out, "Go Fish is at {}", link::of(listening))?;
        return Ok(writeln!(out, "For friends on your home network, add --listen 0.0.0.0")?);
    };
    writeln!(out, "Go Fish is at {first}\n{}", link::qr_for_a_terminal(first)?)?;
    for other in others {
        writeln!(out, "or at {other}")?;
    }
    Ok(())
}

//! Telling clients apart by their address, so that each has its own share of the server.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::http::HeaderMap;

use crate::{
    limits::{self, Allowance, Rate},
    refusal::Refusal,
};

pub const FORWARDED_FOR: &str = "x-forwarded-for";

/// An IPv4 address, or an IPv6 network: one household has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    /// Each proxy appends the address that it heard from. Whatever stands before a trusted proxy's entry was
    /// written by the client, so the walk back ends at the first address that is not trusted.
    pub fn of(peer: IpAddr, headers: &HeaderMap, trusted_proxies: &[IpAddr]) -> Client {
        let lines = headers.get_all(FORWARDED_FOR).iter();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).rev();
        let mut address = peer.to_canonical();
        while trusted_proxies.contains(&address)
            && let Some(Ok(earlier)) = hops.next().map(|hop| hop.trim().parse::<IpAddr>())
        {
            address = earlier.to_canonical();
        }
        Client(match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        })
    }
}

/// An [`Allowance`] for each client. It keeps only those that are partly spent.
pub struct Allowances {
    rate: Rate,
    by_client: HashMap<Client, Allowance>,
}

impl Allowances {
    pub fn new(rate: Rate) -> Allowances {
        Allowances { rate, by_client: HashMap::new() }
    }

    pub fn has_room(&self, client: Client) -> bool {
        self.by_client.get(&client).is_none_or(Allowance::has_room)
    }

    pub fn spend(&mut self, client: Client) {
        self.by_client.entry(client).or_insert_with(|| Allowance::new(self.rate)).spend();
    }

    pub fn forget_unused(&mut self) {
        self.by_client.retain(|_, allowance| !allowance.is_unused());
    }
}

/// The client of each open socket.
#[derive(Clone, Default)]
pub struct OpenSockets(Arc<Mutex<Vec<Client>>>);

/// One socket's place among them, until it is dropped.
pub struct SocketPermit(OpenSockets, Client);

impl OpenSockets {
    pub fn permit(&self, client: Client) -> Result<SocketPermit, Refusal> {
        let mut open = self.lock();
        if open.iter().filter(|&&other| other == client).count() >= limits::SOCKETS_A_CLIENT {
            return Err(Refusal::TooManySockets);
        }
        if open.len() >= limits::SOCKETS {
            return Err(Refusal::ServerFull);
        }
        open.push(client);
        Ok(SocketPermit(self.clone(), client))
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Client>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        let mut open = self.0.lock();
        if let Some(place) = open.iter().position(|&client| client == self.1) {
            open.swap_remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trusted_proxy_can_name_the_client() {
        let client = |peer: &str, forwarded: &[&str]| {
            let headers = forwarded
                .iter()
                .map(|line| (FORWARDED_FOR.parse().unwrap(), line.parse().unwrap()));
            let trusted = ["127.0.0.1", "10.0.0.2"].map(|address| address.parse().unwrap());
            Client::of(peer.parse().unwrap(), &headers.collect(), &trusted).0.to_string()
        };
        assert_eq!(client("192.0.2.1", &["192.0.2.9"]), "192.0.2.1");
        assert_eq!(client("::ffff:127.0.0.1", &["192.0.2.9, 192.0.2.5"]), "192.0.2.5");
        assert_eq!(client("127.0.0.1", &["192.0.2.9", "192.0.2.5 ,10.0.0.2"]), "192.0.2.5");
        assert_eq!(client("127.0.0.1", &["192.0.2.9, unknown"]), "127.0.0.1");
        assert_eq!(client("127.0.0.1", &[]), "127.0.0.1");
        assert_eq!(client("2001:db8:1:2:3:4:5:6", &[]), "2001:db8:1:2::");
    }

    #[test]
    fn one_client_cannot_take_every_socket() {
        let (open, [one, other]) =
            (OpenSockets::default(), [1, 2].map(|last| Client([192, 0, 2, last].into())));
        let mut permits = Vec::from_iter(std::iter::from_fn(|| open.permit(one).ok()));
        assert_eq!(permits.len(), limits::SOCKETS_A_CLIENT);
        assert!(open.permit(other).is_ok());
        permits.pop();
        assert!(open.permit(one).is_ok());
    }
}

//! Room codes and seat tokens, and the limit on guessing a code.

use std::{collections::HashMap, net::IpAddr};

use rand::seq::IndexedRandom;

use crate::limits::{self, Allowance};

/// No 0, 1, I, L, O or U, which are misread.
const LETTERS: &[u8; 30] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 8;
/// About 127 bits.
const TOKEN_LENGTH: usize = 26;

fn random_text(length: usize) -> String {
    let mut rng = rand::rng();
    (0..length).filter_map(|_| LETTERS.choose(&mut rng).copied().map(char::from)).collect()
}

pub fn new_code() -> String {
    random_text(CODE_LENGTH)
}

pub fn new_token() -> String {
    random_text(TOKEN_LENGTH)
}

/// A code as people type it: in either case, with spaces or dashes.
pub fn tidy_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
}

pub struct Guesses {
    overall: Allowance,
    /// The overall rate bounds its size.
    by_address: HashMap<IpAddr, Allowance>,
}

impl Guesses {
    pub fn new() -> Guesses {
        Guesses { overall: Allowance::new(limits::WRONG_CODES), by_address: HashMap::new() }
    }

    pub fn may_try(&self, address: IpAddr) -> bool {
        self.overall.has_room() && self.by_address.get(&address).is_none_or(Allowance::has_room)
    }

    pub fn count_wrong(&mut self, address: IpAddr) {
        self.by_address.retain(|_, allowance| !allowance.is_unused());
        let fresh = || Allowance::new(limits::WRONG_CODES_FROM_ONE_ADDRESS);
        self.by_address.entry(address).or_insert_with(fresh).spend();
        self.overall.spend();
    }
}

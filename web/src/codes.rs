//! Room codes and seat tokens, and the limit on guessing a code.

use rand::seq::IndexedRandom;

use crate::{
    clients::{Allowances, Client},
    limits::{self, Allowance},
};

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

/// Whether it is as long as a token that [`new_token`] makes, and of the same letters.
pub fn is_token(text: &str) -> bool {
    text.len() == TOKEN_LENGTH && text.bytes().all(|letter| LETTERS.contains(&letter))
}

/// A code as people type it: in either case, with spaces or dashes. `None` if its length is wrong.
pub fn read_code(typed: &str) -> Option<String> {
    let code: String = typed.chars().filter(char::is_ascii_alphanumeric).collect();
    (code.len() == CODE_LENGTH).then(|| code.to_ascii_uppercase())
}

pub struct Guesses {
    overall: Allowance,
    by_client: Allowances,
}

impl Guesses {
    pub fn new() -> Guesses {
        Guesses {
            overall: Allowance::new(limits::WRONG_CODES),
            by_client: Allowances::new(limits::WRONG_CODES_FROM_ONE_CLIENT),
        }
    }

    pub fn may_try(&self, client: Client) -> bool {
        self.overall.has_room() && self.by_client.has_room(client)
    }

    pub fn count_wrong(&mut self, client: Client) {
        self.by_client.spend(client);
        self.overall.spend();
    }

    pub fn forget_unused(&mut self) {
        self.by_client.forget_unused();
    }
}

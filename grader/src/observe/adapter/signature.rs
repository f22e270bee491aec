//! What each parameter of a routine is taken to be for.

use super::value::Slot;
use crate::observe::{build::declarations::Integer, probe::Call};

/// The player that a call is about, or the other one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Subject,
    Other,
}

/// A struct is given by its address, whether the function takes it by pointer or by value.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Player(Who),
    /// An array of both players. Their number follows it.
    Players,
    NumberOfPlayers,
    /// The first node of a hand.
    Hand(Who),
    /// The address of the pointer to that node.
    HandLink(Who),
    Card,
    /// Room for the card that is drawn.
    CardOut,
    Deck,
    /// The deck's array.
    Cards,
    Rank(Slot),
    /// Room for the rank that is chosen.
    RankOut(Slot),
    Suit(Slot),
    /// A number of unknown meaning, for which a few are tried.
    Number,
    /// A pointer to such a number.
    NumberLink,
    /// A text of unknown meaning, such as a name.
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gives {
    /// `void`, or something that the checks need not read.
    Nothing,
    Number(Integer),
    Text,
    Card,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub roles: Vec<Role>,
    pub gives: Gives,
    /// The types allow that some parameter has a meaning which the grader does not know.
    pub is_guessed: bool,
}

impl Role {
    pub fn who(&self) -> Option<Who> {
        match *self {
            Role::Player(who) | Role::Hand(who) | Role::HandLink(who) => Some(who),
            _ => None,
        }
    }

    pub fn is_a_guess(&self) -> bool {
        matches!(self, Role::Number | Role::NumberLink | Role::Text | Role::Hand(_))
    }
}

impl Signature {
    pub fn has(&self, is_it: impl Fn(&Role) -> bool) -> bool {
        self.roles.iter().any(is_it)
    }

    pub fn takes_a_player(&self) -> bool {
        self.has(|role| role.who().is_some() || *role == Role::Players)
    }

    pub fn takes_both_players(&self) -> bool {
        !self.takes_a_player()
            || self.has(|role| matches!(role, Role::Players | Role::Player(Who::Other)))
    }

    pub fn takes_the_deck(&self) -> bool {
        self.has(|role| matches!(role, Role::Deck | Role::Cards))
    }

    /// Where the function takes a rank.
    pub fn rank_in(&self) -> Option<&Slot> {
        self.roles
            .iter()
            .find_map(|role| if let Role::Rank(slot) = role { Some(slot) } else { None })
    }

    /// Where the function gives a rank, if it is one that does.
    pub fn rank_out(&self) -> Option<Slot> {
        let buffer = self.roles.iter().find_map(|role| match role {
            Role::RankOut(slot) => Some(slot.clone()),
            _ => None,
        });
        buffer.or_else(|| match &self.gives {
            Gives::Number(integer) => Some(Slot::Number(integer.clone())),
            Gives::Text => Some(Slot::Text),
            Gives::Nothing | Gives::Card => None,
        })
    }

    /// The argument that the program itself gave for a role.
    pub fn argument(&self, call: &Call, is_it: impl Fn(&Role) -> bool) -> Option<u64> {
        Some(call.arguments[self.roles.iter().position(is_it)?])
    }

    /// The players that the program itself passed, the subject first.
    pub fn players_in(&self, call: &Call, player_size: usize) -> Vec<u64> {
        match self.argument(call, |role| *role == Role::Players) {
            Some(first) => vec![first, first.wrapping_add(player_size as u64)],
            None => [Who::Subject, Who::Other]
                .into_iter()
                .filter_map(|who| self.argument(call, |role| *role == Role::Player(who)))
                .collect(),
        }
    }
}

//! What each parameter of a function is for, as far as its type and its name tell.

use gofish::Seat;

use super::{Function, Layouts, player::seat_named, value::Slot};
use crate::{
    build::declarations::{Integer, Named, Routine, Type},
    probe::{ARGUMENT_LIMIT, Call},
};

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

#[derive(Clone, Debug)]
pub struct Signature {
    pub roles: Vec<Role>,
    pub gives: Gives,
}

impl Signature {
    /// `function` is `None` for a helper of the submission's own. Gives `None` for a function that
    /// cannot be called.
    pub fn read(
        routine: &Routine,
        function: Option<Function>,
        layouts: &Layouts,
    ) -> Option<Signature> {
        let parameters = &routine.parameters;
        let rank = function.and_then(|function| rank_parameter(function, parameters, layouts));
        let mut roles = Vec::new();
        for (place, parameter) in parameters.iter().enumerate() {
            let role = match roles.last_mut() {
                _ if rank == Some(place) => Role::Rank(Slot::of(&parameter.kind)?),
                Some(last @ Role::Player(_)) if counts_players(parameter) => {
                    *last = Role::Players;
                    Role::NumberOfPlayers
                }
                _ => role_of(parameter, function, layouts)?,
            };
            roles.push(role);
        }
        if let Some(function) = function {
            tell_the_players_apart(&mut roles, parameters, function);
        }
        let is_card =
            |kind: &Type| layouts.card.as_ref().is_some_and(|card| kind.is_struct(&card.key));
        let gives = match &routine.result {
            Type::Integer(integer) => Gives::Number(integer.clone()),
            Type::Pointer(target) if target.is_char() => Gives::Text,
            kind if is_card(kind) || kind.target().is_some_and(is_card) => Gives::Card,
            Type::Void | Type::Pointer(_) | Type::Struct(_) => Gives::Nothing,
            Type::Array(..) | Type::Other => return None,
        };
        let signature = Signature { roles, gives };
        let is_enough = function.is_none_or(|function| signature.is_enough_for(function, layouts));
        (is_enough && parameters.len() <= ARGUMENT_LIMIT).then_some(signature)
    }

    pub fn has(&self, is_it: impl Fn(&Role) -> bool) -> bool {
        self.roles.iter().any(is_it)
    }

    pub fn takes_a_player(&self) -> bool {
        self.has(|role| {
            matches!(role, Role::Player(_) | Role::Players | Role::Hand(_) | Role::HandLink(_))
        })
    }

    pub fn takes_both_players(&self) -> bool {
        !self.takes_a_player()
            || self.has(|role| matches!(role, Role::Players | Role::Player(Who::Other)))
    }

    pub fn takes_the_deck(&self) -> bool {
        self.has(|role| matches!(role, Role::Deck | Role::Cards))
    }

    /// It has a parameter whose meaning is a guess.
    pub fn is_guessed(&self) -> bool {
        self.has(|role| {
            matches!(role, Role::Number | Role::NumberLink | Role::Text | Role::Hand(_))
        })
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

    /// Whether the checks can give the function all that it works on, and see what it did.
    fn is_enough_for(&self, function: Function, layouts: &Layouts) -> bool {
        let has_player =
            layouts.player.as_ref().is_some_and(|own| self.takes_a_player() || own.has_globals());
        let has_deck =
            layouts.deck.as_ref().is_some_and(|own| self.takes_the_deck() || own.has_global());
        let has_card = self.has(|role| *role == Role::Card);
        let has_rank = self.rank_in().is_some();
        let has_suit = self.has(|role| matches!(role, Role::Suit(_)));
        let gives_a_number = matches!(self.gives, Gives::Number(_));
        match function {
            Function::Shuffle => has_deck,
            Function::Deal => has_deck && has_player,
            Function::NextCard => {
                has_deck && (self.gives == Gives::Card || self.has(|role| *role == Role::CardOut))
            }
            Function::DeckSize => has_deck && gives_a_number,
            Function::AddCard | Function::RemoveCard => {
                has_player && (has_card || (has_rank && has_suit))
            }
            Function::Search => {
                has_player && (has_rank || has_card) && self.gives != Gives::Nothing
            }
            Function::Transfer => has_player && (has_rank || has_card),
            Function::GameOver => {
                has_player
                    && gives_a_number
                    && layouts.player.as_ref().is_some_and(|own| own.books.exist())
            }
            Function::CheckAddBook
            | Function::Reset
            | Function::ComputerPlay
            | Function::UserPlay => has_player,
        }
    }
}

fn counts_players(parameter: &Named) -> bool {
    matches!(parameter.kind, Type::Integer(_))
        && parameter.mentions(&["players", "player_count", "playercount"])
}

/// The place of the parameter that takes a rank: by its name, else a letter, else any number.
fn rank_parameter(function: Function, parameters: &[Named], layouts: &Layouts) -> Option<usize> {
    let is_card = |kind: &Type| {
        layouts
            .card
            .as_ref()
            .is_some_and(|card| kind.is_struct(&card.key) || kind.points_to(&card.key))
    };
    let has_card = parameters.iter().any(|parameter| is_card(&parameter.kind));
    let find = |is_it: &dyn Fn(&Named, Slot) -> bool| {
        parameters.iter().position(|parameter| {
            !parameter.mentions(&["suit", "player", "user"])
                && Slot::of(&parameter.kind).is_some_and(|slot| is_it(parameter, slot))
        })
    };
    let named = || find(&|parameter, _| parameter.mentions(&["rank"]));
    let lettered = || find(&|_, slot| slot.is_lettered());
    let as_in_cards =
        || find(&|_, slot| layouts.card.as_ref().is_some_and(|card| card.rank.slot == slot));
    match function {
        Function::Search | Function::Transfer if has_card => named(),
        Function::Search | Function::Transfer => {
            named().or_else(lettered).or_else(|| find(&|_, _| true))
        }
        Function::CheckAddBook => named().or_else(lettered).or_else(as_in_cards),
        Function::AddCard | Function::RemoveCard => named(),
        _ => None,
    }
}

fn role_of(parameter: &Named, function: Option<Function>, layouts: &Layouts) -> Option<Role> {
    use Function::{
        AddCard, CheckAddBook, ComputerPlay, NextCard, RemoveCard, Search, Transfer, UserPlay,
    };
    let kind = &parameter.kind;
    let is = |key: Option<&str>| key.is_some_and(|key| kind.is_struct(key) || kind.points_to(key));
    let player = layouts.player.as_ref();
    let node = player.and_then(|player| player.hand.node()).map(|node| node.key.as_str());
    let chooses = matches!(function, Some(ComputerPlay | UserPlay));

    if is(player.map(|player| player.key.as_str())) {
        Some(Role::Player(Who::Subject))
    } else if is(layouts.deck.as_ref().and_then(|deck| deck.key.as_deref())) {
        Some(Role::Deck)
    } else if is(layouts.card.as_ref().map(|card| card.key.as_str())) {
        Some(match function {
            _ if parameter.mentions(&["deck"]) && kind.target().is_some() => Role::Cards,
            Some(AddCard | RemoveCard | CheckAddBook | Search | Transfer) => Role::Card,
            Some(NextCard | ComputerPlay | UserPlay) => Role::CardOut,
            _ => Role::Cards,
        })
    } else if node.is_some_and(|node| kind.points_to(node)) {
        Some(Role::Hand(Who::Subject))
    } else if node.is_some_and(|node| kind.target().is_some_and(|link| link.points_to(node))) {
        Some(Role::HandLink(Who::Subject))
    } else {
        match (kind, kind.target()) {
            _ if parameter.mentions(&["suit"]) => Slot::of(kind).map(Role::Suit),
            (Type::Integer(_), _) => Some(Role::Number),
            (_, Some(target)) if target.is_char() && chooses && !parameter.mentions(&["name"]) => {
                Some(Role::RankOut(Slot::Letters(8)))
            }
            (_, Some(target)) if target.is_char() => Some(Role::Text),
            (_, Some(Type::Integer(integer))) if chooses && parameter.mentions(&["rank"]) => {
                Some(Role::RankOut(Slot::Number(integer.clone())))
            }
            (_, Some(Type::Integer(_))) => Some(Role::NumberLink),
            _ => None,
        }
    }
}

/// Of two players the first is the subject, unless the names say otherwise.
fn tell_the_players_apart(roles: &mut [Role], parameters: &[Named], function: Function) {
    let mut players = roles.iter_mut().zip(parameters).filter_map(|(role, parameter)| match role {
        Role::Player(who) | Role::Hand(who) | Role::HandLink(who) => Some((who, parameter)),
        _ => None,
    });
    let (Some((first, parameter)), Some((second, _))) = (players.next(), players.next()) else {
        return;
    };
    let name = parameter.name.to_lowercase();
    let is_reversed = match function {
        Function::Transfer => {
            name == "to" || parameter.mentions(&["dest", "dst", "to_", "asker", "receiv"])
        }
        Function::ComputerPlay => seat_named(&name) == Some(Seat::FIRST),
        Function::UserPlay => seat_named(&name) == Some(Seat::SECOND),
        _ => false,
    };
    *(if is_reversed { first } else { second }) = Who::Other;
}

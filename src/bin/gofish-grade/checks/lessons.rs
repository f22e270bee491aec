//! Finding out a submission's conventions, by trying its own code.

use std::io;

use gofish::{Card, Rank};

use super::{
    bench::{Bench, Input, USER, cards},
    cases::{book_of, checks_of},
    check::Case,
    lab::{Lab, Trial},
    way::{DeckStart, Fill, PlayerStart, Way},
};
use crate::{
    adapter::{Function, Notation, Role, Spelling},
    build::declarations::Named,
    marks::Part,
    probe::Trouble,
};

/// What `top_card` may hold in a full deck.
const TOPS: [i64; 4] = [0, 51, 52, -1];
/// For a parameter of unknown meaning: a flag, a seat, or a number of cards.
const GUESSES: [i64; 5] = [0, 1, 2, 7, 52];

pub struct Conventions {
    deck: DeckStart,
    /// For `shuffle`'s parameters of unknown meaning.
    deck_guess: i64,
    /// Each gives another empty player.
    players: Vec<PlayerStart>,
}

/// Also sets the lab's spelling, and the end at which cards are added.
pub fn learn(lab: &mut Lab<'_>, has_main: bool) -> io::Result<Conventions> {
    let (way, mut spellings) = learn_the_deck(lab, has_main)?;
    if spellings.is_empty() {
        spellings = lab.probed.adapter.layouts.card.iter().flat_map(|card| card.guess()).collect();
    }
    lab.spelling = spellings[0].clone();
    let players = learn_the_players(lab, &way, has_main)?;
    let conventions = Conventions { deck: way.deck, deck_guess: way.guess, players };
    if spellings.len() > 1 {
        choose_a_spelling(lab, &conventions, spellings)?;
    }
    lab.prepends = prepends(lab, &conventions)?;
    Ok(conventions)
}

/// The first way in which `shuffle` makes most of a deck, with the spellings that fit it.
fn learn_the_deck(lab: &Lab<'_>, has_main: bool) -> io::Result<(Way, Vec<Spelling>)> {
    let adapter = &lab.probed.adapter;
    if let Some(signature) = adapter.signature(Function::Shuffle) {
        let helpers = adapter.helpers().filter(|(_, helper)| !helper.takes_a_player());
        let starts = [DeckStart::Shuffle]
            .into_iter()
            .chain(helpers.map(|(entry, _)| DeckStart::Helper(entry)));
        let guess = if signature.is_guessed() { Card::COUNT as i64 } else { 0 };
        for deck in starts.chain(has_main.then_some(DeckStart::Main)) {
            let way = Way { deck, guess, ..Way::PLAIN };
            let observed = lab.observe(Trial::plain(Function::Shuffle, &way), |bench| {
                bench.test(&Input::of(USER))?;
                Ok(bench.card_layout()?.learn(&bench.probe.memory, &bench.deck_addresses()?))
            })?;
            if let Some(spellings) = observed.outcome.ok().filter(|found| !found.is_empty()) {
                return Ok((way, spellings));
            }
        }
    }
    Ok((Way::PLAIN, Vec::new()))
}

/// An empty player's bytes, with each pointer as only whether it is NULL.
fn fingerprint(bench: &mut Bench<'_>) -> Result<Vec<Vec<u8>>, Trouble> {
    let (layout, player) = (bench.player_layout()?, bench.player(USER));
    if !bench.hand(USER)?.is_empty() {
        return Err(Trouble::Wrong("the hand is not empty".to_owned()));
    }
    let member = |member: &Named| {
        let size = bench.plan.adapter.declarations.size_of(&member.kind).unwrap_or(0);
        let bytes = bench.probe.memory.bytes(player + member.offset, size).unwrap_or_default();
        if member.kind.target().is_some() {
            vec![bytes.iter().any(|&byte| byte != 0).into()]
        } else {
            bytes
        }
    };
    Ok(layout.members.iter().map(member).collect())
}

fn learn_the_players(
    lab: &Lab<'_>,
    deck_way: &Way,
    has_main: bool,
) -> io::Result<Vec<PlayerStart>> {
    let adapter = &lab.probed.adapter;
    let mut starts = vec![PlayerStart::Zeroed];
    let helpers = adapter
        .helpers()
        .filter(|(_, helper)| helper.takes_a_player() && !helper.has(|role| *role == Role::Card));
    starts.extend(helpers.map(|(entry, _)| PlayerStart::Helper(entry)));
    starts.extend(
        adapter.signature(Function::Reset).map(|_| PlayerStart::Helper(Function::Reset.entry())),
    );
    if adapter.signature(Function::Deal).is_some() {
        starts.extend(has_main.then_some(PlayerStart::Main));
        starts.extend((deck_way.deck != DeckStart::None).then_some(PlayerStart::Dealt));
    }
    let mut distinct: Vec<(PlayerStart, Vec<Vec<u8>>)> = Vec::new();
    let mut as_in_main = None;
    for players in starts {
        let way = Way { players, ..deck_way.clone() };
        let Ok(found) = lab.observe(Trial::plain(Function::Reset, &way), fingerprint)?.outcome
        else {
            continue;
        };
        if players == PlayerStart::Main {
            as_in_main = Some(found.clone());
        }
        if distinct.iter().all(|(_, known)| *known != found) {
            distinct.push((players, found));
        }
    }
    // The player that the game starts with comes first. Zeros are the last resort.
    distinct.sort_by_key(|(start, found)| {
        (Some(found) != as_in_main.as_ref(), *start == PlayerStart::Zeroed)
    });
    let starts = Vec::from_iter(distinct.into_iter().map(|(start, _)| start));
    Ok(if starts.is_empty() { vec![PlayerStart::Zeroed] } else { starts })
}

/// Takes the spelling that does best in the cases that turn a letter into a card's rank. They are
/// in order of how much they tell.
fn choose_a_spelling(
    lab: &mut Lab<'_>,
    conventions: &Conventions,
    spellings: Vec<Spelling>,
) -> io::Result<()> {
    let first_case = |function| checks_of(function).swap_remove(0).cases.swap_remove(0);
    let telling = [
        (Function::UserPlay, first_case(Function::UserPlay)),
        (Function::Search, first_case(Function::Search)),
        (Function::CheckAddBook, book_of(Rank::TEN)),
        (Function::CheckAddBook, book_of(Rank::ACE)),
    ];
    let mut best = (Vec::new(), spellings[0].clone());
    for spelling in spellings {
        lab.spelling = spelling;
        let passed = telling
            .iter()
            .map(|(function, case)| passes_in_letters(lab, conventions, *function, case));
        let passed: Vec<bool> = passed.collect::<Result<_, _>>()?;
        if passed > best.0 {
            best = (passed, lab.spelling.clone());
        }
        if best.0.iter().all(|&has_passed| has_passed) {
            break;
        }
    }
    lab.spelling = best.1;
    Ok(())
}

/// Whether the case passes in some way that does not give its ranks a numbering of their own.
fn passes_in_letters(
    lab: &Lab<'_>,
    conventions: &Conventions,
    function: Function,
    case: &Case,
) -> io::Result<bool> {
    for way in conventions.ways(lab, function, &[], true) {
        if !matches!(way.notation, Notation::Numbers(_))
            && lab.run(Trial::plain(function, &way), case)?.outcome.is_ok()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn prepends(lab: &Lab<'_>, conventions: &Conventions) -> io::Result<bool> {
    let hand = cards("9D 5C KH");
    for way in conventions.ways(lab, Function::AddCard, &[], true) {
        let observed = lab.observe(Trial::plain(Function::AddCard, &way), |bench| {
            bench.give(USER, &hand)?;
            let held = bench.held(USER)?.into_iter().map(|(card, _)| card);
            Ok(held.rev().eq(hand.iter().copied()))
        });
        if let (Fill::ByFunctions, Ok(is_reversed)) = (way.fill, observed?.outcome) {
            return Ok(is_reversed);
        }
    }
    Ok(false)
}

impl Conventions {
    pub fn has_a_deck(&self) -> bool {
        self.deck != DeckStart::None
    }

    /// The ways in which `function` may be meant to work, the likeliest first. A deck is stacked
    /// for it too, unless the submission's `shuffle` is known to make a full one.
    pub fn ways(
        &self,
        lab: &Lab<'_>,
        function: Function,
        stand_ins: &[Function],
        shuffle_is_sound: bool,
    ) -> Vec<Way> {
        let adapter = &lab.probed.adapter;
        let Some(signature) = adapter.signature(function) else { return Vec::new() };
        let uses_the_deck =
            matches!(function, Function::Deal | Function::NextCard | Function::DeckSize);
        let uses_players = function.part() == Part::Player || function == Function::Deal;

        let mut decks = vec![self.deck];
        match function {
            Function::Shuffle if !self.has_a_deck() => decks = vec![DeckStart::Shuffle],
            _ if uses_the_deck && !self.has_a_deck() => {
                decks = TOPS.map(DeckStart::Stacked).to_vec()
            }
            _ if uses_the_deck && !shuffle_is_sound => decks.extend(TOPS.map(DeckStart::Stacked)),
            _ => {}
        }
        let mut players =
            if uses_players { self.players.clone() } else { vec![PlayerStart::Zeroed] };
        players.retain(|&start| function != Function::Deal || start != PlayerStart::Dealt);
        let can_add = adapter.signature(Function::AddCard).is_some()
            && !stand_ins.contains(&Function::AddCard);
        let mut fills = vec![Fill::Directly];
        fills.extend((can_add && function.part() == Part::Player).then_some(Fill::ByFunctions));
        let slot = match function {
            Function::ComputerPlay | Function::UserPlay => signature.rank_out(),
            _ => signature.rank_in().cloned(),
        };
        let notations = slot.map_or(vec![Notation::AsInCards], |slot| {
            Notation::candidates(&slot, &lab.spelling.ranks)
        });
        let has_books =
            matches!(function, Function::CheckAddBook | Function::GameOver | Function::Reset);
        let place = adapter
            .layouts
            .player
            .as_ref()
            .and_then(|player| player.books.places.first())
            .filter(|_| has_books);
        let book_notations = place.map_or(vec![Notation::AsInCards], |place| {
            Notation::candidates(&place.slot, &lab.spelling.ranks)
        });
        let guesses = if signature.is_guessed() { GUESSES.to_vec() } else { vec![self.deck_guess] };

        let mut ways = vec![Way { stand_ins: stand_ins.to_vec(), ..Way::PLAIN }];
        ways = vary(ways, &guesses, |way, guess| way.guess = guess);
        ways = vary(ways, &notations, |way, notation| way.notation = notation);
        ways = vary(ways, &book_notations, |way, notation| way.book_notation = notation);
        ways = vary(ways, &decks, |way, deck| way.deck = deck);
        ways = vary(ways, &players, |way, players| way.players = players);
        vary(ways, &fills, |way, fill| way.fill = fill)
    }
}

/// Each way with each of the choices.
fn vary<T: Copy>(ways: Vec<Way>, choices: &[T], set: impl Fn(&mut Way, T)) -> Vec<Way> {
    let with = |way: &Way, choice| {
        let mut way = way.clone();
        set(&mut way, choice);
        way
    };
    ways.iter().flat_map(|way| choices.iter().map(|&choice| with(way, choice))).collect()
}

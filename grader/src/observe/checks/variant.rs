//! The variants of how a check may set a submission up. A function is judged by the variant in which it does best.

use crate::{
    observe::adapter::{Adapter, CardLayout, Helper, Keys, Notation},
    rubric::{Function, Part},
};

/// For a parameter of unknown meaning: a flag, a seat, or a number of cards.
const GUESSES: [i64; 5] = [0, 1, 2, 7, 52];

/// How a full deck comes about.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum DeckStart {
    /// By `shuffle` alone, as the template says.
    Shuffle,
    /// By a helper such as `create_deck`, and then `shuffle`.
    Helper(Helper),
    /// By whatever `main` does before it deals.
    Main,
    /// Written by the grader, with this value in `top_card`.
    Stacked(i64),
    #[default]
    None,
}

/// How a player without cards or books comes about.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayerStart {
    Zeroed,
    /// By `reset_player`.
    Reset,
    /// By a helper such as `init_player`.
    Helper(Helper),
    /// By whatever `main` does before it deals.
    Main,
    /// By a deal, whose cards are then taken away.
    Dealt,
}

/// How cards and books get into a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Directly,
    /// By `add_card` and `check_add_book`, which know of sentinels, order and extra fields.
    ByFunctions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetupVariant {
    pub deck: DeckStart,
    pub players: PlayerStart,
    /// The second global is Player 1.
    pub swaps_seats: bool,
    pub fill: Fill,
    /// How the function under test spells the ranks that it takes or returns.
    pub notation: Notation,
    /// How the grader spells the books that it writes into a player.
    pub book_notation: Notation,
    /// For each parameter of unknown meaning.
    pub guess: i64,
    /// The functions whose work the grader does itself, because they are faulty or missing.
    pub stand_ins: Vec<Function>,
}

impl SetupVariant {
    pub const PLAIN: SetupVariant = SetupVariant {
        deck: DeckStart::None,
        players: PlayerStart::Zeroed,
        swaps_seats: false,
        fill: Fill::Directly,
        notation: Notation::AsInCards,
        book_notation: Notation::AsInCards,
        guess: 0,
        stand_ins: Vec::new(),
    };

    /// Whether the two differ only in how the deck and the players come about.
    pub fn has_the_guesses_of(&self, other: &SetupVariant) -> bool {
        let guesses = |variant: &SetupVariant| {
            (variant.notation, variant.book_notation, variant.guess, variant.swaps_seats)
        };
        guesses(self) == guesses(other)
    }

    pub fn runs_main(&self) -> bool {
        self.deck == DeckStart::Main || self.players == PlayerStart::Main
    }

    /// The functions that need a spy.
    pub fn spied(&self) -> Vec<Function> {
        let in_main: &[Function] =
            if self.runs_main() { &[Function::Shuffle, Function::Deal] } else { &[] };
        [&self.stand_ins, in_main].concat()
    }
}

/// What has been learnt of how the submission is set up.
#[derive(Clone)]
pub struct Conventions {
    pub deck: DeckStart,
    /// For `shuffle`'s parameters of unknown meaning.
    pub deck_guess: i64,
    /// The card layouts that fit the deck that `shuffle` makes.
    pub spellings: Vec<CardLayout>,
    /// The deck that `shuffle` makes will do for the checks of other functions.
    pub trusts_its_deck: bool,
    /// `shuffle` writes past the deck, and over the players that lie beside it.
    pub overwrites_the_players: bool,
    /// What `top_card` may hold in a full deck.
    pub tops: &'static [i64],
    /// `shuffle` makes many different things, and the grader cannot read them as cards.
    pub has_unreadable_cards: bool,
    /// Each gives another empty player.
    pub players: Vec<PlayerStart>,
    /// `main` has shown which global is Player 1.
    pub knows_the_seats: bool,
    /// `add_card` has put cards where the grader finds them.
    pub knows_the_hand: bool,
    /// The functions that give 1 for success, where the template has 0.
    pub give_one: Vec<Function>,
    /// `add_card` puts a card at the front.
    pub prepends: bool,
    /// What `user_play` takes.
    pub keys: Keys,
}

impl Conventions {
    pub fn of_the_template() -> Conventions {
        Conventions {
            deck: DeckStart::None,
            deck_guess: 0,
            spellings: Vec::new(),
            trusts_its_deck: true,
            overwrites_the_players: false,
            tops: &[0, 51, 52, -1],
            has_unreadable_cards: false,
            players: vec![PlayerStart::Zeroed],
            knows_the_seats: false,
            knows_the_hand: false,
            give_one: Vec::new(),
            prepends: false,
            keys: Keys::Capitals,
        }
    }

    pub fn has_a_deck(&self) -> bool {
        self.deck != DeckStart::None
    }

    /// A deck, and players of zeros.
    pub fn deck_variant(&self) -> SetupVariant {
        SetupVariant { deck: self.deck.clone(), guess: self.deck_guess, ..SetupVariant::PLAIN }
    }

    /// The ways in which `function` may be meant to work, the likeliest first.
    pub fn variants(
        &self,
        adapter: &Adapter<'_>,
        card: &CardLayout,
        function: Function,
        stand_ins: &[Function],
    ) -> Vec<SetupVariant> {
        let Some(signature) = adapter.signature(function) else { return Vec::new() };
        let player = if function.part() == Part::Player || function == Function::Deal {
            adapter.layouts.player.as_ref()
        } else {
            None
        };

        let mut players =
            if player.is_some() { self.players.clone() } else { vec![PlayerStart::Zeroed] };
        players.retain(|start| function != Function::Deal || *start != PlayerStart::Dealt);
        let mut swaps = vec![false];
        if player.is_some_and(|player| player.has_globals()) && !self.knows_the_seats {
            swaps.push(true);
        }
        let can_add = adapter.signature(Function::AddCard).is_some()
            && !stand_ins.contains(&Function::AddCard);
        let mut fills = vec![Fill::Directly];
        if can_add && function.part() == Part::Player {
            fills.push(Fill::ByFunctions);
        }
        let slot = match function {
            Function::ComputerPlay | Function::UserPlay => signature.rank_out(),
            _ => signature.rank_in().cloned(),
        };
        let has_books =
            matches!(function, Function::CheckAddBook | Function::GameOver | Function::Reset);
        let book =
            if has_books { player.and_then(|player| player.books.places.first()) } else { None };
        let notations = |slot| match slot {
            Some(slot) => Notation::candidates(slot, &card.ranks),
            None => vec![Notation::AsInCards],
        };
        let guesses = if signature.has(|role| role.is_a_guess()) {
            GUESSES.to_vec()
        } else {
            vec![self.deck_guess]
        };

        let mut variants =
            vec![SetupVariant { stand_ins: stand_ins.to_vec(), ..SetupVariant::PLAIN }];
        variants = vary(variants, &swaps, |variant, swaps| variant.swaps_seats = swaps);
        variants = vary(variants, &guesses, |variant, guess| variant.guess = guess);
        variants = vary(variants, &notations(slot.as_ref()), |variant, notation| {
            variant.notation = notation
        });
        variants = vary(variants, &notations(book.map(|book| &book.slot)), |variant, notation| {
            variant.book_notation = notation
        });
        variants = vary(variants, &self.decks(function), |variant, deck| variant.deck = deck);
        variants = vary(variants, &players, |variant, players| variant.players = players);
        vary(variants, &fills, |variant, fill| variant.fill = fill)
    }

    /// A deck is stacked for the functions that use it, unless the submission's own will do.
    fn decks(&self, function: Function) -> Vec<DeckStart> {
        let uses_the_deck =
            matches!(function, Function::Deal | Function::NextCard | Function::DeckSize);
        let stacked = self.tops.iter().copied().map(DeckStart::Stacked);
        match self.deck.clone() {
            DeckStart::None if function == Function::Shuffle => vec![DeckStart::Shuffle],
            DeckStart::None if uses_the_deck => stacked.collect(),
            deck if uses_the_deck && !self.trusts_its_deck => {
                [deck].into_iter().chain(stacked).collect()
            }
            deck => vec![deck],
        }
    }
}

/// Each way with each of the choices.
fn vary<T: Clone>(
    variants: Vec<SetupVariant>,
    choices: &[T],
    set: impl Fn(&mut SetupVariant, T),
) -> Vec<SetupVariant> {
    let with = |variant: &SetupVariant, choice: &T| {
        let mut variant = variant.clone();
        set(&mut variant, choice.clone());
        variant
    };
    variants.iter().flat_map(|variant| choices.iter().map(|choice| with(variant, choice))).collect()
}

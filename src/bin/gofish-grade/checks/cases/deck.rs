//! `deck.h`: 15 points.

use gofish::{Card, CardSet};

use crate::{
    adapter::Function,
    checks::{
        bench::{Bench, COMPUTER, Input, USER, names},
        check::{Case, Check, Step, case, expect},
    },
    probe::Trouble,
};

const HAND: usize = 7;
/// A fair shuffle leaves some place alone this often in fewer than one of 10^30 tries.
const SHUFFLES: usize = 20;
/// The place of the check that `shuffle` gives different orders.
pub const SHUFFLING_ANEW: usize = 1;
/// The places of the checks that it makes a whole deck, and puts drawn cards back.
pub const MAKING_A_DECK: [usize; 2] = [0, 3];

fn copies(cards: &[Option<Card>], card: Card) -> usize {
    cards.iter().filter(|&&own| own == Some(card)).count()
}

fn name(card: Option<Card>) -> String {
    card.map_or("no card".to_owned(), |card| card.to_string())
}

pub fn shuffle() -> Vec<Check> {
    // Each case of a check has other chances.
    let whole = [(); 3].map(|()| {
        case("on a new deck: expected each of the 52 cards once", |bench| {
            let reply = bench.test(&Input::of(USER))?;
            let deck = bench.deck_cards()?;
            let wrong = CardSet::FULL.iter().filter(|&card| copies(&deck, card) != 1);
            if let Some(card) = wrong.max_by_key(|&card| copies(&deck, card)) {
                return Err(Trouble::Wrong(format!(
                    "the deck has {} of {card}",
                    copies(&deck, card)
                )));
            }
            bench.expect_success(&reply);
            Ok(())
        })
    });
    let differs = case(format!("called {SHUFFLES} times: expected different orders"), |bench| {
        let orders = orders(bench)?;
        expect(orders.iter().any(|order| *order != orders[0]), || {
            format!(
                "the order is always the same, and starts with {}",
                name(orders[0].first().copied().flatten())
            )
        })
    });
    let mixes =
        case(format!("called {SHUFFLES} times: expected a change in every place"), |bench| {
            let orders = orders(bench)?;
            let first = orders[0].iter().take(Card::COUNT).enumerate();
            let mut fixed = first
                .filter(|&(place, card)| orders.iter().all(|order| order.get(place) == Some(card)));
            fixed.next().map_or(Ok(()), |(place, &card)| {
                Err(Trouble::Wrong(format!("the card at index {place} was always {}", name(card))))
            })
        });
    vec![
        Check::of(3, whole),
        Check::of(1, [differs]),
        Check::of(1, [mixes]),
        Check::of(1, [resets()]),
    ]
}

fn orders(bench: &mut Bench<'_>) -> Result<Vec<Vec<Option<Card>>>, Trouble> {
    let shuffle = |_| bench.test(&Input::of(USER)).and_then(|_| bench.deck_cards());
    (0..SHUFFLES).map(shuffle).collect()
}

fn size(bench: &mut Bench<'_>) -> Result<Option<i64>, Trouble> {
    if !bench.can_call(Function::DeckSize) {
        return Ok(None);
    }
    Ok(bench.call(Function::DeckSize, &Input::of(USER))?.number)
}

fn resets() -> Case {
    case("again after 20 cards were drawn: expected a full deck", |bench| {
        let distinct = |bench: &Bench<'_>| {
            Ok::<_, Trouble>(bench.deck_cards()?.into_iter().flatten().collect::<CardSet>().len())
        };
        bench.test(&Input::of(USER))?;
        bench.note_the_deck()?;
        let (top, left, cards) = (bench.top(), size(bench)?, distinct(bench)?);
        expect(cards > Card::COUNT / 2, || "it makes no deck".to_owned())?;
        bench.take(20)?;
        bench.test(&Input::of(USER))?;
        if let (Some(field), Some(first), Some(now)) = (&bench.deck_layout()?.top, top, bench.top())
        {
            expect(now == first, || {
                format!("{} is {now}, not {first} as after the first", field.name)
            })?;
        }
        if let (Some(first), Some(now)) = (left, size(bench)?) {
            expect(now == first, || {
                format!("deck_size gives {now}, not {first} as after the first")
            })?;
        }
        // A deck that is not whole in the first place has paid for that.
        let now = distinct(bench)?;
        expect(now == cards || cards < Card::COUNT, || {
            format!("the deck has {now} different cards")
        })
    })
}

/// What two deals did.
struct Deal {
    deck: Vec<Option<Card>>,
    hands: [Vec<Card>; 2],
    /// The cards of each player, with those of any book that was laid at once.
    counts: [usize; 2],
}

fn deal(bench: &mut Bench<'_>) -> Result<Deal, Trouble> {
    let deck = bench.deck_cards()?;
    let reply = bench.test(&Input::of(USER))?;
    let signature = bench.plan.adapter.signature(Function::Deal);
    if !signature.is_some_and(|own| own.takes_both_players()) || bench.hand(COMPUTER)?.is_empty() {
        bench.test(&Input::of(COMPUTER))?;
    }
    bench.expect_success(&reply);
    let hands = [bench.hand(USER)?, bench.hand(COMPUTER)?];
    let counts = hands.each_ref().map(Vec::len);
    let books = [bench.number_of_books(USER)?, bench.number_of_books(COMPUTER)?];
    let counts = [0, 1]
        .map(|seat| counts[seat] + if counts[seat] == HAND - 4 && books[seat] > 0 { 4 } else { 0 });
    Ok(Deal { deck, hands, counts })
}

pub fn deal_player_cards() -> Vec<Check> {
    let from_the_deck = case("from a full deck: expected its cards in the hands", |bench| {
        let Deal { deck, hands, .. } = deal(bench)?;
        hands.iter().try_for_each(|hand| {
            let is_possible = |card: &Card| {
                hand.iter().filter(|own| *own == card).count() <= copies(&deck, *card)
            };
            expect(!hand.is_empty() && hand.iter().all(is_possible), || {
                format!("a hand holds {}", names(hand))
            })
        })
    });
    let seven = case("to both players: expected seven cards each", |bench| {
        let Deal { hands, counts, .. } = deal(bench)?;
        let wrong = counts.iter().position(|&count| count != HAND);
        wrong.map_or(Ok(()), |seat| {
            Err(Trouble::Wrong(format!("a hand holds {}: {}", counts[seat], names(&hands[seat]))))
        })
    });
    let used = case(
        "to both players: expected the cards dealt, and no others, to leave the deck",
        uses_its_cards,
    );
    let refuses = [case("with six cards left: expected an error", |bench| {
        bench.take(Card::COUNT - 6)?;
        let reply = bench.test(&Input::of(USER))?;
        expect(!bench.gives_an_int() || reply.number != Some(0), || "it returned 0".to_owned())
    })];
    vec![
        Check::of(1, [from_the_deck]),
        Check::of(1, [seven]),
        Check::of(2, [used]),
        Check::of(0, refuses),
    ]
}

fn uses_its_cards(bench: &mut Bench<'_>) -> Step {
    let (top, left) = (bench.top(), size(bench)?);
    let Deal { deck, hands, counts } = deal(bench)?;
    let mut seen: Vec<Option<Card>> = hands.iter().flatten().copied().map(Some).collect();
    expect(!seen.is_empty(), || "it deals nothing".to_owned())?;
    let twice = |seen: &[Option<Card>]| {
        seen.iter().flatten().copied().find(|&card| copies(seen, card) > copies(&deck, card))
    };
    if let Some(card) = twice(&seen) {
        return Err(Trouble::Wrong(format!("{card} is dealt twice")));
    }
    let moved = |before: Option<i64>, now: Option<i64>| {
        Some(before?.abs_diff(now?)).filter(|&moved| moved > 0)
    };
    let dealt = counts[0] + counts[1];
    let now_left = size(bench)?;
    match moved(top, bench.top()).or(moved(left, now_left)) {
        Some(used) => {
            expect(used == dealt as u64, || format!("it dealt {dealt} cards and used {used}"))
        }
        None if now_left == Some(Card::COUNT as i64) => {
            Err(Trouble::Wrong("deck_size still gives 52".to_owned()))
        }
        None if bench.can_call(Function::NextCard) => {
            let next = bench.call(Function::NextCard, &Input::of(USER))?.card;
            seen.push(next.and_then(|address| bench.card_at(address)));
            twice(&seen).map_or(Ok(()), |card| {
                Err(Trouble::Wrong(format!("{card} is dealt, and is the next card too")))
            })
        }
        None => Ok(()),
    }
}

fn walks(count: usize) -> Case {
    case(
        format!("called {count} times on a full deck: expected a new card of the deck each time"),
        move |bench| {
            let (deck, mut drawn) = (bench.deck_cards()?, Vec::new());
            for call in 1..=count {
                let address = bench.test(&Input::of(USER))?.card.unwrap_or(0);
                expect(address != 0, || format!("call {call} returned NULL"))?;
                let card = bench.card_at(address);
                drawn.push(card);
                let allowed = deck.iter().filter(|&&own| own == card).count();
                expect(
                    drawn.iter().filter(|&&own| own == card).count() <= allowed,
                    || match card {
                        Some(card) if allowed > 0 => format!("call {call} gave {card} again"),
                        _ => format!("call {call} gave no card of the deck"),
                    },
                )?;
            }
            Ok(())
        },
    )
}

pub fn next_card() -> Vec<Check> {
    let stops = case("on an empty deck: expected NULL", |bench| {
        for _ in 0..Card::COUNT {
            bench.test(&Input::of(USER))?;
        }
        let gives_a_pointer =
            bench.plan.adapter.entry(Function::NextCard).routine.result.target().is_some();
        let card = bench.test(&Input::of(USER))?.card;
        expect(card == Some(0) || !gives_a_pointer, || "it returned a pointer".to_owned())
    });
    vec![Check::of(2, [walks(2)]), Check::of(1, [walks(Card::COUNT)]), Check::of(0, [stops])]
}

pub fn deck_size() -> Vec<Check> {
    let full = case("of a full deck: expected 52", |bench| {
        let size = bench.test(&Input::of(USER))?.number.unwrap_or_default();
        expect(size == 52, || format!("it returned {size}"))
    });
    let follows = case("as the cards are drawn: expected the number left", |bench| {
        for drawn in 1..=52 {
            bench.take(1)?;
            let size = bench.test(&Input::of(USER))?.number.unwrap_or_default();
            expect(size == 52 - drawn, || format!("with {drawn} drawn it returned {size}"))?;
        }
        Ok(())
    });
    vec![Check::of(1, [full]), Check::of(1, [follows])]
}

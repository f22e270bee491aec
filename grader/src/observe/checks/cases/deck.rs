//! `deck.h`.

use gofish::{Card, CardSet};

use crate::{
    observe::{
        checks::{
            case::{Case, Cases, Step, case, expect},
            fixture::{COMPUTER, Fixture, Input, USER, names},
            variant::DeckStart,
        },
        probe::{Error, wrong},
    },
    rubric::{Check, Function, Slip},
};

const HAND: usize = 7;
/// A fair shuffle leaves some place alone this often in fewer than one of 10^30 tries.
const SHUFFLES: usize = 20;

fn copies(cards: &[Option<Card>], card: Card) -> usize {
    cards.iter().filter(|&&other| other == Some(card)).count()
}

fn name(card: Option<Card>) -> String {
    card.map_or("no card".to_owned(), |card| card.to_string())
}

pub fn shuffle() -> Vec<Cases> {
    // Each case of a check has other chances.
    let whole = [(); 3].map(|()| {
        case("on a new deck", "make each of the 52 cards once", |fixture| {
            let reply = fixture.test(&Input::of(USER))?;
            let deck = fixture.deck_cards()?;
            let miscounted = CardSet::FULL.iter().filter(|&card| copies(&deck, card) != 1);
            if let Some(card) = miscounted.max_by_key(|&card| copies(&deck, card)) {
                // An index was off by one. The sanitizer cannot see that while it stays inside the struct.
                if deck.contains(&None) {
                    fixture.scene.slip = Some(Slip::OutOfBounds);
                }
                return Err(wrong(match copies(&deck, card) {
                    0 => format!("afterwards the card {card} is missing from the deck"),
                    count => format!("afterwards the deck has the card {card} {count} times"),
                }));
            }
            fixture.expect_success(&reply);
            Ok(())
        })
    });
    let differs =
        case(format!("called {SHUFFLES} times"), "give a different order each time", |fixture| {
            let orders = orders(fixture)?;
            expect(orders.iter().any(|order| *order != orders[0]), || {
                format!(
                    "the order is always the same, and starts with {}",
                    name(orders[0].first().copied().flatten())
                )
            })
        });
    let mixes = case(
        format!("called {SHUFFLES} times"),
        "be able to move every card of the deck",
        |fixture| {
            let orders = orders(fixture)?;
            let first = orders[0].iter().take(Card::COUNT).enumerate();
            let mut fixed = first
                .filter(|&(place, card)| orders.iter().all(|order| order.get(place) == Some(card)));
            fixed.next().map_or(Ok(()), |(place, &card)| {
                Err(wrong(format!("the card at index {place} was always {}", name(card))))
            })
        },
    );
    vec![
        Cases::all(Check::ShuffleWholeDeck, whole),
        Cases::all(Check::ShuffleNewOrder, [differs]),
        Cases::all(Check::ShuffleEveryPlace, [mixes]),
        Cases::all(Check::ShuffleRefills, [resets()]),
    ]
}

fn orders(fixture: &mut Fixture<'_>) -> Result<Vec<Vec<Option<Card>>>, Error> {
    let shuffle = |_| fixture.test(&Input::of(USER)).and_then(|_| fixture.deck_cards());
    (0..SHUFFLES).map(shuffle).collect()
}

fn size(fixture: &mut Fixture<'_>) -> Result<Option<i64>, Error> {
    if !fixture.can_call(Function::DeckSize) {
        return Ok(None);
    }
    Ok(fixture.call(Function::DeckSize, &Input::of(USER))?.number)
}

fn resets() -> Case {
    case("called again after 20 cards were drawn", "give a full deck again", |fixture| {
        let distinct = |fixture: &Fixture<'_>| {
            Ok::<_, Error>(fixture.deck_cards()?.into_iter().flatten().collect::<CardSet>().len())
        };
        let unshuffled = fixture.probe.memory.bytes(fixture.deck(), fixture.deck_layout()?.size);
        fixture.test(&Input::of(USER))?;
        fixture.note_the_deck()?;
        let (top, left, cards) = (fixture.top(), size(fixture)?, distinct(fixture)?);
        expect(cards > Card::COUNT / 2, || "it makes no deck".to_owned())?;
        fixture.take(20)?;
        // Where `shuffle` only mixes, the deck is made again as it was for the first game.
        match (&fixture.plan.variant.deck, unshuffled) {
            (DeckStart::Helper(helper), _) => fixture.call_helper(helper, &Input::of(USER))?,
            (DeckStart::Main, Some(bytes)) => fixture.probe.memory.write(fixture.deck(), &bytes)?,
            _ => {}
        }
        fixture.test(&Input::of(USER))?;
        if let (Some(field), Some(first), Some(now)) =
            (&fixture.deck_layout()?.top, top, fixture.top())
        {
            expect(now == first, || {
                format!(
                    "{} is {now} after a second shuffle, and was {first} after the first",
                    field.name
                )
            })?;
        }
        if let (Some(first), Some(now)) = (left, size(fixture)?) {
            expect(now == first, || {
                format!(
                    "deck_size gives {now} after a second shuffle, and gave {first} after the first"
                )
            })?;
        }
        // A deck that is not whole in the first place has paid for that.
        let now = distinct(fixture)?;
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

fn deal(fixture: &mut Fixture<'_>) -> Result<Deal, Error> {
    let deck = fixture.deck_cards()?;
    let reply = fixture.test(&Input::of(USER))?;
    let signature = fixture.plan.adapter.signature(Function::Deal);
    if !signature.is_some_and(|signature| signature.takes_both_players())
        || fixture.hand(COMPUTER)?.is_empty()
    {
        fixture.test(&Input::of(COMPUTER))?;
    }
    fixture.expect_success(&reply);
    for seat in [USER, COMPUTER] {
        fixture.inspect_the_nodes(seat)?;
        fixture.check_the_count(seat, "the hand")?;
    }
    let hands = [fixture.hand(USER)?, fixture.hand(COMPUTER)?];
    let counts = hands.each_ref().map(Vec::len);
    let books = [fixture.number_of_books(USER)?, fixture.number_of_books(COMPUTER)?];
    let counts = [0, 1]
        .map(|seat| counts[seat] + if counts[seat] == HAND - 4 && books[seat] > 0 { 4 } else { 0 });
    Ok(Deal { deck, hands, counts })
}

pub fn deal_player_cards() -> Vec<Cases> {
    let from_the_deck =
        case("with a full deck", "deal the deck's own cards, each once", |fixture| {
            let Deal { deck, hands, .. } = deal(fixture)?;
            hands.iter().try_for_each(|hand| {
                let is_possible = |card: &Card| {
                    hand.iter().filter(|other| *other == card).count() <= copies(&deck, *card)
                };
                expect(!hand.is_empty() && hand.iter().all(is_possible), || {
                    format!("a hand then holds {}", names(hand))
                })
            })
        });
    let seven = case("dealing to both players", "deal seven cards", |fixture| {
        let Deal { counts, .. } = deal(fixture)?;
        let short = counts.iter().position(|&count| count != HAND);
        short.map_or(Ok(()), |seat| Err(wrong(format!("a hand gets {} cards", counts[seat]))))
    });
    let used = case(
        "dealing to both players",
        "take the cards that it deals off the deck, and no others",
        uses_its_cards,
    );
    let refuses = [case("with six cards left", "return an error, such as -1", |fixture| {
        fixture.take(Card::COUNT - 6)?;
        if size(fixture)? == Some(Card::COUNT as i64) {
            return Err(wrong("next_card takes no card"));
        }
        let reply = fixture.test(&Input::of(USER))?;
        expect(!fixture.gives_an_int() || reply.number != Some(0), || "it returned 0".to_owned())
    })];
    vec![
        Cases::all(Check::DealFromTheDeck, [from_the_deck]),
        Cases::all(Check::DealSeven, [seven]),
        Cases::all(Check::DealUsesItsCards, [used]),
        Cases::all(Check::DealShortDeck, refuses),
    ]
}

fn uses_its_cards(fixture: &mut Fixture<'_>) -> Step {
    let (top, left) = (fixture.top(), size(fixture)?);
    let Deal { deck, hands, counts } = deal(fixture)?;
    let mut seen: Vec<Option<Card>> = hands.iter().flatten().copied().map(Some).collect();
    expect(!seen.is_empty(), || "it deals nothing".to_owned())?;
    let twice = |seen: &[Option<Card>]| {
        seen.iter().flatten().copied().find(|&card| copies(seen, card) > copies(&deck, card))
    };
    if let Some(card) = twice(&seen) {
        return Err(wrong(format!("{card} is dealt twice")));
    }
    let moved = |before: Option<i64>, now: Option<i64>| {
        Some(before?.abs_diff(now?)).filter(|&moved| moved > 0)
    };
    let dealt = counts[0] + counts[1];
    let now_left = size(fixture)?;
    match moved(top, fixture.top()).or(moved(left, now_left)) {
        Some(used) => expect(used == dealt as u64, || {
            format!("two deals gave out {dealt} cards, but took {used} off the deck")
        }),
        None if now_left == Some(Card::COUNT as i64) => {
            Err(wrong("deck_size still gives 52".to_owned()))
        }
        None if fixture.can_call(Function::NextCard) => {
            let next = fixture.call(Function::NextCard, &Input::of(USER))?.card;
            seen.push(next.and_then(|address| fixture.card_at(address)));
            twice(&seen).map_or(Ok(()), |card| {
                Err(wrong(format!("{card} is dealt, and is the next card too")))
            })
        }
        None => Ok(()),
    }
}

fn walks(count: usize) -> Case {
    case(
        format!("called {count} times on a full deck"),
        "return each card of the deck once",
        move |fixture| {
            let (deck, mut drawn) = (fixture.deck_cards()?, Vec::new());
            for call in 1..=count {
                let address = fixture.test(&Input::of(USER))?.card.unwrap_or(0);
                expect(address != 0, || format!("call {call} returned NULL"))?;
                let card = fixture.card_at(address);
                drawn.push(card);
                let allowed = deck.iter().filter(|&&other| other == card).count();
                expect(drawn.iter().filter(|&&other| other == card).count() <= allowed, || {
                    match card {
                        Some(card) if allowed > 0 => format!("call {call} gave {card} again"),
                        _ => {
                            format!("call {call} returned something that is not a card of the deck")
                        }
                    }
                })?;
            }
            Ok(())
        },
    )
}

pub fn draws_the_whole_deck() -> Case {
    walks(Card::COUNT)
}

pub fn next_card() -> Vec<Cases> {
    let stops = case("with an empty deck", "return NULL", |fixture| {
        for _ in 0..Card::COUNT {
            fixture.test(&Input::of(USER))?;
        }
        let gives_a_pointer =
            fixture.plan.adapter.callee(Function::NextCard).routine.result.target().is_some();
        let card = fixture.test(&Input::of(USER))?.card;
        expect(card == Some(0) || !gives_a_pointer, || "it did not return NULL".to_owned())
    });
    vec![
        Cases::all(Check::NextNewCards, [walks(2)]),
        Cases::all(Check::NextWholeDeck, [draws_the_whole_deck()]),
        Cases::all(Check::NextEmptyDeck, [stops]),
    ]
}

fn expect_the_size(fixture: &mut Fixture<'_>, drawn: i64) -> Step {
    fixture.should(format!("return {}", 52 - drawn));
    let size = fixture.test(&Input::of(USER))?.number.unwrap_or_default();
    expect(size == 52 - drawn, || format!("with {drawn} of the 52 cards drawn, it returned {size}"))
}

pub fn deck_size() -> Vec<Cases> {
    let full = case("with a full deck", "return 52", |fixture| {
        let size = fixture.test(&Input::of(USER))?.number.unwrap_or_default();
        expect(size == 52, || format!("it returned {size}"))
    });
    let follows = case("as the cards are drawn", "", |fixture| {
        for drawn in 1..=52 {
            fixture.take(1)?;
            expect_the_size(fixture, drawn)?;
        }
        Ok(())
    });
    // Where `next_card` is faulty, only a deal can show how the submission takes cards off its deck.
    let follows_deals = case("as the cards are dealt", "", |fixture| {
        let is_needed = fixture.plan.variant.stand_ins.contains(&Function::NextCard);
        expect(is_needed && fixture.plan.adapter.layouts.player.is_some(), String::new)?;
        for (seat, drawn) in [(USER, 7), (COMPUTER, 14)] {
            fixture.call(Function::Deal, &Input::of(seat))?;
            expect_the_size(fixture, drawn)?;
        }
        Ok(())
    });
    vec![
        Cases::all(Check::SizeOfAFullDeck, [full]),
        Cases::any(Check::SizeAfterDraws, [follows, follows_deals]),
    ]
}

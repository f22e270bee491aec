//! The functions that choose a rank.
//!
//! Some solutions play the whole turn in them. The other player holds each rank too, so that the
//! choice then shows in the cards that move.

use gofish::{Card, Rank, Seat};

use crate::{
    observe::{
        adapter::{Gives, TENS},
        checks::{
            case::{Case, Cases, Step, case, expect},
            fixture::{COMPUTER, Fixture, Input, Reply, USER, cards, names},
        },
        probe::{Error, wrong},
    },
    rubric::{Check, Function},
};

/// Three fair ranks leave one out this often in fewer than one of 10^10 tries.
const CHOICES: usize = 60;
const LONGEST_PATTERN: usize = 12;

struct Choice {
    rank: Option<Rank>,
    /// The function went on to move the cards.
    was_played: bool,
    reply: Reply,
}

impl Choice {
    fn describe(&self) -> String {
        match (self.rank, &self.reply.rank) {
            (Some(rank), _) if self.was_played => format!("it played {rank}"),
            (_, Some(value)) => format!("it returned {value}"),
            _ if self.reply.is_waiting => {
                "it does not accept the answer, and waits for another".to_owned()
            }
            _ => "it chose nothing".to_owned(),
        }
    }
}

fn choose(fixture: &mut Fixture<'_>, seat: Seat) -> Result<Choice, Error> {
    let other = if seat == USER { COMPUTER } else { USER };
    let before = fixture.hand(other)?;
    let reply = fixture.test(&Input::of(seat))?;
    let after = fixture.hand(other)?;
    let taken: Vec<Rank> =
        before.iter().filter(|card| !after.contains(card)).map(|card| card.rank()).collect();
    let returned = fixture.rank_in(&reply);
    let rank =
        returned.filter(|rank| taken.is_empty() || taken.contains(rank)).or(taken.first().copied());
    Ok(Choice { rank, was_played: !taken.is_empty(), reply })
}

/// Gives `seat` these cards, and the other player a spade of each of their ranks and a two.
fn seat_with(fixture: &mut Fixture<'_>, seat: Seat, hand: &[Card]) -> Step {
    let spades = hand.iter().map(|card| Card::new(card.rank(), gofish::Suit::Spades));
    fixture.give(seat, hand)?;
    fixture.give(
        if seat == USER { COMPUTER } else { USER },
        &Vec::from_iter(spades.chain(cards("2S"))),
    )
}

/// The computer's choices from one hand, which must be of its ranks and leave it as it is.
fn choices(fixture: &mut Fixture<'_>, held: &str, count: usize) -> Result<Vec<Rank>, Error> {
    let hand = cards(held);
    seat_with(fixture, COMPUTER, &hand)?;
    let mut ranks = Vec::new();
    for _ in 0..count {
        let choice = choose(fixture, COMPUTER)?;
        let rank = choice.rank.filter(|&rank| hand.iter().any(|card| card.rank() == rank));
        ranks.push(rank.ok_or_else(|| wrong(choice.describe()))?);
        if choice.was_played {
            for seat in [USER, COMPUTER] {
                let player = fixture.player(seat);
                fixture.player_layout()?.hand.clear(&mut fixture.probe, player)?;
            }
            seat_with(fixture, COMPUTER, &hand)?;
        }
        let now = fixture.hand(COMPUTER)?;
        expect(now == hand, || format!("the hand then holds {}", names(&now)))?;
    }
    Ok(ranks)
}

pub fn computer_play() -> Vec<Cases> {
    let held = |held: &'static str| {
        case(
            format!("with the hand {held}"),
            "return a rank that is in the hand, and leave the hand as it is",
            move |fixture| choices(fixture, held, 20).map(drop),
        )
    };
    let random = case(
        format!("called {CHOICES} times with the hand 5C 9D KH"),
        "choose among all the cards of the hand at random",
        |fixture| {
            let ranks = choices(fixture, "5C 9D KH", CHOICES)?;
            for rank in [Rank::FIVE, Rank::NINE, Rank::KING] {
                expect(ranks.contains(&rank), || {
                    format!("it never chose {rank} in {CHOICES} calls")
                })?;
            }
            (1..=LONGEST_PATTERN).try_for_each(|period| {
                expect(ranks[period..] != ranks[..CHOICES - period], || {
                    format!("its choices repeat every {period} calls")
                })
            })
        },
    );
    let empty = case("with an empty hand", "return 0", |fixture| {
        fixture.test(&Input::of(COMPUTER)).map(drop)
    });
    vec![
        Cases::all(Check::ComputerHeldRank, [held("5C 9D KH")]),
        Cases::all(Check::ComputerSmallHands, [held("5C"), held("10C AD")]),
        Cases::all(Check::ComputerAtRandom, [random]),
        Cases::all(Check::ComputerEmptyHand, [empty]),
    ]
}

/// Types the lines, and expects the last to be taken as `rank`.
fn takes(fixture: &mut Fixture<'_>, lines: &[&str], rank: Rank) -> Result<Choice, Error> {
    let signature = fixture.plan.adapter.signature(Function::UserPlay);
    // A function that gives no letter may report a refusal, and leave the asking again to `main`.
    let gives_a_status = signature.is_some_and(|signature| match &signature.gives {
        Gives::Number(integer) => integer.size > 1 || integer.is_bool,
        Gives::Nothing => true,
        Gives::Text | Gives::Card => false,
    });
    fixture.typing = lines.iter().map(|&line| line.to_owned()).collect();
    loop {
        let left = fixture.typing.len();
        let choice = choose(fixture, USER)?;
        let typed = lines[..lines.len() - fixture.typing.len()].last().and_then(|&line| {
            Rank::all()
                .find(|&rank| fixture.plan.conventions.keys.of(rank) == line)
                .or(line.parse().ok())
        });
        let is_refusal = gives_a_status && !choice.was_played && choice.rank != typed;
        if !(is_refusal && (1..left).contains(&fixture.typing.len())) {
            expect(choice.rank == Some(rank) && fixture.typing.is_empty(), || choice.describe())?;
            return Ok(choice);
        }
    }
}

/// Only the last of the `typed` ranks is held.
fn typing(held: &'static str, typed: &'static str) -> Case {
    let ranks = Vec::from_iter(typed.split(' ').filter_map(|rank| rank.parse::<Rank>().ok()));
    let last = ranks[ranks.len() - 1];
    let refusals =
        if ranks.len() > 1 { "ask again after each rank that is not held, and then " } else { "" };
    let given = format!("with the hand {held}, typing {}", typed.replace(' ', ", "));
    case(given, format!("{refusals}return the rank {last}"), move |fixture| {
        seat_with(fixture, USER, &cards(held))?;
        let lines =
            Vec::from_iter(ranks.iter().map(|&rank| fixture.plan.conventions.keys.of(rank)));
        if takes(fixture, &lines, last)?.was_played {
            return Ok(());
        }
        fixture.should("leave the hand as it is");
        fixture.expect_hand(USER, "the hand", &cards(held))
    })
}

pub fn typing_an_ace() -> Case {
    typing("5C KD AH", "A")
}

/// What is left unread of a ten must not spoil the next answer.
pub fn typing_a_ten(ten: &'static str) -> Case {
    case(
        "with the hand 5C 10D, typing 10 and then 5",
        "return the rank of 10D when the player types 10. Called again, it should return the rank of 5C for 5",
        move |fixture| {
            seat_with(fixture, USER, &cards("5C 10D"))?;
            if takes(fixture, &[fixture.plan.conventions.keys.in_place_of(ten)], Rank::TEN)?
                .was_played
            {
                return Ok(());
            }
            takes(fixture, &["5"], Rank::FIVE).map(drop)
        },
    )
}

/// The next call must not refuse what was left of the last answer. It is no check, since `main` may read that away.
pub fn reads_whole_answers(ten: &'static str) -> Case {
    case("typing 10 and then 5", "print no error", move |fixture| {
        seat_with(fixture, USER, &cards("5C 10D"))?;
        if takes(fixture, &[ten], Rank::TEN)?.was_played {
            return Ok(());
        }
        takes(fixture, &["5"], Rank::FIVE)?;
        let printed = fixture.probe.terminal.take_output();
        expect(!printed.to_lowercase().contains("error"), || "it prints an error".to_owned())
    })
}

pub fn user_play() -> Vec<Cases> {
    let ends = case("at the end of input", "return 0", |fixture| {
        fixture.give(USER, &cards("5C"))?;
        fixture.typing = vec![Fixture::END_OF_INPUT.to_owned(); 20].into();
        match fixture.test(&Input::of(USER)) {
            Ok(reply) => expect(!reply.is_waiting, || "it asks without end".to_owned()),
            Err(Error::Submission(failure)) if failure.exit_status().is_some() => Ok(()),
            Err(error) => Err(error),
        }
    });
    vec![
        Cases::all(
            Check::UserHeldRank,
            [
                typing("5C KD AH", "5"),
                typing("5C KD AH", "K"),
                typing("5C KD AH", "A"),
                typing("3C JD QH", "J"),
                typing("3C JD QH", "Q"),
                typing("9C", "9"),
            ],
        ),
        Cases::all(Check::UserWrongRank, [typing("5C KD AH", "9 Q 2 5")]),
        Cases::any(Check::UserTen, TENS.map(typing_a_ten)),
        Cases::all(Check::UserEndOfInput, [ends]),
    ]
}

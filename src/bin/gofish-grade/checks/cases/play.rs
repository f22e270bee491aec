//! The functions that choose a rank: 6 points.
//!
//! Some solutions play the whole turn in them. The other player holds each rank too, so that the
//! choice then shows in the cards that move.

use gofish::{Card, Rank, Seat};

use crate::{
    adapter::{Function, Gives, TENS},
    checks::{
        bench::{Bench, COMPUTER, Input, Reply, USER, cards, names},
        check::{Case, Check, Passes, Step, case, expect},
    },
    probe::Trouble,
};

/// Three fair ranks leave one out this often in fewer than one of 10^10 tries.
const CHOICES: usize = 60;
const LONGEST_PATTERN: usize = 12;
/// The place of the check whose cases type each of [`TENS`].
pub const TYPING_A_TEN: usize = 2;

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
            _ if self.reply.is_waiting => "it asks again".to_owned(),
            _ => "it chose nothing".to_owned(),
        }
    }
}

fn choose(bench: &mut Bench<'_>, seat: Seat) -> Result<Choice, Trouble> {
    let other = if seat == USER { COMPUTER } else { USER };
    let before = bench.hand(other)?;
    let reply = bench.test(&Input::of(seat))?;
    let after = bench.hand(other)?;
    let taken: Vec<Rank> =
        before.iter().filter(|card| !after.contains(card)).map(|card| card.rank()).collect();
    let returned = bench.rank_in(&reply);
    let rank =
        returned.filter(|rank| taken.is_empty() || taken.contains(rank)).or(taken.first().copied());
    Ok(Choice { rank, was_played: !taken.is_empty(), reply })
}

/// Gives `seat` these cards, and the other player a spade of each of their ranks and a two.
fn seat_with(bench: &mut Bench<'_>, seat: Seat, hand: &[Card]) -> Step {
    let spades = hand.iter().map(|card| Card::new(card.rank(), gofish::Suit::Spades));
    bench.give(seat, hand)?;
    bench.give(
        if seat == USER { COMPUTER } else { USER },
        &Vec::from_iter(spades.chain(cards("2S"))),
    )
}

/// The computer's choices from one hand, which must be of its ranks and leave it as it is.
fn choices(bench: &mut Bench<'_>, held: &str, count: usize) -> Result<Vec<Rank>, Trouble> {
    let hand = cards(held);
    seat_with(bench, COMPUTER, &hand)?;
    let mut ranks = Vec::new();
    for _ in 0..count {
        let choice = choose(bench, COMPUTER)?;
        let rank = choice.rank.filter(|&rank| hand.iter().any(|card| card.rank() == rank));
        ranks.push(rank.ok_or_else(|| Trouble::Wrong(choice.describe()))?);
        if choice.was_played {
            for seat in [USER, COMPUTER] {
                let player = bench.player(seat);
                bench.player_layout()?.hand.clear(&mut bench.probe, player)?;
            }
            seat_with(bench, COMPUTER, &hand)?;
        }
        let now = bench.hand(COMPUTER)?;
        expect(now == hand, || format!("the hand then holds {}", names(&now)))?;
    }
    Ok(ranks)
}

pub fn computer_play() -> Vec<Check> {
    let held = |held: &'static str| {
        case(format!("on {held}: expected a rank that it holds"), move |bench| {
            choices(bench, held, 20).map(drop)
        })
    };
    let random = case(
        format!("called {CHOICES} times on 5C 9D KH: expected each rank, in no pattern"),
        |bench| {
            let ranks = choices(bench, "5C 9D KH", CHOICES)?;
            for rank in [Rank::FIVE, Rank::NINE, Rank::KING] {
                expect(ranks.contains(&rank), || format!("it never chose {rank}"))?;
            }
            (1..=LONGEST_PATTERN).try_for_each(|period| {
                expect(ranks[period..] != ranks[..CHOICES - period], || {
                    format!("its choices repeat every {period}")
                })
            })
        },
    );
    let empty = case("on an empty hand: expected it to return", |bench| {
        bench.test(&Input::of(COMPUTER)).map(drop)
    });
    vec![
        Check::of(1, [held("5C 9D KH")]),
        Check::of(1, [held("5C"), held("10C AD")]),
        Check::of(1, [random]),
        Check::of(0, [empty]),
    ]
}

/// Types the lines, and expects the last to be taken as `rank`.
fn takes(bench: &mut Bench<'_>, lines: &[&str], rank: Rank) -> Result<Choice, Trouble> {
    let signature = bench.plan.adapter.signature(Function::UserPlay);
    // A function that gives no letter may report a refusal, and leave the asking again to `main`.
    let gives_a_status = signature.is_some_and(|own| match &own.gives {
        Gives::Number(integer) => integer.size > 1 || integer.is_bool,
        Gives::Nothing => true,
        Gives::Text | Gives::Card => false,
    });
    bench.typing = lines.iter().map(|&line| line.to_owned()).collect();
    loop {
        let left = bench.typing.len();
        let choice = choose(bench, USER)?;
        let typed = lines[..lines.len() - bench.typing.len()]
            .last()
            .and_then(|line| line.parse::<Rank>().ok());
        let is_refusal = gives_a_status && !choice.was_played && choice.rank != typed;
        if !(is_refusal && (1..left).contains(&bench.typing.len())) {
            expect(choice.rank == Some(rank) && bench.typing.is_empty(), || choice.describe())?;
            return Ok(choice);
        }
    }
}

fn typing(lines: &'static [&'static str], rank: Rank) -> Case {
    case(format!("on 5C KD AH, typing {}: expected {rank}", lines.join(", ")), move |bench| {
        seat_with(bench, USER, &cards("5C KD AH"))?;
        takes(bench, lines, rank).map(drop)
    })
}

/// What is left unread of a ten must not spoil the next answer.
fn typing_a_ten(ten: &'static str) -> Case {
    case(
        "on 5C 10D, typing 10, T, X, 1 or 0: expected a ten, and then a five for 5",
        move |bench| {
            seat_with(bench, USER, &cards("5C 10D"))?;
            if takes(bench, &[ten], Rank::TEN)?.was_played {
                return Ok(());
            }
            takes(bench, &["5"], Rank::FIVE).map(drop)
        },
    )
}

pub fn user_play() -> Vec<Check> {
    let ends = case("at the end of input: expected it to return", |bench| {
        bench.give(USER, &cards("5C"))?;
        bench.typing = vec![Bench::END_OF_INPUT.to_owned(); 20].into();
        match bench.test(&Input::of(USER)) {
            Ok(reply) => expect(!reply.is_waiting, || "it asks without end".to_owned()),
            Err(Trouble::Fault(fault)) if fault.exit_status().is_some() => Ok(()),
            Err(trouble) => Err(trouble),
        }
    });
    vec![
        Check::of(
            1,
            [typing(&["5"], Rank::FIVE), typing(&["K"], Rank::KING), typing(&["A"], Rank::ACE)],
        ),
        Check::of(1, [typing(&["9", "Q", "5"], Rank::FIVE)]),
        Check::of(1, TENS.map(typing_a_ten)).passing(Passes::InOneCase),
        Check::of(0, [ends]),
    ]
}

//! The turn loop and the replay loop.

use std::io;

use rand::Rng;

use super::{Console, prompt, transcript::Transcript};
use crate::{Ask, Deck, Driver, Rules, Seat, Strategy};

/// What a classic session may vary.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A hit that makes no book passes the turn.
    pub hit_passes: bool,
    /// The first game's deck, in place of a shuffle.
    pub first_deck: Option<Deck>,
}

/// Plays classic games until the person declines another or the input ends.
/// `new_opponent` gives Player 2 for each game, from its rules.
pub fn play<S: Strategy>(
    console: &mut impl Console,
    mut options: Options,
    mut new_opponent: impl FnMut(Rules) -> S,
    rng: &mut dyn Rng,
) -> io::Result<()> {
    let rules = Rules { again_after_hit: !options.hit_passes, ..Rules::CLASSIC };
    let answer = loop {
        let deck = options.first_deck.take().unwrap_or_else(|| Deck::shuffled(rng));
        let answer = match play_game(console, rules, deck, new_opponent(rules), rng)? {
            Outcome::Finished => prompt::ask_play_again(console)?,
            Outcome::InputEnded => None,
        };
        if answer != Some(true) {
            break answer;
        }
    };
    if answer.is_none() {
        // The input ended with the cursor after a prompt.
        writeln!(console)?;
    }
    writeln!(console, "Exiting.")?;
    console.flush()
}

enum Outcome {
    Finished,
    InputEnded,
}

fn play_game(
    console: &mut impl Console,
    rules: Rules,
    deck: Deck,
    opponent: impl Strategy,
    rng: &mut dyn Rng,
) -> io::Result<Outcome> {
    writeln!(console, "Shuffling deck...")?;
    let mut transcript = Transcript::default();
    let mut events = Vec::new();
    let mut opponent = Some(opponent);
    let player_in = |seat| opponent.take_if(|_| seat == Seat::SECOND);
    let mut driver = Driver::deal(rules, deck, player_in, |event| events.push(event))
        .map_err(io::Error::other)?;
    loop {
        for event in events.drain(..) {
            transcript.tell(event, console)?;
        }
        transcript.show_table(console)?;
        let ask = match driver.game().turn() {
            None => return transcript.show_result(console).map(|()| Outcome::Finished),
            Some(Seat::FIRST) => {
                let held = driver.game().view(Seat::FIRST).hand().ranks();
                let Some(rank) = prompt::ask_rank(console, held)? else {
                    return Ok(Outcome::InputEnded);
                };
                Ask { target: Seat::SECOND, rank }
            }
            Some(seat) => {
                let ask = driver.choose(rng);
                let ask = ask.ok_or_else(|| io::Error::other("the opponent made no ask"))?;
                writeln!(console, "{seat}'s turn, enter a Rank: {}", ask.rank)?;
                ask
            }
        };
        driver.ask(ask, |event| events.push(event)).map_err(io::Error::other)?;
    }
}

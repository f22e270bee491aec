//! Noting how a game ended, and answering the question after it.

use gofish::{Card, Seat};

use super::Person;
use crate::observe::referee::{
    line::{self, Line},
    prompt::{self, Prompt},
    record::{ASK_LIMIT, AfterTheGame, Game, State, Table, Unfinished},
};

impl Person<'_> {
    fn note_the_end(&mut self, game: &mut Game) {
        game.last_table = self.final_table(game);
        game.has_an_empty_deck |= self.opponent.has_an_empty_deck();
        game.last_calls = self.opponent.calls();
        game.text.end = self.opponent.transcript.len();
    }

    /// Adds a game that the script leaves early.
    pub(super) fn record(&mut self, mut game: Game) {
        self.note_the_end(&mut game);
        self.run.games.push(game);
    }

    /// Adds a game that has gone as far as it can. Gives the next one, if that has begun.
    pub(super) fn close(
        &mut self,
        mut game: Game,
        prompt: Option<Prompt>,
    ) -> anyhow::Result<Option<Game>> {
        self.note_the_end(&mut game);
        let is_announced = !game.asks.is_empty() && prompt::tells_of_an_end(self.heard());
        let is_orderly = self.state.exit_status().is_some() || self.state == State::Shuffling;
        let has_ended = is_announced || (is_orderly && self.is_over(&game));
        let mut next = None;
        if prompt == Some(Prompt::PlayAgain) {
            let [yes, no] = prompt::yes_and_no(self.heard());
            let wants_another = self.script.answers_yes() && self.run.games.is_empty();
            let mut after = self.opponent.start_a_game();
            self.answer(if wants_another { yes } else { no }, &mut after)?;
            if wants_another {
                (game.after_the_game, next) = (Some(AfterTheGame::Yes), Some(after));
            } else {
                game.after_the_game = Some(AfterTheGame::No(self.say_goodbye(&mut after)?));
            }
        } else if prompt.is_none()
            && !matches!(self.state, State::Endless | State::Overfull)
            && has_ended
        {
            game.after_the_game = Some(AfterTheGame::NoQuestion(self.state.clone()));
        } else {
            game.unfinished = Some(self.unfinished(&game, prompt));
        }
        self.run.games.push(game);
        Ok(next)
    }

    fn say_goodbye(&mut self, after: &mut Game) -> anyhow::Result<State> {
        if self.state == State::Waiting && self.prompt(after) == Prompt::Pause {
            self.answer("", after)?;
        }
        let shows_a_hand =
            line::parse_all(self.heard()).iter().any(|line| matches!(line, Line::Hand(..)));
        let goes_on = !matches!(self.state, State::Stopped(_));
        Ok(if goes_on && shows_a_hand { State::StartsAnotherGame } else { self.state.clone() })
    }

    fn unfinished(&self, game: &Game, prompt: Option<Prompt>) -> Unfinished {
        let state = match prompt {
            Some(_) if game.asks.len() > ASK_LIMIT => State::Endless,
            Some(_) => State::TakesNoRank,
            None => self.state.clone(),
        };
        let is_stuck = prompt.is_some() && !self.refused.is_empty();
        let at = if is_stuck { self.first_refusal } else { game.text.end };
        let is_empty = |table: &Table, seat| table.hand(seat).is_some_and(<[Card]>::is_empty);
        let empty_hand = match game.last_table.as_ref().filter(|_| game.is_watched) {
            Some(table) => {
                [Seat::FIRST, Seat::SECOND].into_iter().find(|&seat| is_empty(table, seat))
            }
            None => self.shown(game).filter(Vec::is_empty).map(|_| Seat::FIRST),
        };
        // A hand that never had cards has not run out of them.
        Unfinished {
            state,
            empty_hand: empty_hand.filter(|_| game.was_dealt && !game.asks.is_empty()),
            at,
        }
    }
}

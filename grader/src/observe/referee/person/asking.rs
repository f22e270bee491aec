//! Typing a rank, and seeing whether the program takes it.

use gofish::{Card, Rank, RankSet, Seat, rand::seq::IteratorRandom};

use super::{Person, REFUSAL_LIMIT};
use crate::{
    observe::{
        adapter::{Keys, TENS},
        referee::{
            line::{self, Line},
            prompt::Prompt,
            record::{Ask, Game, Refusal, State, WrongRank, called_between},
            script::{Script, Style},
        },
    },
    rubric::Function,
};

/// What came of typing a rank.
struct Reply {
    /// `None` if the program has stopped.
    prompt: Option<Prompt>,
    has_moved: bool,
}

impl Person<'_> {
    /// `held` is the rank, if it is in the hand. The ask stays in the game only if the program takes it.
    fn ask(
        &mut self,
        game: &mut Game,
        held: Option<Rank>,
        typed: &'static str,
    ) -> anyhow::Result<Reply> {
        let (table, shown, place) = (self.opponent.table(), self.shown(game), game.asks.len());
        let (before, at) = (self.heard_from, self.opponent.transcript.len());
        game.asks.push(Ask {
            mover: Seat::FIRST,
            rank: held,
            table: table.clone(),
            calls: self.opponent.calls(),
            at,
        });
        game.last_table = None;
        self.answer(typed, game)?;
        let prompt = self.reach_a_question(game)?;
        let is_watched = game.is_watched && game.was_dealt && table.is_some();
        // These show a move even where the cards cannot be read, or the program loses them.
        let moving = [Function::NextCard, Function::RemoveCard, Function::ComputerPlay];
        let called = called_between(&game.asks[place].calls, &self.opponent.calls());
        let has_moved = prompt != Some(Prompt::Rank)
            || called.iter().any(|function| moving.contains(function))
            || game.asks.len() > place + 1
            || if is_watched {
                self.opponent.table() != table
            } else {
                self.tells_of_a_move(shown, &self.opponent.transcript[before..at])
            };
        if !has_moved {
            game.asks.pop();
            self.run.refusals.push(Refusal {
                typed,
                held,
                is_watched,
                text: at..self.opponent.transcript.len(),
            });
        }
        Ok(Reply { prompt, has_moved })
    }

    /// `hand` and `before` are what was shown when the rank was typed.
    fn tells_of_a_move(&self, hand: Option<Vec<(Card, String)>>, before: &str) -> bool {
        let lines = line::parse_all(self.heard());
        let tells = |line: &Line| match line {
            Line::Hand(Seat::FIRST, now) => Some(now) != hand.as_ref(),
            Line::Prompt(seat, _) => *seat == Seat::SECOND,
            _ => line.is_an_outcome(),
        };
        // Where no hand can be read, a refusal is an error and no news. The first line is the answer.
        let is_news =
            |text: &str| line::parse(text) != Some(Line::Error) && !before.contains(text.trim());
        let has_news = self.heard().lines().skip(1).any(is_news);
        lines.iter().any(tells) || (hand.is_none() && (has_news || !lines.contains(&Line::Error)))
    }

    fn held_ranks(&mut self, game: &Game) -> RankSet {
        self.hand(game).into_iter().flatten().map(Card::rank).collect()
    }

    /// The ranks of `held` that the run's style and script would rather ask for.
    fn preferred_ranks(&mut self, game: &Game, held: RankSet) -> RankSet {
        let table = if game.is_watched { self.opponent.table() } else { None };
        let theirs = table.iter().flat_map(|table| table.hand(Seat::SECOND)).flatten();
        let theirs: RankSet = theirs.map(|card| card.rank()).collect();
        match Style::of(self.run.number) {
            _ if self.script == Script::ShownTen => {
                held.iter().filter(|&rank| rank == Rank::TEN).collect()
            }
            Style::Random => held,
            Style::Hitting => held.intersection(theirs),
            Style::Missing => held.iter().filter(|&rank| !theirs.contains(rank)).collect(),
        }
    }

    fn keys(&self) -> Keys {
        self.referee.learnt.map_or(Keys::Capitals, |learnt| learnt.keys)
    }

    /// The likeliest spelling of the rank that has not just been refused.
    fn spelling(&self, rank: Rank) -> Option<&'static str> {
        let known = self.run.taken_ten.or(self.referee.learnt.and_then(|learnt| learnt.typed_ten));
        let known = if self.script != Script::ShownTen { known } else { None };
        // A program that shows `1` may take `10` only by leaving the `0` unread.
        let shown =
            self.run.shown_ten.filter(|shown| known.is_some_and(|known| known.starts_with(shown)));
        let tens = shown.into_iter().chain(known).chain(self.run.shown_ten).chain(TENS);
        let spellings: Vec<&str> =
            if rank == Rank::TEN { tens.collect() } else { vec![self.keys().of(rank)] };
        spellings.into_iter().find(|typed| !self.refused.contains(typed))
    }

    pub(super) fn ask_rightly(&mut self, game: &mut Game) -> anyhow::Result<Option<Prompt>> {
        let held = self.held_ranks(game);
        let shown = self.shown(game).unwrap_or_default();
        let shown_ten =
            TENS.into_iter().find(|ten| shown.iter().any(|(_, spelling)| spelling == ten));
        self.run.shown_ten = self.run.shown_ten.or(shown_ten);
        // With no hand in sight, or once its ranks are refused, any rank is worth a try.
        let choices = [self.preferred_ranks(game, held), held, RankSet::FULL].map(|ranks| {
            Vec::from_iter(ranks.iter().filter_map(|rank| Some((rank, self.spelling(rank)?))))
        });
        let choices = choices.into_iter().find(|choices| !choices.is_empty());
        let (rank, typed) =
            choices.into_iter().flatten().choose(&mut self.rng).unwrap_or((Rank::ACE, "A"));

        let reply = self.ask(game, held.contains(rank).then_some(rank), typed)?;
        if reply.has_moved {
            self.refused.clear();
            if rank == Rank::TEN && held.contains(rank) {
                self.run.taken_ten = Some(typed);
            }
        } else {
            if self.refused.is_empty() {
                self.first_refusal = self.opponent.transcript.len();
            }
            self.refused.push(typed);
        }
        Ok(reply.prompt)
    }

    /// Types a rank that is not held, and if it is refused, one that is.
    pub(super) fn ask_wrongly(&mut self, game: &mut Game) -> anyhow::Result<Option<Prompt>> {
        let held = self.held_ranks(game);
        let rank = Rank::all().find(|&rank| rank != Rank::TEN && !held.contains(rank));
        let (Some(rank), false) = (rank, held.is_empty()) else { return self.ask_rightly(game) };
        let (start, was_in_user_play) =
            (self.opponent.transcript.len(), self.opponent.is_in_user_play() == Some(true));
        let Reply { mut prompt, has_moved } = self.ask(game, None, self.keys().of(rank))?;
        let text = start..self.opponent.transcript.len();
        let mut instead = match (has_moved, prompt) {
            (false, _) => None,
            (true, Some(_)) => Some(State::TakesAnyRank),
            (true, None) => Some(self.state.clone()),
        };
        let asks = game.asks.len();
        while instead.is_none() && game.asks.len() == asks {
            prompt = self.ask_rightly(game)?;
            instead = (self.refused.len() >= REFUSAL_LIMIT).then_some(State::TakesNoRank);
        }
        self.run.wrong_ranks.push(WrongRank { rank, text, was_in_user_play, instead });
        Ok(prompt)
    }
}

//! Playing Player 1 against the program, by a script. It judges nothing.

mod asking;
mod closing;

use gofish::{Card, Seat, SeededRng, seeded_rng};

use super::{
    Referee,
    line::{self, Line},
    opponent::{Build, Opponent},
    prompt::{self, Prompt, Situation},
    readings::Reading,
    record::{ASK_LIMIT, Game, Run, State, Table},
    script::Script,
    turns::shown_hand,
};

/// Enough to try every rank, and every way of writing ten.
const REFUSAL_LIMIT: usize = 24;
/// Questions in a row that are not for a rank.
const QUESTION_LIMIT: usize = 50;
/// A wrong rank is typed before each of these asks of Player 1's.
const WRONG_RANKS_BEFORE: [usize; 2] = [0, 2];

struct Person<'a> {
    referee: &'a Referee<'a>,
    opponent: Opponent<'a>,
    script: Script,
    run: Run,
    rng: SeededRng,
    state: State,
    /// Where the output since the last answer starts.
    heard_from: usize,
    /// What was typed in vain since the last move.
    refused: Vec<&'static str>,
    /// Where the first of those refusals ends.
    first_refusal: usize,
}

pub fn play<'a>(
    referee: &'a Referee<'a>,
    build: Build<'a>,
    reading: Reading,
    number: u32,
) -> anyhow::Result<Run> {
    let opponent = Opponent::start(referee, build, reading, number)?;
    let mut person = Person {
        referee,
        opponent,
        script: Script::of(number),
        run: Run { number, swaps_names: reading.swaps_names, ..Run::default() },
        rng: seeded_rng(number.into()),
        state: State::Waiting,
        heard_from: 0,
        refused: Vec::new(),
        first_refusal: 0,
    };
    let mut game = person.opponent.start_a_game();
    person.advance(&mut game)?;

    while let Some(next) = person.play_a_game(game)? {
        game = next;
    }
    Ok(Run {
        failure: match person.state {
            State::Stopped(failure) if failure.is_fatal() => Some(failure),
            _ => None,
        },
        transcript: person.opponent.transcript,
        ..person.run
    })
}

impl Person<'_> {
    fn heard(&self) -> &str {
        &self.opponent.transcript[self.heard_from..]
    }

    /// A shuffle in the middle of a game is passed over.
    fn advance(&mut self, game: &mut Game) -> anyhow::Result<()> {
        for _ in 0..ASK_LIMIT {
            self.state = self.opponent.advance(game, &self.referee.cpu_budget)?;
            if self.state != State::Shuffling || self.is_over(game) {
                return Ok(());
            }
        }
        self.state = State::Endless;
        Ok(())
    }

    fn answer(&mut self, line: &str, game: &mut Game) -> anyhow::Result<()> {
        self.opponent.type_line(line)?;
        self.run.answers.push(line.to_owned());
        self.heard_from = self.opponent.transcript.len();
        self.advance(game)
    }

    fn final_table(&mut self, game: &Game) -> Option<Table> {
        game.last_table.clone().or_else(|| self.opponent.table())
    }

    fn is_over(&mut self, game: &Game) -> bool {
        let has_seven = self.final_table(game).is_some_and(|table| table.most_books() >= 7);
        !game.asks.is_empty() && (has_seven || prompt::tells_of_an_end(self.heard()))
    }

    fn prompt(&mut self, game: &Game) -> Prompt {
        let situation = Situation {
            is_in_user_play: self.opponent.is_in_user_play(),
            is_before_the_deal: game.asks.is_empty() && self.opponent.is_before_the_deal(),
            has_begun: !game.asks.is_empty(),
            has_seven_books: self.final_table(game).is_some_and(|table| table.most_books() >= 7),
        };
        Prompt::of(self.heard(), situation)
    }

    /// Answers whatever is neither for a rank nor for another game. `None` if the program stops.
    fn reach_a_question(&mut self, game: &mut Game) -> anyhow::Result<Option<Prompt>> {
        let heard_from = self.heard_from;
        let mut reached = None;
        for _ in 0..QUESTION_LIMIT {
            if self.state != State::Waiting {
                break;
            }
            let answer = match self.prompt(game) {
                prompt @ (Prompt::Rank | Prompt::PlayAgain) => {
                    reached = Some(prompt);
                    break;
                }
                Prompt::Pause => "",
                Prompt::Consent => prompt::yes_and_no(self.heard())[0],
                // One word, for `scanf("%s")`, which still reads as the sample's name.
                Prompt::Name => "Player1",
                Prompt::Menu => "1",
            };
            self.answer(answer, game)?;
        }
        self.heard_from = heard_from;
        Ok(reached)
    }

    /// Plays `game` and adds it to the run. Gives the next one, if that has begun.
    fn play_a_game(&mut self, mut game: Game) -> anyhow::Result<Option<Game>> {
        let mut prompt = self.reach_a_question(&mut game)?;
        if prompt == Some(Prompt::Rank) {
            let text = self.opponent.transcript[game.text.start..].to_owned();
            game.is_watched = self.opponent.can_be_watched(&text);
            let last_line =
                text.lines().rfind(|line| !line.trim().is_empty()).and_then(line::parse);
            self.run.calls_the_person_two |=
                matches!(last_line, Some(Line::Prompt(Seat::SECOND, None)));
            self.run.guesses_the_seats |=
                game.is_watched && !self.opponent.knows_the_user() && shown_hand(&text).is_none();
            game.was_dealt = self.hand(&game).is_none_or(|hand| !hand.is_empty());
        }
        while prompt == Some(Prompt::Rank)
            && self.refused.len() < REFUSAL_LIMIT
            && game.asks.len() <= ASK_LIMIT
        {
            let made = game.asks.iter().filter(|ask| ask.mover == Seat::FIRST).count();
            if self.is_done(made) {
                self.record(game);
                return Ok(None);
            }
            let is_wrong = self.script == Script::WrongRanks
                && WRONG_RANKS_BEFORE.get(self.run.wrong_ranks.len()) == Some(&made);
            prompt =
                if is_wrong { self.ask_wrongly(&mut game)? } else { self.ask_rightly(&mut game)? };
        }
        self.close(game, prompt)
    }

    /// Whether the script stops here, when Player 1 has made so many asks in the game.
    fn is_done(&self, asks: usize) -> bool {
        match self.script {
            Script::OwnSeed => true,
            Script::WrongRanks => {
                asks > WRONG_RANKS_BEFORE[1]
                    || self.run.wrong_ranks.iter().any(|wrong| wrong.instead.is_some())
            }
            Script::ShownTen => self.run.taken_ten.is_some() || !self.refused.is_empty(),
            Script::GameAndDeal => !self.run.games.is_empty() && asks > 0,
            Script::OneGame | Script::TwoGames => false,
        }
    }

    /// The hand from memory, or else as it was last shown.
    fn hand(&mut self, game: &Game) -> Option<Vec<Card>> {
        let remembered = self
            .opponent
            .table()
            .filter(|_| game.is_watched)
            .and_then(|mut table| table.hands[0].take());
        remembered.or_else(|| Some(self.shown(game)?.into_iter().map(|(card, _)| card).collect()))
    }

    fn shown(&self, game: &Game) -> Option<Vec<(Card, String)>> {
        shown_hand(&self.opponent.transcript[game.text.start..])
    }
}

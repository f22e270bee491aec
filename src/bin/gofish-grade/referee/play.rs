//! Playing Player 1 against the program, by a script. It judges nothing.

use std::io;

use gofish::{Card, Rank, RankSet, Seat, SeededRng, rand::seq::IteratorRandom, seeded_rng};

use super::{
    Referee,
    line::{self, Line},
    opponent::{ASK_LIMIT, Halt, Opponent},
    prompt::{self, Prompt, Situation},
    record::{Ask, Breakdown, Game, Run, Sequel, Table, WrongRank},
    script::{Script, Style},
    turns::{agrees_with_the_text, shown_hand},
};
use crate::{adapter::TENS, probe::Fault, process::Patience};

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
    halt: Halt,
    /// Where the output since the last answer starts.
    heard_from: usize,
    /// The spelling that has worked.
    ten: Option<&'static str>,
    /// What was typed in vain since the last move.
    refused: Vec<&'static str>,
    /// Where the first of those refusals ends.
    first_refusal: usize,
}

pub fn play(referee: &Referee<'_>, number: u32) -> io::Result<Run> {
    let opponent = Opponent::start(referee, number)?;
    let mut person = Person {
        referee,
        opponent,
        script: Script::of(number),
        run: Run { number, ..Run::default() },
        rng: seeded_rng(number.into()),
        halt: Halt::Waiting,
        heard_from: 0,
        ten: referee.learnt.and_then(|learnt| learnt.typed_ten),
        refused: Vec::new(),
        first_refusal: 0,
    };
    let mut game = person.opponent.start_a_game();
    person.advance(&mut game)?;

    while let Some(next) = person.play_a_game(game)? {
        game = next;
    }
    Ok(Run { transcript: person.opponent.transcript, ..person.run })
}

/// What the program does, if it stops before it has printed anything or waited for input.
pub fn fault_at_the_start(referee: &Referee<'_>, run: u32) -> io::Result<Option<String>> {
    let mut opponent = Opponent::start(referee, run)?;
    let mut game = opponent.start_a_game();
    match opponent.advance(&mut game, &referee.patience)? {
        Halt::Stopped(fault) if opponent.transcript.trim().is_empty() => {
            opponent.describe(&fault).map(Some)
        }
        _ => Ok(None),
    }
}

/// What the program does when its input ends at once, unless it ends too.
pub fn without_input(referee: &Referee<'_>) -> io::Result<Option<String>> {
    let mut opponent = Opponent::start(referee, 0)?;
    let mut game = opponent.start_a_game();
    // The first wait may be long, for a program that counts to pass the time.
    let mut halt = opponent.advance(&mut game, &referee.patience)?;
    for _ in 0..REFUSAL_LIMIT {
        if halt == Halt::Waiting {
            opponent.type_end_of_input()?;
            halt = opponent.advance(&mut game, &Patience::short())?;
        }
    }
    Ok(match halt {
        Halt::Stopped(fault) if fault.exit_status().is_some() => None,
        Halt::Stopped(fault @ Fault::Crash { .. }) => Some(opponent.describe(&fault)?),
        _ => Some("it goes on without end".to_owned()),
    })
}

impl Person<'_> {
    fn heard(&self) -> &str {
        &self.opponent.transcript[self.heard_from..]
    }

    /// A shuffle in the middle of a game is passed over.
    fn advance(&mut self, game: &mut Game) -> io::Result<()> {
        for _ in 0..ASK_LIMIT {
            self.halt = self.opponent.advance(game, &self.referee.patience)?;
            if self.halt != Halt::Shuffling || self.is_over(game) {
                return Ok(());
            }
        }
        self.halt = Halt::Endless;
        Ok(())
    }

    fn answer(&mut self, line: &str, game: &mut Game) -> io::Result<()> {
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
    fn reach_a_question(&mut self, game: &mut Game) -> io::Result<Option<Prompt>> {
        let heard_from = self.heard_from;
        let mut reached = None;
        for _ in 0..QUESTION_LIMIT {
            if self.halt != Halt::Waiting {
                break;
            }
            let answer = match self.prompt(game) {
                prompt @ (Prompt::Rank | Prompt::PlayAgain) => {
                    reached = Some(prompt);
                    break;
                }
                Prompt::Pause => "",
                Prompt::Consent => prompt::yes_and_no(self.heard())[0],
                Prompt::Name => "Player 1",
                Prompt::Menu => "1",
            };
            self.answer(answer, game)?;
        }
        self.heard_from = heard_from;
        Ok(reached)
    }

    fn what_it_does(&self) -> io::Result<String> {
        Ok(match &self.halt {
            Halt::Waiting => "it keeps asking".to_owned(),
            Halt::Shuffling => "it starts a new game without waiting for an answer".to_owned(),
            Halt::Endless => format!("it has no winner after {ASK_LIMIT} asks"),
            Halt::Stopped(fault) => self.opponent.describe(fault)?,
        })
    }

    /// Plays `game` and adds it to the run. Gives the next one, if that has begun.
    fn play_a_game(&mut self, mut game: Game) -> io::Result<Option<Game>> {
        let mut prompt = self.reach_a_question(&mut game)?;
        let mut trusts_memory = None;
        while prompt == Some(Prompt::Rank)
            && self.refused.len() < REFUSAL_LIMIT
            && game.asks.len() <= ASK_LIMIT
        {
            let table = self.opponent.table();
            let text = &self.opponent.transcript[game.text.start..];
            let is_trusted = *trusts_memory.get_or_insert_with(|| {
                table.as_ref().is_some_and(|own| agrees_with_the_text(own, text))
            });
            game.is_watched = is_trusted;
            let made = game.asks.iter().filter(|ask| ask.mover == Seat::FIRST).count();
            let is_done = match self.script {
                Script::OwnSeed => true,
                Script::WrongRanks => {
                    made > WRONG_RANKS_BEFORE[1]
                        || self.run.wrong_ranks.iter().any(|own| own.fault.is_some())
                }
                Script::OneGame | Script::TwoGames => false,
            };
            if is_done {
                break;
            }
            let tried = self.run.wrong_ranks.len();
            prompt = if self.script == Script::WrongRanks
                && WRONG_RANKS_BEFORE.get(tried) == Some(&made)
            {
                self.ask_wrongly(&mut game)?
            } else {
                self.ask_rightly(&mut game)?
            };
        }
        self.close(game, prompt)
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

    /// Types a rank. The ask stays in the game only if the program takes it.
    fn ask(
        &mut self,
        game: &mut Game,
        rank: Option<Rank>,
        typed: &str,
    ) -> io::Result<(Option<Prompt>, bool)> {
        let (table, shown, place) = (self.opponent.table(), self.shown(game), game.asks.len());
        game.asks.push(Ask {
            mover: Seat::FIRST,
            rank,
            table: table.clone(),
            at: self.opponent.transcript.len(),
        });
        game.last_table = None;
        self.answer(typed, game)?;
        let prompt = self.reach_a_question(game)?;
        let has_moved = prompt != Some(Prompt::Rank)
            || game.asks.len() > place + 1
            || if game.is_watched && table.is_some() {
                self.opponent.table() != table
            } else {
                self.tells_of_a_move(shown)
            };
        if !has_moved {
            game.asks.pop();
        }
        Ok((prompt, has_moved))
    }

    fn tells_of_a_move(&self, hand: Option<Vec<(Card, String)>>) -> bool {
        let lines = line::parse_all(self.heard());
        let tells = |line: &Line| match line {
            Line::Hand(Seat::FIRST, now) => Some(now) != hand.as_ref(),
            Line::Prompt(seat, _) => *seat == Seat::SECOND,
            _ => matches!(line, Line::HasNo | Line::Has(..) | Line::GoFish(_)),
        };
        // Where no hand can be read, only an error tells a refusal from a move.
        lines.iter().any(tells) || (hand.is_none() && !lines.contains(&Line::Error))
    }

    fn ask_rightly(&mut self, game: &mut Game) -> io::Result<Option<Prompt>> {
        let held: RankSet = self.hand(game).into_iter().flatten().map(Card::rank).collect();
        let table = self.opponent.table().filter(|_| game.is_watched);
        let theirs = table.iter().flat_map(|table| table.hand(Seat::SECOND)).flatten();
        let theirs: RankSet = theirs.map(|card| card.rank()).collect();
        let preferred = match Style::of(self.run.number) {
            Style::Random => held,
            Style::Hitting => held.intersection(theirs),
            Style::Missing => held.iter().filter(|&rank| !theirs.contains(rank)).collect(),
        };
        let shown = self.shown(game).unwrap_or_default();
        let shown_ten =
            TENS.into_iter().find(|ten| shown.iter().any(|(_, spelling)| spelling == ten));
        let tens = || self.ten.into_iter().chain(shown_ten).chain(TENS);
        let spelling = |rank: Rank| {
            let mut spellings: Vec<&str> =
                if rank == Rank::TEN { tens().collect() } else { vec![rank.symbol()] };
            spellings.retain(|typed| !self.refused.contains(typed));
            Some((rank, *spellings.first()?))
        };
        // With no hand in sight, or once its ranks are refused, any rank is worth a try.
        let choices = |ranks: RankSet| Vec::from_iter(ranks.iter().filter_map(spelling));
        let choices =
            [preferred, held, RankSet::FULL].map(choices).into_iter().find(|own| !own.is_empty());
        let choice = choices.into_iter().flatten().choose(&mut self.rng);
        let (rank, typed) = choice.unwrap_or((Rank::ACE, "A"));

        let (prompt, has_moved) = self.ask(game, held.contains(rank).then_some(rank), typed)?;
        if has_moved {
            self.refused.clear();
            if rank == Rank::TEN && held.contains(rank) {
                self.ten = Some(typed);
            }
        } else {
            if self.refused.is_empty() {
                self.first_refusal = self.opponent.transcript.len();
            }
            self.refused.push(typed);
        }
        Ok(prompt)
    }

    /// Types a rank that is not held, and if it is refused, one that is.
    fn ask_wrongly(&mut self, game: &mut Game) -> io::Result<Option<Prompt>> {
        let held: RankSet = self.hand(game).into_iter().flatten().map(Card::rank).collect();
        let rank = Rank::all().find(|&rank| rank != Rank::TEN && !held.contains(rank));
        let Some(rank) = rank.filter(|_| !held.is_empty()) else { return self.ask_rightly(game) };
        let start = self.opponent.transcript.len();
        let (mut prompt, has_moved) = self.ask(game, None, rank.symbol())?;
        let text = start..self.opponent.transcript.len();
        let mut fault = match (has_moved, prompt) {
            (false, _) => None,
            (true, Some(_)) => Some("it plays the rank, or lets the turn go".to_owned()),
            (true, None) => Some(self.what_it_does()?),
        };
        let asks = game.asks.len();
        while fault.is_none() && game.asks.len() == asks {
            prompt = self.ask_rightly(game)?;
            fault = (self.refused.len() >= REFUSAL_LIMIT)
                .then(|| "it then takes no rank at all".to_owned());
        }
        self.run.wrong_ranks.push(WrongRank { rank, text, fault });
        Ok(prompt)
    }

    /// Notes how the game ended, and answers the question after it.
    fn close(&mut self, mut game: Game, prompt: Option<Prompt>) -> io::Result<Option<Game>> {
        game.last_table = self.final_table(&game);
        game.text.end = self.opponent.transcript.len();
        let is_announced = !game.asks.is_empty() && prompt::tells_of_an_end(self.heard());
        let is_orderly = match &self.halt {
            Halt::Stopped(fault) => fault.exit_status().is_some(),
            halt => *halt == Halt::Shuffling,
        };
        let mut next = None;
        if prompt == Some(Prompt::PlayAgain) {
            let [yes, no] = prompt::yes_and_no(self.heard());
            let wants_another = self.script == Script::TwoGames && self.run.games.is_empty();
            let mut after = self.opponent.start_a_game();
            self.answer(if wants_another { yes } else { no }, &mut after)?;
            if wants_another {
                (game.sequel, next) = (Some(Sequel::Yes), Some(after));
            } else {
                game.sequel = Some(Sequel::No(self.say_goodbye(&mut after)?));
            }
        } else if prompt.is_none()
            && self.halt != Halt::Endless
            && (is_announced || (is_orderly && self.is_over(&game)))
        {
            game.sequel = Some(Sequel::NoQuestion(self.what_it_does()?));
        } else if matches!(self.script, Script::OneGame | Script::TwoGames) {
            game.breakdown = Some(self.breakdown(&game, prompt)?);
        }
        self.run.games.push(game);
        Ok(next)
    }

    fn say_goodbye(&mut self, after: &mut Game) -> io::Result<Result<i32, String>> {
        if self.halt == Halt::Waiting && self.prompt(after) == Prompt::Pause {
            self.answer("", after)?;
        }
        Ok(match &self.halt {
            Halt::Stopped(fault) => fault.exit_status().ok_or(self.what_it_does()?),
            _ if line::parse_all(self.heard())
                .iter()
                .any(|line| matches!(line, Line::Hand(..))) =>
            {
                Err("it starts another game".to_owned())
            }
            _ => Err(self.what_it_does()?),
        })
    }

    fn breakdown(&mut self, game: &Game, prompt: Option<Prompt>) -> io::Result<Breakdown> {
        let account = match prompt {
            Some(_) if game.asks.len() > ASK_LIMIT => {
                format!("it has no winner after {ASK_LIMIT} asks")
            }
            Some(_) => "it takes no rank that is typed".to_owned(),
            None => self.what_it_does()?,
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
        Ok(Breakdown { account, empty_hand: empty_hand.filter(|_| !game.asks.is_empty()), at })
    }
}

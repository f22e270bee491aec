//! Plays Player 1 against the program: a game, a replay, and goodbye.

use std::{io, path::Path};

use gofish::{
    Card, CardSet, Rank, Seat, SeededRng,
    rand::seq::{IndexedRandom, IteratorRandom},
    seeded_rng,
};

use super::line::{self, Line};
use crate::{
    process::{self, Limits, Running, Stop},
    toolkit::Toolkit,
};

/// What `listen.c` prints.
const WAITING: &[u8] = b"\0<waiting>\0";
const LISTENING: &str = "\0<listening>\0";
const TENS: [&str; 5] = ["10", "T", "X", "1", "0"];
/// A game of sound rules takes about thirty.
const ANSWER_LIMIT: usize = 1500;
const REFUSAL_LIMIT: usize = 60;

#[derive(Default)]
pub struct Game {
    pub lines: Vec<Line>,
    /// Why it did not reach its end.
    pub cut_short: Option<String>,
    /// Whether a rank that is not held got an error and a new prompt, if one was tried.
    pub wrong_rank: Option<Result<(), String>>,
}

pub struct Session {
    /// The first game, and the replay if there was one.
    pub games: Vec<Game>,
    /// Whether it printed anything or waited for input.
    pub started: bool,
    pub was_heard: bool,
    /// What went wrong with the answers Y and N.
    pub replay_fault: Option<String>,
}

struct Player {
    program: Running,
    rng: SeededRng,
    /// The output since the last answer, and why it stopped.
    text: String,
    stop: Stop,
    ten: Option<&'static str>,
}

fn start(game: &Path, toolkit: &Toolkit, seed: u64) -> io::Result<Running> {
    let env = [
        format!("LD_PRELOAD={}", toolkit.path("listen.so").display()),
        format!("GOFISH_GRADE_SEED={seed}"),
    ];
    Running::start(
        process::command("./gofish", game.parent().unwrap_or(game), Limits::RUN, &env),
        Limits::RUN,
    )
}

/// How the program stops when it has no input at all.
pub fn without_input(game: &Path, toolkit: &Toolkit) -> io::Result<Stop> {
    Ok(start(game, toolkit, 0)?.finish()?.1)
}

pub fn play(game: &Path, toolkit: &Toolkit, seed: u64) -> io::Result<Session> {
    let mut program = start(game, toolkit, seed)?;
    let (text, stop) = program.read_until(Some(WAITING))?;
    let was_heard = text.contains(LISTENING);
    let text = text.replace(LISTENING, "");
    let started = stop == Stop::Marker || (was_heard && !text.trim().is_empty());
    let mut player = Player { program, rng: seeded_rng(seed), text, stop, ten: None };
    let mut session = Session {
        games: Vec::new(),
        started,
        was_heard: was_heard || stop != Stop::TimedOut,
        replay_fault: None,
    };
    for answer in ["Y", "N"] {
        let game = player.play_game()?;
        let finished = game.cut_short.is_none();
        session.games.push(game);
        if !finished {
            break;
        } else if player.stop != Stop::Marker {
            session.replay_fault = Some(format!(
                "after a game: expected the question whether to play again; {}",
                player.stop.describe()
            ));
            break;
        }
        player.answer(answer)?;
        let ended = player.stop.exited();
        if ended != (answer == "N") {
            let expected = if answer == "Y" { "a new game" } else { "the program to end" };
            session.replay_fault = Some(format!(
                "answering {answer}: expected {expected}; {}",
                player.stop.describe()
            ));
            break;
        }
    }
    Ok(session)
}

impl Player {
    fn answer(&mut self, line: &str) -> io::Result<()> {
        self.program.type_line(line);
        (self.text, self.stop) = self.program.read_until(Some(WAITING))?;
        // Each program that the game starts, as by `system("clear")`, announces itself too.
        self.text = self.text.replace(LISTENING, "");
        Ok(())
    }

    fn lines(&self) -> Vec<Line> {
        self.text.lines().filter_map(line::parse).collect()
    }

    fn play_game(&mut self) -> io::Result<Game> {
        let mut game = Game { lines: self.lines(), ..Game::default() };
        let mut refusals = 0;
        for answers in 0..ANSWER_LIMIT {
            // Before the first answer, talk of winning is only a welcome.
            if answers > 0
                && self.lines().iter().any(|line| matches!(line, Line::Wins(..) | Line::PlayAgain))
            {
                let is_orderly = self.stop == Stop::Marker || self.stop.exited();
                game.cut_short = (!is_orderly).then(|| self.stop.describe());
                return Ok(game);
            } else if self.stop != Stop::Marker || refusals > REFUSAL_LIMIT {
                game.cut_short = Some(if self.stop == Stop::Marker {
                    "it takes no rank that is typed".to_owned()
                } else {
                    self.stop.describe()
                });
                return Ok(game);
            }
            let hand = latest_hand(&game.lines);
            let held = hand.iter().map(|(card, _)| *card).collect::<CardSet>().ranks();
            let unheld = Rank::all().find(|&rank| rank != Rank::TEN && !held.contains(rank));
            let wrong = unheld.filter(|_| game.wrong_rank.is_none() && !held.is_empty());
            // With no hand in sight, or after many refusals, any rank is worth a try.
            let pick = if refusals > 20 || held.is_empty() {
                Rank::all().choose(&mut self.rng)
            } else {
                held.choose(&mut self.rng)
            };
            let rank = wrong.or(pick).unwrap_or(Rank::ACE);
            let typed = match rank {
                Rank::TEN => self.spelling_of_ten(&hand),
                _ => rank.symbol(),
            };
            self.answer(typed)?;

            let lines = self.lines();
            let moved = lines.iter().any(|line| match line {
                Line::Hand(Seat::FIRST, now) => *now != hand,
                Line::Prompt(seat, _) => *seat == Seat::SECOND,
                _ => matches!(
                    line,
                    Line::HasNo
                        | Line::Has(..)
                        | Line::GoFish(_)
                        | Line::Wins(..)
                        | Line::PlayAgain
                ),
            });
            if wrong.is_some() {
                let happened = match (moved, self.stop) {
                    (true, _) => Some("it plays the rank".to_owned()),
                    (_, Stop::Marker) if !lines.contains(&Line::Error) => {
                        Some("it prints no line with \"Error\"".to_owned())
                    }
                    (_, Stop::Marker) => self
                        .text
                        .trim_end()
                        .lines()
                        .last()
                        .and_then(line::parse)
                        .filter(|last| *last == Line::Error)
                        .map(|_| "it prints no new prompt".to_owned()),
                    (_, stop) => Some(stop.describe()),
                };
                game.wrong_rank = Some(happened.map_or(Ok(()), |happened| Err(format!("typing {rank}, which is not held: expected an error and a new prompt; {happened}"))));
            }
            // Where no hand can be read, a refusal cannot be told from a move either.
            refusals = if moved || (hand.is_empty() && !lines.contains(&Line::Error)) {
                0
            } else {
                refusals + 1
            };
            if moved {
                self.ten = self.ten.or((rank == Rank::TEN && held.contains(rank)).then_some(typed));
                game.lines.push(Line::Typed(held.contains(rank).then_some(rank)));
            }
            game.lines.extend(lines);
        }
        game.cut_short = Some(format!("it has no winner after {ANSWER_LIMIT} answers"));
        Ok(game)
    }

    /// The spelling that has worked; until then as the hand shows it, and now and then another.
    fn spelling_of_ten(&mut self, hand: &[(Card, String)]) -> &'static str {
        let shown = TENS.into_iter().find(|ten| hand.iter().any(|(_, spelling)| spelling == ten));
        let was_refused = self.lines().contains(&Line::Error);
        self.ten
            .or(shown.filter(|_| !was_refused))
            .or(TENS.choose(&mut self.rng).copied())
            .unwrap_or("10")
    }
}

fn latest_hand(lines: &[Line]) -> Vec<(Card, String)> {
    let hand = lines.iter().rev().find_map(|line| match line {
        Line::Hand(Seat::FIRST, cards) => Some(cards.clone()),
        _ => None,
    });
    hand.unwrap_or_default()
}

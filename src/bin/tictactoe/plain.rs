//! The game by lines, for scripts and screen readers.

use std::io;

use gofish::{classic::Console, frontend::canvas::Look, table::name::clean_partial};

use crate::{board::Board, contest::Contest, picture::grid};

/// Bytes read of a line. The rest of a longer one is skipped.
const LINE_LIMIT: usize = 4096;

pub struct Lines<C> {
    pub console: C,
    pub look: Look,
}

impl<C: Console> Lines<C> {
    /// Plays until the players decline another game, quit, or the input ends.
    pub fn play(&mut self, contest: &mut Contest) -> io::Result<()> {
        writeln!(self.console, "Tic-Tac-Toe")?;
        for &mark in contest.people() {
            let Some(name) = self.ask(&format!("Name of player {}", mark as usize + 1))? else {
                return Ok(());
            };
            contest.typed_names[mark as usize] = name;
        }
        writeln!(self.console, "{}", contest.introduction())?;
        while self.play_game(contest)? && self.wants_another()? {
            contest.board = Board::default();
        }
        Ok(())
    }

    /// Says whether the game was played to its end.
    fn play_game(&mut self, contest: &mut Contest) -> io::Result<bool> {
        self.show(contest.board)?;
        while contest.board.outcome().is_none() {
            let news = if contest.is_computers_turn() {
                contest.move_computer()
            } else {
                let Some(answer) = self.ask(&format!("{}, choose a box", contest.status()))? else {
                    return Ok(false);
                };
                match answer.to_lowercase().trim().as_bytes() {
                    b"q" | b"quit" => return Ok(false),
                    &[digit @ b'1'..=b'9'] => contest.choose(usize::from(digit - b'1')),
                    _ => {
                        writeln!(
                            self.console,
                            "Error: a box is a number from 1 to 9, and Q quits."
                        )?;
                        continue;
                    }
                }
            };
            news.into_iter().try_for_each(|news| writeln!(self.console, "{news}"))?;
            self.show(contest.board)?;
        }
        writeln!(self.console, "{}\n{}", contest.status(), contest.tally())?;
        Ok(true)
    }

    fn wants_another(&mut self) -> io::Result<bool> {
        while let Some(answer) = self.ask("Play again? [Y/N]")? {
            match answer.to_lowercase().trim() {
                "y" | "yes" => return Ok(true),
                "n" | "no" | "q" | "quit" => break,
                _ => writeln!(self.console, "Error: answer Y or N.")?,
            }
        }
        Ok(false)
    }

    fn show(&mut self, board: Board) -> io::Result<()> {
        let winning: Vec<_> = board.winning_boxes().collect();
        let lines = grid(3, 1, |place| match board.at(place) {
            Some(mark) if winning.contains(&place) => format!("[{}]", mark.letter()),
            Some(mark) => mark.letter().to_string(),
            None => (place + 1).to_string(),
        });
        writeln!(
            self.console,
            "{}",
            lines.join("\n").chars().map(|c| self.look.glyph(c)).collect::<String>()
        )
    }

    /// The next line, or `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.console, "{prompt}: ")?;
        self.console.flush()?;
        let (mut line, mut is_cut) = (Vec::new(), false);
        let had_newline = loop {
            match self.console.read_byte()? {
                None => break false,
                Some(b'\n') => break true,
                Some(_) if line.len() == LINE_LIMIT => is_cut = true,
                Some(byte) => line.push(byte),
            }
        };
        // The dots keep the start of a long line from being taken for an answer.
        let answer = String::from_utf8_lossy(&line).replace('\u{feff}', "")
            + if is_cut { "..." } else { "" };
        if self.console.needs_echo() {
            writeln!(self.console, "{}", clean_partial(&answer).trim_end())?;
        } else if !had_newline {
            writeln!(self.console)?;
        }
        Ok((had_newline || !line.is_empty()).then_some(answer))
    }
}

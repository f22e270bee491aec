//! The two questions of the classic game.

use std::io;

use super::{Console, line::Line};
use crate::{AskError, ParseRankError, Rank, RankSet};

/// Asks until Player 1 names one of the `held` ranks. `None` at the end of input.
pub(crate) fn ask_rank(console: &mut impl Console, held: RankSet) -> io::Result<Option<Rank>> {
    ask(console, "Player 1's turn, enter a Rank: ", |text| match text.parse() {
        Ok(rank) if held.contains(rank) => Ok(rank),
        Ok(_) => Err(AskError::RankNotHeld.to_string()),
        Err(ParseRankError) => Err(ParseRankError.to_string()),
    })
}

/// Asks until the answer is yes or no. `None` at the end of input.
pub(super) fn ask_play_again(console: &mut impl Console) -> io::Result<Option<bool>> {
    ask(console, "Do you want to play again [Y/N]: ", |text| {
        match text.to_ascii_lowercase().as_str() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("answer Y or N".to_owned()),
        }
    })
}

fn ask<T>(
    console: &mut impl Console,
    prompt: &str,
    understand: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    loop {
        console.write_all(prompt.as_bytes())?;
        console.flush()?;
        let Some(line) = Line::read(console)? else {
            return Ok(None);
        };
        if console.needs_echo() {
            writeln!(console, "{}", line.echo())?;
        } else if !line.had_newline {
            writeln!(console)?;
        }
        if !line.is_empty() {
            match understand(line.text().unwrap_or_default()) {
                Ok(answer) => return Ok(Some(answer)),
                Err(reason) => writeln!(console, "Error - {reason}")?,
            }
        }
    }
}

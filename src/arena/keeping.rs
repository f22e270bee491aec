//! Which games of a run are kept, and what their files are called.

use std::{
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
    str::FromStr,
};

use crate::{
    Bot, Level, Seat,
    sim::{Played, Series},
};

/// The most games that one run keeps.
pub const MOST_KEPT: usize = 10_000;
/// Bytes of a player's name that go into a file's.
const NAME_LIMIT: usize = 30;
const BETWEEN_PLAYERS: &str = "-v-";
const BEFORE_THE_SEED: &str = "-seed-";
const BEFORE_THE_GAME: &str = "-game-";
const BEFORE_THE_CAUSE: &str = "-forfeit-";
const BEFORE_THE_SEAT: &str = "-as-player-";

/// How a game went for the player whose games are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    /// It had no share in the win.
    Lost,
    /// It won, alone or not.
    Won,
    /// Either.
    Any,
}

/// The text names no [`Which`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the choices are lost, won and any")]
pub struct UnknownWhich;

impl Which {
    /// Every choice.
    pub const ALL: &[Which] = &[Which::Lost, Which::Won, Which::Any];

    /// The name that [`str::parse`] takes.
    pub const fn name(self) -> &'static str {
        match self {
            Which::Lost => "lost",
            Which::Won => "won",
            Which::Any => "any",
        }
    }
}

impl FromStr for Which {
    type Err = UnknownWhich;

    fn from_str(text: &str) -> Result<Which, UnknownWhich> {
        let named = |which: &&Which| which.name().eq_ignore_ascii_case(text.trim());
        Which::ALL.iter().find(named).copied().ok_or(UnknownWhich)
    }
}

/// The first `count` games that went so for `player`.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The player's number, from 0.
    pub player: usize,
    /// How they went.
    pub which: Which,
    /// How many.
    pub count: usize,
}

impl Wanted {
    /// Whether the game is of the wanted kind.
    pub fn fits(&self, played: &Played) -> bool {
        let has_won = played.tally.share(self.player) > 0.0;
        match self.which {
            Which::Lost => !has_won,
            Which::Won => has_won,
            Which::Any => true,
        }
    }

    /// Plays built-in bots' games again until enough are found, so that their run need record none.
    pub fn find(&self, series: &Series, games: Range<u64>, levels: &[Level]) -> Vec<Played> {
        let bot = |player: usize, seat| Bot::new(levels[player], series.rules(), seat);
        let played = games.map(|number| series.play_one(number, bot));
        played.filter(|played| self.fits(played)).take(self.count).collect()
    }
}

/// A player's name as part of a file's.
pub fn plain_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let joined = Vec::from_iter(words).join("_");
    // The end of a command tells more than its start.
    let start = (joined.len().saturating_sub(NAME_LIMIT)..)
        .find(|&at| joined.is_char_boundary(at))
        .unwrap_or(0);
    let mut end = &joined[start..];
    if start > 0 {
        end = end.split_once('_').map_or(end, |(_, whole_words)| whole_words);
    }
    if end.is_empty() { "bot".to_owned() } else { end.to_owned() }
}

/// Saved-game bytes hold no players, so the name says who played, and where the first of `names` sat.
pub fn file_name(names: &[&str], seed: u64, game: u64, seat: Seat) -> String {
    format!(
        "{}{BEFORE_THE_GAME}{game}{BEFORE_THE_SEAT}{}.gofish",
        match_name(names, seed),
        seat.index() + 1
    )
}

/// The start of each [`file_name`] of one match.
pub fn match_name(names: &[&str], seed: u64) -> String {
    let players = Vec::from_iter(names.iter().map(|name| plain_name(name))).join(BETWEEN_PLAYERS);
    format!("{players}{BEFORE_THE_SEED}{seed}")
}

/// The [`match_name`] and the game's number that [`file_name`] put in a name.
pub fn game_in(file_name: &str) -> Option<(&str, u64)> {
    let (match_name, rest) = file_name.rsplit_once(BEFORE_THE_GAME)?;
    Some((match_name, rest.split_once('-')?.0.parse().ok()?))
}

/// Moves what an earlier run kept of these games to a new folder inside `folder`, and gives that if there was any.
/// The bot may have changed since, and a review of the folder must not mix the two.
pub fn set_aside(
    folder: &Path,
    matches: &[String],
    games: Range<u64>,
) -> io::Result<Option<PathBuf>> {
    let is_played_again =
        |(name, game): (&str, u64)| matches.iter().any(|it| it == name) && games.contains(&game);
    move_to_a_subfolder(folder, |name| {
        name.ends_with(".gofish") && game_in(name).is_some_and(is_played_again)
    })
}

/// Moves the chosen entries of `folder` to a new folder inside it, such as `earlier-1`. Gives that, if any was chosen.
pub fn move_to_a_subfolder(
    folder: &Path,
    is_chosen: impl Fn(&str) -> bool,
) -> io::Result<Option<PathBuf>> {
    let mut earlier = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if is_chosen(&name) {
            earlier.push(name);
        }
    }
    if earlier.is_empty() {
        return Ok(None);
    }
    let mut numbered = (1..).map(|number| folder.join(format!("earlier-{number}")));
    let aside = numbered.find(|path| !path.exists()).expect("a folder holds only so many");
    fs::create_dir(&aside)?;
    for name in earlier {
        fs::rename(folder.join(&name), aside.join(&name))?;
    }
    Ok(Some(aside))
}

/// Adds the cause of the game's forfeit to a [`file_name`].
pub fn with_a_forfeit(file_name: &str, cause: &str) -> String {
    file_name.replace(BEFORE_THE_SEAT, &format!("{BEFORE_THE_CAUSE}{cause}{BEFORE_THE_SEAT}"))
}

/// The cause that [`with_a_forfeit`] put in a name.
pub fn forfeit_in(file_name: &str) -> Option<&str> {
    Some(file_name.rsplit_once(BEFORE_THE_CAUSE)?.1.split_once(BEFORE_THE_SEAT)?.0)
}

/// The players that [`file_name`] put in a name, by seat.
pub fn players_in(file_name: &str) -> Option<Vec<String>> {
    let (players, _) = file_name.rsplit_once(BEFORE_THE_SEED)?;
    let mut players = Vec::from_iter(players.split(BETWEEN_PLAYERS).map(plain_name));
    let first = seat_in(file_name)?.index();
    (first < players.len()).then(|| {
        players.rotate_right(first);
        players
    })
}

/// The seat that [`file_name`] put in a name.
pub fn seat_in(file_name: &str) -> Option<Seat> {
    let (_, rest) = file_name.rsplit_once(BEFORE_THE_SEAT)?;
    Seat::from_index((rest.chars().next()?.to_digit(10)? as usize).checked_sub(1)?)
}

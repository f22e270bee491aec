//! A run's results. The field names are the JSON's.

use std::time::Duration;

use gofish::{Level, sim::Tally};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    pub rules: &'static str,
    pub seed: u64,
    pub first_game: u64,
    pub threads: usize,
    pub interrupted: bool,
    #[serde(skip)]
    pub matches: Vec<Match>,
}

#[derive(Serialize)]
pub struct Match {
    pub games: u64,
    pub tied_games: u64,
    pub asks: u64,
    pub asks_per_game: f64,
    pub seconds: f64,
    pub games_per_second: f64,
    pub players: Vec<Player>,
}

#[derive(Serialize)]
pub struct Player {
    pub name: &'static str,
    pub wins: u64,
    pub ties: u64,
    pub books: u64,
    pub win_share: f64,
    pub interval_95: (f64, f64),
    pub mean_books: f64,
}

impl Match {
    pub fn new(levels: &[Level], tally: &Tally, elapsed: Duration) -> Match {
        let per_game = |total: u64| total as f64 / tally.games().max(1) as f64;
        let player = |(number, level): (usize, &Level)| Player {
            name: level.name(),
            wins: tally.wins(number),
            ties: tally.ties(number),
            books: tally.books(number),
            win_share: tally.share(number),
            interval_95: tally.interval(number).into_inner(),
            mean_books: per_game(tally.books(number)),
        };
        Match {
            games: tally.games(),
            tied_games: tally.tied_games(),
            asks: tally.asks(),
            asks_per_game: per_game(tally.asks()),
            seconds: elapsed.as_secs_f64(),
            games_per_second: tally.games() as f64 / elapsed.as_secs_f64().max(1e-9),
            players: levels.iter().enumerate().map(player).collect(),
        }
    }
}

impl Report {
    /// A single match's fields stand beside the run's; a round robin's are a list.
    pub fn to_json(&self, round_robin: bool) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            run: &'a Report,
            #[serde(flatten)]
            only: Option<&'a Match>,
            #[serde(skip_serializing_if = "Option::is_none")]
            matches: Option<&'a [Match]>,
        }
        let only = self.matches.first().filter(|_| !round_robin);
        serde_json::to_string_pretty(&Json {
            run: self,
            only,
            matches: round_robin.then_some(&self.matches),
        })
    }
}

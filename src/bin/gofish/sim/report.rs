//! A run's results. The field names are the JSON's.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    time::Duration,
};

use gofish::sandbox::Protection;
use serde::{Deserialize, Serialize};

use super::{
    comparison::Comparison,
    forfeits::Forfeits,
    results::Results,
    standings::{Standing, standings},
};
use crate::program::Program;

#[derive(Serialize)]
pub struct Report {
    pub rules: &'static str,
    pub seed: u64,
    pub first_game: u64,
    pub threads: usize,
    pub interrupted: bool,
    /// Only where programs play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_time_ms: Option<u64>,
    /// Each game of a program had a deal of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub own_deals: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub isolation: Option<Vec<Protection>>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub retired: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    #[serde(skip)]
    pub is_round_robin: bool,
    #[serde(skip)]
    pub matches: Vec<Match>,
}

#[derive(Serialize)]
pub struct Match {
    /// In a round robin, where a program plays: the seed that gives these two the same games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pair_seed: Option<u64>,
    pub games: u64,
    pub tied_games: u64,
    pub asks: u64,
    pub asks_per_game: f64,
    pub seconds: f64,
    pub games_per_second: f64,
    pub players: Vec<Player>,
    /// The games played: from each first number, up to but not including each second.
    pub ranges: Vec<(u64, u64)>,
    /// For `--merge`.
    pub sums: Vec<u64>,
}

#[derive(Serialize)]
pub struct Player {
    pub name: String,
    pub wins: u64,
    pub ties: u64,
    pub books: u64,
    pub win_share: f64,
    pub interval_95: (f64, f64),
    pub mean_books: f64,
    pub forfeits: Forfeits,
}

/// What one program took, over the whole run. It differs from run to run, so it stands apart from the counts.
#[derive(Clone, Serialize, Deserialize)]
pub struct Usage {
    pub name: String,
    pub moves: u64,
    pub mean_move_ms: f64,
    pub longest_move_ms: f64,
    pub peak_memory_bytes: Option<u64>,
}

impl Usage {
    pub fn of(program: &Program) -> Usage {
        let observed = program.observed();
        Usage {
            name: program.command.name.clone(),
            moves: observed.moves,
            mean_move_ms: 1000.0 * observed.thinking.as_secs_f64() / observed.moves.max(1) as f64,
            longest_move_ms: 1000.0 * observed.longest_move.as_secs_f64(),
            peak_memory_bytes: (observed.peak_memory > 0).then_some(observed.peak_memory),
        }
    }

    pub fn add(&mut self, other: &Usage) {
        let moves = self.moves.saturating_add(other.moves);
        self.mean_move_ms +=
            (other.mean_move_ms - self.mean_move_ms) * other.moves as f64 / moves.max(1) as f64;
        self.moves = moves;
        self.longest_move_ms = self.longest_move_ms.max(other.longest_move_ms);
        self.peak_memory_bytes = self.peak_memory_bytes.max(other.peak_memory_bytes);
    }

    /// The mean move, the longest, and the memory.
    pub fn figures(&self) -> [String; 3] {
        let time = |ms: f64| if self.moves == 0 { "-".to_owned() } else { format!("{ms:.2} ms") };
        let memory = self
            .peak_memory_bytes
            .map_or("-".to_owned(), |bytes| format!("{} MiB", bytes.div_ceil(1 << 20)));
        [time(self.mean_move_ms), time(self.longest_move_ms), memory]
    }
}

impl Match {
    pub fn new(
        names: Vec<String>,
        ranges: Vec<Range<u64>>,
        results: Results,
        elapsed: Duration,
    ) -> Match {
        let Results { tally, forfeits, .. } = results;
        let per_game = |total: u64| total as f64 / tally.games().max(1) as f64;
        let player = |(number, (name, forfeits))| Player {
            name,
            forfeits,
            wins: tally.wins(number),
            ties: tally.ties(number),
            books: tally.books(number),
            win_share: tally.share(number),
            interval_95: tally.interval(number).into_inner(),
            mean_books: per_game(tally.books(number)),
        };
        Match {
            pair_seed: None,
            games: tally.games(),
            tied_games: tally.tied_games(),
            asks: tally.asks(),
            asks_per_game: per_game(tally.asks()),
            seconds: elapsed.as_secs_f64(),
            games_per_second: tally.games() as f64 / elapsed.as_secs_f64().max(1e-9),
            sums: tally.numbers(names.len()),
            players: names.into_iter().zip(forfeits).enumerate().map(player).collect(),
            ranges: ranges
                .into_iter()
                .filter(|range| !range.is_empty())
                .map(|range| (range.start, range.end))
                .collect(),
        }
    }
}

impl Report {
    /// In the order in which they were given.
    pub fn names(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let names =
            self.matches.iter().flat_map(|played| &played.players).map(|player| &*player.name);
        names.filter(|name| seen.insert(*name)).collect()
    }

    /// Each player's result in each match of two, by its own name and its opponent's.
    pub fn cross_table(&self) -> BTreeMap<(&str, &str), &Player> {
        let played =
            self.matches.iter().filter(|played| played.games > 0 && played.players.len() == 2);
        let sides =
            played.flat_map(|played| played.players.iter().zip(played.players.iter().rev()));
        sides.map(|(player, opponent)| ((&*player.name, &*opponent.name), player)).collect()
    }

    pub fn usage_of(&self, name: &str) -> Option<&Usage> {
        self.programs.iter().find(|usage| usage.name == name)
    }

    pub fn games(&self) -> u64 {
        self.matches.iter().map(|played| played.games).fold(0, u64::saturating_add)
    }

    /// A single match's fields stand beside the run's; a round robin's are a list.
    pub fn to_json(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            run: &'a Report,
            #[serde(flatten)]
            only: Option<&'a Match>,
            #[serde(skip_serializing_if = "Option::is_none")]
            standings: Option<Vec<Standing>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            matches: Option<&'a [Match]>,
        }
        serde_json::to_string_pretty(&Json {
            run: self,
            only: if self.is_round_robin { None } else { self.matches.first() },
            standings: self.is_round_robin.then(|| standings(&self.matches)),
            matches: self.is_round_robin.then_some(&self.matches),
        })
    }
}

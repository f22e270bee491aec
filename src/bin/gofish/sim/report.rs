//! A run's results. The field names are the JSON's.

use std::{collections::BTreeSet, ops::Range, time::Duration};

use gofish::sandbox::Protection;
use serde::Serialize;

use super::{forfeits::Forfeits, results::Results};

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

/// One player of a round robin, over all of its matches.
#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub games: u64,
    pub win_share: f64,
    pub forfeits: u64,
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
    /// Of those who have played, best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<Standing> = Vec::new();
        for played in self.matches.iter().filter(|played| played.games > 0) {
            for player in &played.players {
                let known = standings.iter().position(|standing| standing.name == player.name);
                let place = known.unwrap_or_else(|| {
                    let name = player.name.clone();
                    standings.push(Standing { name, games: 0, win_share: 0.0, forfeits: 0 });
                    standings.len() - 1
                });
                let standing = &mut standings[place];
                let wins = standing.win_share * standing.games as f64
                    + player.win_share * played.games as f64;
                standing.games += played.games;
                standing.win_share = wins / standing.games.max(1) as f64;
                standing.forfeits = standing.forfeits.saturating_add(player.forfeits.games());
            }
        }
        standings.sort_by(|one, other| other.win_share.total_cmp(&one.win_share));
        standings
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
            only: self.matches.first().filter(|_| !self.is_round_robin),
            standings: self.is_round_robin.then(|| self.standings()),
            matches: self.is_round_robin.then_some(&self.matches),
        })
    }
}

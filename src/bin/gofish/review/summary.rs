//! What each player's asks cost over many games, by the kind of ask and the stage of the game.

use std::collections::BTreeMap;

use gofish::{
    sim::{AskCost, AskKind},
    table::wording::counted,
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::kept_game::KeptGame;

/// Each stage's name, and the sizes of the pool in it.
const STAGES: [(&str, std::ops::RangeInclusive<usize>); 3] = [
    ("26 or more cards in the pool", 26..=52),
    ("13 to 25 cards in the pool", 13..=25),
    ("12 or fewer cards in the pool", 0..=12),
];
const COSTLIEST_SHOWN: usize = 5;

/// One seat's asks in one game.
struct Play<'a> {
    game: &'a KeptGame,
    costs: Vec<AskCost>,
}

pub fn text(games: &[KeptGame], playouts: Option<u32>) -> anyhow::Result<String> {
    let progress = ProgressBar::new(games.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    let all_costs = games.par_iter().map(|game| game.costs(playouts).inspect(|_| progress.inc(1)));
    let all_costs = all_costs.collect::<anyhow::Result<Vec<_>>>()?;

    let mut by_player: BTreeMap<&str, Vec<Play<'_>>> = BTreeMap::new();
    for (game, costs) in games.iter().zip(all_costs) {
        for seat in game.record.game().rules().seats().filter(|&seat| game.is_judged(seat)) {
            let costs = costs.iter().filter(|cost| cost.seat == seat).copied().collect();
            by_player.entry(&game.players[seat.index()]).or_default().push(Play { game, costs });
        }
    }
    let mut text = String::from(
        "An ask's cost is how much more often the best ask won in playouts, in percentage points.\n",
    );
    for (player, plays) in by_player {
        text += &format!("\n{}\n", players_lines(player, &plays).join("\n"));
    }
    Ok(text)
}

fn players_lines(player: &str, plays: &[Play<'_>]) -> Vec<String> {
    let heading = format!("{player}, in {}", counted(plays.len(), "game"));
    let mut lines = vec![format!("{heading:<40} {:>6}  {:>11}", "Asks", "Cost a game")];
    lines.push(row("all of its asks", plays, |_| true));
    lines.push(String::new());
    for &kind in AskKind::ALL {
        lines.push(row(kind.description(), plays, |cost| cost.kind == kind));
    }
    lines.push(String::new());
    for (name, pools) in STAGES {
        lines.push(row(name, plays, |cost| pools.contains(&cost.pool)));
    }
    let costliest = costliest(plays);
    if !costliest.is_empty() {
        lines.push("\n  Its costliest asks:".to_owned());
        lines.extend(costliest);
    }
    lines
}

/// The margin is the 95% one, from how much the games differ.
fn row(name: &str, plays: &[Play<'_>], counts: impl Fn(&AskCost) -> bool) -> String {
    let asks = plays.iter().flat_map(|play| &play.costs).filter(|cost| counts(cost)).count();
    let points = |play: &Play<'_>| {
        play.costs.iter().filter(|cost| counts(cost)).fold(0.0, |sum, it| sum + 100.0 * it.cost)
    };
    let games = plays.len() as f64;
    let mean = plays.iter().map(points).sum::<f64>() / games;
    let mut row = format!("  {name:<38} {asks:>6}  {mean:>11.1}");
    if plays.len() > 1 {
        let squares: f64 = plays.iter().map(|play| (points(play) - mean).powi(2)).sum();
        row += &format!(" +/- {:.1}", 1.96 * (squares / (games - 1.0) / games).sqrt());
    }
    row
}

fn costliest(plays: &[Play<'_>]) -> Vec<String> {
    let asks = plays.iter().flat_map(|play| play.costs.iter().map(|cost| (play.game, cost)));
    let mut asks = Vec::from_iter(asks.filter(|(_, cost)| cost.cost > 0.0));
    asks.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
    let line = |(game, cost): (&KeptGame, &AskCost)| {
        format!("  {:>5.1}  ask {} of {:?}", 100.0 * cost.cost, cost.index + 1, game.path)
    };
    asks.into_iter().take(COSTLIEST_SHOWN).map(line).collect()
}

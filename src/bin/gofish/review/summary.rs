//! What each player's asks cost over many games, by the kind of ask and the stage of the game.

use std::collections::BTreeMap;

use gofish::{
    frontend::command::with_slashes,
    sim::{AskCost, AskKind},
    table::{
        name::is_control,
        wording::{counted, rules_name},
    },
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
/// The variance of the difference between two asks' wins in one playout, as measured in classic games.
const PLAYOUT_VARIANCE: f64 = 0.17;

/// One seat's asks in one game.
struct Play<'a> {
    game: &'a KeptGame,
    costs: Vec<AskCost>,
}

pub fn text(games: &[KeptGame], playouts: Option<u32>) -> anyhow::Result<String> {
    let progress = ProgressBar::new(games.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    progress.tick();
    let all_costs = games.par_iter().map(|game| game.costs(playouts).inspect(|_| progress.inc(1)));
    let all_costs = all_costs.collect::<anyhow::Result<Vec<_>>>()?;

    // Another run may have had another version of the bot, so each has its own table.
    let mut tables: BTreeMap<_, Vec<Play<'_>>> = BTreeMap::new();
    for (game, costs) in games.iter().zip(all_costs) {
        let rules = game.record.game().rules();
        for seat in rules.seats().filter(|&seat| game.is_judged(seat)) {
            let costs = costs.iter().filter(|cost| cost.seat == seat).copied().collect();
            let key = (&game.players[seat.index()], &game.run, rules.numbers());
            tables.entry(key).or_default().push(Play { game, costs });
        }
    }
    let mut text = String::from(
        "An ask's cost is how much it lowered the chance to win, compared with the best ask, in percentage points.\n",
    );
    for ((player, ..), plays) in tables {
        text += &format!("\n{}\n", table(player, &plays, playouts).join("\n"));
    }
    Ok(text)
}

fn table(player: &str, plays: &[Play<'_>], playouts: Option<u32>) -> Vec<String> {
    let (first, games) = (plays[0].game, counted(plays.len(), "game"));
    let (rules, playouts) = (rules_name(*first.record.game().rules()), first.playouts(playouts));
    let run = first.run.as_deref().unwrap_or("files whose names do not say who played");
    let run = run.replace(is_control, "");
    let mut lines = vec![
        format!("{player}: {games} by {rules} rules, from {run}"),
        format!("{:>47}  {:>11}", "Asks", "Cost a game"),
    ];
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
        let margin = 196.0 * (PLAYOUT_VARIANCE / f64::from(playouts)).sqrt();
        lines.push(format!("\n  Its costliest asks. After {playouts} playouts, each cost is exact to about +/- {margin:.1}:"));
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
        row += &format!(
            " +/- {:.1}",
            students_t(plays.len() - 1) * (squares / (games - 1.0) / games).sqrt()
        );
    }
    row
}

/// The half-width of a 95% interval, in standard errors. The formula is within 1% from 5 on.
fn students_t(degrees_of_freedom: usize) -> f64 {
    let exact = [12.71, 4.30, 3.18, 2.78].get(degrees_of_freedom - 1).copied();
    exact.unwrap_or(1.96 + 2.4 / (degrees_of_freedom as f64 - 1.1))
}

fn costliest(plays: &[Play<'_>]) -> Vec<String> {
    let asks = plays.iter().flat_map(|play| play.costs.iter().map(|cost| (play.game, cost)));
    let mut asks = Vec::from_iter(asks.filter(|(_, cost)| cost.cost > 0.0));
    asks.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
    let line = |(game, cost): (&KeptGame, &AskCost)| {
        let path = with_slashes(&game.path);
        let path = shlex::try_quote(&path).unwrap_or_default();
        format!("  {:>5.1}  gofish review --ask {} {path}", 100.0 * cost.cost, cost.index + 1)
    };
    asks.into_iter().take(COSTLIEST_SHOWN).map(line).collect()
}

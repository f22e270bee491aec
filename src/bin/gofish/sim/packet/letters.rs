//! What each program's author is told.

use std::collections::BTreeMap;

use crate::sim::{
    report::{Player, Report},
    standings::{Standing, standings},
    tables::{forfeits_of, heading, how_to_watch, percentages},
};

const ABOUT_THE_GAMES: &str = "\
Each .gofish file is a game that it lost. To step through one, run: gofish review FILE
To sum them all up, run that with this folder in place of FILE.";

pub struct Letters<'a> {
    report: &'a Report,
    standings: Vec<Standing>,
    results: BTreeMap<(&'a str, &'a str), &'a Player>,
}

impl<'a> Letters<'a> {
    pub fn of(report: &'a Report) -> Letters<'a> {
        Letters { report, standings: standings(&report.matches), results: report.cross_table() }
    }

    /// `faults` say what went wrong in its forfeits.
    pub fn to(&self, name: &str, faults: Vec<String>, has_games: bool) -> String {
        let mut paragraphs =
            vec![format!("{name}\nThe whole tournament: {}", heading(self.report))];
        if let Some(own) = self.standings.iter().find(|standing| standing.name == name) {
            let [share, low, high] = percentages(own.win_share, own.interval_95);
            paragraphs.push(format!(
                "Place {} of {}. That is 1 plus the number of players who were clearly better, so a place can be shared.\n\
                 It won {share:.1}% of its games; the 95% interval is {low:.1}% to {high:.1}%.",
                own.place,
                self.standings.len()
            ));
        }
        if let Some([mean, longest, memory]) =
            self.report.usage_of(name).map(|usage| usage.figures())
        {
            paragraphs
                .push(format!("Mean move: {mean}\nLongest move: {longest}\nPeak memory: {memory}"));
        }
        if let Some(forfeits) = forfeits_of(self.report, name) {
            paragraphs.push(
                [vec![forfeits], faults, vec![how_to_watch(self.report)]].concat().join("\n"),
            );
        }
        let against = |opponent: &Standing| {
            let result = self.results.get(&(name, &*opponent.name))?;
            let [share, low, high] = percentages(result.win_share, result.interval_95);
            Some(format!("\n{share:>6.1}%  {low:>5.1} to {high:<5.1}  against {}", opponent.name))
        };
        paragraphs.push(format!(
            "Its share of wins, with the 95% interval:{}",
            String::from_iter(self.standings.iter().filter_map(against))
        ));
        paragraphs.push("stderr.txt has what your program wrote to standard error.".to_owned());
        if has_games {
            paragraphs.push(ABOUT_THE_GAMES.to_owned());
        }
        paragraphs.join("\n\n") + "\n"
    }
}

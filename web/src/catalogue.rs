//! The choices that a page offers, in the table's own words.

use gofish::{
    Level, Preset, Rule, Rules,
    table::{Character, HIGH_SCORES_KEPT, HINT_COST, wording},
};
use serde::Serialize;

use crate::room::TIMER_CHOICES;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    levels: Vec<Opponent>,
    presets: Vec<PresetChoice>,
    rules: Vec<RuleMenu>,
    timers: Vec<u16>,
    help: [String; 2],
    help_for_a_child: [String; 2],
    hint_cost: u32,
    high_scores_kept: usize,
    /// For a page that was opened on loopback, to give to other devices.
    shared_link: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Opponent {
    level: Level,
    difficulty: &'static str,
    line: &'static str,
    name: &'static str,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PresetChoice {
    preset: Preset,
    line: &'static str,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RuleMenu {
    rule: Rule,
    /// Its place among a room's rules.
    index: usize,
    label: &'static str,
    /// Each value, and its words.
    choices: Vec<(u8, String)>,
}

impl Catalogue {
    pub fn new(shared_link: Option<String>) -> Catalogue {
        let opponent = |&level: &Level| {
            let Character { difficulty, line, names, .. } = Character::of(level);
            // A quick game's bot has the second seat.
            Opponent { level, difficulty, line, name: names[1] }
        };
        let preset = |&preset: &Preset| PresetChoice { preset, line: wording::preset_line(preset) };
        let rules = Rule::ALL.iter().enumerate().filter(|&(_, &rule)| rule != Rule::Players);
        Catalogue {
            levels: Level::ALL.iter().map(opponent).collect(),
            presets: Preset::ALL.iter().map(preset).collect(),
            rules: rules.map(|(index, &rule)| rule_menu(index, rule)).collect(),
            timers: TIMER_CHOICES.to_vec(),
            help: help(Rules::CLASSIC),
            help_for_a_child: help(Preset::Pairs.rules(2)),
            high_scores_kept: HIGH_SCORES_KEPT,
            hint_cost: HINT_COST,
            shared_link,
        }
    }
}

pub fn help(rules: Rules) -> [String; 2] {
    [wording::how_to_play(rules), wording::how_to_score(rules)]
}

fn rule_menu(index: usize, rule: Rule) -> RuleMenu {
    let choice =
        |value| Some((value, wording::rule_choice(Rules::CLASSIC.with(rule, value)?, rule)));
    let choices = wording::rule_values(rule).filter_map(choice).collect();
    RuleMenu { rule, index, label: wording::rule_label(rule), choices }
}

//! The choices that a page offers, in the table's own words.

use gofish::{
    Level, Preset, Rank, Rule, Rules,
    table::{Character, HINT_COST, Help, Voice, wording},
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
    help: Help,
    help_for_a_child: Help,
    /// From twos to aces.
    ranks: Vec<RankNames>,
    hint_cost: u32,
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

/// Each is the singular and the plural.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RankNames {
    rank: Rank,
    usual: [&'static str; 2],
    for_a_child: [&'static str; 2],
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
        let (usual, childs) = (Voice::default(), Voice::default().with_creatures(true));
        let names = |rank| RankNames {
            rank,
            usual: [usual.singular(rank), usual.plural(rank)],
            for_a_child: [childs.singular(rank), childs.plural(rank)],
        };
        Catalogue {
            levels: Level::ALL.iter().map(opponent).collect(),
            presets: Preset::ALL.iter().map(preset).collect(),
            rules: rules.map(|(index, &rule)| rule_menu(index, rule)).collect(),
            timers: TIMER_CHOICES.to_vec(),
            help: Help::new(Rules::CLASSIC, usual),
            help_for_a_child: Help::new(Preset::Pairs.rules(2), childs),
            ranks: Rank::all().map(names).collect(),
            hint_cost: HINT_COST,
            shared_link,
        }
    }
}

fn rule_menu(index: usize, rule: Rule) -> RuleMenu {
    let choice =
        |value| Some((value, wording::rule_choice(Rules::CLASSIC.with(rule, value)?, rule)));
    let choices = wording::rule_values(rule).filter_map(choice).collect();
    RuleMenu { rule, index, label: wording::rule_label(rule), choices }
}

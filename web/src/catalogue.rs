//! The choices that a page offers, in the table's own words.

use gofish::{
    Level, Preset, Rule, Rules,
    table::{Character, HINT_COST, name::NAME_LIMIT, wording},
};
use serde_json::{Value, json};

use crate::room::TIMER_CHOICES;

/// `shared_link` is for a page that was opened on loopback, to give to other devices.
pub fn catalogue(shared_link: Option<&str>) -> Value {
    let level = |&level: &Level| {
        let Character { difficulty, line, names, .. } = Character::of(level);
        // A quick game's bot has the second seat.
        json!({"level": level, "difficulty": difficulty, "line": line, "name": names[1]})
    };
    let preset = |&preset: &Preset| json!({"preset": preset, "line": wording::preset_line(preset)});
    let rules = Rule::ALL.iter().enumerate().filter(|&(_, &rule)| rule != Rule::Players);
    json!({
        "levels": Vec::from_iter(Level::ALL.iter().map(level)),
        "presets": Vec::from_iter(Preset::ALL.iter().map(preset)),
        "rules": Vec::from_iter(rules.map(|(index, &rule)| rule_menu(index, rule))),
        "timers": TIMER_CHOICES,
        "help": [wording::how_to_play(Rules::CLASSIC), wording::how_to_score(Rules::CLASSIC)],
        "hint_cost": HINT_COST,
        "name_limit": NAME_LIMIT,
        "shared_link": shared_link,
    })
}

fn rule_menu(index: usize, rule: Rule) -> Value {
    let choice = |value| {
        let words = wording::rule_choice(Rules::CLASSIC.with(rule, value)?, rule);
        Some(json!({"value": value, "words": words}))
    };
    let choices = Vec::from_iter(wording::rule_values(rule).filter_map(choice));
    json!({"rule": rule, "index": index, "label": wording::rule_label(rule), "choices": choices})
}

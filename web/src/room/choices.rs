//! The rules as the host chose them. They become `Rules` only with a number of players, so that nobody's coming
//! or going can undo a choice.

use gofish::{Preset, Rule, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub preset: Preset,
    /// The rules that were chosen one by one.
    pub rules: Vec<(Rule, u8)>,
}

impl Choices {
    pub fn of(preset: Preset) -> Choices {
        Choices { preset, rules: Vec::new() }
    }

    /// `None` goes back to the preset's value. It says whether the rule has such a choice.
    pub fn choose(&mut self, rule: Rule, value: Option<u8>) -> bool {
        let is_offered = rule != Rule::Players
            && value.is_none_or(|value| Rules::CLASSIC.with(rule, value).is_some());
        if is_offered {
            self.rules.retain(|&(chosen, _)| chosen != rule);
            self.rules.extend(value.map(|value| (rule, value)));
        }
        is_offered
    }

    pub fn for_players(&self, players: usize) -> Rules {
        let usual = self.preset.rules(players.max(2) as u8);
        self.rules
            .iter()
            .fold(usual, |rules, &(rule, value)| rules.with(rule, value).unwrap_or(rules))
    }
}

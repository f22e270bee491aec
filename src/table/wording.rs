//! The rules and the counts in words, the same in every front end.

use super::{HINT_COST, Help, Milestone, Voice};
use crate::{BookSize, EmptyHand, EndReason, Ending, PassTo, Preset, Rule, Rules};

/// "1 card", "2 cards".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "book" or "pair".
pub const fn book_noun(rules: Rules) -> &'static str {
    match rules.book {
        BookSize::Four => "book",
        BookSize::Pair => "pair",
    }
}

/// The preset's name, or "house".
pub fn rules_name(rules: Rules) -> &'static str {
    Preset::of(rules).map_or("house", Preset::name)
}

/// What sets a preset apart.
pub const fn preset_line(preset: Preset) -> &'static str {
    match preset {
        Preset::Classic => "It ends once nobody can catch the leader.",
        Preset::Bicycle => "All thirteen books are played out.",
        Preset::Pagat => "Short and sharp: an empty hand or pool ends it.",
        Preset::Pairs => "For young children: two of a rank are laid down.",
    }
}

/// A rule's label in a menu.
pub const fn rule_label(rule: Rule) -> &'static str {
    match rule {
        Rule::Players => "Players",
        Rule::HandSize => "Cards dealt",
        Rule::BookSize => "A book is",
        Rule::AgainAfterHit => "Again on a hit",
        Rule::AgainAfterLuckyDraw => "Again on a lucky draw",
        Rule::AgainAfterBook => "Again on a book",
        Rule::PassTo => "The turn passes to",
        Rule::EmptyHand => "An empty hand",
        Rule::Ending => "The game ends when",
    }
}

/// The numbers among which a rule may choose.
pub fn rule_values(rule: Rule) -> impl Iterator<Item = u8> + Clone {
    (0..=u8::MAX).filter(move |&value| Rules::CLASSIC.with(rule, value).is_some())
}

/// What `rules` have chosen for a rule, to follow its label.
pub fn rule_choice(rules: Rules, rule: Rule) -> String {
    let yes_or_no = |on| if on { "yes" } else { "no" };
    let words = match rule {
        Rule::Players | Rule::HandSize => return rules.get(rule).to_string(),
        Rule::BookSize => match rules.book {
            BookSize::Four => "four of a rank",
            BookSize::Pair => "a pair",
        },
        Rule::AgainAfterHit => yes_or_no(rules.again_after_hit),
        Rule::AgainAfterLuckyDraw => yes_or_no(rules.again_after_lucky_draw),
        Rule::AgainAfterBook => yes_or_no(rules.again_after_book),
        Rule::PassTo => match rules.pass_to {
            PassTo::Left => "the left",
            PassTo::Asked => "whoever said \"Go fish\"",
        },
        Rule::EmptyHand => match rules.empty_hand {
            EmptyHand::DrawsOne => "draws one",
            EmptyHand::EndsGame => "ends the game",
        },
        Rule::Ending => match rules.ending {
            Ending::LeaderUncatchable => "the leader cannot be caught",
            Ending::AllBooks => return format!("all {}s are made", book_noun(rules)),
            Ending::PoolEmpty => "the pool is empty",
        },
    };
    words.to_owned()
}

/// How to play by these rules, in a paragraph.
pub fn how_to_play(rules: Rules) -> String {
    let Help { ask, hit, miss, book, again, end, tip, .. } = Help::new(rules, Voice::default());
    Vec::from_iter([ask, hit, miss, book].into_iter().chain(again).chain([end, tip])).join(" ")
}

/// Where points come from, in a paragraph.
pub fn how_to_score(rules: Rules) -> String {
    let worth = |milestone: &Milestone| {
        format!("{} {}", milestone.name(rules).to_lowercase(), milestone.points())
    };
    format!(
        "Points come from {}s, winning and milestones: {}. Harder opponents add up to 100%. A hint \
         costs {HINT_COST}.",
        book_noun(rules),
        Milestone::ALL.iter().map(worth).collect::<Vec<_>>().join(", ")
    )
}

pub(super) fn ending(reason: EndReason, rules: Rules) -> String {
    match reason {
        EndReason::AllBooks => format!("Every {} is made.", book_noun(rules)),
        EndReason::LeaderUncatchable => "Nobody can catch the leader.".to_owned(),
        EndReason::PoolEmpty => "The pool is empty.".to_owned(),
        EndReason::EmptyHand => "A player has run out of cards.".to_owned(),
        EndReason::Stalemate => "Nobody is finding any cards.".to_owned(),
    }
}

use std::ffi::{c_char, c_int};

use super::{
    pointers::{call, exclusive, hand_over, input, named, output, release},
    status::{Status, in_range},
};
use crate::{Preset, Rule, Rules};

/// A set of house rules. A game copies them, so they may be freed or changed
/// once it is made.
pub struct ApiRules(pub(super) Rules);

/// The fields of gofish_rules, and the values that each takes.
#[repr(C)]
#[allow(dead_code, reason = "only C names these")]
pub enum RuleField {
    /// 2 to 6.
    GofishRulePlayers = 0,
    /// Cards dealt to each player: 1 to 26.
    GofishRuleHandSize = 1,
    /// Cards in a book: 4 or 2.
    GofishRuleBookSize = 2,
    /// 1 if a hit earns another turn, else 0.
    GofishRuleAgainAfterHit = 3,
    /// 1 if drawing the rank asked for shows it and earns another turn, else 0.
    GofishRuleAgainAfterLuckyDraw = 4,
    /// 1 if a book earns another turn, else 0.
    GofishRuleAgainAfterBook = 5,
    /// An enum gofish_pass_to.
    GofishRulePassTo = 6,
    /// An enum gofish_empty_hand.
    GofishRuleEmptyHand = 7,
    /// An enum gofish_ending.
    GofishRuleEnding = 8,
}

const _: () = assert!(
    RuleField::GofishRuleEnding as usize + 1 == Rule::ALL.len(),
    "a new rule needs a name in C"
);

/// Who gets the turn after a miss.
#[repr(C)]
#[allow(dead_code, reason = "only C names these")]
pub enum PassToChoice {
    GofishPassToLeft = 0,
    /// The player who said "Go fish".
    GofishPassToAsked = 1,
}

/// What running out of cards does.
#[repr(C)]
#[allow(dead_code, reason = "only C names these")]
pub enum EmptyHandChoice {
    /// Draws one as the turn begins, and sits out once the pool is empty.
    GofishEmptyHandDrawsOne = 0,
    GofishEmptyHandEndsGame = 1,
}

/// When play stops. The last book always ends it.
#[repr(C)]
#[allow(dead_code, reason = "only C names these")]
pub enum EndingChoice {
    GofishEndingLeaderUncatchable = 0,
    GofishEndingAllBooks = 1,
    GofishEndingPoolEmpty = 2,
}

fn rule_numbered(number: c_int) -> Result<Rule, Status> {
    in_range(number, |index| Rule::ALL.get(index).copied())
}

/// Makes the rules of a preset for 2 to 6 players: "classic", "bicycle", "pagat"
/// or "pairs". Free them with gofish_rules_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_rules_new(
    preset: *const c_char,
    players: c_int,
    rules: *mut *mut ApiRules,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let preset: Preset = unsafe { named(preset, Status::GofishErrorUnknownPreset) }?;
        let made = preset.rules(in_range(players, |players| players.try_into().ok())?);
        made.check()?;
        // SAFETY: the header's contract.
        unsafe { hand_over(rules, ApiRules(made)) }
    })
}

/// Makes an independent copy. Free it with gofish_rules_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_rules_clone(
    rules: *const ApiRules,
    copy: *mut *mut ApiRules,
) -> Status {
    // SAFETY: the header's contract.
    call(|| unsafe { hand_over(copy, ApiRules(input(rules)?.0)) })
}

/// Frees the rules. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_rules_free(rules: *mut ApiRules) {
    // SAFETY: the header's contract.
    unsafe { release(rules) }
}

/// Sets one enum gofish_rule and leaves the others. Fields may be set in any
/// order: only gofish_rules_check() and a new game test them together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_rules_set(
    rules: *mut ApiRules,
    rule: c_int,
    value: c_int,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let ApiRules(rules) = unsafe { exclusive(rules) }?;
        let rule = rule_numbered(rule)?;
        *rules = in_range(value, |value| rules.with(rule, value.try_into().ok()?))?;
        Ok(())
    })
}

/// Reads one enum gofish_rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_rules_get(
    rules: *const ApiRules,
    rule: c_int,
    value: *mut c_int,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (ApiRules(rules), value) = unsafe { (input(rules)?, output(value)?) };
        value.write(rules.get(rule_numbered(rule)?).into());
        Ok(())
    })
}

/// Returns GOFISH_OK if a game can be played by these rules, or else the reason:
/// GOFISH_ERROR_DEAL_TOO_LARGE or GOFISH_ERROR_NO_POOL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gofish_rules_check(rules: *const ApiRules) -> Status {
    // SAFETY: the header's contract.
    call(|| Ok(unsafe { input(rules) }?.0.check()?))
}

use std::{
    ffi::{c_char, c_int},
    sync::LazyLock,
};

use super::{
    error::{Failure, out_of_range},
    names::{Name, name_in, names},
    pointers::{call, new_handle, parsed, release},
    status::Status,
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
    /// The player draws one card as their turn begins. Once the pool is empty, their turn is skipped.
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

fn rule_numbered(number: c_int) -> Result<Rule, Failure> {
    let rule = usize::try_from(number).ok().and_then(|index| Rule::ALL.get(index).copied());
    let last = Rule::ALL.len() - 1;
    rule.ok_or_else(|| {
        out_of_range("rule", number, format_args!("a GOFISH_RULE_*, from 0 to {last}"))
    })
}

/// `name` is what an error calls the value.
fn changed(
    rules: Rules,
    rule: Rule,
    name: impl FnOnce() -> String,
    value: c_int,
) -> Result<Rules, Failure> {
    u8::try_from(value).ok().and_then(|value| rules.with(rule, value)).ok_or_else(|| {
        let allowed = match Vec::from_iter(
            (0..=u8::MAX).filter(|&value| rules.with(rule, value).is_some()),
        )[..]
        {
            [first, second] => format!("{first} or {second}"),
            [first, .., last] => format!("from {first} to {last}"),
            _ => unreachable!("a rule has at least two choices"),
        };
        out_of_range(&name(), value, allowed)
    })
}

/// Returns a preset's name as a static string, or NULL past the last. Count up
/// from 0 to list them all.
#[unsafe(no_mangle)]
pub extern "C" fn gofish_preset_name(index: c_int) -> *const c_char {
    static NAMES: LazyLock<[Name; Preset::ALL.len()]> = LazyLock::new(|| names(Preset::ALL.iter()));
    name_in(&NAMES, "index", index)
}

/// Makes the rules of a preset for 2 to 6 players: "classic", "bicycle", "pagat"
/// or "pairs", in any case. docs/house-rules.md describes them. The preset
/// chooses the hand size for this number of players. Free them with gofish_rules_free().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_rules_new(
    preset: *const c_char,
    players: c_int,
    rules: *mut *mut ApiRules,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (preset, out) = unsafe {
            (parsed::<Preset>("preset", preset, Status::GofishErrorUnknownPreset)?, output!(rules)?)
        };
        let players =
            changed(Rules::CLASSIC, Rule::Players, || "players".to_owned(), players)?.players;
        out.write(new_handle(ApiRules(preset.rules(players))));
        Ok(())
    })
}

/// Makes an independent copy. Free it with gofish_rules_free().
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_rules_clone(
    rules: *const ApiRules,
    copy: *mut *mut ApiRules,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (rules, out) = unsafe { (input!(rules)?, output!(copy)?) };
        out.write(new_handle(ApiRules(rules.0)));
        Ok(())
    })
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
#[must_use]
pub unsafe extern "C" fn gofish_rules_set(
    rules: *mut ApiRules,
    rule: c_int,
    value: c_int,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let ApiRules(rules) = unsafe { exclusive!(rules) }?;
        let rule = rule_numbered(rule)?;
        let name = || format!("the value of GOFISH_RULE_{}", rule.name().to_ascii_uppercase());
        *rules = changed(*rules, rule, name, value)?;
        Ok(())
    })
}

/// Reads one enum gofish_rule.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_rules_get(
    rules: *const ApiRules,
    rule: c_int,
    value: *mut c_int,
) -> Status {
    call(|| {
        // SAFETY: the header's contract.
        let (ApiRules(rules), value) = unsafe { (input!(rules)?, output!(value)?) };
        value.write(rules.get(rule_numbered(rule)?).into());
        Ok(())
    })
}

/// Returns GOFISH_OK if a game can be played by these rules, or else the reason:
/// GOFISH_ERROR_DEAL_TOO_LARGE or GOFISH_ERROR_NO_POOL.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn gofish_rules_check(rules: *const ApiRules) -> Status {
    // SAFETY: the header's contract.
    call(|| Ok(unsafe { input!(rules) }?.0.check()?))
}

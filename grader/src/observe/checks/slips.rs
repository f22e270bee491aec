//! The slips that running a function does not show by itself, and that its source then does.

use gofish::Rank;

use super::{
    cases::reads_whole_answers,
    fixture::Scene,
    runner::{CaseRunner, Trial},
    variant::SetupVariant,
};
use crate::{
    observe::{
        adapter::{Slot, Value},
        build::sources::reads_one_character,
    },
    rubric::{Check, Details, Function, Observation, Site, Slip, Verdict},
};

/// The slip behind a fault of `function`, and where it is.
pub fn behind(
    runner: &CaseRunner<'_>,
    function: Function,
    happened: &str,
    scene: &Scene,
) -> (Option<Slip>, Vec<Site>) {
    let is_about_a_ten = happened.contains("10") || scene.given.contains("10");
    let slip = match scene.slip {
        None | Some(Slip::OutOfBounds)
            if is_about_a_ten && string_without_room(runner).is_some() =>
        {
            Some(Slip::TenHasNoRoom)
        }
        None if happened.starts_with("it returned")
            && falls_off_its_end(runner, function, scene) =>
        {
            Some(Slip::MissingReturn)
        }
        None if function == Function::UserPlay && is_about_a_ten => {
            if let Some(site) = reading_one_character(runner) {
                return (Some(Slip::TenIsTwoCharacters), vec![site]);
            }
            None
        }
        slip => slip,
    };
    (slip, scene.sites.clone())
}

/// Whether it may end without a `return`, and none of those that it has can give what it returned.
fn falls_off_its_end(runner: &CaseRunner<'_>, function: Function, scene: &Scene) -> bool {
    let routine = &runner.adapter.callee(function).routine;
    let may_give_it = |line: &str| {
        let value = line.split_once("return").and_then(|(_, rest)| rest.split(';').next());
        let number = |value: &str| value.trim_matches([' ', '(', ')']).parse::<i64>().ok();
        value.is_some_and(|value| number(value).is_none_or(|it| Some(it) == scene.returned))
    };
    let is_stray = scene.returned.is_some_and(|number| number.unsigned_abs() > 1000);
    runner.built.warnings.of_a_missing_return(&routine.name).is_some()
        && (is_stray || runner.built.sources.find_in(routine, may_give_it).is_none())
}

fn reading_one_character(runner: &CaseRunner<'_>) -> Option<Site> {
    let routine = &runner.adapter.callee(Function::UserPlay).routine;
    runner.built.sources.find_in(routine, reads_one_character)
}

/// A line that takes a card's rank for a string, where a ten leaves no room for the final NUL.
fn string_without_room(runner: &CaseRunner<'_>) -> Option<Site> {
    let card = runner.card();
    let (Slot::Letters(room), Value::Text(ten)) =
        (&card.rank.slot, card.ranks.value(Rank::TEN.index()))
    else {
        return None;
    };
    let takes_it_for_a_string = |line: &str| {
        let uses_a_string =
            ["strcpy", "strcmp", "strlen", "sprintf", "%s"].iter().any(|it| line.contains(it));
        uses_a_string
            && [".", "->"].iter().any(|dot| line.contains(&format!("{dot}{}", card.rank.name)))
    };
    let mut routines = runner.adapter.program.declarations.defined().filter(|_| ten.len() >= *room);
    routines.find_map(|(_, routine)| runner.built.sources.find_in(routine, takes_it_for_a_string))
}

fn warning(runner: &CaseRunner<'_>, check: Check, message: String, site: &Site) -> Observation {
    let source = Vec::from_iter(runner.built.sources.at(site, ""));
    Observation {
        details: Details { source, ..Details::default() },
        ..Observation::new(check, Verdict::Remark, message)
    }
}

pub fn ten_without_room(runner: &CaseRunner<'_>) -> Option<Observation> {
    let (site, rank) = (string_without_room(runner)?, &runner.card().rank.name);
    let message = format!(
        "a ten fills {rank} with \"10\" and leaves no room for a '\\0', but {site} uses {rank} as a string"
    );
    Some(Observation {
        slip: Some(Slip::TenHasNoRoom),
        ..warning(runner, Check::ShuffleWholeDeck, message, &site)
    })
}

/// For a `user_play` that takes `typed` for a ten, and not `10`.
pub fn ten_typed_otherwise(runner: &CaseRunner<'_>, typed: &str) -> Observation {
    let message = format!("user_play: typing 10 does not ask for a ten. Only {typed} does");
    let reading = reading_one_character(runner);
    let slip = if reading.is_some() { Slip::TenIsTwoCharacters } else { Slip::TenIsRefused };
    let site = reading.unwrap_or_else(|| runner.adapter.callee(Function::UserPlay).routine.site());
    Observation { slip: Some(slip), ..warning(runner, Check::UserTen, message, &site) }
}

/// For a `user_play` that reads one character, and takes `typed` for a ten.
pub fn input_left_unread(
    runner: &CaseRunner<'_>,
    variant: &SetupVariant,
    typed: &'static str,
) -> anyhow::Result<Option<Observation>> {
    let Some(site) = reading_one_character(runner) else { return Ok(None) };
    let trial = Trial::plain(Function::UserPlay, variant);
    if runner.run(trial, &reads_whole_answers(typed))?.outcome.is_ok() {
        return Ok(None);
    }
    let message = format!(
        "user_play: it leaves part of the line unread when {typed} is typed, and its next call takes that part for an answer"
    );
    let warning = warning(runner, Check::UserTen, message, &site);
    Ok(Some(Observation { slip: Some(Slip::InputLeftUnread), ..warning }))
}

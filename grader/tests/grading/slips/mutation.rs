//! One-line slips in a correct solution.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

pub const FUNCTIONS: [&str; 13] = [
    "shuffle",
    "deal_player_cards",
    "next_card",
    "deck_size",
    "add_card",
    "remove_card",
    "check_add_book",
    "search",
    "transfer_cards",
    "game_over",
    "reset_player",
    "computer_play",
    "user_play",
];

const REPLACEMENTS: &[(&str, &str)] = &[
    // A bound is shifted.
    (" < ", " <= "),
    (" > ", " >= "),
    (" >= ", " > "),
    (" = 0;", " = 1;"),
    (" 7", " 6"),
    (" 7", " 8"),
    (" 4", " 3"),
    (" 13", " 12"),
    ("51", "50"),
    ("52", "51"),
    (" + 1", ""),
    (" - 1", ""),
    (" != NULL", "->next != NULL"),
    // A comparison is swapped.
    (" == ", " != "),
    (" != ", " == "),
    (" < ", " > "),
    (" && ", " || "),
    (" == ", " = "),
    ("++", "--"),
    // A pointer is used after `free`.
    ("current = next;", "current = current->next;"),
    ("node = next)", "node = node->next)"),
    ("*link = node;", "*link = node; free(node);"),
    ("hand_size++;", "hand_size++; free(node);"),
    // The wrong `sizeof`.
    ("sizeof *node", "sizeof node"),
    ("sizeof(struct hand)", "sizeof(struct hand *)"),
    ("sizeof(struct hand)", "sizeof(struct card)"),
    ("sizeof target->book", "sizeof(int)"),
    ("sizeof deck_instance.list", "sizeof list"),
    // A local's address is kept.
    ("*node = malloc(", "local, *node = &local; (void)("),
    ("*node = calloc(", "local = {0}, *node = &local; (void)("),
    ("struct hand *node = malloc(", "static struct hand only; struct hand *node = &only; (void)("),
    (
        "struct card *card = &deck_instance.list[deck_instance.top_card];",
        "struct card copy = deck_instance.list[deck_instance.top_card], *card = &copy;",
    ),
];

pub struct Slip {
    pub solution: &'static str,
    pub file: &'static str,
    /// As in `12: i < 7 -> i <= 7`.
    pub change: String,
    pub source: String,
    /// The assignment's functions that have the line in them, or in a helper.
    pub at_fault: Vec<&'static str>,
}

/// Each line's function, where it is in one.
fn owners(source: &str) -> Vec<Option<&str>> {
    let (mut name, mut is_inside) = (None, false);
    let owner = |line| {
        let line: &str = line;
        if line.starts_with(char::is_alphabetic) {
            name = line.split_once('(').and_then(|(start, _)| start.rsplit([' ', '*']).next());
        }
        is_inside = (is_inside || line == "{") && line != "}";
        if is_inside { name } else { None }
    };
    source.lines().map(owner).collect()
}

/// The helpers that `function` calls, directly or not, and itself.
fn reach<'a>(function: &'a str, bodies: &'a BTreeMap<&str, String>) -> BTreeSet<&'a str> {
    let (mut reached, mut next) = (BTreeSet::new(), vec![function]);
    while let Some(caller) = next.pop() {
        if let Some(body) = bodies.get(caller).filter(|_| reached.insert(caller)) {
            let words = body.split(|c: char| !c.is_alphanumeric() && c != '_');
            next.extend(words.filter(|word| !FUNCTIONS.contains(word)));
        }
    }
    reached
}

/// Each is what takes the place of this line and of the next.
fn changes(line: &str, next: &str) -> Vec<[String; 2]> {
    let mut changes = Vec::new();
    for (old, new) in REPLACEMENTS {
        let replaced = |(at, _)| format!("{}{new}{}", &line[..at], &line[at + old.len()..]);
        changes.extend(line.match_indices(old).map(replaced).map(|line| [line, next.to_owned()]));
    }
    if line.ends_with(';') {
        changes.push([";".to_owned(), next.to_owned()]);
        if ["free(", "remove_card("].iter().any(|call| next.trim_start().starts_with(call)) {
            changes.push([next.to_owned(), line.to_owned()]);
        }
    }
    changes
}

/// Many do not compile, or change nothing.
pub fn all_in(fixtures: &Path, solution: &'static str) -> Vec<Slip> {
    let read = |file| Some((file, fs::read_to_string(fixtures.join(solution).join(file)).ok()?));
    let files = Vec::from_iter(["deck.c", "hand.c", "player.c"].into_iter().filter_map(read));
    let mut bodies: BTreeMap<&str, String> = BTreeMap::new();
    for (_, source) in &files {
        for (owner, line) in owners(source).into_iter().zip(source.lines()) {
            *bodies.entry(owner.unwrap_or_default()).or_default() += line;
        }
    }
    bodies.remove("");
    let mut slips = Vec::new();
    for (file, source) in &files {
        let lines = Vec::from_iter(source.lines());
        for (place, owner) in owners(source).into_iter().enumerate() {
            // What a switch turns on is not part of the solution.
            let is_switched =
                || lines[place - 1..=place].iter().any(|line| line.contains("if (ON("));
            let Some(owner) = owner.filter(|_| !is_switched()) else { continue };
            let at_fault = Vec::from_iter(
                FUNCTIONS.into_iter().filter(|it| reach(it, &bodies).contains(owner)),
            );
            for [first, second] in changes(lines[place], lines[place + 1]) {
                let source =
                    [&lines[..place], &[first.as_str(), second.as_str()], &lines[place + 2..]]
                        .concat()
                        .join("\n");
                let change = format!("{}: {} -> {}", place + 1, lines[place].trim(), first.trim());
                slips.push(Slip { solution, file, change, source, at_fault: at_fault.clone() });
            }
        }
    }
    slips
}

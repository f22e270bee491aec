//! A fixture as a list of declarations and definitions, which can be changed and written out again.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    process::Command,
};

use gofish::{
    SeededRng,
    rand::{
        RngExt,
        seq::{IndexedRandom, SliceRandom},
    },
};

use crate::common::stdout_of;

const KEPT: &str = "main shuffle deal_player_cards next_card deck_size add_card remove_card check_add_book \
    search transfer_cards game_over reset_player computer_play user_play \
    break continue do else enum for if return sizeof static volatile while";
/// These become meaningless, and never the name of another type.
const TAGS: [&str; 6] = ["card", "player", "deck", "Card", "Player", "Deck"];
const FILES: [&str; 4] = ["gofish.c", "player.c", "deck.c", "extras.c"];

/// Its tokens.
type Item = Vec<String>;

#[derive(Default)]
pub struct Program {
    includes: BTreeSet<String>,
    declarations: Vec<Item>,
    variables: Vec<Item>,
    functions: Vec<Item>,
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Words, literals, and runs of what is between them. Brackets, commas and semicolons stand alone.
fn tokens(mut source: &str) -> Vec<String> {
    let stands_alone = |c: char| "(){},;".contains(c);
    let mut tokens = Vec::new();
    while let Some(first) = {
        source = source.trim_start();
        source.chars().next()
    } {
        let mut is_escaped = false;
        let length = match first {
            '"' | '\'' => source[1..]
                .find(|c| {
                    let ends = c == first && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    ends
                })
                .map(|at| at + 2),
            _ if stands_alone(first) => Some(1),
            _ if is_in_a_word(first) => source.find(|c| !is_in_a_word(c)),
            _ => source.find(|c: char| {
                is_in_a_word(c) || stands_alone(c) || c.is_whitespace() || "\"'".contains(c)
            }),
        };
        let (token, rest) = source.split_at(length.unwrap_or(source.len()));
        tokens.push(token.to_owned());
        source = rest;
    }
    tokens
}

fn preprocessed(folder: &Path, source: &str, options: &[&str]) -> Vec<String> {
    tokens(&stdout_of(
        Command::new("cc").args(["-E", "-P", "-xc", "-"]).args(options).current_dir(folder),
        source.as_bytes(),
    ))
}

fn before<'a>(item: &'a [String], token: &str) -> &'a [String] {
    item.split(|other| other == token).next().unwrap()
}

impl Program {
    /// Its own macros are expanded, and nothing stays static, so that anything can go in any file.
    pub fn read(folder: &Path) -> Program {
        let (mut program, bare) = (Program::default(), tempfile::tempdir().unwrap());
        let mut names = Vec::from_iter(
            fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().file_name().into_string().unwrap()),
        );
        names.sort();
        for name in &names {
            let source = fs::read_to_string(folder.join(name)).unwrap();
            let (includes, rest): (Vec<&str>, Vec<&str>) =
                source.lines().partition(|line| line.starts_with("#include <"));
            program.includes.extend(includes.into_iter().map(|line| format!("{line}\n")));
            fs::write(bare.path().join(name), rest.join("\n")).unwrap();
        }
        let whole: String = names
            .iter()
            .filter(|name| name.ends_with(".c"))
            .map(|name| format!("#include \"{name}\"\n"))
            .collect();
        let (mut item, mut depth) = (Item::new(), 0);
        for token in preprocessed(bare.path(), &whole, &[]) {
            depth += i32::from(token == "{") - i32::from(token == "}");
            let ends_a_function =
                token == "}" && before(&item, "{").last().is_some_and(|last| last == ")");
            let is_the_end = depth == 0 && (token == ";" || ends_a_function);
            if token != "static" || !item.is_empty() {
                item.push(token);
            }
            if is_the_end {
                program.add(std::mem::take(&mut item), ends_a_function);
            }
        }
        program
    }

    fn add(&mut self, item: Item, is_a_function: bool) {
        let head = before(&item, "=");
        let is_a_tag = item[0] == "struct" && (item.len() == 3 || item[2] == "{");
        if is_a_function {
            self.functions.push(item);
        } else if is_a_tag
            || ["typedef", "extern"].contains(&&*item[0])
            || head.contains(&"(".to_owned())
        {
            self.declarations.push(item);
        } else {
            self.declarations
                .push([&["extern".to_owned()], before(head, ";"), &[";".to_owned()]].concat());
            self.variables.push(item);
        }
    }

    /// Some functions hand all their work to a new helper.
    pub fn extract_helpers(&mut self, rng: &mut SeededRng) {
        for place in 0..self.functions.len() {
            let function = self.functions[place].clone();
            let (head, name) = (before(&function, "{"), before(&function, "(").len() - 1);
            if function[name] == "main" || rng.random_bool(0.6) {
                continue;
            }
            let parameters = head[name + 2..head.len() - 1].split(|token| token == ",");
            let arguments = Vec::from_iter(parameters.filter_map(|tokens| {
                tokens
                    .iter()
                    .rfind(|token| token.starts_with(char::is_alphabetic))
                    .filter(|last| *last != "void")
                    .cloned()
            }));
            let helper = format!("helper_{place}");
            // GNU C lets a function without a result return the call of another.
            self.functions.push(tokens(&format!(
                "{} {{ return {helper}({}); }}",
                head.join(" "),
                arguments.join(", ")
            )));
            self.functions[place][name] = helper;
        }
    }

    /// Each name of its own becomes a meaningless one, or takes another's: `src` may become `dest`.
    pub fn rename(&mut self, rng: &mut SeededRng) {
        let system = preprocessed(
            Path::new("."),
            &self.includes.iter().cloned().collect::<String>(),
            &["-dD"],
        );
        let kept = BTreeSet::from_iter(system.iter().map(String::as_str).chain(KEPT.split(' ')));
        let items = [&mut self.declarations, &mut self.variables, &mut self.functions];
        let mut words = Vec::from_iter(items.into_iter().flatten().flatten());
        words.retain(|word| word.starts_with(char::is_alphabetic) && !kept.contains(word.as_str()));
        let old = BTreeSet::from_iter(words.iter().map(|word| word.to_string()));
        let mut spare = Vec::from_iter(old.iter().filter(|name| !TAGS.contains(&name.as_str())));
        spare.shuffle(rng);
        let mut new = BTreeMap::new();
        for (number, name) in old.iter().enumerate() {
            let taken = if rng.random_bool(0.7) && !TAGS.contains(&name.as_str()) {
                spare.pop()
            } else {
                None
            };
            new.insert(name, taken.cloned().unwrap_or(format!("q{number}")));
        }
        for word in words {
            *word = new[word].clone();
        }
    }

    pub fn write_in_any_order(mut self, folder: &Path, rng: &mut SeededRng) {
        let line = |item: &[String]| item.join(" ").replace("; ", ";\n") + "\n";
        let mut header: String = self.includes.iter().cloned().collect();
        header.extend(self.declarations.iter().map(|item| line(item)));
        header
            .extend(self.functions.iter().map(|function| before(function, "{").join(" ") + ";\n"));
        fs::write(folder.join("all.h"), header).unwrap();
        fs::write(folder.join("Makefile"), "gofish:\n\tcc -o gofish *.c\n").unwrap();

        let mut files = BTreeMap::from(FILES.map(|name| (name, "#include \"all.h\"\n".to_owned())));
        self.functions.extend(self.variables);
        self.functions.shuffle(rng);
        for item in &self.functions {
            *files.get_mut(FILES.choose(rng).unwrap()).unwrap() += &line(item);
        }
        for (name, source) in files {
            fs::write(folder.join(name), source).unwrap();
        }
    }
}

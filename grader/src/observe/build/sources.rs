//! The submission's C, as text, for the lines that a finding shows.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use super::declarations::Routine;
use crate::{
    observe::submission::Submission,
    rubric::{Site, SourceLine},
};

/// Fewer characters than this in common do not show that a string is the one that was printed.
const TELLING_LENGTH: usize = 4;

#[derive(Default)]
pub struct Sources(BTreeMap<PathBuf, String>);

fn indentation(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.map(|c| if c == '\t' { 8 } else { 1 }).sum()
}

pub fn has_the_word(line: &str, word: &str) -> bool {
    let code = line.split("//").next().unwrap_or_default();
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|other| other == word)
}

pub fn reads_one_character(line: &str) -> bool {
    (line.contains("scanf") && line.contains("%c"))
        || (line.contains('=') && !line.contains("!=") && has_the_word(line, "getchar"))
}

/// How much of `printed` the string accounts for, if it can be its format.
fn length_printed_by(string: &str, printed: &str) -> Option<usize> {
    let (mut rest, mut length) = (printed, 0);
    for (number, piece) in string.split(['%', '\\']).enumerate() {
        // A conversion or an escape ends with its letter.
        let after_the_letter =
            || piece.split_once(char::is_alphabetic).map_or("", |(_, text)| text);
        let text = if number == 0 { piece } else { after_the_letter() }.trim_matches([' ', '-']);
        rest = rest.split_once(text)?.1;
        length += text.len();
    }
    Some(length)
}

impl Sources {
    /// To be called before any of the submission's code has run, since that could swap a file for a link.
    pub fn read(submission: &Submission) -> Sources {
        let read = |file: &PathBuf| {
            let bytes = fs::read(submission.root.join(file)).unwrap_or_default();
            (file.clone(), String::from_utf8_lossy(&bytes).into_owned())
        };
        Sources(
            ["c", "h"].iter().flat_map(|end| submission.with_extension(end)).map(read).collect(),
        )
    }

    pub fn files(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.0.iter().map(|(file, text)| (file.as_path(), text.as_str()))
    }

    /// Each with its number. A compiler may name the file from another folder.
    fn lines_of(&self, file: &str) -> impl Iterator<Item = (u32, &str)> + use<'_> {
        let file = Path::new(file.trim_start_matches("./"));
        let namesake = || self.files().find(|(other, _)| other.file_name() == file.file_name());
        let text = self.0.get(file).map(String::as_str).or_else(|| Some(namesake()?.1));
        (1..).zip(text.unwrap_or_default().lines())
    }

    pub fn line(&self, file: &str, line: u32, note: &str) -> Option<SourceLine> {
        let (_, text) = self.lines_of(file).find(|&(number, _)| number == line)?;
        let file = file.trim_start_matches("./").to_owned();
        Some(SourceLine { file, line, text: text.trim().to_owned(), note: note.to_owned() })
    }

    pub fn at(&self, site: &Site, note: &str) -> Option<SourceLine> {
        self.line(&site.file, site.line, note)
    }

    /// The innermost line, and then the calls that led to it from other functions.
    pub fn of_a_stack(&self, sites: &[Site]) -> Vec<SourceLine> {
        let mut sites = sites.to_vec();
        sites.dedup_by(|caller, callee| caller.function == callee.function);
        let notes = ["", "called from here", "called from here"];
        sites.iter().zip(notes).filter_map(|(site, note)| self.at(site, note)).collect()
    }

    /// The first line of the routine's body for which `is_it` holds.
    pub fn find_in(&self, routine: &Routine, is_it: impl Fn(&str) -> bool) -> Option<Site> {
        let mut depth = 0;
        for (line, text) in
            self.lines_of(&routine.file).skip_while(|&(line, _)| line < routine.line)
        {
            if depth > 0 && is_it(text) {
                return Some(Site { line, ..routine.site() });
            }
            depth += text.matches('{').count();
            match depth.checked_sub(text.matches('}').count()) {
                Some(0) | None if text.contains('}') => break,
                left => depth = left.unwrap_or(0),
            }
        }
        None
    }

    /// The first line of the innermost loop that has this line in it, going by the indentation.
    pub fn loop_around(&self, site: &Site) -> Option<Site> {
        let above = Vec::from_iter(self.lines_of(&site.file).take(site.line as usize));
        let mut outermost = usize::MAX;
        for &(line, text) in above.iter().rev() {
            if !text.contains(char::is_alphabetic) || text.starts_with('#') {
                continue;
            }
            if indentation(text) < outermost {
                if ["for", "while", "do"].iter().any(|word| has_the_word(text, word)) {
                    return Some(Site { line, ..site.clone() });
                }
                outermost = indentation(text);
            }
        }
        None
    }

    /// The first line that calls this function.
    pub fn calling(&self, name: &str) -> Option<SourceLine> {
        let is_a_call = |line: &str| line.starts_with([' ', '\t']) && has_the_word(line, name);
        self.files().find_map(|(file, text)| {
            let (line, _) = (1..).zip(text.lines()).find(|(_, text)| is_a_call(text))?;
            self.line(&file.to_string_lossy(), line, "")
        })
    }

    /// The last line with code above this one, if nothing on this one comes before the column.
    pub fn line_before(
        &self,
        file: &str,
        line: u32,
        column: usize,
        note: &str,
    ) -> Option<SourceLine> {
        let mut lines = Vec::from_iter(self.lines_of(file).take(line as usize));
        let (_, text) = lines.pop()?;
        let is_code = |text: &str| !text.trim().is_empty() && !text.trim().starts_with("//");
        let (above, _) = lines.into_iter().rfind(|(_, text)| is_code(text))?;
        (column <= indentation(text) + 1).then(|| self.line(file, above, note))?
    }

    /// The first line of the first function that is still open where the next one starts, or the file ends.
    pub fn unclosed_function(&self, file: &str, note: &str) -> Option<SourceLine> {
        let (mut start, mut depth) = (None, 0);
        for (line, text) in self.lines_of(file) {
            if text.starts_with(char::is_alphabetic) && text.contains('(') {
                if depth > 0 {
                    break;
                }
                start = Some(line);
            }
            depth = (depth + text.matches('{').count()).saturating_sub(text.matches('}').count());
        }
        if depth > 0 { self.line(file, start?, note) } else { None }
    }

    /// The line with the string that most likely printed this.
    pub fn printing(&self, printed: &str) -> Option<SourceLine> {
        let lines = self.files().flat_map(|(file, text)| {
            (1..).zip(text.lines()).filter_map(move |(line, text)| {
                let strings = text.split('"').skip(1).step_by(2);
                let length =
                    strings.filter_map(|string| length_printed_by(string, printed)).max()?;
                Some((length, file, line))
            })
        });
        let (length, file, line) = lines.min_by_key(|&(length, ..)| std::cmp::Reverse(length))?;
        if length < TELLING_LENGTH {
            return None;
        }
        self.line(&file.to_string_lossy(), line, "")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = r#"int f(void)
{
    while (a) {
        for (;;)
            b();
        if (c)
            printf("    - Go fish, Player %d draws %2s\n", 1, s);
    }
    puts("Player");
}
int g(void) { static int x; }
"#;

    fn sources() -> Sources {
        Sources([("a.c".into(), CODE.to_owned())].into())
    }

    #[test]
    fn a_line_is_in_the_nearest_loop_that_is_indented_less() {
        let site = |line| Site { function: "f".to_owned(), file: "a.c".to_owned(), line };
        let loops = [3, 5, 7, 9].map(|line| Some(sources().loop_around(&site(line))?.line));
        assert_eq!(loops, [Some(3), Some(4), Some(3), None]);
    }

    #[test]
    fn a_printed_line_is_traced_to_its_format() {
        assert_eq!(sources().printing("- Go fish, Player 1 draws 7D").unwrap().line, 7);
        assert_eq!(sources().printing("You win"), None);
    }

    #[test]
    fn a_search_ends_with_its_function() {
        let routine = Routine { file: "a.c".to_owned(), line: 1, ..Routine::default() };
        let find = |word| Some(sources().find_in(&routine, |line| has_the_word(line, word))?.line);
        assert_eq!([find("puts"), find("static")], [Some(9), None]);
    }
}

//! What the name of a download's entry tells.

use super::Student;
use crate::submission::archive::without_its_ending;

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub student: Student,
    /// The same for all of one student's entries.
    pub key: String,
    /// The entry's name in the hand-in; empty for a folder that is the hand-in.
    pub file: String,
}

fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `<name>_<id>_assignsubmission_<kind>_`, which is a folder or has a file's name after it.
fn moodle(name: &str) -> Option<Entry> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = student.rsplit_once('_').filter(|(_, id)| is_a_number(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file).to_owned();
    let student = Student { name: student.to_owned(), id: Some(id.to_owned()), late: None };
    Some(Entry { student, key: id.to_owned(), file })
}

/// `<name>[_LATE]_<userid>_<fileid>_<filename>`
fn canvas(name: &str) -> Option<Entry> {
    let words: Vec<&str> = name.split('_').collect();
    let ids = (1..words.len().saturating_sub(2))
        .find(|&at| is_a_number(words[at]) && is_a_number(words[at + 1]))?;
    let is_late = ids > 1 && words[ids - 1].eq_ignore_ascii_case("late");
    let id = words[ids].to_owned();
    let student = Student {
        name: words[..ids - usize::from(is_late)].join("_"),
        id: Some(id.clone()),
        late: Some(is_late),
    };
    Some(Entry { student, key: id, file: without_a_version(&words[ids + 2..].join("_")) })
}

/// Canvas numbers a file that is handed in again: `deck-1.c`, `Makefile-2`. An archive's name does
/// not matter, and stays.
fn without_a_version(file: &str) -> String {
    let (stem, ending) = file.split_at(file.find('.').unwrap_or(file.len()));
    match stem.rsplit_once('-') {
        Some((name, version)) if is_a_number(version) && without_its_ending(file).is_none() => {
            format!("{name}{ending}")
        }
        _ => file.to_owned(),
    }
}

pub fn is_a_platforms(name: &str) -> bool {
    moodle(name).or_else(|| canvas(name)).is_some()
}

/// Any other folder or archive is a hand-in by its own name. `None` for a stray file, such as a
/// list of marks.
pub fn parse(name: &str, is_a_folder: bool) -> Option<Entry> {
    moodle(name).or_else(|| canvas(name)).or_else(|| {
        let student = if is_a_folder { name } else { without_its_ending(name)? };
        let file = if is_a_folder { String::new() } else { name.to_owned() };
        Some(Entry {
            student: Student { name: student.to_owned(), id: None, late: None },
            key: name.to_owned(),
            file,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_the_student_and_the_file() {
        for (entry, name, id, late, file) in [
            ("one_12_345_hw_2_1.tar.gz", "one", Some("12"), Some(false), "hw_2_1.tar.gz"),
            ("two_part_LATE_12_345_deck-1.c", "two_part", Some("12"), Some(true), "deck.c"),
            ("late_7_8_Makefile-2", "late", Some("7"), Some(false), "Makefile"),
            ("Student Ö_99_assignsubmission_file_", "Student Ö", Some("99"), None, ""),
            ("A_B_99_assignsubmission_file_my_deck.c", "A_B", Some("99"), None, "my_deck.c"),
            ("three.TAR.GZ", "three", None, None, "three.TAR.GZ"),
        ] {
            let parsed = parse(entry, false).unwrap();
            let student = Student { name: name.to_owned(), id: id.map(str::to_owned), late };
            assert_eq!((parsed.student, parsed.file.as_str()), (student, file), "{entry}");
        }
        assert_eq!(parse("marks.csv", false), None);
    }
}

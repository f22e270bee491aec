//! Which rows of the gradebook belong to which hand-in of the download.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::ensure;
use unicode_normalization::UnicodeNormalization;

use super::{HandIn, Standing, hand_in::key_of};
use crate::{
    sites::{Roster, RosterRow},
    text::folded,
};

/// Its letters and digits, without accents. That is all that is sure to be left of it in a file's name.
fn letters(name: &str) -> String {
    folded(name).nfd().filter(|c| c.is_alphanumeric()).collect()
}

/// Sites run a name's words together, and older ones drop each letter that is not plain. Two words in common are enough.
fn is_one_person(in_the_gradebook: &str, in_the_download: &str) -> bool {
    let download = letters(in_the_download);
    let (mut words, mut shared) = (0, 0);
    for word in in_the_gradebook.split([' ', ',', '-']) {
        let plain = folded(word).replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let word = letters(word);
        if word == download {
            return true;
        }
        if word.len() > 1 && !(plain.len() < 2 && download.is_ascii() && !word.is_ascii()) {
            words += 1;
            shared += usize::from(
                download.contains(&word) || (plain.len() > 1 && download.contains(&plain)),
            );
        }
    }
    shared >= words.min(2)
}

fn follow(hand_in: &mut HandIn, row: &RosterRow) {
    if let Some(student) = &mut hand_in.identity.student {
        student.late = row.late.or(student.late);
    }
    row.doubt.iter().for_each(|doubt| hand_in.doubt(doubt.clone()));
}

/// Adds each row that has no hand-in of its own to `students`. Gives each student's group, where the site names it.
pub fn match_the_rows(
    students: &mut Vec<HandIn>,
    roster: &Roster,
) -> anyhow::Result<Vec<Option<usize>>> {
    let names = Vec::from_iter(
        students.iter().map(|it| it.identity.student.clone().unwrap_or_default().name),
    );
    let in_letters = Vec::from_iter(names.iter().map(|name| letters(name)));
    let has_an_id = Vec::from_iter(students.iter().map(|it| it.identity.id().is_some()));
    let only = |names: &[String], wanted: &str| {
        let mut found =
            (0..names.len()).filter(|&place| has_an_id[place] && names[place] == wanted);
        found.next().filter(|_| found.next().is_none())
    };
    let all_groups = Vec::from_iter(
        roster.lines.iter().filter_map(|row| row.group.as_ref()).collect::<BTreeSet<_>>(),
    );
    let group_letters = Vec::from_iter(all_groups.iter().map(|group| letters(group)));
    // Moodle names a group's folder by the group's own id, so only the name says whose it is.
    let hand_in_of = |group: &String| {
        let loosely = letters(group);
        let is_distinct = !loosely.is_empty()
            && group_letters.iter().filter(|other| **other == loosely).count() == 1;
        only(&names, group).or_else(|| if is_distinct { only(&in_letters, &loosely) } else { None })
    };
    let teams = BTreeMap::from_iter(
        all_groups.iter().filter_map(|&group| Some((group, hand_in_of(group)?))),
    );

    let mut groups = vec![None; students.len()];
    let mut has_a_match = !teams.is_empty();
    for row in &roster.lines {
        let team = row.group.as_ref().and_then(|group| teams.get(group)).copied();
        let mut is_theirs = false;
        for (place, name) in names.iter().enumerate() {
            let hand_in = &mut students[place];
            if hand_in.identity.id() != Some(&row.id)
                || team.is_some()
                || teams.values().any(|&team| team == place)
            {
                continue;
            }
            let fits = is_one_person(&row.name, name);
            if fits || row.group.is_none() {
                follow(hand_in, row);
                hand_in.identity.rows.push(row.clone());
                hand_in.identity.standing =
                    if fits { Standing::HandedIn } else { Standing::Misnamed };
                if row.group.is_some() {
                    hand_in.identity.key = key_of(row);
                }
                is_theirs = true;
            }
        }
        has_a_match |= is_theirs;
        if !is_theirs {
            let mut student = HandIn::nothing_from(row);
            if let Some(team) = team {
                follow(&mut students[team], row);
                students[team].identity.heading.clone_from(&names[team]);
            }
            if row.group.is_some()
                && students[..names.len()].iter().any(|it| it.identity.id() == Some(&row.id))
            {
                student.identity.heading.clone_from(&row.name);
            }
            students.push(student);
            groups.push(team);
        }
    }
    ensure!(
        has_a_match,
        "no id in the download is in the gradebook: they are from different courses, or the marking is anonymous"
    );
    Ok(groups)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_fits_however_the_site_has_spelt_it_and_another_does_not() {
        for (gradebook, download, fits) in [
            ("Lee, Zoë", "leezoë", true),
            ("Lee, Zoë", "leezo", true),
            ("Zoë Lee", "leezoe", true),
            ("O'Neil-Ray, Ann B.", "oneilrayann", true),
            ("Ames, Ann", "ann", true),
            ("Participant 11", "Participant", true),
            ("王, 芳", "王芳", true),
            ("王, 芳", "李芳", false),
            ("Lee, Al", "allenbob", false),
            ("Lee, Al", "leezoe", false),
            ("Ames, Ann", "teamred", false),
        ] {
            assert_eq!(
                super::is_one_person(gradebook, download),
                fits,
                "{gradebook} and {download}"
            );
        }
    }
}

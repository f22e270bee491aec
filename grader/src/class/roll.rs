//! Who is to be graded, and what the download, the gradebook and the course say of each.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail, ensure};

use super::{
    Class, HandIn, Identity, Standing, file_names, gradebook::Gradebook, groups::Students,
    matching::match_the_rows, sections, staff_sheet,
};
use crate::{
    marking::course::{Course, DecisionLine},
    observe::submission::entry::Entry,
    sites::{Lateness, Site},
    text::{List, printable},
};

pub struct ClassList {
    pub hand_ins: Vec<HandIn>,
    /// `None` outside a class.
    pub download: Option<Download>,
}

pub struct Download {
    pub site: &'static dyn Site,
    /// The students in the gradebook who handed in nothing, and have no mark from the staff.
    pub absent: Vec<Identity>,
    /// The hand-ins that may be from a group that the course file does not name.
    pub unnamed_groups: Vec<String>,
    /// The files and folders that are hand-ins.
    pub entries: Vec<PathBuf>,
    pub gradebook: Option<Gradebook>,
    /// How it was read.
    pub account: Vec<List>,
}

/// Which class to read, and how.
pub struct Request<'a> {
    pub download: &'a Path,
    pub site: Option<&'static dyn Site>,
    pub gradebook: Option<&'a Path>,
    pub column: Option<&'a str>,
    /// The folder in which this run writes feedback.
    pub feedback: Option<&'a Path>,
    pub section: Option<&'a str>,
    pub student: Option<&'a str>,
}

pub fn of_paths(paths: &[PathBuf], course: &Course) -> ClassList {
    let mut hand_ins = Vec::from_iter(paths.iter().map(|path| HandIn::at(path)));
    file_names::assign(&mut hand_ins);
    for hand_in in &mut hand_ins {
        if let Some(decision) =
            course.students.iter().find(|it| it.student == hand_in.identity.heading)
        {
            hand_in.identity.decision = decision.clone();
            hand_in.take_its_fingerprint();
        }
    }
    ClassList { hand_ins, download: None }
}

pub fn of_a_class(request: &Request<'_>, course: &Course) -> anyhow::Result<ClassList> {
    let path = request.download;
    let gradebook =
        request.gradebook.map(|path| Gradebook::read(path, request.column)).transpose()?;
    let shown = printable(&path.to_string_lossy());
    let class = Class::read(path, request.site, request.feedback)
        .map_err(|error| anyhow!("{shown}: {}", printable(&format!("{error:#}"))))?;
    let (mut account, site) = (class.account(), class.site);
    ensure!(
        !class.hand_ins.is_empty(),
        "{shown}: it holds no hand-ins\n{}",
        List::all(&account).trim_end()
    );
    account.extend(lateness(&class, course, gradebook.is_some())?);
    let entries = class.hand_ins.iter().flat_map(HandIn::entries).filter_map(Entry::path_on_disk);
    let entries = entries.map(Path::to_owned).collect();

    let mut students = match_with(class, gradebook.as_ref())?;
    file_names::assign(&mut students.all);
    decide(&mut students, course)?;
    let is_an_unnamed_group = |it: &&HandIn| {
        site.spreads_a_mark_over_a_group() && it.identity.standing == Standing::Misnamed
    };
    let unnamed_groups = students
        .all
        .iter()
        .filter(is_an_unnamed_group)
        .map(|it| printable(&it.identity.title()))
        .collect();

    let wanted = owners_wanted(request, &students, course)?;
    let hand_ins = students.into_hand_ins(site, |place| {
        wanted.as_ref().is_none_or(|wanted| wanted.contains(&place))
    })?;
    // One student who is asked for by name always gets an answer.
    let (hand_ins, absent): (Vec<HandIn>, Vec<HandIn>) =
        hand_ins.into_iter().partition(|HandIn { identity, .. }| {
            identity.standing != Standing::HandedInNothing
                || identity.decision.rulings.iter().any(DecisionLine::chooses_the_mark)
                || request.student.is_some()
        });
    let absent = absent.into_iter().map(|hand_in| hand_in.identity).collect();
    Ok(ClassList {
        hand_ins,
        download: Some(Download { site, absent, unnamed_groups, entries, gradebook, account }),
    })
}

/// One site's ids may happen to be other students' on another, so both files must be from one.
fn match_with(
    Class { site, mut hand_ins, .. }: Class,
    gradebook: Option<&Gradebook>,
) -> anyhow::Result<Students> {
    let mut groups = vec![None; hand_ins.len()];
    if let Some(gradebook) = gradebook {
        ensure!(
            site == gradebook.site,
            "the gradebook is {}'s, but the download's layout is: {site}. They are matched by that site's ids, so give its download as it came",
            gradebook.site,
        );
        groups = match_the_rows(&mut hand_ins, &gradebook.roster)?;
    }
    Ok(Students::new(hand_ins, groups))
}

fn decide(students: &mut Students, course: &Course) -> anyhow::Result<()> {
    // The groups come first, since they say whose hand-in a decision is about.
    let mut decisions = Vec::from_iter(&course.students);
    decisions.sort_by_key(|decision| (decision.partners.is_none(), decision.is_empty()));
    let named = decisions
        .iter()
        .map(|decision| students.decide(decision))
        .collect::<anyhow::Result<Vec<_>>>()?;
    // Another section's marker does not read this file, and would give the student another mark.
    for section in course.sections.iter().map(|section| &section.name) {
        let own = Vec::from_iter(
            decisions.iter().zip(&named).filter(|(it, _)| it.section.as_ref() == Some(section)),
        );
        if own.is_empty() {
            continue;
        }
        let owners = sections::owners_in(section, students, course)?;
        for (decision, named) in own {
            ensure!(
                owners.contains(&students.owner(named[0])),
                "{} is not in the section {:?}; move the decision to their own section's file, or to the course file",
                decision.error_prefix(),
                printable(section)
            );
        }
    }
    for (part, path) in &course.staff_sheets {
        staff_sheet::give_the_points(part, path, &course.worths, students)
            .with_context(|| printable(&path.to_string_lossy()))?;
    }
    Ok(())
}

/// `None` for the whole class.
fn owners_wanted(
    request: &Request<'_>,
    students: &Students,
    course: &Course,
) -> anyhow::Result<Option<BTreeSet<usize>>> {
    let section =
        request.section.map(|name| sections::owners_in(name, students, course)).transpose()?;
    let Some(student) = request.student else { return Ok(section) };
    let owner = students.owner(students.directory.find(student)?);
    ensure!(
        section.is_none_or(|owners| owners.contains(&owner)),
        "{:?} is not in that section",
        printable(student)
    );
    Ok(Some(BTreeSet::from([owner])))
}

/// A penalty must not pass by in silence for want of knowing who is late.
fn lateness(class: &Class, course: &Course, has_a_gradebook: bool) -> anyhow::Result<Option<List>> {
    if !course.late.exists() {
        return Ok(None);
    }
    let source = match class.site.lateness() {
        Lateness::InTheRoster if !has_a_gradebook => bail!(
            "the course has a late penalty, and only {}'s grading worksheet says who is late; give it as --gradebook, also with --csv or --json",
            class.site
        ),
        Lateness::InTheRoster => "the worksheet says who is late",
        Lateness::InTheNames => "the files' names say who is late",
        Lateness::Untold => {
            "this download does not say who is late, so the penalty applies only where the course file says late = true"
        }
    };
    Ok(Some(List::new(
        "Lateness",
        [format!("A late hand-in loses {}; {source}.", course.late.describe())],
    )))
}

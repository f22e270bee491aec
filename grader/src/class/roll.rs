//! Who is to be graded, and what the download, the gradebook and the course say of each.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};

use super::{Class, HandIn, Identity, file_names, gradebook::Gradebook};
use crate::{
    marking::course::{Course, Decision},
    sites::{Lateness, RosterRow, Site},
    text::{List, are_one_name, folded, printable},
};

pub struct Roll {
    pub hand_ins: Vec<HandIn>,
    /// `None` outside a class.
    pub download: Option<Download>,
}

pub struct Download {
    pub site: &'static dyn Site,
    /// Also those whom `--student` passes over.
    pub everyone: Vec<Identity>,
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
    pub student: Option<&'a str>,
}

pub fn of_paths(paths: &[PathBuf], course: &Course) -> Roll {
    let mut hand_ins = Vec::from_iter(paths.iter().map(|path| HandIn::at(path)));
    file_names::assign(&mut hand_ins);
    for HandIn { identity, .. } in &mut hand_ins {
        let path = identity.path.trim_end_matches('/');
        identity.decision =
            course.students.iter().find(|decision| decision.student == path).cloned();
    }
    Roll { hand_ins, download: None }
}

pub fn of_a_class(request: &Request<'_>, course: &Course) -> anyhow::Result<Roll> {
    let path = request.download;
    let gradebook =
        request.gradebook.map(|path| Gradebook::read(path, request.column)).transpose()?;
    let shown = printable(&path.to_string_lossy());
    let mut class = Class::read(path, request.site, request.feedback)
        .map_err(|error| anyhow!("{shown}: {}", printable(&format!("{error:#}"))))?;
    let mut account = class.account();
    ensure!(
        !class.hand_ins.is_empty(),
        "{shown}: it holds no hand-ins\n{}",
        List::all(&account).trim_end()
    );

    if let Some(gradebook) = &gradebook {
        follow_the_roster(&mut class, gradebook)?;
    }
    let roster = gradebook.as_ref().map_or(&[][..], |gradebook| &gradebook.roster.lines);
    course.students.iter().try_for_each(|decision| decide(&mut class, roster, decision))?;
    account.extend(lateness(&class, course, gradebook.is_some())?);
    file_names::assign(&mut class.hand_ins);
    let everyone = class.hand_ins.iter().map(|hand_in| hand_in.identity.clone()).collect();
    let download = Some(Download { site: class.site, everyone, gradebook, account });
    let hand_ins = match request.student {
        Some(wanted) => vec![class.into_student(wanted)?],
        None => class.hand_ins,
    };
    Ok(Roll { hand_ins, download })
}

/// One site's ids may happen to be other students' on another, so both files must be from one.
fn follow_the_roster(class: &mut Class, gradebook: &Gradebook) -> anyhow::Result<()> {
    let roster = &gradebook.roster;
    ensure!(
        class.site == gradebook.site,
        "the gradebook is {}'s, but the download's layout is: {}. They are matched by that site's ids, so give its download as it came",
        gradebook.site,
        class.site
    );
    let mut has_a_match = false;
    for hand_in in &mut class.hand_ins {
        let Some(student) = &mut hand_in.identity.student else { continue };
        let Some(line) = roster.lines.iter().find(|line| student.id.as_ref() == Some(&line.id))
        else {
            continue;
        };
        student.late = line.late.or(student.late);
        has_a_match = true;
        if let Some(doubt) = &line.doubt {
            hand_in.doubt(doubt.clone());
        }
    }
    ensure!(
        has_a_match,
        "no id in the download is in the gradebook: one is of another course, or the marking is anonymous"
    );
    Ok(())
}

/// Gives the decision to its student, who may be on the roster alone.
fn decide(class: &mut Class, roster: &[RosterRow], decision: &Decision) -> anyhow::Result<()> {
    let (who, wanted) = (decision.error_prefix(), folded(&decision.student));
    let mut places = class.places_of(&decision.student);
    let mut absent = Vec::new();
    for line in roster.iter().filter(|line| line.id == wanted || are_one_name(&line.name, &wanted))
    {
        let has_its_id = |&place: &usize| class.hand_ins[place].identity.id() == Some(&line.id);
        let theirs = Vec::from_iter((0..class.hand_ins.len()).filter(has_its_id));
        absent.extend(theirs.is_empty().then_some(line));
        places.extend(theirs);
    }
    places.sort_unstable();
    places.dedup();
    let identity = match (&places[..], &absent[..]) {
        ([], []) if roster.is_empty() => {
            bail!(
                "{who} is no student of this download; write the id that the summary shows, and for one who handed in nothing, give --gradebook too"
            )
        }
        ([], []) => bail!(
            "{who} is no student of this download or of the gradebook; their id in the column ID or Identifier always works"
        ),
        ([], [_]) if decision.change.is_none() => return Ok(()),
        ([], [line]) => {
            class.hand_ins.push(HandIn::nothing_from(line.student()));
            &mut class.hand_ins.last_mut().expect("it was just added").identity
        }
        (&[place], []) => &mut class.hand_ins[place].identity,
        _ => {
            let keys =
                places.iter().filter_map(|&place| class.hand_ins[place].identity.arguments.last());
            let keys = keys
                .chain(absent.iter().map(|line| &line.id))
                .map(|key| format!("{:?}", printable(key)));
            bail!(
                "{who} matches several students; write one of {}",
                Vec::from_iter(keys).join(", ")
            );
        }
    };
    if let Some(other) = identity.decision.replace(decision.clone()) {
        bail!("{who} is the same student as {}", other.error_prefix());
    }
    Ok(())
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
            "this download does not say who is late, so only those pay whom the course file calls late = true"
        }
    };
    Ok(Some(List::new(
        "Lateness",
        [format!("A late hand-in loses {}; {source}.", course.late.describe())],
    )))
}

//! Who is to be graded, and what the download, the gradebook and the course say of each.

use anyhow::{anyhow, bail, ensure};

use crate::{
    cli::Cli,
    course::{Course, Decision},
    gradebook::{Gradebook, Line},
    report::{download, feedback},
    submission::class::{Class, HandIn, Identity, Layout, are_one_name, folded},
    text::{List, printable},
};

pub struct Roll {
    pub hand_ins: Vec<HandIn>,
    /// `None` outside a class.
    pub download: Option<Download>,
}

pub struct Download {
    pub layout: Layout,
    /// Also those whom `--student` passes over.
    pub everyone: Vec<Identity>,
    pub gradebook: Option<Gradebook>,
    /// How it was read.
    pub account: Vec<List>,
}

pub fn take(cli: &Cli, course: &Course) -> anyhow::Result<Roll> {
    let Some(path) = &cli.class else {
        let mut hand_ins = Vec::from_iter(cli.paths.iter().map(|path| HandIn::at(path)));
        feedback::name_the_files(&mut hand_ins);
        for HandIn { identity, .. } in &mut hand_ins {
            let theirs = course
                .students
                .iter()
                .find(|decision| decision.student == identity.path.trim_end_matches('/'));
            identity.decision = theirs.cloned();
        }
        return Ok(Roll { hand_ins, download: None });
    };
    let gradebook = cli
        .gradebook
        .as_deref()
        .map(|path| Gradebook::read(path, cli.column.as_deref()))
        .transpose()?;
    let shown = printable(&path.to_string_lossy());
    let mut class = Class::read(path, cli.layout, cli.feedback.as_deref())
        .map_err(|error| anyhow!("{shown}: {}", printable(&format!("{error:#}"))))?;
    let mut account = download::account(&class);
    ensure!(
        !class.hand_ins.is_empty(),
        "{shown}: it holds no hand-ins\n{}",
        List::all(&account).trim_end()
    );

    if let Some(gradebook) = &gradebook {
        follow_the_roster(&mut class, gradebook)?;
    }
    // A replay is the same under any course.
    if cli.replay.is_none() {
        let roster = gradebook.as_ref().map_or(&[][..], |gradebook| &gradebook.roster.lines);
        course.students.iter().try_for_each(|decision| decide(&mut class, roster, decision))?;
        account.extend(lateness(&class, course, gradebook.is_some())?);
    }
    feedback::name_the_files(&mut class.hand_ins);
    let everyone = class.hand_ins.iter().map(|hand_in| hand_in.identity.clone()).collect();
    let download = Some(Download { layout: class.layout, everyone, gradebook, account });
    let hand_ins = match &cli.student {
        Some(wanted) => vec![class.into_student(wanted)?],
        None => class.hand_ins,
    };
    Ok(Roll { hand_ins, download })
}

/// One site's ids may happen to be other students' on another, so both files must be from one.
fn follow_the_roster(class: &mut Class, gradebook: &Gradebook) -> anyhow::Result<()> {
    let roster = &gradebook.roster;
    ensure!(
        class.layout == roster.site,
        "the gradebook is {}'s, but the download's layout is: {}. They are matched by that site's ids, so give its download as it came",
        roster.site,
        class.layout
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
fn decide(class: &mut Class, roster: &[Line], decision: &Decision) -> anyhow::Result<()> {
    let (who, wanted) = (decision.blamed(), folded(&decision.student));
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
        bail!("{who} is the same student as {}", other.blamed());
    }
    if let Some(student) = &mut identity.student {
        student.late = decision.late.or(student.late);
    }
    Ok(())
}

/// A penalty must not pass by in silence for want of knowing who is late.
fn lateness(class: &Class, course: &Course, has_a_gradebook: bool) -> anyhow::Result<Option<List>> {
    if !course.late.exists() {
        return Ok(None);
    }
    let source = match class.layout {
        Layout::Moodle if !has_a_gradebook => bail!(
            "the course has a late penalty, and only Moodle's grading worksheet says who is late; give it as --gradebook, also with --csv or --json"
        ),
        Layout::Moodle => "the worksheet says who is late",
        Layout::Canvas => "the files' names say who is late",
        Layout::Blackboard | Layout::Plain => {
            "this download does not say who is late, so only those pay whom the course file calls late = true"
        }
    };
    Ok(Some(List::new(
        "Lateness",
        [format!("A late hand-in loses {}; {source}.", course.late.describe())],
    )))
}

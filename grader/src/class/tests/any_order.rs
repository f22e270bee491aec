//! What holds over any order of runs, resubmissions, decisions, uploads and edits on the site.

use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::term::{Options, Term};

const NAMES: [&str; 2] = ["ann", "bob"];

#[derive(Clone, Copy, Debug)]
enum Event {
    Run {
        overwrites: bool,
    },
    /// With what the hand-in does.
    Submit(usize, &'static str),
    Decide(usize),
    Undecide(usize),
    Export,
    Upload,
    EditOnTheSite(usize),
}

#[derive(Default)]
struct Student {
    /// Counts the hand-ins.
    version: usize,
    kind: &'static str,
    /// The version that the last run showed the staff.
    shown: usize,
    /// A mark by hand, the version that staff had seen, and when they gave it.
    decision: Option<(String, usize, usize)>,
    on_the_site: String,
    exported: String,
    /// The marks of our uploads, and the values that `--overwrite` has let us replace.
    ours: BTreeSet<String>,
    /// A value from the site that a run has listed, and when it first did.
    listed: Option<(String, usize)>,
    in_the_upload: Option<String>,
}

impl Student {
    /// `None` while it is still to mark by hand.
    fn due(&self) -> Option<&str> {
        match (&self.decision, self.kind) {
            (Some((mark, version, _)), _) => (*version == self.version).then_some(mark),
            (None, "fails") => Some("97"),
            (None, "right") => Some("100"),
            (None, _) => None,
        }
    }
}

fn any_event() -> impl Strategy<Value = Event> {
    let who = || 0..NAMES.len();
    prop_oneof![
        6 => prop::bool::weighted(0.1).prop_map(|overwrites| Event::Run { overwrites }),
        2 => (who(), select(&["right", "fails", "unsure", "pdf"][..])).prop_map(|(who, kind)| Event::Submit(who, kind)),
        2 => who().prop_map(Event::Decide),
        1 => who().prop_map(Event::Undecide),
        3 => Just(Event::Export),
        3 => Just(Event::Upload),
        1 => who().prop_map(Event::EditOnTheSite),
    ]
}

fn write_the_files(term: &Term, students: &[Student; 2], exports: usize) {
    let mut export =
        format!("Student,ID,Section,Go Fish (8),Final Score\nPoints Possible,,,100,{exports}\n");
    let mut course = String::new();
    for (id, (name, student)) in (11..).zip(NAMES.iter().zip(students)) {
        export += &format!("{name},{id},A,{},\n", student.exported);
        term.write(
            &format!("class/{name}_{id}_701_a.c"),
            format!("{} {}", student.kind, student.version),
        );
        course.extend(
            student
                .decision
                .iter()
                .map(|(mark, ..)| format!("[students.{id}]\nmark = {mark}\nreason = 'x'\n")),
        );
    }
    term.write("export.csv", export);
    term.write("course.toml", course);
}

fn check_a_run(
    student: &mut Student,
    uploaded: Option<&str>,
    is_listed: bool,
    overwrites: bool,
    time: usize,
) {
    let (cell, due) = (student.exported.clone(), student.due().map(str::to_owned));
    assert!(uploaded.is_none() || uploaded == due.as_deref(), "a wrong mark is uploaded");
    let is_decided = matches!((&student.listed, &student.decision), (Some((listed, since)), Some((.., at))) if *listed == cell && at > since);
    if due.is_some() && overwrites {
        student.ours.insert(cell.clone());
    }
    // A decision settles a cell only while it stands.
    let is_settled = due.is_some() && is_decided;
    assert!(!(is_settled && is_listed), "a settled cell is listed");
    let is_ours = cell.is_empty() || student.ours.contains(&cell);
    assert!(
        is_ours || is_settled || uploaded.is_none(),
        "a cell that we did not write is replaced"
    );
    assert!(!(is_ours && is_listed), "a cell that we wrote is listed");
    assert!(
        due.is_none() || uploaded.is_some() || is_listed || due.as_ref() == Some(&cell),
        "a mark is dropped in silence"
    );
    if !is_ours
        && student.listed.as_ref().is_none_or(|(listed, _)| *listed != cell || due.is_none())
    {
        student.listed = Some((cell, time));
    }
    // Our last upload may be newer than the export.
    let site_is_ours = student.ours.contains(&student.on_the_site);
    assert!(
        !(site_is_ours && is_ours && due.is_some())
            || uploaded.is_some()
            || due.as_ref() == Some(&student.on_the_site),
        "an old mark stays"
    );
    student.ours.extend(uploaded.map(str::to_owned));
    (student.in_the_upload, student.shown) = (uploaded.map(str::to_owned), student.version);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_decision_is_for_one_hand_in_and_a_cell_that_we_did_not_write_stays(events in vec(any_event(), 0..40)) {
        let (term, mut exports) = (Term::new("", "", &[]), 0);
        let mut students = NAMES.map(|_| Student { kind: "right", ..Student::default() });
        for (time, event) in [Event::Run { overwrites: false }].into_iter().chain(events).enumerate() {
            match event {
                Event::Submit(who, kind) => (students[who].version, students[who].kind) = (students[who].version + 1, kind),
                Event::Decide(who) => students[who].decision = Some((time.to_string(), students[who].shown, time)),
                Event::Undecide(who) => students[who].decision = None,
                Event::EditOnTheSite(who) => students[who].on_the_site = format!("{time}.5"),
                Event::Export => {
                    exports += 1;
                    students.iter_mut().for_each(|it| it.exported = it.on_the_site.clone());
                }
                Event::Upload => {
                    for student in &mut students {
                        if let Some(mark) = student.in_the_upload.take() {
                            student.on_the_site = mark;
                        }
                    }
                }
                Event::Run { overwrites } => {
                    write_the_files(&term, &students, exports);
                    let run = term.run_with(Options { overwrite: overwrites.then_some(&[]), ..Options::default() }).unwrap();
                    for (id, (name, student)) in (11..).zip(NAMES.iter().zip(&mut students)) {
                        let is_listed = run.account.contains(&format!("{name} ({id}): the site has"));
                        check_a_run(student, run.mark_of(name), is_listed, overwrites, time);
                    }
                }
            }
        }
    }
}

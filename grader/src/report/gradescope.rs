//! One submission's marks as Gradescope's `results.json`.

use anyhow::bail;
use gofish::sandbox::Confinement;
use serde::Serialize;

use super::{Replay, findings::Printer, text};
use crate::{
    marking::{Marks, Score},
    rubric::{Points, Topic},
};

#[derive(Serialize)]
struct Results {
    score: Points,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: Points,
    max_score: Points,
    output: String,
}

/// What is not checked scores nothing yet, and says so.
pub fn results(marks: &Marks, confinement: &Confinement) -> anyhow::Result<String> {
    // Any results would be a score.
    if marks.is_our_error && marks.total().is_none() {
        bail!("{}", marks.error.as_deref().unwrap_or_default());
    }
    let replay = Replay::for_a_student();
    let mut printer = Printer::new(&replay);
    let test = |&topic: &Topic| {
        let score: Score = topic.checks().map(|check| marks.score(check)).sum();
        Test {
            name: format!("{}: {}", topic.part().name(), topic.title()),
            score: score.points,
            max_score: score.worth,
            output: printer.about(topic, &marks.findings),
        }
    };
    let verdict = match (&marks.error, marks.not_checked()) {
        _ if marks.change().is_some() => String::new(),
        (Some(error), _) => format!("This hand-in could not be graded: {error}\n"),
        (None, Points::ZERO) => String::new(),
        (None, points) => format!(
            "{points} points could not be checked, and are left for the staff to mark by hand.\n"
        ),
    };
    let adjustments: String =
        text::adjustments(marks).iter().map(|sentence| format!("{sentence}\n")).collect();
    let results = Results {
        score: marks.total().unwrap_or_default(),
        output: verdict + &adjustments + &text::isolation_if_lacking(confinement),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        tests: marks.topics.iter().map(test).collect(),
    };
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}

//! The lines that a marker pastes into the course file to decide about one hand-in.

use crate::{
    class::Graded,
    marking::Score,
    rubric::{Part, Topic},
    text::{printable, toml_string},
};

/// All but the first two are commented out, so pasting them changes no mark.
pub fn decision(Graded { identity, marks, .. }: &Graded) -> String {
    let mut lines = vec![
        format!(
            "[students.{}]    # {}",
            toml_string(&identity.heading),
            printable(&identity.title())
        ),
        format!(
            "hand_in = {}    # the files that this decision is about",
            toml_string(&identity.fingerprint)
        ),
    ];
    let mut offer = |line: String, note: String| lines.push(format!("# {line:<24}# {note}"));
    let total = marks.worths.total();
    if marks.error.is_none() {
        let graders: Score = marks.checks().map(|check| marks.graders_score(check)).sum();
        if !marks.uncertainties().is_empty() {
            offer(
                "accept = true".to_owned(),
                format!(
                    "keeps the grader's {} of {}, before any late penalty",
                    graders.points, graders.worth
                ),
            );
        }
        let functions = marks.topics.iter().filter(|topic| matches!(topic, Topic::Function(_)));
        let functions = functions.map(|topic| (topic.title(), Vec::from_iter(topic.checks())));
        let parts = [Part::Compilation, Part::Gameplay]
            .map(|part| (part.name(), Vec::from_iter(part.checks())));
        for (name, checks) in parts.into_iter().chain(functions) {
            let score: Score = checks.into_iter().map(|check| marks.graders_score(check)).sum();
            if score.points < score.worth {
                offer(format!("{name} = {}", score.points), format!("of {}", score.worth));
            }
        }
        offer("adjust = -2".to_owned(), "moves the total".to_owned());
        offer("comment = \"\"".to_owned(), "the student reads this".to_owned());
    } else {
        offer("mark = 0".to_owned(), format!("of {total}"));
        offer("reason = \"\"".to_owned(), "the student reads this".to_owned());
    }
    lines.join("\n")
}

//! A course as text: a file for staff to fill in, one for other graders to read, and a page for students.

use super::{Course, Decision, DecisionLine, worths::Item};
use crate::{
    rubric::{Check, Function, Part, Topic},
    text::toml_string,
};

const BLANK: &str = include_str!("blank.toml");

impl Course {
    /// Every setting, commented out, with its default.
    pub fn blank_file() -> String {
        let course = Course::default();
        let lines = |items: &[Item]| {
            Vec::from_iter(items.iter().map(|&item| format!("# {}", course.setting(item))))
                .join("\n")
        };
        BLANK
            .replace("# {parts}", &lines(&Part::ALL.map(Item::Part)))
            .replace("# {functions}", &lines(&Function::ALL.map(Item::Function)))
            .replace("# {checks}", &lines(&Vec::from_iter(Check::all().map(Item::Check))))
    }

    fn setting(&self, item: Item) -> String {
        format!("{} = {}", item.name(), self.worths.of_all(item.checks()))
    }

    /// A course file with the rules that hold for everyone. It is written afresh, since a comment may name a student.
    pub fn without_its_students(&self) -> String {
        let checks: String =
            Check::all().map(|check| self.setting(Item::Check(check)) + "\n").collect();
        format!(
            "[checks]\n{checks}\n[late]\npercent = {}\npoints = {}\n",
            self.late.percent, self.late.points
        )
    }

    /// What each part, function and check is worth.
    pub fn table_of_points(&self) -> String {
        let mut text = format!("The assignment is worth {}.\n", self.worths.total().counted());
        if self.late.exists() {
            text += &format!("A late hand-in loses {}.\n", self.late.describe());
        }
        let mut add = |depth: usize, item: Item| {
            let name = "  ".repeat(depth) + &item.name();
            let gap = if depth == 0 { "\n" } else { "" };
            text += &format!("{gap}{name:<40}{:>7}\n", self.worths.of_all(item.checks()));
        };
        for part in Part::ALL {
            add(0, Item::Part(part));
            for topic in Topic::all().into_iter().filter(|topic| topic.part() == part) {
                let mut depth = 1;
                if let Topic::Function(function) = topic {
                    add(depth, Item::Function(function));
                    depth += 1;
                }
                topic.checks().for_each(|check| add(depth, Item::Check(check)));
            }
        }
        for (name, worth) in &self.worths.staff_parts {
            text += &format!("\n{:<40}{worth:>7}\n", format!("{name}, which the staff mark"));
        }
        text
    }
}

impl Decision {
    /// Its table in the course file of an autograder.
    pub fn as_toml(&self) -> String {
        let mut text =
            format!("[students.{}]\nexcused = {}\n", toml_string(&self.student), self.is_excused);
        text.extend(
            self.hand_in.iter().map(|hand_in| format!("hand_in = {}\n", toml_string(hand_in))),
        );
        for ruling in &self.rulings {
            text += &match ruling {
                DecisionLine::Mark(change) => {
                    format!("{ruling}\nreason = {}\n", toml_string(&change.reason))
                }
                DecisionLine::Points(given) => format!("{} = {}\n", given.name, given.scaled()),
                _ => format!("{ruling}\n"),
            };
        }
        text
    }
}

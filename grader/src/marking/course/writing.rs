//! A course as text: a file for staff to fill in, one for other graders to read, and a page for students.

use super::{Course, Decision, worths::Item};
use crate::rubric::{Check, Function, Part, Topic};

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
        text
    }
}

impl Decision {
    /// Its table in a course file.
    pub fn as_toml(&self) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let mut text =
            format!("[students.{}]\nexcused = {}\n", quoted(&self.student), self.is_excused);
        if let Some(late) = self.late {
            text += &format!("late = {late}\n");
        }
        if let Some(change) = &self.change {
            text += &format!("mark = {}\nreason = {}\n", change.mark, quoted(&change.reason));
        }
        text
    }
}

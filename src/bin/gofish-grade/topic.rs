//! The things that have points of their own: each function, each item of the game, and the build.

use crate::{adapter::Function, checks, marks::Part, referee};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Topic {
    pub part: Part,
    pub name: &'static str,
    pub worth: u32,
}

impl Topic {
    pub const MAKE: Topic = Topic { part: Part::Compilation, name: "make", worth: 20 };

    pub fn of(function: Function) -> Topic {
        Topic { part: function.part(), name: function.name(), worth: checks::worth(function) }
    }

    /// In the order of the parts.
    pub fn all() -> Vec<Topic> {
        let mut all = vec![Topic::MAKE];
        all.extend(referee::topics());
        all.extend(Function::ALL.map(Topic::of));
        all.sort_by_key(|topic| topic.part);
        all
    }

    /// What `--only` may name.
    pub fn choices() -> impl Iterator<Item = &'static str> {
        Part::ALL.map(Part::name).into_iter().chain(Function::ALL.map(Function::name))
    }

    /// Those that the names choose, or all if there are none.
    pub fn chosen(names: &[String]) -> Vec<Topic> {
        let is_named = |topic: &Topic| {
            names.iter().any(|name| {
                [topic.name, topic.part.name()].iter().any(|own| name.eq_ignore_ascii_case(own))
            })
        };
        Topic::all().into_iter().filter(|topic| names.is_empty() || is_named(topic)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_topics_add_up_to_the_assignments_parts() {
        let worth = |part| {
            Topic::all()
                .iter()
                .filter(|topic| topic.part == part)
                .map(|topic| topic.worth)
                .sum::<u32>()
        };
        assert_eq!(Part::ALL.map(worth), [20, 30, 35, 15]);
    }
}

//! What each check is worth, from the worths that a course states for parts, functions and checks.

use std::collections::BTreeMap;

use toml::Spanned;

use super::{Given, file::Problem};
use crate::rubric::{Check, Function, Part, Points, Topic};

#[derive(Clone, Debug, PartialEq)]
pub struct Worths {
    checks: BTreeMap<Check, Points>,
    /// The parts that only staff mark, by name.
    pub staff_parts: Vec<(String, Points)>,
}

/// Something that a course may give a worth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Part(Part),
    Function(Function),
    Check(Check),
}

pub(super) type StatedWorths = BTreeMap<Item, Spanned<Points>>;

impl Item {
    pub fn named(name: &str) -> Option<Item> {
        let groups = Part::ALL.map(Item::Part).into_iter().chain(Function::ALL.map(Item::Function));
        groups.chain(Check::all().map(Item::Check)).find(|item| item.name() == name)
    }

    pub fn name(self) -> String {
        match self {
            Item::Part(part) => part.name().to_owned(),
            Item::Function(function) => function.name().to_owned(),
            Item::Check(check) => check.name(),
        }
    }

    pub fn checks(self) -> Vec<Check> {
        match self {
            Item::Part(part) => part.checks().collect(),
            Item::Function(function) => Topic::Function(function).checks().collect(),
            Item::Check(check) => vec![check],
        }
    }
}

impl Default for Worths {
    fn default() -> Worths {
        let checks = Check::all().map(|check| (check, Points::whole(check.worth()))).collect();
        Worths { checks, staff_parts: Vec::new() }
    }
}

impl Worths {
    pub fn of(&self, check: Check) -> Points {
        self.checks[&check]
    }

    pub fn of_all(&self, checks: impl IntoIterator<Item = Check>) -> Points {
        checks.into_iter().map(|check| self.of(check)).sum()
    }

    pub fn total(&self) -> Points {
        self.of_all(Check::all()) + self.staff_parts.iter().map(|&(_, worth)| worth).sum()
    }

    /// These points for the part, function or check of this name, if there is one.
    pub fn given(&self, name: &str, points: Points) -> Option<Given> {
        let (checks, worth) = match Item::named(name) {
            Some(item) => (item.checks(), self.of_all(item.checks())),
            None => (Vec::new(), self.staff_parts.iter().find(|(part, _)| part == name)?.1),
        };
        Some(Given { name: name.to_owned(), checks, points, out_of: worth, worth, comment: None })
    }

    /// All that is stated holds exactly. What a function or a part has left over goes to its other checks, in
    /// their usual proportions.
    pub(super) fn from_stated(stated: &StatedWorths) -> Result<Worths, Problem> {
        let mut worths = Worths::default();
        let mut settled: Vec<Check> = Vec::new();
        // From the checks up to the parts.
        for (item, setting) in stated.iter().rev() {
            let worth = *setting.get_ref();
            let (fixed, free): (Vec<_>, Vec<_>) =
                item.checks().into_iter().partition(|check| settled.contains(check));
            let (taken, usual) = (worths.of_all(fixed), worths.of_all(free.iter().copied()));
            if let Item::Check(check) = item {
                worths.checks.insert(*check, worth);
            } else if taken > worth || (usual.is_zero() && taken < worth) {
                let message = format!(
                    "{} is to be worth {worth}, but the points that you set inside it add up to {taken}; change or delete one of those lines",
                    item.name()
                );
                return Err(Problem::at(setting.span(), message));
            } else {
                worths.divide(worth - taken, &free, usual);
            }
            settled.extend(free);
        }
        if worths.total().is_zero() {
            let last = stated.values().map(Spanned::span).max_by_key(|span| span.start);
            return Err(Problem::at(last.unwrap_or_default(), "nothing is worth any points"));
        }
        Ok(worths)
    }

    /// Rounding the running sum, and not each share, makes the shares add up.
    fn divide(&mut self, points: Points, checks: &[Check], usual: Points) {
        let mut before = Points::ZERO;
        for &check in checks {
            let after = before + self.of(check);
            self.checks.insert(check, points.share(after, usual) - points.share(before, usual));
            before = after;
        }
    }
}

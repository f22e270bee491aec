//! The class as single students, who get their decisions and are then put together into groups.

use anyhow::{anyhow, bail, ensure};

use super::{HandIn, Standing, directory::Directory};
use crate::{
    marking::course::Decision,
    sites::Site,
    text::{are_one_name, printable},
};

pub struct Students {
    pub all: Vec<HandIn>,
    /// For each, the student or the team whose hand-in counts for them, if it is not their own.
    groups: Vec<Option<usize>>,
    pub directory: Directory,
}

impl Students {
    pub fn new(all: Vec<HandIn>, groups: Vec<Option<usize>>) -> Students {
        Students { directory: Directory::of(&all), all, groups }
    }

    pub fn owner(&self, place: usize) -> usize {
        self.groups[place].unwrap_or(place)
    }

    /// The student's whole group, with its owner first.
    pub fn group_of(&self, place: usize) -> Vec<usize> {
        let owner = self.owner(place);
        let members = (0..self.all.len()).filter(|&other| self.groups[other] == Some(owner));
        [owner].into_iter().chain(members).collect()
    }

    fn title(&self, place: usize) -> String {
        printable(&self.all[place].identity.title())
    }

    /// Gives those whom it is about.
    pub fn decide(&mut self, decision: &Decision) -> anyhow::Result<Vec<usize>> {
        let find = |name: &String| {
            self.directory.find(name).map_err(|error| anyhow!("{}: {error}", decision.place))
        };
        let names = [&decision.student].into_iter().chain(decision.partners.iter().flatten());
        let named = names.map(find).collect::<anyhow::Result<Vec<usize>>>()?;
        let (who, mut place) = (decision.error_prefix(), named[0]);
        let group = self.group_of(place);
        // Each of two partners may name the other.
        if !named.iter().all(|member| group.contains(member)) {
            if let Some(&taken) = named.iter().find(|&&member| self.group_of(member).len() > 1) {
                bail!(
                    "{who} has partners, but {} is in another group; name all of a group under one heading",
                    self.title(taken)
                );
            }
            let has_files = |&&member: &&usize| self.all[member].entries().next().is_some();
            place = *named.iter().find(has_files).unwrap_or(&place);
            named
                .iter()
                .filter(|&&member| member != place)
                .for_each(|&member| self.groups[member] = Some(place));
        }
        let identity = &mut self.all[place].identity;
        if !identity.decision.student.is_empty() {
            let is_only_the_partners = decision.is_empty() && decision.partners.is_some();
            ensure!(
                is_only_the_partners,
                "{who} is the same student as {}. Keep all of a student's lines under one heading",
                identity.decision.error_prefix()
            );
            return Ok(named);
        }
        identity.decision = decision.clone();
        let is_their_name =
            |name: &String| identity.rows.iter().all(|row| are_one_name(name, &row.name));
        if identity.standing == Standing::Misnamed
            && (decision.partners.is_some() || decision.name.as_ref().is_some_and(is_their_name))
        {
            identity.standing = Standing::HandedIn;
        }
        Ok(named)
    }

    /// Each group becomes one hand-in, but for a member with a decision of their own. `is_wanted` chooses among the owners.
    pub fn into_hand_ins(
        self,
        site: &'static dyn Site,
        is_wanted: impl Fn(usize) -> bool,
    ) -> anyhow::Result<Vec<HandIn>> {
        let mut hand_ins = Vec::new();
        for place in
            (0..self.all.len()).filter(|&place| self.groups[place].is_none() && is_wanted(place))
        {
            let (mut group, mut apart) = (self.all[place].clone(), Vec::new());
            for member in self.group_of(place).into_iter().skip(1) {
                let mut member = self.all[member].clone();
                let identity = &mut member.identity;
                if identity.decision.is_empty() {
                    group.identity.rows.extend(identity.rows.iter().cloned());
                    group.identity.members.extend(identity.student.clone());
                    if identity.rows.iter().all(|row| row.group.is_none()) {
                        group.partners.push(member);
                    }
                    continue;
                }
                ensure!(
                    !site.spreads_a_mark_over_a_group(),
                    "{} is in a group, and {site} would give this mark to all of it. Delete the decision. If it is meant for the whole group, move it to {}",
                    identity.decision.error_prefix(),
                    group.identity.decision.error_prefix()
                );
                identity.decision.inherit(&group.identity.decision);
                identity.standing = Standing::Member;
                identity.arguments.clone_from(&group.identity.arguments);
                identity.path.clone_from(&group.identity.path);
                if let Some(student) = &mut identity.student {
                    student.late = group.identity.student.as_ref().and_then(|owner| owner.late);
                }
                member.source = group.source.clone();
                apart.push(member);
            }
            group.take_its_fingerprint();
            apart.iter_mut().for_each(|member| {
                member.identity.fingerprint.clone_from(&group.identity.fingerprint)
            });
            hand_ins.push(group);
            hand_ins.append(&mut apart);
        }
        Ok(hand_ins)
    }
}

//! What people are told. It waits for each of them until their page says that it has shown it.

use super::{Id, Room};
use crate::{limits, message::News};

/// A name for the middle of a sentence. One in Hebrew or Arabic then cannot reorder its neighbours.
pub fn isolated(name: &str) -> String {
    format!("\u{2068}{name}\u{2069}")
}

impl Room {
    pub fn tell(&mut self, id: Id, text: &str) {
        self.tell_each(|other| other == id, text);
    }

    pub(super) fn tell_all_but(&mut self, id: Id, text: &str) {
        self.tell_each(|other| other != id, text);
    }

    /// Their page has shown its news up to this number.
    pub fn note_shown(&mut self, id: Id, number: u32) {
        if let Some(member) = self.member_mut(id) {
            member.news.retain(|news| news.number > number);
        }
    }

    fn tell_each(&mut self, is_told: impl Fn(Id) -> bool, text: &str) {
        let Id(number) = self.new_id();
        for member in self.members.iter_mut().filter(|it| it.is_inside() && is_told(it.id)) {
            member.news.retain(|news| news.text != text);
            member.news.push(News { number, text: text.to_owned() });
            if member.news.len() > limits::NEWS {
                member.news.remove(0);
            }
        }
    }
}

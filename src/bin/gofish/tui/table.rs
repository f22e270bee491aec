//! The state of the table screen: whose cards are showing, and what is selected.

use gofish::{Ask, Level, Rank, Seat, View, frontend::name::fit};

use super::{
    command::{Command, cycle},
    log,
    party::Party,
    score::HINT_COST,
};

/// Columns that a name may take in a message.
pub const NAME_IN_MESSAGE: usize = 20;

/// What the table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// This person, whose cards are showing, to ask.
    Asking(Seat),
    BotThinking(Seat),
    /// This person to hide their cards, having seen how their turn ended.
    Hiding(Seat),
    /// This person to take the keyboard.
    Passing(Seat),
    Over,
}

pub struct Table {
    pub party: Party,
    /// Whose cards and draws are on show.
    pub viewer: Option<Seat>,
    pub selection: Ask,
    /// Why the last key did nothing, or what it changed.
    pub message: Option<String>,
    /// The last choice was refused, so Enter must not ask for the selection that it left in place.
    pub refused: bool,
    /// Lines back from the newest.
    pub scroll: usize,
}

impl Table {
    pub fn new(party: Party) -> Table {
        let viewer = party.sole_person();
        let selection = Ask { target: Seat::FIRST, rank: Rank::TWO };
        let mut table =
            Table { party, viewer, selection, message: None, refused: false, scroll: 0 };
        table.mend_selection();
        table
    }

    pub fn phase(&self) -> Phase {
        let Some(mover) = self.party.record.game().turn() else { return Phase::Over };
        match self.viewer {
            Some(viewer) if viewer == mover => Phase::Asking(mover),
            Some(viewer) if self.party.people().count() > 1 => Phase::Hiding(viewer),
            _ if self.party.bot_to_move().is_some() => Phase::BotThinking(mover),
            _ => Phase::Passing(mover),
        }
    }

    pub fn view(&self) -> Option<View<'_>> {
        self.viewer.map(|seat| self.party.record.game().view(seat))
    }

    pub fn name(&self, seat: Seat) -> String {
        fit(&self.party.player(seat).name, NAME_IN_MESSAGE)
    }

    /// The expert's ask, if the mover has paid for it this turn.
    pub fn hint(&self) -> Option<Ask> {
        let Phase::Asking(seat) = self.phase() else { return None };
        let paid = self.party.hints.contains(&(seat.index(), self.party.record.asks().len()));
        paid.then(|| Level::Expert.suggest(&self.party.record, self.party.bot_seed.into()))?
    }

    pub fn apply(&mut self, command: Command) {
        if std::mem::take(&mut self.refused) && command == Command::Confirm {
            return;
        }
        self.message = None;
        match (command, self.phase()) {
            (Command::ScrollLog(lines), _) => {
                let oldest = log::entries(&self.party, None, 0).len().saturating_sub(3);
                self.scroll = self.scroll.saturating_add_signed(lines).min(oldest);
            }
            (Command::BotMove, Phase::BotThinking(_)) => self.move_bot(),
            (Command::SkipBots, Phase::BotThinking(_)) => {
                while matches!(self.phase(), Phase::BotThinking(_)) {
                    self.move_bot();
                }
            }
            (Command::Confirm, Phase::Hiding(_)) => self.viewer = None,
            (Command::Confirm, Phase::Passing(seat)) => {
                // The last person's selection would tell what they hold.
                (self.viewer, self.selection.rank) = (Some(seat), Rank::TWO);
            }
            (Command::Confirm | Command::Hint, Phase::BotThinking(seat)) => {
                self.message =
                    Some(format!("It is {}'s turn. Space skips the wait.", self.name(seat)));
            }
            (Command::Confirm, Phase::Asking(_)) => self.ask(self.selection),
            (Command::ClickRank(rank), Phase::Asking(_)) if rank == self.selection.rank => {
                self.ask(self.selection)
            }
            (Command::Hint, Phase::Asking(seat)) => {
                if self.hint().is_none() {
                    self.party.hints.push((seat.index(), self.party.record.asks().len()));
                    self.message = Some(format!("That hint cost {HINT_COST} points."));
                }
                self.selection = self.hint().unwrap_or(self.selection);
            }
            (_, Phase::Asking(_) | Phase::BotThinking(_)) => self.select(command),
            _ => {}
        }
        self.mend_selection();
    }

    fn select(&mut self, command: Command) {
        let Some(view) = self.view() else { return };
        let Ask { target, rank } = self.selection;
        let chosen = match command {
            Command::Horizontal(step) => {
                Ok(Ask { target, rank: cycle(view.hand().ranks().iter(), rank, step) })
            }
            Command::Vertical(step) => {
                Ok(Ask { target: cycle(view.targets(), target, step), rank })
            }
            Command::SelectRank(rank) | Command::ClickRank(rank)
                if view.hand().ranks().contains(rank) =>
            {
                Ok(Ask { target, rank })
            }
            Command::SelectRank(rank) => {
                Err(format!("You have no {}. Ask for a rank that you hold.", rank.plural()))
            }
            Command::SelectTarget(target) if view.targets().any(|seat| seat == target) => {
                Ok(Ask { target, rank })
            }
            Command::SelectTarget(target) if target == view.seat() => {
                Err("You cannot ask yourself.".to_owned())
            }
            Command::SelectTarget(target) => {
                Err(format!("You cannot ask {}, who has no cards.", self.name(target)))
            }
            Command::Type(c) => {
                Err(format!("You pressed {c}, which is no rank. Type 2 to 10, J, Q, K or A."))
            }
            _ => Ok(self.selection),
        };
        match chosen {
            Ok(ask) => self.selection = ask,
            Err(reason) => (self.message, self.refused) = (Some(reason), true),
        }
    }

    fn move_bot(&mut self) {
        let level = self.party.bot_to_move();
        if let Some(ask) =
            level.and_then(|level| level.suggest(&self.party.record, self.party.bot_seed.into()))
        {
            self.ask(ask);
        }
    }

    fn ask(&mut self, ask: Ask) {
        self.message = self.party.record.ask(ask).err().map(|refusal| refusal.to_string());
        self.scroll = 0;
    }

    /// Moves the selection to the nearest ask that the viewer could make.
    fn mend_selection(&mut self) {
        let Some(view) = self.view() else { return };
        let Ask { target, rank } = self.selection;
        let nearest =
            view.hand().ranks().iter().min_by_key(|held| held.index().abs_diff(rank.index()));
        self.selection =
            Ask { target: cycle(view.targets(), target, 0), rank: nearest.unwrap_or(rank) };
    }
}

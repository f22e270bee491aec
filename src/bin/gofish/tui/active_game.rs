//! A game at the table screen: whose cards are showing, what is selected, and what is being acted out.

use gofish::{
    Ask, Rank, Seat,
    frontend::columns::fit,
    table::{HINT_COST, Picture, Scene, Table},
};

use super::{
    command::{Command, cycle},
    playback::{AnimationStep, Playback},
};

/// Columns that a name may take in a sentence.
pub const NAME_IN_SENTENCE: usize = 16;

/// What the table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The latest ask, to be acted out.
    Playing(AnimationStep),
    /// This person, whose cards are showing, to ask.
    Asking(Seat),
    BotThinking(Seat),
    /// This person to take the keyboard.
    Passing(Seat),
    Over,
}

/// All that the table screen draws from. It holds no hidden card.
pub struct Display {
    pub picture: Picture,
    /// Every scene, as the picture's viewer saw it.
    pub scenes: Vec<Scene>,
    pub playback: Option<Playback>,
    pub selection: Ask,
    /// Why the last key did nothing, or what it changed.
    pub message: Option<String>,
    /// The last choice was refused, so Enter must not ask for the selection that it left in place.
    pub refused: bool,
    /// Lines back from the newest, while the log is being read.
    pub scroll: Option<usize>,
}

impl Display {
    pub fn phase(&self) -> Phase {
        match (&self.playback, self.picture.turn) {
            (Some(playback), _) => Phase::Playing(playback.beat),
            (None, None) => Phase::Over,
            (None, Some(mover)) if self.picture.viewer == Some(mover) => Phase::Asking(mover),
            (None, Some(mover)) if self.picture.places[mover.index()].bot.is_some() => {
                Phase::BotThinking(mover)
            }
            (None, Some(mover)) => Phase::Passing(mover),
        }
    }

    /// The table as it looks now: cards that are on their way have not landed.
    pub fn on_show(&self) -> &Picture {
        match &self.playback {
            Some(playback) if playback.beat != AnimationStep::LastLook => &playback.before,
            Some(_) | None => &self.picture,
        }
    }

    pub fn name(&self, seat: Seat) -> String {
        fit(self.picture.name(seat), NAME_IN_SENTENCE)
    }
}

pub struct ActiveGame {
    pub table: Table,
    pub display: Display,
}

/// The person, if there is exactly one. Their cards are never hidden.
pub fn sole_person(table: &Table) -> Option<Seat> {
    if table.people().count() == 1 { table.people().next() } else { None }
}

impl ActiveGame {
    pub fn new(table: Table) -> ActiveGame {
        let viewer = sole_person(&table);
        let display = Display {
            picture: table.picture(viewer),
            scenes: table.scenes(viewer, 0),
            playback: None,
            selection: Ask { target: Seat::FIRST, rank: Rank::TWO },
            message: None,
            refused: false,
            scroll: None,
        };
        let mut active_game = ActiveGame { table, display };
        active_game.mend_selection();
        active_game
    }

    /// Carries out a command. With `acts_out`, an ask is played back before the table moves on.
    /// `move_bot` stands for [`Table::move_bot`].
    pub fn apply(
        &mut self,
        command: Command,
        acts_out: bool,
        mut move_bot: impl FnMut(&mut Table) -> bool,
    ) {
        if command == Command::Tick {
            return self.tick(acts_out, move_bot);
        }
        let was_refused = std::mem::take(&mut self.display.refused);
        let was_playing = self.display.playback.is_some();
        self.end_playback();
        // Enter skips a playback and does no more, so that it makes no ask and shows no hand unseen.
        if command == Command::Confirm && (was_refused || was_playing) {
            return;
        }
        self.display.message = None;
        if let Command::ScrollLog(lines) = command {
            return self.scroll_log(lines);
        }
        self.display.scroll = None;
        match (command, self.display.phase()) {
            (Command::SkipBots, Phase::BotThinking(_)) => {
                while move_bot(&mut self.table) {}
                self.refresh();
            }
            (Command::Confirm, Phase::Passing(seat)) => self.look_from(Some(seat)),
            (Command::Confirm | Command::Hint, Phase::BotThinking(seat)) => {
                let name = self.display.name(seat);
                self.display.message = Some(format!("It is {name}'s turn. Space skips the wait."));
            }
            (Command::Confirm, Phase::Asking(seat)) => self.ask(seat, acts_out),
            (Command::ClickRank(rank), Phase::Asking(seat))
                if rank == self.display.selection.rank && !was_playing =>
            {
                self.ask(seat, acts_out);
            }
            (Command::Hint, Phase::Asking(seat)) => self.take_hint(seat),
            (_, Phase::Asking(_) | Phase::BotThinking(_)) => self.select(command),
            (_, Phase::Playing(_) | Phase::Passing(_) | Phase::Over) => {}
        }
    }

    fn tick(&mut self, acts_out: bool, move_bot: impl FnOnce(&mut Table) -> bool) {
        let must_hide = self.must_hide();
        let Some(playback) = &mut self.display.playback else {
            if move_bot(&mut self.table) {
                self.show_move(acts_out);
            }
            return;
        };
        match playback.beat.next() {
            Some(beat) if beat != AnimationStep::LastLook || must_hide => playback.beat = beat,
            Some(_) | None => self.end_playback(),
        }
    }

    fn ask(&mut self, seat: Seat, acts_out: bool) {
        match self.table.ask(seat, self.display.selection) {
            Ok(()) => self.show_move(acts_out),
            Err(refusal) => self.display.message = Some(refusal.to_string()),
        }
    }

    fn take_hint(&mut self, seat: Seat) {
        if self.display.picture.hint.is_none() && self.table.take_hint(seat).is_ok() {
            self.display.message = Some(format!("That hint cost {HINT_COST} points."));
            self.refresh();
        }
        if let Some(hint) = &self.display.picture.hint {
            self.display.selection = hint.ask;
        }
    }

    fn show_move(&mut self, acts_out: bool) {
        let before = self.display.picture.clone();
        self.refresh();
        self.display.message = None;
        self.display.playback = Some(Playback { beat: AnimationStep::Question, before });
        if !acts_out {
            self.end_playback();
        }
    }

    fn end_playback(&mut self) {
        self.display.playback = None;
        if self.must_hide() {
            self.look_from(None);
        }
    }

    /// With several people, a hand is on show only during its own turn.
    fn must_hide(&self) -> bool {
        let viewer = self.display.picture.viewer;
        viewer.is_some() && viewer != self.table.turn() && self.table.people().count() > 1
    }

    fn look_from(&mut self, viewer: Option<Seat>) {
        self.display.picture.viewer = viewer;
        self.display.scenes.clear();
        // The last person's selection would tell what they hold.
        self.display.selection.rank = Rank::TWO;
        self.refresh();
    }

    fn refresh(&mut self) {
        let display = &mut self.display;
        let viewer = display.picture.viewer;
        display.picture = self.table.picture(viewer);
        display.scenes.extend(self.table.scenes(viewer, display.scenes.len()));
        self.mend_selection();
    }

    fn scroll_log(&mut self, step: isize) {
        let lines: usize = self.display.scenes.iter().map(|scene| scene.lines.len()).sum();
        self.display.scroll = match self.display.scroll {
            None => (step > 0).then_some(0),
            Some(0) if step < 0 => None,
            Some(back) => Some(back.saturating_add_signed(step).min(lines.saturating_sub(3))),
        };
    }

    fn select(&mut self, command: Command) {
        let Display { picture, selection, .. } = &self.display;
        let Some(viewer) = picture.viewer else { return };
        let (Ask { target, rank }, held) = (*selection, picture.hand.ranks());
        let chosen = match command {
            Command::Horizontal(step) => Ok(Ask { target, rank: cycle(held.iter(), rank, step) }),
            Command::Vertical(step) => {
                Ok(Ask { target: cycle(picture.targets.iter().copied(), target, step), rank })
            }
            Command::SelectRank(rank) | Command::ClickRank(rank) if held.contains(rank) => {
                Ok(Ask { target, rank })
            }
            Command::SelectRank(rank) | Command::ClickRank(rank) => {
                Err(format!("You have no {}. Ask for a rank that you hold.", rank.plural()))
            }
            Command::SelectTarget(target) if picture.targets.contains(&target) => {
                Ok(Ask { target, rank })
            }
            Command::SelectTarget(target) if target == viewer => {
                Err("You cannot ask yourself.".to_owned())
            }
            Command::SelectTarget(target) => {
                Err(format!("You cannot ask {}, who has no cards.", self.display.name(target)))
            }
            Command::Type(c) => {
                Err(format!("You pressed {c}, which is not a rank. Type 2 to 10, J, Q, K or A."))
            }
            _ => return,
        };
        match chosen {
            Ok(ask) => self.display.selection = ask,
            Err(reason) => {
                self.display.message = Some(reason);
                self.display.refused = true;
            }
        }
    }

    /// Moves the selection to the nearest ask that the viewer could make.
    fn mend_selection(&mut self) {
        let Display { picture, selection, .. } = &mut self.display;
        let wanted = selection.rank.index();
        let nearest = picture.hand.ranks().iter().min_by_key(|held| held.index().abs_diff(wanted));
        selection.rank = nearest.unwrap_or(selection.rank);
        selection.target = cycle(picture.targets.iter().copied(), selection.target, 0);
    }
}

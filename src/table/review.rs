//! A finished game again, with every hand face up.

use serde::{Deserialize, Serialize};

use super::{
    Exchange, HintTaken, Line, Place, Player, Scene, Table, line::sentence, voice::Voice,
    wording::counted,
};
use crate::{Ask, CardSet, Ledger, RecordedGame, Seat, TableEvent, sim::AskCost};

/// A game, ask by ask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Review {
    /// One for each ask.
    pub steps: Vec<Step>,
}

/// One ask, and the table just before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// By seat.
    pub places: Vec<Place>,
    /// By seat.
    pub hands: Vec<CardSet>,
    /// Cards left to draw.
    pub pool: usize,
    /// What happened, with every draw shown.
    pub scene: Scene,
    /// For an ask that is judged: at a table, a person's.
    pub advice: Option<Advice>,
}

/// An ask, judged by what the asker knew then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Advice {
    /// Its chance of a hit, in percent.
    pub percent: u8,
    /// What the expert would have asked.
    pub expert: Ask,
    /// That ask's chance of a hit.
    pub expert_percent: u8,
    /// Whether the asker took a hint for it.
    #[serde(default)]
    pub hinted: bool,
    /// Its odds, what it gave away, and the expert's ask, in that order.
    pub lines: Vec<Line>,
}

impl Review {
    /// The review of any game as far as it has gone, between Player 1, Player 2 and so on. It shows every card.
    pub fn of(record: &RecordedGame, is_judged: impl Fn(Seat) -> bool) -> Review {
        Review::with_names(record, |seat| seat.to_string(), is_judged)
    }

    /// As [`of`](Self::of), with a name for each seat.
    pub fn with_names(
        record: &RecordedGame,
        name: impl Fn(Seat) -> String,
        is_judged: impl Fn(Seat) -> bool,
    ) -> Review {
        let seats = record.game().rules().seats();
        let players = seats.map(|seat| Player { name: name(seat), bot: None }).collect();
        let table = Table::resume(players, record.clone(), 0, Vec::new()).ok();
        table
            .and_then(|table| table.replay(Voice::default(), is_judged))
            .expect("a recorded game plays again")
    }

    /// Ends the advice of each judged ask with what it cost, from [`ask_costs`](crate::sim::ask_costs).
    pub fn add_costs(&mut self, costs: &[AskCost]) {
        for cost in costs {
            if let Some(Step { advice: Some(advice), .. }) = self.steps.get_mut(cost.index) {
                advice.lines.push(cost_line(cost));
            }
        }
    }
}

impl Table {
    /// `None` until the game is over, because it shows every card.
    pub fn review(&self) -> Option<Review> {
        self.review_addressed_to(None)
    }

    /// As [`review`](Self::review), but it calls this seat "you".
    pub fn review_addressed_to(&self, you: Option<Seat>) -> Option<Review> {
        self.review_in(Voice::default().addressed_to(you))
    }

    /// As [`review`](Self::review), in any voice.
    pub fn review_in(&self, voice: Voice) -> Option<Review> {
        if !self.is_over() {
            return None;
        }
        self.replay(voice, |seat| self.player(seat).bot.is_none())
    }

    fn replay(&self, voice: Voice, is_judged: impl Fn(Seat) -> bool) -> Option<Review> {
        let scenes: Vec<Scene> = (1..=self.asks_made())
            .map(|n| self.scene(n, voice, None, TableEvent::revealed))
            .collect();
        let deal = RecordedGame::deal(self.rules(), *self.record.game().deck()).ok()?;
        let mut replay =
            Table::resume(self.players().to_vec(), deal, self.bot_seed(), Vec::new()).ok()?;
        let (mut known, mut events_told) = (Ledger::default(), 0);
        let mut steps = Vec::new();
        for (index, &ask) in self.record.asks().iter().enumerate() {
            for event in &replay.record.events()[events_told..] {
                known.observe(event.seen_by_all());
            }
            events_told = replay.record.events().len();
            let asker = replay.turn()?;
            let was_known = known.accounts[asker.index()].shown[ask.rank.index()] > 0;
            let advice =
                is_judged(asker).then(|| gave_away(voice, asker, ask, was_known, &scenes[index..]));
            let hinted = self.hints_taken.contains(&HintTaken { seat: asker, asks_made: index });
            let advice = advice.and_then(|gave_away| replay.judge(voice, ask, hinted, gave_away));
            let (game, seats) = (replay.record.game(), self.rules().seats());
            steps.push(Step {
                places: seats.clone().map(|seat| replay.place(seat)).collect(),
                hands: seats.map(|seat| game.view(seat).hand()).collect(),
                pool: game.pool().len(),
                scene: scenes[index].clone(),
                advice,
            });
            replay.ask(asker, ask).ok()?;
        }
        Some(Review { steps })
    }

    fn judge(&mut self, voice: Voice, ask: Ask, hinted: bool, gave_away: Line) -> Option<Advice> {
        let hint = self.advise()?;
        let (percent, expert_percent) = (hint.percent(ask)?, hint.percent(hint.ask)?);
        let odds = sentence![match percent {
            0 => "This ask could not hit.".to_owned(),
            100 => "This ask was sure to hit.".to_owned(),
            _ => format!("This ask's chance of a hit was {percent}%."),
        }];
        let expert = if hint.ask == ask {
            sentence![if hinted {
                "It followed a hint."
            } else {
                "The expert would have asked the same."
            }]
        } else {
            let start =
                if hinted { "A hint had advised asking " } else { "The expert would have asked " };
            let rest = format!(" for {} ({expert_percent}%).", voice.plural(hint.ask.rank));
            sentence![start, voice.name(hint.ask.target), rest]
        };
        let lines = vec![odds, gave_away, expert];
        Some(Advice { percent, expert: hint.ask, expert_percent, hinted, lines })
    }
}

fn cost_line(&AskCost { best, cost, .. }: &AskCost) -> Line {
    let points = 100.0 * cost;
    if points < 0.05 {
        return sentence!["In playouts, no other ask won more often."];
    }
    let (start, end) = (format!("It cost {points:.1} points: asking "), best.rank.plural());
    sentence![start, best.target, format!(" for {end} won more playouts.")]
}

/// `scenes` begin with the ask's own.
fn gave_away(
    voice: Voice,
    asker: Seat,
    Ask { rank, .. }: Ask,
    was_known: bool,
    scenes: &[Scene],
) -> Line {
    let ranks = voice.plural(rank);
    let lays_them =
        |scene: &Scene| scene.books.iter().any(|book| (book.seat, book.rank) == (asker, rank));
    let takes_them = |exchange: &&Exchange| {
        (exchange.target, exchange.rank) == (asker, rank) && !exchange.given.is_empty()
    };
    if scenes.first().is_some_and(lays_them) {
        return sentence![format!("It gave nothing away: the {ranks} were laid down at once.")];
    }
    if was_known {
        return sentence![
            "It gave nothing away: all knew that ",
            voice.name(asker),
            format!(" had {ranks}.")
        ];
    }
    let mut line = sentence!["It told everyone that ", voice.name(asker), format!(" had {ranks}.")];
    let while_held = scenes.iter().take_while(|scene| !lays_them(scene));
    let mut thefts = while_held
        .enumerate()
        .filter_map(|(later, scene)| Some((later, scene.exchange.as_ref().filter(takes_them)?)));
    if let Some((later, theft)) = thefts.next() {
        let when = format!(" them {} later.", counted(later, "ask"));
        line = line
            .then(sentence![" "])
            .then(voice.does(theft.asker, "took", "took"))
            .then(sentence![when]);
    }
    line
}

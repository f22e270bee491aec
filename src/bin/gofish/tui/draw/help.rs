use gofish::{BookSize, EmptyHand, Ending, Rules};
use ratatui::{style::Stylize, text::Line};

use super::{Canvas, page};
use crate::tui::{
    app::{GoFish, Screen},
    score::{HINT_COST, Milestone},
};

const KEYS: [(&str, &str); 8] = [
    ("← → or 2-10 J Q K A", "Choose a rank, or click it"),
    ("↑ ↓ or Tab", "Choose a player, or click them"),
    ("Enter", "Ask, or click the rank again"),
    ("h", "Hint: the expert's ask, and each rank's chance of a hit"),
    ("Space, p", "Skip the bots' turns; change their pace"),
    ("PgUp PgDn, b", "Scroll the log; turn the bell on or off"),
    ("Esc", "Menu"),
    ("Ctrl-C", "Quit. The game is saved after every move"),
];

pub fn draw(app: &GoFish, canvas: &mut Canvas<'_>) {
    let rules = match &app.screen {
        Screen::Table(table) => *table.party.record.game().rules(),
        _ => app.setup.rules,
    };
    let inside = canvas.frame(page(canvas), "How to play");
    let mut lines = vec![Line::raw(explain(rules)), Line::default()];
    lines.extend(KEYS.map(|(key, meaning)| {
        Line::from(vec![format!("{key:<21}").cyan().bold(), meaning.into()])
    }));
    let milestones = Milestone::ALL
        .map(|milestone| format!("{} {}", milestone.name().to_lowercase(), milestone.points()));
    lines.push(Line::default());
    lines.push(Line::raw(format!(
        "Points come from books, winning and milestones: {}. Harder opponents add up to 100%. A hint costs {HINT_COST}.",
        milestones.join(", ")
    )));
    canvas.paragraph(lines, inside);
}

fn explain(rules: Rules) -> String {
    let reasons = [
        (rules.again_after_hit, "getting cards"),
        (rules.again_after_lucky_draw, "drawing the rank you asked for"),
        (rules.again_after_book, "laying a book"),
    ];
    let reasons: Vec<_> = reasons.iter().filter(|(on, _)| *on).map(|&(_, reason)| reason).collect();
    let again = if reasons.is_empty() {
        String::new()
    } else {
        format!(" You go again after {}.", reasons.join(", or "))
    };
    let book = if rules.book == BookSize::Four { "Four" } else { "Two" };
    let ending = match rules.ending {
        Ending::LeaderUncatchable => "the leader cannot be caught",
        Ending::AllBooks => "all books are made",
        Ending::PoolEmpty => "the pool is empty",
    };
    let empty =
        if rules.empty_hand == EmptyHand::EndsGame { ", or when a hand is empty" } else { "" };
    format!(
        "Ask another player for a rank that you hold. If they have any, you get them all. If not, \"Go fish\": \
         you draw from the pool. {book} cards of a rank are a book.{again} The game ends when {ending}{empty}, \
         and the most books win. Listen well: every ask shows a rank that the asker holds."
    )
}

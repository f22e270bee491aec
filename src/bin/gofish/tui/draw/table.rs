use gofish::{Belief, Event, Seat, frontend::name::fit};
use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
};

use super::{Canvas, cards, counted};
use crate::tui::{
    command::Command,
    log::{self, Tone},
    score::score,
    table::{Phase, Table},
};

/// Wider than this, the table is harder to take in.
const WIDEST: u16 = 132;
const LEAST_LOG: u16 = 8;

pub fn draw(table: &Table, canvas: &mut Canvas<'_>) {
    let area = canvas.area().centered(Constraint::Max(WIDEST), Constraint::Fill(1));
    let hand_rows = match area.height {
        ..28 => 6,
        28..36 => 7,
        _ => 9,
    };
    // Other players' cards are drawn whole if that leaves the log its room.
    let others = table.party.seats().filter(|&seat| !is_sole_person(table, seat)).count() as u16;
    let seat_count = table.party.players.len() as u16;
    let roomy = seat_count + 2 * others + LEAST_LOG + hand_rows + 4 <= area.height;
    let seat_rows = seat_count + if roomy { 2 * others } else { 0 };
    let [title, seats, middle, hand, lines, _keys] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Length(seat_rows),
        Constraint::Fill(1),
        Constraint::Length(hand_rows),
        Constraint::Length(2),
        Constraint::Length(1),
    ])
    .areas(area);
    let [log, pool] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(10)]).areas(middle);

    draw_title(table, title, canvas);
    let mut y = seats.y;
    for seat in table.party.seats() {
        let height = if roomy && !is_sole_person(table, seat) { 3 } else { 1 };
        draw_seat(table, seat, Rect { y, height, ..seats }, canvas);
        y += height;
    }
    draw_log(table, log, canvas);
    draw_pool(table, pool, canvas);
    draw_hand(table, hand, canvas);
    draw_prompt(table, lines.y, canvas);
    draw_keys(table, canvas);
}

fn is_sole_person(table: &Table, seat: Seat) -> bool {
    table.party.sole_person() == Some(seat)
}

fn draw_title(table: &Table, area: Rect, canvas: &mut Canvas<'_>) {
    let rules = table.party.rules_name();
    canvas.render(Line::raw(format!(" Go Fish · {rules} rules")).reversed().bold(), area);
    if let Some(viewer) = table.viewer {
        canvas.render(
            Line::raw(format!("Score {} ", score(&table.party, viewer).total)).right_aligned(),
            area,
        );
    }
}

fn draw_seat(table: &Table, seat: Seat, area: Rect, canvas: &mut Canvas<'_>) {
    let (view, player) = (table.party.record.game().view(seat), table.party.player(seat));
    let y = area.y + area.height / 2;
    let name_width = 22 + (area.width - 80) / 3;
    let backs_width = 16 + (area.width - 80) / 3;

    let is_mover = view.is_my_turn();
    let is_target = matches!(table.phase(), Phase::Asking(_)) && table.selection.target == seat;
    let marker = if is_mover {
        "  ►".green().bold()
    } else if is_target {
        "ask".cyan().bold()
    } else {
        "   ".into()
    };
    let level = player.bot.map(|level| format!(" {level}")).unwrap_or_default();
    let name = fit(&player.name, usize::from(name_width) - level.len()).bold();
    let name = if is_mover {
        name.green()
    } else if is_target {
        name.cyan().reversed()
    } else {
        name
    };
    canvas.text(area.x, y, vec![marker, " ".into(), name, level.dim()]);

    let x = area.x + name_width + 5;
    let cards = view.hand_size(seat);
    canvas.text(x, y, format!("{cards:>2}"));
    if cards == 0 && view.pool_size() == 0 {
        canvas.text(x + 3, y, "out".dim());
    }
    cards::backs(cards, Rect { x: x + 3, width: backs_width, ..area }, canvas);

    let x = x + backs_width + 4;
    let ranks: Vec<_> = view.books(seat).ranks().iter().map(|rank| rank.symbol()).collect();
    let count = format!("{:<9}", counted(view.book_count(seat), "book"));
    // Thirteen ranks fit the narrowest window only without their spaces.
    let room = usize::from(area.right() - x) - count.len();
    let ranks = Some(ranks.join(" "))
        .filter(|spaced| spaced.len() <= room)
        .unwrap_or_else(|| ranks.concat());
    canvas.text(x, y, vec![count.into(), ranks.bold()]);
    canvas.on_click(area, Command::SelectTarget(seat));
}

fn draw_log(table: &Table, area: Rect, canvas: &mut Canvas<'_>) {
    let inside = canvas.frame(area, if table.scroll == 0 { "Log" } else { "Log · PgDn for newer" });
    // The longest sentence has two names and 41 other columns.
    let entries = log::entries(&table.party, table.viewer, (usize::from(inside.width) - 41) / 2);
    let end = entries.len().saturating_sub(table.scroll);
    let first = end.saturating_sub(inside.height.into());
    for (y, entry) in (inside.y..).zip(entries.into_iter().take(end).skip(first)) {
        let style = match entry.tone {
            Tone::Plain => Style::new(),
            Tone::Book => Style::new().green(),
            Tone::Milestone => Style::new().magenta(),
        };
        let is_latest = entry.ask == table.party.record.asks().len();
        canvas.text(
            inside.x,
            y,
            Span::styled(entry.text, if is_latest { style.bold() } else { style }),
        );
    }
}

fn draw_pool(table: &Table, area: Rect, canvas: &mut Canvas<'_>) {
    let left = table.party.record.game().pool().len();
    let pile = Rect::new(area.x + 1, area.y + (area.height - 6) / 2, 6, 5);
    if left == 0 {
        cards::blank(pile, Style::new().dim(), canvas);
    }
    for layer in 0..left.div_ceil(13).min(3) as u16 {
        cards::back(Rect { x: pile.x + layer, ..pile }, canvas);
    }
    canvas.text(pile.x, pile.bottom(), format!("Pool {left}"));
}

fn draw_hand(table: &Table, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(view) = table.view() else {
        if let Phase::Passing(seat) = table.phase() {
            let banner = format!("  Pass to {}  ", table.party.player(seat).name);
            canvas.centred(area.y + area.height / 2, banner.reversed().bold());
            canvas.on_click(area, Command::Confirm);
        } else {
            canvas.centred(area.y + area.height / 2, "All hands are hidden.".dim());
        }
        return;
    };
    let belief = table.hint().map(|_| Belief::of(&table.party.record, view.seat()));
    let is_asking = table.phase() == Phase::Asking(view.seat());
    let spread = cards::Spread::fitting(view.hand(), area.width - 2, area.height > 8);
    for (rank, place) in spread.places(view.hand(), area) {
        // The selected fan stands a row higher, with a pointer under it.
        let is_selected = is_asking && rank == table.selection.rank;
        let fan = Rect { y: place.y + u16::from(!is_selected), height: place.height - 2, ..place };
        let edge = if is_selected { Style::new().cyan().bold() } else { Style::new() };
        spread.draw(view.hand().of_rank(rank), fan, edge, canvas);
        if is_selected {
            canvas.render(
                Line::styled("▲", edge).centered(),
                Rect { y: fan.bottom(), height: 1, ..fan },
            );
        }
        if let Some(belief) = &belief {
            let chance = format!("{:.0}%", 100.0 * belief.chance(table.selection.target, rank));
            canvas.render(
                Line::raw(chance).magenta().centered(),
                Rect { y: place.bottom() - 1, height: 1, ..place },
            );
        }
        canvas.on_click(place, Command::ClickRank(rank));
    }
}

fn draw_prompt(table: &Table, y: u16, canvas: &mut Canvas<'_>) {
    let hint = table.hint().map(|ask| {
        format!("The expert would ask {} for {}.", table.name(ask.target), ask.rank.plural())
    });
    let message: Vec<_> =
        hint.filter(|_| !table.refused).into_iter().chain(table.message.clone()).collect();
    let style = if table.refused { Style::new().red().bold() } else { Style::new().magenta() };
    canvas.centred(y, Span::styled(message.join(" "), style));

    let mut latest_first = table.party.record.events().iter().rev();
    let again = Some(true)
        == latest_first.find_map(|event| match event.seen_by_all() {
            Event::Turn { again, .. } => Some(again),
            _ => None,
        });
    let prompt = match table.phase() {
        Phase::Asking(_) => {
            let opening = if again { "Go again!" } else { "Your turn." };
            format!(
                "{opening} Ask {} for {}?",
                table.name(table.selection.target),
                table.selection.rank.plural()
            )
            .bold()
        }
        Phase::BotThinking(seat) => {
            format!("{} {}...", table.name(seat), if again { "goes again" } else { "is thinking" })
                .into()
        }
        Phase::Hiding(seat) => {
            format!("That was your turn, {}. Enter hides your cards.", table.name(seat)).bold()
        }
        Phase::Passing(_) => "Everyone else, look away. Enter shows the cards.".bold(),
        Phase::Over => "The game is over. Enter shows the result.".bold(),
    };
    let area = canvas.centred(y + 1, prompt);
    canvas.on_click(area, Command::Confirm);
}

fn draw_keys(table: &Table, canvas: &mut Canvas<'_>) {
    let mut keys = match table.phase() {
        Phase::Asking(_) => {
            let mut keys = vec![
                ("←→", "rank", None),
                ("Enter", "ask", Some(Command::Confirm)),
                ("h", "hint", Some(Command::Hint)),
            ];
            if table.party.players.len() > 2 {
                keys.insert(1, ("↑↓", "player", None));
            }
            keys
        }
        Phase::BotThinking(_) => {
            vec![("Space", "skip", Some(Command::SkipBots)), ("p", "pace", Some(Command::NextPace))]
        }
        _ => vec![("Enter", "go on", Some(Command::Confirm))],
    };
    keys.extend([
        ("PgUp", "log", Some(Command::ScrollLog(3))),
        ("?", "help", Some(Command::Help)),
        ("Esc", "menu", Some(Command::Back)),
    ]);
    canvas.keys(keys);
}

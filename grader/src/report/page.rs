//! A class as one HTML page, with no script and nothing to fetch.

use super::{
    summary::{Spread, by_hand, commonest_faults, same_code},
    text::{self, title},
};
use crate::{class::Graded, text::List};

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `items` go inside `element`.
fn section(heading: &str, element: &str, items: &str) -> String {
    let body = match items {
        "" => "<p>None.</p>".to_owned(),
        _ => format!("<{element}>\n{items}</{element}>"),
    };
    format!("<section><h2>{}</h2>\n{body}</section>\n", escaped(heading))
}

fn bars<'a>(heading: &str, rows: impl Iterator<Item = (&'a str, usize)>, most: usize) -> String {
    let row = |(name, count): (&str, usize)| {
        let width = 100 * count / most.max(1);
        format!(
            "<tr><th scope=\"row\">{}</th><td>{count}</td><td><div style=\"width:{width}%\"></div></td></tr>\n",
            escaped(name)
        )
    };
    section(heading, "table", &String::from_iter(rows.map(row)))
}

fn list(list: &List) -> String {
    let items = list.lines.iter().map(|line| format!("<li>{}</li>\n", escaped(line)));
    section(&list.heading, "ul", &String::from_iter(items))
}

fn student(graded: &Graded) -> String {
    let Graded { identity, marks, .. } = graded;
    let mark =
        marks.total().map_or("no mark".to_owned(), |total| format!("{total}/{}", marks.out_of()));
    let flag =
        if marks.reasons_to_mark_by_hand().is_empty() { "" } else { " <em>needs a person</em>" };
    let report = text::section(graded, &super::Replay::of_a_hand_in(&identity.arguments));
    format!(
        "<details><summary><b>{mark}</b> <bdi>{}</bdi>{flag}</summary><pre>{}</pre></details>\n",
        escaped(&title(identity)),
        escaped(&report)
    )
}

/// `account` says how the download and the gradebook were read.
pub fn page(class: &[Graded], account: &[List]) -> String {
    let (spread, faults) = (Spread::of(class), commonest_faults(class));
    let bands = spread.bands.iter().map(|(band, count)| (band.as_str(), *count));
    let charts = bars(&spread.heading, bands, spread.largest_count())
        + &bars(
            "Commonest faults",
            faults.iter().map(|&(count, name)| (name, count)),
            faults.first().map_or(0, |fault| fault.0),
        );
    let lists: String = [by_hand(class), same_code(class)].iter().map(list).collect();
    let account: String = account.iter().map(list).collect();
    let students: String = class.iter().map(student).collect();
    let body = format!(
        "<div class=\"charts\">\n{charts}</div>\n{lists}<section><h2>Each student's report</h2>\n{students}</section>\n{account}"
    );
    include_str!("page.html").replacen("{body}", &body, 1)
}

//! A class as one HTML page, with no script and nothing to fetch.

use super::{
    markup::escaped,
    summary::{Spread, by_hand, commonest_faults, same_code},
    text::{section, title},
};
use crate::{marking::Marks, text::List};

fn bars<'a>(heading: &str, rows: impl Iterator<Item = (&'a str, usize)>, most: usize) -> String {
    let row = |(name, count): (&str, usize)| {
        let width = 100 * count / most.max(1);
        format!(
            "<tr><th scope=\"row\">{}</th><td>{count}</td><td><div style=\"width:{width}%\"></div></td></tr>\n",
            escaped(name)
        )
    };
    let rows: String = rows.map(row).collect();
    let body = if rows.is_empty() {
        "<p>None.</p>".to_owned()
    } else {
        format!("<table>\n{rows}</table>")
    };
    format!("<section><h2>{}</h2>\n{body}</section>\n", escaped(heading))
}

fn list(list: &List) -> String {
    let items: String =
        list.lines.iter().map(|line| format!("<li>{}</li>\n", escaped(line))).collect();
    let body =
        if items.is_empty() { "<p>None.</p>".to_owned() } else { format!("<ul>\n{items}</ul>") };
    format!("<section><h2>{}</h2>\n{body}</section>\n", escaped(&list.heading))
}

fn student(marks: &Marks) -> String {
    let mark =
        marks.total().map_or("no mark".to_owned(), |total| format!("{total}/{}", marks.out_of()));
    let flag =
        if marks.reasons_to_mark_by_hand().is_empty() { "" } else { " <em>needs a person</em>" };
    let report = section(marks, &super::Replay::of_a_hand_in(&marks.identity.arguments));
    format!(
        "<details><summary><b>{mark}</b> <bdi>{}</bdi>{flag}</summary><pre>{}</pre></details>\n",
        escaped(&title(marks)),
        escaped(&report)
    )
}

/// `account` says how the download and the gradebook were read.
pub fn page(class: &[Marks], account: &[List]) -> String {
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

//! The standings and the cross-table as one HTML page, with no script and nothing to fetch.

use crate::sim::{
    report::Report,
    standings::{Standing, standings},
    tables::{causes_of_the_forfeits, heading, percentages, retirement_of, with_its_margin},
};

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn standing(standing: &Standing, report: &Report) -> String {
    let Standing { place, name, forfeits, .. } = standing;
    let [share, low, high] = percentages(standing.win_share, standing.interval_95);
    let figures = report.usage_of(name).map(|usage| usage.figures()).unwrap_or_default();
    format!(
        "<tr><td>{place}</td><th scope=\"row\"><bdi>{}</bdi></th><td><b>{share:.1}%</b></td><td>{low:.1} to {high:.1}</td>\
         <td class=\"range\"><i style=\"margin-left:{low:.1}%;width:{:.1}%\"></i></td><td>{}</td><td>{}</td></tr>\n",
        escaped(name),
        high - low,
        if *forfeits == 0 { String::new() } else { forfeits.to_string() },
        figures.join("</td><td>")
    )
}

fn cross_table(all: &[Standing], report: &Report) -> String {
    let results = report.cross_table();
    let column =
        |player: &Standing| format!("<th scope=\"col\"><bdi>{}</bdi></th>", escaped(&player.name));
    let mut table =
        format!("<thead><tr><td></td>{}</tr></thead>\n", String::from_iter(all.iter().map(column)));
    for player in all {
        let cell = |opponent: &Standing| match results.get(&(&*player.name, &*opponent.name)) {
            Some(result) => {
                let share = 100.0 * result.win_share;
                format!(
                    "<td style=\"--s:{share:.0}\" title=\"{}\">{share:.0}</td>",
                    with_its_margin(result)
                )
            }
            None => "<td></td>".to_owned(),
        };
        table += &format!(
            "<tr><th scope=\"row\"><bdi>{}</bdi></th>{}</tr>\n",
            escaped(&player.name),
            String::from_iter(all.iter().map(cell))
        );
    }
    table
}

/// What a program printed is for its author alone, so only the causes are here.
fn forfeits(all: &[Standing], report: &Report) -> String {
    let item = |Standing { name, .. }: &Standing| {
        let retired = retirement_of(report, name);
        format!(
            "<li><bdi>{}</bdi>: {}{retired}.</li>\n",
            escaped(name),
            causes_of_the_forfeits(report, name)
        )
    };
    match String::from_iter(all.iter().filter(|player| player.forfeits > 0).map(item)) {
        none if none.is_empty() => none,
        items => format!("<h2>Forfeits</h2>\n<ul>\n{items}</ul>\n"),
    }
}

pub fn page(report: &Report) -> String {
    let all = standings(&report.matches);
    let parts = [
        escaped(&heading(report)),
        all.iter().map(|player| standing(player, report)).collect(),
        cross_table(&all, report),
        forfeits(&all, report),
        String::new(),
    ];
    include_str!("page.html")
        .split("{}")
        .zip(parts)
        .map(|(frame, part)| frame.to_owned() + &part)
        .collect()
}

//! Canvas's gradebook: `Student` or `LastName, FirstName`, then `ID`, and an assignment as `Title (its id)`.
//! A row of `Points Possible` follows the headings.

use anyhow::{Context, bail};

use super::{Line, Roster, id_in, points_in, sheet::Row};
use crate::{submission::class::Layout, text::printable};

/// What Canvas writes for a student who is excused, and for one who was not set the assignment.
const NO_MARK_IS_DUE: [&str; 2] = ["EX", "N/A"];

/// The column of ids, if this is the row of headings.
pub fn id_column(row: &Row) -> Option<usize> {
    let has_a_name = row.column_of("Student").or(row.column_of("LastName")).is_some();
    row.column_of("ID").filter(|_| has_a_name)
}

/// The title and the id, if the heading is an assignment's.
fn assignment(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some((title.trim(), id))
}

fn choose_the_column(headings: &Row, points: &Row, wanted: Option<&str>) -> anyhow::Result<usize> {
    let is_an_assignment = |&column: &usize| {
        // A total for a grading period such as "(2026)" has "(read only)" for its points.
        assignment(headings.text(column)).is_some() && !points.text(column).starts_with('(')
    };
    let all = Vec::from_iter((0..headings.cells.len()).filter(is_an_assignment));
    let is_wanted = |&column: &usize| {
        let heading = headings.text(column);
        let (title, id) = assignment(heading).unwrap_or_default();
        let is_its_name =
            |wanted: &str| [heading, title, id].iter().any(|name| name.to_lowercase() == wanted);
        wanted.is_none_or(|wanted| is_its_name(&wanted.trim().to_lowercase()))
    };
    let listed = |columns: &[usize]| {
        Vec::from_iter(
            columns.iter().map(|&column| format!("{:?}", printable(headings.text(column)))),
        )
        .join(", ")
    };
    match Vec::from_iter(all.iter().copied().filter(is_wanted))[..] {
        [column] => Ok(column),
        _ if all.is_empty() => {
            bail!("it has no assignment's column; make the assignment in Canvas, and export again")
        }
        [] => bail!(
            "no assignment is called {:?}; give --column one of {}",
            wanted.unwrap_or_default(),
            listed(&all)
        ),
        ref several => {
            bail!("it has several assignments; give --column one of {}", listed(several))
        }
    }
}

pub fn roster(
    headings: &Row,
    id_column: usize,
    rows: &[Row],
    wanted: Option<&str>,
) -> anyhow::Result<Roster> {
    let points = rows.iter().find(|row| row.column_of("Points Possible").is_some());
    let points = points.context("it has no row of Points Possible; export it again")?;
    let column = choose_the_column(headings, points, wanted)?;
    let mut lines = Vec::new();
    for row in rows.iter().filter(|row| !row.text(id_column).is_empty()) {
        let names = (0..id_column).map(|column| row.text(column)).filter(|name| !name.is_empty());
        let mark = row.text(column);
        let is_closed = NO_MARK_IS_DUE.iter().any(|word| mark.eq_ignore_ascii_case(word));
        lines.push(Line {
            closed: is_closed.then(|| format!("its cell says {mark}")),
            ..Line::new(
                row,
                id_in(row, row.text(id_column))?,
                Vec::from_iter(names).join(", "),
                column,
            )?
        });
    }
    let is_written_with_a_comma = |text: &str| {
        text.rfind(',') > text.rfind('.')
            && text.parse::<f64>().is_err()
            && super::number_in(text).is_some()
    };
    let mut cells = rows.iter().flat_map(|row| row.cells.iter().skip(column));
    Ok(Roster {
        site: Layout::Canvas,
        column: headings.text(column).to_owned(),
        points: points_in(points, column)?,
        has_decimal_commas: cells.any(|cell| is_written_with_a_comma(&cell.text)),
        lines,
    })
}

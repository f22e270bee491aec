//! Moodle's offline grading worksheet, in English: `Identifier` is `Participant N`, and a late hand-in's `Status`
//! has a part such as `2 hours 5 mins late`.

use anyhow::{Context, ensure};

use super::{Line, Roster, id_in, points_in, sheet::Row};
use crate::submission::class::Layout;

const GRADE: &str = "Grade";

/// The column of ids, if this is the row of headings.
pub fn id_column(row: &Row) -> Option<usize> {
    row.column_of("Identifier").filter(|_| row.column_of(GRADE).is_some())
}

pub fn roster(
    headings: &Row,
    id_column: usize,
    rows: &[Row],
    wanted: Option<&str>,
) -> anyhow::Result<Roster> {
    ensure!(
        wanted.is_none_or(|wanted| wanted.trim().eq_ignore_ascii_case(GRADE)),
        "a Moodle worksheet has its marks in the column {GRADE}; leave --column out"
    );
    ensure!(
        headings.column_of("Scale").is_none(),
        "the assignment is marked on a scale, and not in points"
    );
    let column = |name| {
        headings
            .column_of(name)
            .with_context(|| format!("it has no column {name}; download the worksheet again"))
    };
    let (grade, most, status) = (column(GRADE)?, column("Maximum Grade")?, column("Status")?);
    let optional =
        |row: &Row, name| headings.column_of(name).map(|column| row.text(column).to_owned());

    let rows = Vec::from_iter(rows.iter().filter(|row| !row.text(id_column).is_empty()));
    let points = points_in(rows.first().context("it lists no student")?, most)?;
    let mut lines = Vec::new();
    for row in rows {
        ensure!(
            points_in(row, most)? == points,
            "line {}: its maximum grade is not the {points} of the first row",
            row.line
        );
        let identifier = row.text(id_column);
        let id = id_in(row, identifier.rsplit(char::is_whitespace).next().unwrap_or_default())?;
        let name = optional(row, "Full name").unwrap_or_else(|| identifier.to_owned());
        let is_locked = optional(row, "Grade can be changed")
            .is_some_and(|answer| answer.eq_ignore_ascii_case("No"));
        // Moodle calls a draft overdue, and never late. So too a hand-in that came after the worksheet was made.
        let is_submitted = row.text(status).to_lowercase().starts_with("submitted");
        lines.push(Line {
            doubt: (!is_submitted)
                .then(|| format!("the worksheet's status is {:?}", row.text(status))),
            late: Some(
                row.text(status)
                    .split(" - ")
                    .any(|part| part.trim().to_lowercase().ends_with(" late")),
            ),
            closed: is_locked.then(|| "Moodle has locked its grade".to_owned()),
            ..Line::new(row, id, name, grade)?
        });
    }
    // Moodle reads a point in any language, but in English it would read 86,7 as 86.
    Ok(Roster {
        site: Layout::Moodle,
        column: GRADE.to_owned(),
        points,
        has_decimal_commas: false,
        lines,
    })
}

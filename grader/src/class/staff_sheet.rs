//! The points for a part that staff mark, from their CSV file.

use std::path::Path;

use anyhow::{Context, anyhow, bail};

use super::{Standing, groups::Students};
use crate::{
    marking::course::{DecisionLine, Given, Worths},
    rubric::Points,
    sites::{number_in, sheet},
    text::printable,
};

/// The first column has the students. A file that is not there yet has no points in it.
pub fn give_the_points(
    part: &str,
    path: &Path,
    worths: &Worths,
    students: &mut Students,
) -> anyhow::Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let file = sheet::read(path)?;
    for separator in sheet::SEPARATORS {
        let rows = sheet::rows(&file, separator)?;
        let Some((headings, rows)) = rows.split_first() else { return Ok(()) };
        let Some(column) = headings.column_of(part).filter(|&column| column > 0) else { continue };
        let has_points = |row: &&sheet::Row| !row.text(column).is_empty();
        for row in rows.iter().filter(has_points) {
            let (line, text) = (row.line, row.text(column));
            let place = students
                .directory
                .find(row.text(0))
                .map_err(|error| anyhow!("line {line}: {error}"))?;
            let given = number_in(text)
                .and_then(Points::nearest)
                .and_then(|points| worths.given(part, points));
            let given = given.with_context(|| {
                format!("line {line}: {:?} is not a number of points", printable(text))
            })?;
            if row.cells().skip(headings.cells().count()).any(|cell| !cell.is_empty()) {
                bail!("line {line}: the row has more cells than there are headings");
            }
            let comment = headings
                .column_of("comment")
                .or(headings.column_of("comments"))
                .map(|column| row.text(column))
                .filter(|it| !it.is_empty());
            let owner = students.owner(place);
            let identity = &mut students.all[owner].identity;
            let earlier =
                identity.decision.given().find(|earlier| earlier.name == part).map(|it| it.points);
            match earlier {
                Some(earlier) if earlier != given.points => {
                    bail!(
                        "line {line}: {} has both {earlier} and {} for {part}; keep one",
                        printable(&identity.title()),
                        given.points
                    )
                }
                None if identity.standing != Standing::HandedInNothing => {
                    identity.decision.rulings.push(DecisionLine::Points(Given {
                        comment: comment.map(printable),
                        ..given
                    }));
                }
                _ => {}
            }
        }
        return Ok(());
    }
    bail!("its first row must be headings, such as: student,{part},comment")
}

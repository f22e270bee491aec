//! The students and the marks in a site's export of its gradebook.

use anyhow::{Context, ensure};

use super::{Student, sheet::Row};
use crate::{
    observe::submission::is_a_number,
    rubric::Points,
    text::{folded, printable},
};

/// A file that may be a gradebook, with one of its rows taken for the headings.
pub struct Export<'a> {
    pub headings: &'a Row,
    /// The rows below the headings.
    pub rows: &'a [Row],
    pub separator: u8,
    /// The assignment that `--column` names.
    pub column: Option<&'a str>,
}

pub struct Roster {
    /// The heading of the marks.
    pub column: String,
    /// What full marks are in it.
    pub points: Points,
    pub has_decimal_commas: bool,
    /// The separator that the upload will have.
    pub separator: u8,
    pub lines: Vec<RosterRow>,
    /// The rows that an upload starts with.
    pub upload_headings: Vec<Vec<String>>,
    /// What staff must know when they upload it.
    pub advice: Vec<&'static str>,
}

/// One student's row.
#[derive(Clone, Debug, Default)]
pub struct RosterRow {
    pub id: String,
    pub name: String,
    /// Such as a login or an email address.
    pub other_ids: Vec<String>,
    /// `Some` if the assignment is handed in by groups, and the site says who is in which.
    pub group: Option<String>,
    /// As the site lists them: "A, B, and C".
    pub sections: Option<String>,
    /// `None` where the site does not say.
    pub late: Option<bool>,
    /// Why a person must look at its hand-in.
    pub doubt: Option<String>,
    /// Why it takes no mark.
    pub closed: Option<String>,
    pub mark: String,
    /// What an upload's row has before the mark.
    pub upload_cells: Vec<String>,
}

impl Export<'_> {
    /// The row's cells under these headings, in the file's order.
    pub(super) fn cells_under(&self, headings: &[&str], row: &Row) -> Vec<String> {
        let is_wanted = |(_, heading): &(usize, &str)| {
            headings.iter().any(|it| it.eq_ignore_ascii_case(heading))
        };
        self.headings
            .cells()
            .enumerate()
            .filter(is_wanted)
            .map(|(column, _)| row.text(column).to_owned())
            .collect()
    }
}

impl RosterRow {
    pub fn student(&self) -> Student {
        Student { name: self.name.clone(), id: Some(self.id.clone()), late: self.late }
    }

    pub fn is_in_the_section(&self, section: &str) -> bool {
        let listed = |names: &str| {
            format!(", {}, ", folded(names).replace(", and ", ", ").replace(" and ", ", "))
        };
        self.sections.as_ref().is_some_and(|sections| listed(sections).contains(&listed(section)))
    }
}

pub(super) fn mark_in(row: &Row, column: usize) -> anyhow::Result<String> {
    let cell = row.cells().nth(column).map(str::to_owned);
    cell.with_context(|| format!("line {}: the row ends before the column of marks", row.line))
}

/// As Canvas reads one: of its points and commas, the last is the decimal sign.
pub fn number_in(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once([',', '.']).unwrap_or((text, "0"));
    let whole = whole.replace(|c: char| c.is_whitespace() || ",.'".contains(c), "");
    (is_a_number(&whole) && is_a_number(fraction))
        .then(|| format!("{whole}.{fraction}").parse().ok())?
}

pub(super) fn points_in(row: &Row, column: usize) -> anyhow::Result<Points> {
    let text = printable(row.text(column));
    let is_unclear = text
        .rsplit_once([',', '.'])
        .is_some_and(|(whole, rest)| whole.len() == 1 && rest.len() == 3);
    ensure!(
        !is_unclear,
        "line {}: {text:?} may be thousands or a fraction; write the points with two decimals",
        row.line
    );
    let points = number_in(&text).and_then(Points::nearest).filter(|points| !points.is_zero());
    points.with_context(|| {
        format!(
            "line {}: the assignment's points are {text:?}, and must be a number above 0",
            row.line
        )
    })
}

/// A spreadsheet may have given an id decimals.
pub(super) fn id_in(row: &Row, text: &str) -> anyhow::Result<String> {
    let id =
        [".0", ",0", ".00", ",00"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    ensure!(
        is_a_number(id),
        "line {}: {:?} is not an id as the site wrote it; export it again",
        row.line,
        printable(text)
    );
    Ok(id.to_owned())
}

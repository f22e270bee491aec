//! A TOML file as a list of its settings, each with its line.

use anyhow::{Context, anyhow};
use toml::de::{DeTable, DeValue};

use crate::{rubric::Points, text::printable};

pub struct Entry<'a> {
    /// The tables that it lies in, and its own key.
    pub keys: Vec<String>,
    /// The line of each key.
    pub lines: Vec<usize>,
    /// A table is here only if it is empty.
    pub value: DeValue<'a>,
}

pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// In the order of the file.
pub fn entries(text: &str) -> anyhow::Result<Vec<Entry<'_>>> {
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_at(text.as_bytes(), error.span().map_or(0, |span| span.start));
        let shown = text.lines().nth(line - 1).unwrap_or_default().trim();
        let hint = "A name or a reason goes in straight quotes, and a number has a point and no other sign, as in 7.5";
        anyhow!("line {line}: {}, in: {}\n{hint}", printable(error.message()), printable(shown))
    })?;
    let starts = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let root =
        Entry { keys: Vec::new(), lines: Vec::new(), value: DeValue::Table(table.into_inner()) };
    let (mut open, mut entries) = (vec![root], Vec::new());
    while let Some(Entry { keys, lines, value }) = open.pop() {
        match value {
            DeValue::Table(table) if keys.is_empty() || !table.is_empty() => {
                open.extend(table.into_iter().map(|(key, value)| {
                    Entry {
                        lines: [
                            &lines[..],
                            &[1 + starts.partition_point(|&end| end < key.span().start)],
                        ]
                        .concat(),
                        keys: [&keys[..], &[key.get_ref().trim().to_owned()]].concat(),
                        value: value.into_inner(),
                    }
                }));
            }
            value => entries.push(Entry { keys, lines, value }),
        }
    }
    entries.sort_by_key(Entry::line);
    Ok(entries)
}

impl Entry<'_> {
    pub fn line(&self) -> usize {
        self.lines.last().copied().unwrap_or(1)
    }

    /// An error about the whole setting.
    pub fn fault(&self, problem: impl AsRef<str>) -> anyhow::Error {
        anyhow!("line {}: {}", self.line(), printable(problem.as_ref()))
    }

    fn must_be(&self, kind: &str) -> anyhow::Error {
        self.fault(format!("{} must be {kind}", self.keys.last().map_or("", String::as_str)))
    }

    pub fn points(&self) -> anyhow::Result<Points> {
        let number = match &self.value {
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        };
        let kind = format!(
            "a number such as 7.5, with no quotes; none may be below 0 or above {}",
            Points::LIMIT
        );
        number.and_then(Points::nearest).with_context(|| self.must_be(&kind))
    }

    pub fn truth(&self) -> anyhow::Result<bool> {
        self.value.as_bool().with_context(|| self.must_be("true or false, with no quotes"))
    }

    pub fn text(&self) -> anyhow::Result<&str> {
        let text = self.value.as_str().map(str::trim).filter(|text| !text.is_empty());
        text.with_context(|| self.must_be("some words in quotes"))
    }
}

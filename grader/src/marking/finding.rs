//! One thing that a report tells, and what it costs.

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::rubric::{Check, Details, Evidence, Origin, Part, Points, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Failure,
    Warning,
    NotChecked,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub part: Part,
    pub kind: Kind,
    pub points_lost: Points,
    pub points_not_checked: Points,
    pub message: String,
    /// How its points fall on each check.
    #[serde(rename = "checks", serialize_with = "by_name")]
    pub shares: Vec<(Check, Points)>,
    /// The place of the finding of which this is a symptom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caused_by: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler_warning: Option<String>,
    #[serde(flatten)]
    pub details: Details,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(flatten, serialize_with = "for_a_reader")]
    pub evidence: Option<Evidence>,
}

fn by_name<S: Serializer>(shares: &[(Check, Points)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(shares.iter().map(|(check, _)| check.name()))
}

fn for_a_reader<S: Serializer>(
    evidence: &Option<Evidence>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_map(None)?;
    if let Some(Evidence { run, game, last_turns, .. }) = evidence {
        fields.serialize_entry("run", run)?;
        fields.serialize_entry("game", game)?;
        fields.serialize_entry("last_turns", last_turns)?;
    }
    fields.end()
}

impl Finding {
    /// The first that it is about. A compiler's warning may have none among those that are being marked.
    pub fn topic(&self) -> Topic {
        self.shares.first().map_or(Topic::Make, |(check, _)| check.topic())
    }

    /// The message, without what its details say.
    pub fn summary(&self) -> &str {
        self.details.summary.as_ref().unwrap_or(&self.message)
    }

    pub fn is_about(&self, topic: Topic) -> bool {
        self.shares.iter().any(|(check, _)| check.topic() == topic)
    }
}

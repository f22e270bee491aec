//! The engine's types in JSON. Reading checks them, so a file can hold nothing that the game cannot.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub fn name<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    Ok(gofish::frontend::name::clean_partial(&String::deserialize(json)?))
}

/// A level's name, or null.
pub mod level {
    use gofish::Level;

    use super::*;

    pub fn serialize<S: Serializer>(level: &Option<Level>, json: S) -> Result<S::Ok, S::Error> {
        level.map(Level::name).serialize(json)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Level>, D::Error> {
        Option::<String>::deserialize(json)?
            .map(|name| name.parse().map_err(D::Error::custom))
            .transpose()
    }
}

/// A number for each rule, in order.
pub mod rules {
    use gofish::{Rule, Rules};

    use super::*;

    pub fn serialize<S: Serializer>(rules: &Rules, json: S) -> Result<S::Ok, S::Error> {
        json.collect_seq(Rule::ALL.iter().map(|&rule| rules.get(rule)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(json: D) -> Result<Rules, D::Error> {
        let mut choices = Rule::ALL.iter().zip(Vec::<u8>::deserialize(json)?);
        let rules =
            choices.try_fold(Rules::CLASSIC, |rules, (&rule, value)| rules.with(rule, value));
        rules.ok_or_else(|| D::Error::custom("a rule is out of range"))
    }
}

/// The engine's saved game, in hexadecimal.
pub mod record {
    use gofish::RecordedGame;

    use super::*;

    pub fn serialize<S: Serializer>(record: &RecordedGame, json: S) -> Result<S::Ok, S::Error> {
        record
            .to_bytes()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
            .serialize(json)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(json: D) -> Result<RecordedGame, D::Error> {
        let hex = String::deserialize(json)?;
        let byte = |start| u8::from_str_radix(hex.get(start..start + 2)?, 16).ok();
        let bytes: Option<Vec<u8>> = (0..hex.len()).step_by(2).map(byte).collect();
        RecordedGame::from_bytes(&bytes.unwrap_or_default()).map_err(D::Error::custom)
    }
}

//! Points, in hundredths as gradebooks keep them, so that every sum is exact.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, Sub},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    pub const ZERO: Points = Points(0);
    /// The most that a course file or a gradebook may name.
    pub const LIMIT: Points = Points::whole(100_000);

    pub const fn whole(points: u32) -> Points {
        Points(100 * points as u64)
    }

    /// To the nearest hundredth. `None` outside 0 to [`LIMIT`](Self::LIMIT).
    pub fn nearest(points: f64) -> Option<Points> {
        let hundredths = (100.0 * points).round();
        (0.0..=Points::LIMIT.0 as f64).contains(&hundredths).then_some(Points(hundredths as u64))
    }

    /// `part / whole` of these, to the nearest hundredth. Of a whole of 0 it is 0.
    pub fn share(self, part: Points, whole: Points) -> Points {
        Points((2 * self.0 * part.0 + whole.0).checked_div(2 * whole.0).unwrap_or(0))
    }

    pub fn percent_of(self, whole: Points) -> Option<f64> {
        (!whole.is_zero()).then(|| (100 * self.0) as f64 / whole.0 as f64)
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn is_zero(self) -> bool {
        self == Points::ZERO
    }

    /// As in "1 point" and "2.5 points".
    pub fn counted(self) -> String {
        format!("{self} point{}", if self == Points::whole(1) { "" } else { "s" })
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

/// There are no negative points.
impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(self.0.saturating_sub(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        points.fold(Points::ZERO, Points::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.as_f64().to_string())
    }
}

/// Whole points are whole numbers.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(100) {
            serializer.serialize_u64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.as_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
        f64::deserialize(deserializer).ok().and_then(Points::nearest).ok_or_else(|| {
            de::Error::custom(format!(
                "this must be a number such as 7.5, with no quotes, from 0 to {}",
                Points::LIMIT
            ))
        })
    }
}

use std::{fmt, str::FromStr};

use super::{BookSize, EmptyHand, Ending, PassTo, Rules};

/// A well-known set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "snake_case"))]
pub enum Preset {
    /// The assignment's game, with five cards each from four players up.
    Classic,
    /// A book earns no turn of its own, and all thirteen books are played out.
    Bicycle,
    /// The turn goes to whoever said "Go fish", and an empty hand or pool ends the game.
    Pagat,
    /// For young children: five cards each, two of a rank are a book, and all are played out.
    Pairs,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Preset] = &[Preset::Classic, Preset::Bicycle, Preset::Pagat, Preset::Pairs];

    /// The name that [`str::parse`] takes.
    pub const fn name(self) -> &'static str {
        match self {
            Preset::Classic => "classic",
            Preset::Bicycle => "bicycle",
            Preset::Pagat => "pagat",
            Preset::Pairs => "pairs",
        }
    }

    /// The preset that has exactly these rules, if one does.
    pub fn of(rules: Rules) -> Option<Preset> {
        Preset::ALL.iter().copied().find(|preset| preset.rules(rules.players) == rules)
    }

    /// The preset's rules for this many players. They pass [`Rules::check`] for 2 to 6.
    pub const fn rules(self, players: u8) -> Rules {
        let classic = Rules {
            players,
            hand_size: if players < 4 { 7 } else { 5 },
            book: BookSize::Four,
            again_after_hit: true,
            again_after_lucky_draw: true,
            again_after_book: true,
            pass_to: PassTo::Left,
            empty_hand: EmptyHand::DrawsOne,
            ending: Ending::LeaderUncatchable,
        };
        match self {
            Preset::Classic => classic,
            Preset::Bicycle => {
                Rules { again_after_book: false, ending: Ending::AllBooks, ..classic }
            }
            Preset::Pagat => Rules {
                hand_size: if players < 3 { 7 } else { 5 },
                again_after_book: false,
                pass_to: PassTo::Asked,
                empty_hand: EmptyHand::EndsGame,
                ending: Ending::PoolEmpty,
                ..classic
            },
            Preset::Pairs => {
                Rules { hand_size: 5, book: BookSize::Pair, ending: Ending::AllBooks, ..classic }
            }
        }
    }
}

/// The text names no preset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the presets are classic, bicycle, pagat and pairs")]
pub struct UnknownPreset;

impl FromStr for Preset {
    type Err = UnknownPreset;

    fn from_str(text: &str) -> Result<Preset, UnknownPreset> {
        let named = |preset: &&Preset| preset.name().eq_ignore_ascii_case(text.trim());
        Preset::ALL.iter().find(named).copied().ok_or(UnknownPreset)
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! The evidence that a check needs. A check that has none is not passed.

/// What the grader must see for a check to pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MustSee {
    /// `make` leaves a program, and that starts.
    ItStart,
    GamesFinish,
    /// The rule holds at each of these moments. Only the cards or the sample's words can show that.
    Play(&'static [Moment]),
    /// The program prints or answers rightly at each of these moments.
    Text(&'static [Moment]),
    /// Each of the function's cases passes.
    Cases,
    /// A function that does nothing passes these cases too, so it must also pass some case that has work in it.
    CasesWithNoWork,
}

impl MustSee {
    pub fn moments(self) -> &'static [Moment] {
        match self {
            MustSee::Play(moments) | MustSee::Text(moments) => moments,
            _ => &[],
        }
    }
}

/// A kind of moment in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Hit,
    Miss,
    Book,
    LuckyDraw,
    End,
    Yes,
    No,
    Refusal,
    ComputersDraw,
    Turn,
}

impl Moment {
    pub fn name(self) -> &'static str {
        match self {
            Moment::Hit => "a completed hit",
            Moment::Miss => "a completed miss",
            Moment::Book => "a book",
            Moment::LuckyDraw => "a draw of the rank asked for",
            Moment::End => "a win",
            Moment::Yes => "a second game",
            Moment::No => "an N after a game",
            Moment::Refusal => "the refusal of a rank",
            Moment::ComputersDraw => "a draw of the computer's",
            Moment::Turn => "a turn",
        }
    }
}

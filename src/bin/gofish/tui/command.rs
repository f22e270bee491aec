use gofish::{Rank, Seat};

/// Whatever a key, a click or the timer can ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Confirm,
    Back,
    Quit,
    Help,
    /// Up is -1 and down is 1.
    Vertical(isize),
    /// Left is -1 and right is 1.
    Horizontal(isize),
    /// Clicks a row of a list, and moves its value by this much.
    Row(usize, isize),
    Type(char),
    Erase,
    SelectRank(Rank),
    /// Selects the rank, or asks for it if it was selected.
    ClickRank(Rank),
    SelectTarget(Seat),
    Hint,
    /// Towards older lines.
    ScrollLog(isize),
    /// The timer: the next frame, or a bot's move.
    Tick,
    SkipBots,
    NextPace,
    ToggleBell,
    ToggleLog,
}

/// The choice `step` places from `current`, wrapping around; the first if `current` is not among them.
pub fn cycle<T: PartialEq + Copy>(
    choices: impl IntoIterator<Item = T>,
    current: T,
    step: isize,
) -> T {
    let choices: Vec<T> = choices.into_iter().collect();
    match choices.iter().position(|&choice| choice == current) {
        Some(place) => choices[(place as isize + step).rem_euclid(choices.len() as isize) as usize],
        None => choices.first().copied().unwrap_or(current),
    }
}

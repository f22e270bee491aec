//! Numbering a network's inputs.

/// Takes a network's inputs in order. Each call claims the next input numbers.
pub(super) trait Sink {
    /// The first number that is not claimed.
    fn next(&mut self) -> &mut usize;

    fn take(&mut self, input: usize, value: f32);

    /// `size` inputs of which one is `value`. A `choice` past the end is the last.
    #[inline(always)]
    fn put(&mut self, choice: usize, size: usize, value: f32) {
        let first = *self.next();
        self.take(first + choice.min(size - 1), value);
        *self.next() += size;
    }

    /// One input.
    #[inline(always)]
    fn number(&mut self, value: f32) {
        self.put(0, 1, value);
    }

    /// One input of 0 or 1, which seldom changes in a game.
    #[inline(always)]
    fn flag(&mut self, is_set: bool) {
        if is_set { self.number(1.0) } else { *self.next() += 1 }
    }

    /// `size` inputs of which one is 1.
    #[inline(always)]
    fn choice(&mut self, choice: impl Into<usize>, size: usize) {
        self.put(choice.into(), size, 1.0);
    }
}

/// The inputs that are not zero. Each call claims the next input numbers.
#[derive(Clone, Debug)]
pub struct Inputs {
    active: [(u16, f32); 52],
    len: usize,
    next: usize,
}

impl Inputs {
    /// An empty list whose first input has this number.
    pub fn starting_at(next: usize) -> Inputs {
        Inputs { active: [(0, 0.0); 52], len: 0, next }
    }

    /// One input.
    #[inline]
    pub fn value(&mut self, value: impl Into<f32>) {
        self.number(value.into());
    }

    /// `size` inputs of which one is 1. A `choice` past the end is the last.
    #[inline]
    pub fn one_hot(&mut self, choice: impl Into<usize>, size: usize) {
        self.choice(choice, size);
    }

    /// `size` inputs of which one is `value`.
    #[inline]
    pub fn value_in(&mut self, choice: usize, size: usize, value: f32) {
        self.put(choice, size, value);
    }

    /// Makes the next call claim the last `size` inputs again.
    pub fn rewind(&mut self, size: usize) {
        self.next -= size;
    }

    /// The first number that is not claimed.
    pub fn end(&self) -> usize {
        self.next
    }

    /// Each input's number and value.
    pub fn active(&self) -> impl Iterator<Item = (usize, f32)> {
        self.active[..self.len].iter().map(|&(input, value)| (input.into(), value))
    }
}

impl Sink for Inputs {
    #[inline(always)]
    fn next(&mut self) -> &mut usize {
        &mut self.next
    }

    #[inline(always)]
    fn take(&mut self, input: usize, value: f32) {
        self.active[self.len] = (input as u16, value);
        self.len += usize::from(value != 0.0);
    }
}

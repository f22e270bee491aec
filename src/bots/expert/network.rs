//! A small feed-forward network: sparse inputs, two hidden layers, one output.
//!
//! It only adds and multiplies, in a fixed order, so it gives the same bits on every platform.

use crate::engine::set_bits;

/// Units in the first hidden layer.
pub const WIDE: usize = 64;
/// Units in the second.
pub const NARROW: usize = 32;
/// Weights after the first layer's: the second layer's rows, its bias, and the output's.
const HEAD: usize = (WIDE + 2) * NARROW;

/// The number of weights in a network with this many inputs.
pub const fn weight_count(inputs: usize) -> usize {
    HEAD + inputs * WIDE
}

/// Weights from their little-endian bytes.
pub(super) const fn decode<const COUNT: usize>(bytes: &[u8]) -> [f32; COUNT] {
    let (words, _) = bytes.as_chunks();
    assert!(words.len() == COUNT, "the weights are for other inputs; train them again");
    let mut weights = [0.0; COUNT];
    let mut index = 0;
    while index < COUNT {
        weights[index] = f32::from_le_bytes(words[index]);
        index += 1;
    }
    weights
}

/// The inputs that are not zero. Each call claims the next input numbers.
#[derive(Clone, Debug)]
pub struct Inputs {
    active: [(u16, f32); 48],
    len: usize,
    next: usize,
}

impl Inputs {
    /// An empty list whose first input has this number.
    pub fn starting_at(next: usize) -> Inputs {
        Inputs { active: [(0, 0.0); 48], len: 0, next }
    }

    /// One input.
    #[inline]
    pub fn value(&mut self, value: impl Into<f32>) {
        self.value_in(0, 1, value.into());
    }

    /// `size` inputs of which one is 1. A `choice` past the end is the last.
    #[inline]
    pub fn one_hot(&mut self, choice: impl Into<usize>, size: usize) {
        self.value_in(choice.into(), size, 1.0);
    }

    /// `size` inputs of which one is `value`.
    #[inline]
    pub fn value_in(&mut self, choice: usize, size: usize, value: f32) {
        self.active[self.len] = ((self.next + choice.min(size - 1)) as u16, value);
        self.len += usize::from(value != 0.0);
        self.next += size;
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

/// Weights, seen as a network.
#[derive(Clone, Copy, Debug)]
pub struct Network<'weights>(pub &'weights [f32]);

/// Each layer's output in one evaluation.
#[derive(Clone, Debug)]
pub struct Activations {
    /// The first hidden layer.
    pub wide: [f32; WIDE],
    /// The second.
    pub narrow: [f32; NARROW],
    /// The result.
    pub output: f32,
}

/// `total += scale * row`.
#[inline(always)]
pub fn add_scaled<const N: usize>(total: &mut [f32; N], scale: f32, row: &[f32; N]) {
    for (total, weight) in total.iter_mut().zip(row) {
        *total += scale * weight;
    }
}

/// The dot product, summed in eight lanes.
#[inline(always)]
pub fn dot(left: &[f32; NARROW], right: &[f32; NARROW]) -> f32 {
    let lanes: [f32; 8] = std::array::from_fn(|lane| {
        (0..NARROW / 8).fold(0.0, |sum, i| sum + left[8 * i + lane] * right[8 * i + lane])
    });
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

/// The units that fired, found without a branch for each.
#[inline(always)]
pub fn firing(wide: &[f32; WIDE]) -> impl Iterator<Item = usize> + use<> {
    let mask = (0..WIDE).fold(0u64, |mask, unit| mask | u64::from(wide[unit] > 0.0) << unit);
    set_bits(mask).map(usize::from)
}

impl<'weights> Network<'weights> {
    /// The first layer's row for each input; then the second layer's rows, its bias, and the output's row.
    #[inline]
    pub fn layers(self) -> (&'weights [[f32; WIDE]], &'weights [[f32; NARROW]]) {
        let (first, head) = self.0.split_at(self.0.len() - HEAD);
        (first.as_chunks().0, head.as_chunks().0)
    }

    /// Adds what `inputs` contribute to the first layer.
    #[inline]
    pub fn accumulate(self, mut sums: [f32; WIDE], inputs: &Inputs) -> [f32; WIDE] {
        let (first, _) = self.layers();
        for (input, value) in inputs.active() {
            add_scaled(&mut sums, value, &first[input]);
        }
        sums
    }

    /// The rest of the evaluation, from the first layer's sums.
    #[inline]
    pub fn finish(self, sums: [f32; WIDE]) -> Activations {
        let (_, head) = self.layers();
        let rectify = |sum: f32| if sum > 0.0 { sum } else { 0.0 };
        let wide = sums.map(rectify);
        let mut narrow = head[WIDE];
        for unit in firing(&wide) {
            add_scaled(&mut narrow, wide[unit], &head[unit]);
        }
        let narrow = narrow.map(rectify);
        Activations { wide, narrow, output: dot(&narrow, &head[WIDE + 1]) }
    }
}

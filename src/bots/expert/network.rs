//! A small feed-forward network: sparse inputs, two hidden layers, one output.
//!
//! It only adds and multiplies, in a fixed order, so it gives the same bits on every platform.

pub use super::inputs::Inputs;
use super::inputs::Sink;
use crate::{engine::set_bits, simd::*};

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

/// The dot product, summed in sixteen lanes.
#[inline(always)]
pub fn dot(left: &[f32; NARROW], right: &[f32; NARROW]) -> f32 {
    dispatch!(InstructionSet::baseline(), simd => dot_of(load(simd, left), right))
}

/// The units that fired, found without a branch for each.
#[inline(always)]
pub fn firing(wide: &[f32; WIDE]) -> impl Iterator<Item = usize> + use<> {
    let mask = dispatch!(InstructionSet::baseline(), simd => positive_units(load(simd, wide)));
    set_bits(mask).map(usize::from)
}

type Wide<S> = [f32x16<S>; WIDE / 16];
type Narrow<S> = [f32x16<S>; NARROW / 16];

#[inline(always)]
fn load<S: Simd, const VECTORS: usize>(simd: S, units: &[f32]) -> [f32x16<S>; VECTORS] {
    let mut vectors = [f32x16::splat(simd, 0.0); VECTORS];
    for (vector, units) in vectors.iter_mut().zip(units.as_chunks().0) {
        *vector = f32x16::load_array_ref(simd, units);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd, const UNITS: usize>(vectors: &[f32x16<S>]) -> [f32; UNITS] {
    let mut units = [0.0; UNITS];
    for (vector, units) in vectors.iter().zip(units.as_chunks_mut().0) {
        vector.store_array(units);
    }
    units
}

#[inline(always)]
fn add_row<S: Simd>(sums: &mut [f32x16<S>], scale: f32, row: &[f32]) {
    for (sum, weights) in sums.iter_mut().zip(row.as_chunks().0) {
        *sum += f32x16::load_array_ref(sum.simd, weights) * scale;
    }
}

#[inline(always)]
fn rectify<S: Simd>(sums: &mut [f32x16<S>]) {
    for sum in sums {
        *sum = sum.max(0.0);
    }
}

#[inline(always)]
fn dot_of<S: Simd>(left: Narrow<S>, right: &[f32; NARROW]) -> f32 {
    let right: Narrow<S> = load(left[0].simd, right);
    (left[0] * right[0] + left[1] * right[1]).reduce_sum()
}

#[inline(always)]
fn positive_units<S: Simd>(wide: Wide<S>) -> u64 {
    let mut mask = 0;
    for (place, units) in wide.iter().enumerate() {
        mask |= units.simd_gt(0.0).to_bitmask() << (16 * place);
    }
    mask
}

/// An evaluation that adds each input to the first layer as it comes, with no list of them.
#[derive(Clone, Copy)]
pub(super) struct Evaluation<'weights, S: Simd> {
    first: &'weights [[f32; WIDE]],
    head: &'weights [[f32; NARROW]; WIDE + 2],
    sums: Wide<S>,
    next: usize,
}

impl<'weights, S: Simd> Evaluation<'weights, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, network: Network<'weights>, sums: &[f32; WIDE]) -> Self {
        let (first, head) = network.layers();
        let head = head.try_into().expect("the head has a fixed size");
        Evaluation { first, head, sums: load(simd, sums), next: 0 }
    }

    #[inline(always)]
    pub(super) fn finish(mut self) -> Activations {
        rectify(&mut self.sums);
        let wide: [f32; WIDE] = store(&self.sums);
        let mut narrow: Narrow<S> = load(self.sums[0].simd, &self.head[WIDE]);
        for unit in set_bits(positive_units(self.sums)).map(usize::from) {
            add_row(&mut narrow, wide[unit], &self.head[unit]);
        }
        rectify(&mut narrow);
        Activations { wide, narrow: store(&narrow), output: dot_of(narrow, &self.head[WIDE + 1]) }
    }
}

impl<S: Simd> Sink for Evaluation<'_, S> {
    #[inline(always)]
    fn next(&mut self) -> &mut usize {
        &mut self.next
    }

    #[inline(always)]
    fn take(&mut self, input: usize, value: f32) {
        add_row(&mut self.sums, value, &self.first[input]);
    }
}

impl<'weights> Network<'weights> {
    /// The first layer's row for each input; then the second layer's rows, its bias, and the output's row.
    #[inline(always)]
    pub fn layers(self) -> (&'weights [[f32; WIDE]], &'weights [[f32; NARROW]]) {
        let (first, head) = self.0.split_at(self.0.len() - HEAD);
        (first.as_chunks().0, head.as_chunks().0)
    }

    /// Adds what `inputs` contribute to the first layer.
    #[inline(always)]
    pub fn accumulate(self, sums: [f32; WIDE], inputs: &Inputs) -> [f32; WIDE] {
        dispatch!(InstructionSet::baseline(), simd => {
            let mut evaluation = Evaluation::new(simd, self, &sums);
            for (input, value) in inputs.active() {
                evaluation.take(input, value);
            }
            store(&evaluation.sums)
        })
    }

    /// The rest of the evaluation, from the first layer's sums.
    #[inline(always)]
    pub fn finish(self, sums: [f32; WIDE]) -> Activations {
        dispatch!(InstructionSet::baseline(), simd => Evaluation::new(simd, self, &sums).finish())
    }
}

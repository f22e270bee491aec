//! A small feed-forward network, as the trainer sees it: sparse inputs, two hidden layers, one output.

pub use super::inputs::Inputs;
use super::{
    inputs::Sink,
    layers::{Evaluation, Layers, dot_of, load, positive_units},
};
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
            let mut evaluation = Evaluation::new(simd, self.into(), &sums);
            for (input, value) in inputs.active() {
                evaluation.take(input, value);
            }
            evaluation.sums()
        })
    }

    /// The rest of the evaluation, from the first layer's sums.
    #[inline(always)]
    pub fn finish(self, sums: [f32; WIDE]) -> Activations {
        dispatch!(InstructionSet::baseline(), simd => Evaluation::new(simd, self.into(), &sums).finish())
    }
}

impl<'weights> From<Network<'weights>> for Layers<'weights, [f32; WIDE]> {
    #[inline(always)]
    fn from(network: Network<'weights>) -> Self {
        let (first, head) = network.layers();
        Layers { first, head: head.try_into().expect("the head has a fixed size") }
    }
}

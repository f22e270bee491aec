//! A network's arithmetic, in vectors.
//!
//! It only adds and multiplies, in a fixed order, so it gives the same bits on every platform.

use super::{
    inputs::Sink,
    network::{Activations, NARROW, WIDE},
};
use crate::{engine::set_bits, simd::*};

/// The second layer's rows, its bias, and the output's row.
pub(super) type Head = [[f32; NARROW]; WIDE + 2];

/// One input's weights in the first layer.
pub trait Row: Copy {
    fn vectors<S: Simd>(&self, simd: S) -> Wide<S>;
}

impl Row for [f32; WIDE] {
    #[inline(always)]
    fn vectors<S: Simd>(&self, simd: S) -> Wide<S> {
        load(simd, self)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layers<'weights, R> {
    pub(super) first: &'weights [R],
    pub(super) head: &'weights Head,
}

pub(super) type Wide<S> = [f32x16<S>; WIDE / 16];
type Narrow<S> = [f32x16<S>; NARROW / 16];

#[inline(always)]
pub(super) fn load<S: Simd, const VECTORS: usize>(simd: S, units: &[f32]) -> [f32x16<S>; VECTORS] {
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
fn add_row<S: Simd, const VECTORS: usize>(
    sums: &mut [f32x16<S>; VECTORS],
    scale: f32,
    row: [f32x16<S>; VECTORS],
) {
    for (sum, &weights) in sums.iter_mut().zip(&row) {
        *sum += weights * scale;
    }
}

#[inline(always)]
fn rectify<S: Simd>(sums: &mut [f32x16<S>]) {
    for sum in sums {
        *sum = sum.max(0.0);
    }
}

#[inline(always)]
pub(super) fn dot_of<S: Simd>(left: Narrow<S>, right: &[f32; NARROW]) -> f32 {
    let right: Narrow<S> = load(left[0].simd, right);
    (left[0] * right[0] + left[1] * right[1]).reduce_sum()
}

#[inline(always)]
pub(super) fn positive_units<S: Simd>(wide: Wide<S>) -> u64 {
    let mut mask = 0;
    for (place, units) in wide.iter().enumerate() {
        mask |= units.simd_gt(0.0).to_bitmask() << (16 * place);
    }
    mask
}

/// An evaluation that adds each input to the first layer as it comes, with no list of them.
#[derive(Clone, Copy)]
pub(super) struct Evaluation<'weights, S: Simd, R> {
    layers: Layers<'weights, R>,
    sums: Wide<S>,
    next: usize,
}

impl<'weights, S: Simd, R> Evaluation<'weights, S, R> {
    #[inline(always)]
    pub(super) fn new(simd: S, layers: Layers<'weights, R>, sums: &[f32; WIDE]) -> Self {
        Evaluation { layers, sums: load(simd, sums), next: 0 }
    }

    #[inline(always)]
    pub(super) fn sums(&self) -> [f32; WIDE] {
        store(&self.sums)
    }

    #[inline(always)]
    pub(super) fn finish(mut self) -> Activations {
        let (simd, head) = (self.sums[0].simd, self.layers.head);
        rectify(&mut self.sums);
        let wide = self.sums();
        let mut narrow: Narrow<S> = load(simd, &head[WIDE]);
        for unit in set_bits(positive_units(self.sums)).map(usize::from) {
            add_row(&mut narrow, wide[unit], load(simd, &head[unit]));
        }
        rectify(&mut narrow);
        Activations { wide, narrow: store(&narrow), output: dot_of(narrow, &head[WIDE + 1]) }
    }
}

impl<S: Simd, R: Row> Sink for Evaluation<'_, S, R> {
    #[inline(always)]
    fn next(&mut self) -> &mut usize {
        &mut self.next
    }

    #[inline(always)]
    fn take(&mut self, input: usize, value: f32) {
        let row = self.layers.first[input].vectors(self.sums[0].simd);
        add_row(&mut self.sums, value, row);
    }
}

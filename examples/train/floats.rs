//! Numbers that start on a cache line. Rows that straddle lines are much slower to add to.

use std::ops::{Deref, DerefMut};

const LINE_BYTES: usize = 64;

pub struct Floats {
    padded: Vec<f32>,
    start: usize,
    len: usize,
}

impl Floats {
    pub fn zeros(len: usize) -> Floats {
        let padded = vec![0.0_f32; len + LINE_BYTES / size_of::<f32>()];
        Floats { start: padded.as_ptr().align_offset(LINE_BYTES), padded, len }
    }
}

impl Deref for Floats {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.padded[self.start..][..self.len]
    }
}

impl DerefMut for Floats {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..][..self.len]
    }
}

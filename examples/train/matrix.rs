//! The little linear algebra that the optimiser needs. A library would fuse and reorder its sums to suit the
//! processor, and then a seed would not give the same weights on every machine.

use gofish::expert::network::add_scaled;

/// Numbers that a product works on at a time: as many as fit in registers.
const STRIP: usize = 32;

#[derive(Clone, Debug)]
pub struct Matrix {
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<f32>,
}

pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Matrix {
        Matrix { columns, cells: vec![0.0; rows * columns] }
    }

    pub fn identity(size: usize) -> Matrix {
        let cells = (0..size * size).map(|cell| f32::from(cell % (size + 1) == 0)).collect();
        Matrix { columns: size, cells }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.cells.chunks_exact(self.columns)
    }

    pub fn transposed(&self) -> Matrix {
        let mut cells = Vec::with_capacity(self.cells.len());
        for column in 0..self.columns {
            cells.extend(self.rows().map(|row| row[column]));
        }
        Matrix { columns: self.rows().len(), cells }
    }

    pub fn times(&self, right: &Matrix) -> Matrix {
        let mut product = Matrix::zeros(self.rows().len(), right.columns);
        for first in (0..right.columns).step_by(STRIP) {
            let width = STRIP.min(right.columns - first);
            let mut strips = vec![[0.0; STRIP]; right.rows().len()];
            for (strip, row) in strips.iter_mut().zip(right.rows()) {
                strip[..width].copy_from_slice(&row[first..][..width]);
            }
            for (out, row) in product.cells.chunks_exact_mut(right.columns).zip(self.rows()) {
                let mut sums = [0.0; STRIP];
                for (&scale, strip) in row.iter().zip(&strips) {
                    add_scaled(&mut sums, scale, strip);
                }
                out[first..][..width].copy_from_slice(&sums[..width]);
            }
        }
        product
    }

    /// Gram-Schmidt: makes each row a unit vector at right angles to those above it.
    pub fn orthonormalise(&mut self) {
        for start in (0..self.cells.len()).step_by(self.columns) {
            let (above, rest) = self.cells.split_at_mut(start);
            let row = &mut rest[..self.columns];
            // Once would leave too much rounding error.
            for _ in 0..2 {
                for other in above.chunks_exact(self.columns) {
                    let overlap = dot(row, other);
                    for (cell, other) in row.iter_mut().zip(other) {
                        *cell -= overlap * other;
                    }
                }
            }
            let length = dot(row, row).sqrt();
            for cell in row {
                // Left to dwindle, these would reach the slow subnormal range.
                *cell = if cell.abs() < 1e-9 * length { 0.0 } else { *cell / length };
            }
        }
    }
}

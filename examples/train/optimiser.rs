//! SOAP (Vyas and others, 2024): Adam, along the principal axes of a layer's gradients.
//!
//! Many of the inputs nearly repeat each other, and Adam alone is slow to learn what sets them apart.

use crate::matrix::{Matrix, dot};

/// The shares of the running mean and of the running squares that outlast a step.
const MEAN_RETENTION: f32 = 0.9;
const SQUARE_RETENTION: f32 = 0.99;
/// The axes drift slowly and are dear to find, so only some steps add to the covariances, and fewer turn them.
const STEPS_A_SAMPLE: i32 = 3;
const STEPS_A_TURN: i32 = 30;
const COVARIANCE_RETENTION: f32 = 0.98;
/// Steps over which the rate rises at the start, while the axes are unknown.
const WARM_UP: f32 = 30.0;
/// A side that is longer keeps its plain axes, which the critic's first layer can afford.
const LONGEST_SIDE: usize = 400;
/// Keeps the moments of idle weights out of the slow subnormal range.
const TINY: f32 = 1e-20;

/// The rows' side of a gradient, or the columns'.
struct Side {
    covariance: Matrix,
    /// A row each: nearly the covariance's eigenvectors.
    axes: Matrix,
    inverse: Matrix,
}

impl Side {
    fn new(size: usize) -> Side {
        let axes = Matrix::identity(size);
        Side { covariance: Matrix::zeros(size, size), inverse: axes.clone(), axes }
    }

    fn observe(&mut self, products: &Matrix) {
        for (covariance, product) in self.covariance.cells.iter_mut().zip(&products.cells) {
            *covariance = COVARIANCE_RETENTION * *covariance + product + TINY;
        }
    }

    /// One round of the power method. The axes come out strongest first; gives the place that each had.
    fn turn(&mut self) -> Vec<usize> {
        let size = self.axes.columns;
        let mean_variance =
            self.covariance.cells.iter().step_by(size + 1).sum::<f32>() / size as f32;
        let mut pulled = self.axes.times(&self.covariance);
        for (pulled, axis) in pulled.cells.iter_mut().zip(&self.axes.cells) {
            // An axis along which nothing varies stays where it is.
            *pulled = *pulled / (mean_variance + TINY) + 1e-4 * axis;
        }
        let pulled: Vec<_> = pulled.rows().collect();
        let variances: Vec<_> =
            self.axes.rows().zip(&pulled).map(|(axis, pulled)| dot(axis, pulled)).collect();
        let mut order: Vec<_> = (0..size).collect();
        order.sort_by(|&a, &b| variances[b].total_cmp(&variances[a]));
        self.axes.cells = order.iter().flat_map(|&place| pulled[place]).copied().collect();
        self.axes.orthonormalise();
        self.inverse = self.axes.transposed();
        order
    }
}

/// For one layer.
pub struct Optimiser {
    row_side: Option<Side>,
    column_side: Side,
    /// The running mean of the gradient, along the axes.
    mean: Matrix,
    mean_square: Matrix,
    steps: i32,
}

impl Optimiser {
    pub fn new(rows: usize, columns: usize) -> Optimiser {
        Optimiser {
            row_side: (rows <= LONGEST_SIDE).then(|| Side::new(rows)),
            column_side: Side::new(columns),
            mean: Matrix::zeros(rows, columns),
            mean_square: Matrix::zeros(rows, columns),
            steps: 0,
        }
    }

    /// Moves `weights` one step up their `slopes`.
    pub fn step(&mut self, weights: &mut [f32], slopes: &[f32], rate: f32) {
        let gradient = Matrix { columns: self.mean.columns, cells: slopes.to_vec() };
        self.steps += 1;
        let unbiasing = (1.0 - SQUARE_RETENTION.powi(self.steps)).sqrt()
            / (1.0 - MEAN_RETENTION.powi(self.steps));
        let rate = rate * unbiasing * (self.steps as f32 / WARM_UP).min(1.0);
        let mut change = self.onto_axes(&gradient);
        let moments = self.mean.cells.iter_mut().zip(&mut self.mean_square.cells);
        for (cell, (mean, mean_square)) in change.cells.iter_mut().zip(moments) {
            let slope = *cell;
            *mean += (1.0 - MEAN_RETENTION) * (slope - *mean) + TINY;
            *mean_square += (1.0 - SQUARE_RETENTION) * (slope * slope - *mean_square) + TINY;
            *cell = rate * *mean / (mean_square.sqrt() + 1e-4);
        }
        for (weight, change) in weights.iter_mut().zip(self.off_axes(&change).cells) {
            *weight += change;
        }

        if self.steps % STEPS_A_SAMPLE == 0 {
            self.observe(&gradient);
        }
        if self.steps % STEPS_A_TURN == STEPS_A_SAMPLE {
            self.turn_axes();
        }
    }

    fn observe(&mut self, gradient: &Matrix) {
        let transposed = gradient.transposed();
        self.column_side.observe(&transposed.times(gradient));
        if let Some(side) = &mut self.row_side {
            side.observe(&gradient.times(&transposed));
        }
    }

    fn turn_axes(&mut self) {
        let mean = self.off_axes(&self.mean);
        let squares: Vec<_> = self.mean_square.rows().collect();
        let rows = self.row_side.as_mut().map_or_else(|| (0..squares.len()).collect(), Side::turn);
        let columns = self.column_side.turn();
        let reordered =
            |row: usize| columns.iter().map(|&column| squares[row][column]).collect::<Vec<_>>();
        self.mean_square.cells = rows.into_iter().flat_map(reordered).collect();
        self.mean = self.onto_axes(&mean);
    }

    fn onto_axes(&self, matrix: &Matrix) -> Matrix {
        let turned = matrix.times(&self.column_side.inverse);
        match &self.row_side {
            Some(side) => side.axes.times(&turned),
            None => turned,
        }
    }

    fn off_axes(&self, matrix: &Matrix) -> Matrix {
        let turned = matrix.times(&self.column_side.axes);
        match &self.row_side {
            Some(side) => side.inverse.times(&turned),
            None => turned,
        }
    }
}

#[cfg(test)]
mod tests {
    use gofish::{rand::RngExt, seeded_rng};

    use super::*;

    #[test]
    fn it_fits_inputs_that_nearly_repeat_each_other() {
        // Adam alone ends off by over 0.5. Neither side is a whole number of the product's strips.
        let (rows, columns, steps) = (6, 37, 2400);
        let mut rng = seeded_rng(1);
        let truth: Vec<f32> = (0..rows * columns).map(|_| rng.random_range(-1.0..1.0)).collect();
        let mut weights = vec![0.0; truth.len()];
        let mut optimiser = Optimiser::new(rows, columns);
        let mut inputs = Matrix::identity(rows);
        for cell in &mut inputs.cells {
            *cell = 1.0 + 0.02 * *cell;
        }
        let curvature = inputs.transposed().times(&inputs);
        let errors = |weights: &[f32]| Matrix {
            columns,
            cells: truth.iter().zip(weights).map(|(truth, weight)| truth - weight).collect(),
        };
        for step in 0..steps {
            let slopes = curvature.times(&errors(&weights));
            optimiser.step(&mut weights, &slopes.cells, 0.05 * (1.0 - step as f32 / steps as f32));
        }
        let worst = errors(&weights).cells.into_iter().map(f32::abs).fold(0.0, f32::max);
        assert!(worst < 0.05, "off by {worst}");
    }
}

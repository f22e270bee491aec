//! Back-propagation and Adam for the expert's kind of network.

use gofish::{
    SeededRng,
    expert::network::{
        Activations, Inputs, NARROW, Network, WIDE, add_scaled, dot, firing, weight_count,
    },
    rand::RngExt,
};

use crate::floats::Floats;

/// Weights that are being trained.
pub struct Learner {
    pub weights: Floats,
    mean: Vec<f32>,
    mean_square: Vec<f32>,
    steps: i32,
}

impl Learner {
    pub fn from_weights(start: &[f32]) -> Learner {
        let mut weights = Floats::zeros(start.len());
        weights.copy_from_slice(start);
        let zeros = vec![0.0; weights.len()];
        Learner { weights, mean: zeros.clone(), mean_square: zeros, steps: 0 }
    }

    /// Random weights; `first_scale` bounds the first layer's.
    pub fn random(inputs: usize, first_scale: f32, rng: &mut SeededRng) -> Learner {
        let scale = |index| if index < inputs * WIDE { first_scale } else { 0.2 };
        let weight = |index| scale(index) * rng.random_range(-1.0..1.0);
        Learner::from_weights(&(0..weight_count(inputs)).map(weight).collect::<Vec<f32>>())
    }

    pub fn network(&self) -> Network<'_> {
        Network(&self.weights)
    }

    /// One Adam step up the gradient.
    pub fn step(&mut self, Gradient(gradient): &Gradient, rate: f32) {
        const MEMORY: (f32, f32) = (0.9, 0.999);
        self.steps += 1;
        let rate =
            rate * (1.0 - MEMORY.1.powi(self.steps)).sqrt() / (1.0 - MEMORY.0.powi(self.steps));
        let moments = self.mean.iter_mut().zip(&mut self.mean_square);
        for ((weight, slope), (mean, mean_square)) in
            self.weights.iter_mut().zip(gradient.iter()).zip(moments)
        {
            // The tiny terms keep idle weights' moments out of the slow subnormal range.
            *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * slope + 1e-20;
            *mean_square = MEMORY.1 * *mean_square + (1.0 - MEMORY.1) * slope * slope + 1e-20;
            *weight += rate * *mean / (mean_square.sqrt() + 1e-4);
        }
    }
}

/// The slope of an objective for each weight.
pub struct Gradient(pub Floats);

impl Gradient {
    pub fn zero(network: Network<'_>) -> Gradient {
        Gradient(Floats::zeros(network.0.len()))
    }

    pub fn absorb(&mut self, other: &Gradient) {
        self.0.iter_mut().zip(other.0.iter()).for_each(|(total, slope)| *total += slope);
    }

    /// Adds the upper layers' part for an output of this `slope`, and gives the slope of the first layer's sums.
    pub fn through_head(
        &mut self,
        network: Network<'_>,
        seen: &Activations,
        slope: f32,
    ) -> [f32; WIDE] {
        let (first, head) = network.layers();
        let (head_slopes, _) = self.0[first.len() * WIDE..].as_chunks_mut::<NARROW>();
        let narrow = std::array::from_fn(|unit| {
            if seen.narrow[unit] > 0.0 { slope * head[WIDE + 1][unit] } else { 0.0 }
        });
        add_scaled(&mut head_slopes[WIDE + 1], slope, &seen.narrow);
        add_scaled(&mut head_slopes[WIDE], 1.0, &narrow);
        let mut wide = [0.0; WIDE];
        for unit in firing(&seen.wide) {
            add_scaled(&mut head_slopes[unit], seen.wide[unit], &narrow);
            wide[unit] = dot(&narrow, &head[unit]);
        }
        wide
    }

    pub fn through_inputs(&mut self, inputs: &Inputs, slopes: &[f32; WIDE]) {
        let (rows, _) = self.0.as_chunks_mut();
        for (input, value) in inputs.active() {
            add_scaled(&mut rows[input], value, slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut learner = Learner::random(4, 0.5, &mut gofish::seeded_rng(1));
        let mut inputs = Inputs::starting_at(0);
        inputs.value(0.7_f32);
        inputs.one_hot(2_usize, 3);
        let run = |network: Network<'_>| network.finish(network.accumulate([0.0; WIDE], &inputs));
        let seen = run(learner.network());
        let mut gradient = Gradient::zero(learner.network());
        let slopes = gradient.through_head(learner.network(), &seen, 1.0);
        gradient.through_inputs(&inputs, &slopes);
        assert!(gradient.0.iter().any(|slope| slope.abs() > 0.05));
        for index in 0..learner.weights.len() {
            let weight = learner.weights[index];
            learner.weights[index] += 1e-4;
            let measured = (run(learner.network()).output - seen.output) / 1e-4;
            learner.weights[index] = weight;
            assert!((measured - gradient.0[index]).abs() < 2e-3, "weight {index}");
        }
    }
}

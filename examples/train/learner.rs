//! Back-propagation for the expert's kind of network.

use std::ops::Range;

use gofish::{
    SeededRng,
    expert::network::{
        Activations, Inputs, NARROW, Network, WIDE, add_scaled, dot, firing, weight_count,
    },
    rand::RngExt,
};

use crate::{floats::Floats, optimiser::Optimiser};

/// Weights that are being trained.
pub struct Learner {
    pub weights: Floats,
    /// For each layer, and each bank of the first: its weights' place, and their optimiser.
    blocks: Vec<(Range<usize>, Optimiser)>,
}

impl Learner {
    /// The inputs come in banks of this size, of which a position uses one.
    pub fn from_weights(start: &[f32], bank: usize) -> Learner {
        let mut weights = Floats::zeros(start.len());
        weights.copy_from_slice(start);
        let banks = Network(start).layers().0.chunks(bank).map(|rows| (rows.len(), WIDE));
        let (mut blocks, mut first) = (Vec::new(), 0);
        for (rows, columns) in banks.chain([(WIDE + 1, NARROW), (1, NARROW)]) {
            blocks.push((first..first + rows * columns, Optimiser::new(rows, columns)));
            first += rows * columns;
        }
        Learner { weights, blocks }
    }

    pub fn network(&self) -> Network<'_> {
        Network(&self.weights)
    }

    /// One step up the gradient.
    pub fn step(&mut self, Gradient(slopes): &Gradient, rate: f32) {
        for (place, optimiser) in &mut self.blocks {
            optimiser.step(&mut self.weights[place.clone()], &slopes[place.clone()], rate);
        }
    }
}

/// `first_scale` bounds the first layer's.
pub fn random_weights(inputs: usize, first_scale: f32, rng: &mut SeededRng) -> Vec<f32> {
    let scale = |index| if index < inputs * WIDE { first_scale } else { 0.2 };
    (0..weight_count(inputs)).map(|index| scale(index) * rng.random_range(-1.0..1.0)).collect()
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
        let weights = random_weights(4, 0.5, &mut gofish::seeded_rng(1));
        let mut learner = Learner::from_weights(&weights, 4);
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

//! Back-propagation for the expert's kind of network.

use gofish::{
    SeededRng,
    expert::network::{
        Activations, Inputs, NARROW, Network, WIDE, add_scaled, dot, firing, weight_count,
    },
    rand::RngExt,
};
use rayon::prelude::*;

use crate::{floats::Floats, optimiser::Optimiser};

/// Where there are several banks, the shares of the learning rate for the step that all take together, and for
/// each one's own. So each learns from the others' positions, and yet they can differ.
const SHARED_PACE: f32 = 0.75;
const OWN_PACE: f32 = 0.55;

/// Weights that are being trained.
pub struct Learner {
    pub weights: Floats,
    /// The number of weights in a bank of the first layer.
    bank_size: usize,
    banks: Vec<Optimiser>,
    all_banks: Option<Optimiser>,
    second_layer: Optimiser,
    output: Optimiser,
}

impl Learner {
    /// The inputs come in banks of this size, of which a position uses one.
    pub fn from_weights(start: &[f32], bank: usize) -> Learner {
        let mut weights = Floats::zeros(start.len());
        weights.copy_from_slice(start);
        let banks = Network(start).layers().0.len() / bank;
        Learner {
            weights,
            bank_size: bank * WIDE,
            banks: (0..banks).map(|_| Optimiser::new(bank, WIDE)).collect(),
            all_banks: (banks > 1).then(|| Optimiser::new(bank, WIDE)),
            second_layer: Optimiser::new(WIDE + 1, NARROW),
            output: Optimiser::new(1, NARROW),
        }
    }

    pub fn network(&self) -> Network<'_> {
        Network(&self.weights)
    }

    /// One step up the gradient.
    pub fn step(&mut self, Gradient(slopes): &Gradient, rate: f32) {
        let size = self.bank_size;
        let (first, head) = self.weights.split_at_mut(self.banks.len() * size);
        let (first_slopes, head_slopes) = slopes.split_at(first.len());

        let own_rate = if self.all_banks.is_some() { OWN_PACE * rate } else { rate };
        (&mut self.banks, first.par_chunks_mut(size), first_slopes.par_chunks(size))
            .into_par_iter()
            .for_each(|(optimiser, weights, slopes)| optimiser.step(weights, slopes, own_rate));
        if let Some(optimiser) = &mut self.all_banks {
            let (mut total, mut change) = (vec![0.0; size], vec![0.0; size]);
            first_slopes.chunks(size).for_each(|slopes| add(&mut total, slopes));
            optimiser.step(&mut change, &total, SHARED_PACE * rate);
            first.chunks_mut(size).for_each(|weights| add(weights, &change));
        }

        let (second_layer, output) = head.split_at_mut(head.len() - NARROW);
        let (second_slopes, output_slopes) = head_slopes.split_at(second_layer.len());
        self.second_layer.step(second_layer, second_slopes, rate);
        self.output.step(output, output_slopes, rate);
    }
}

fn add(totals: &mut [f32], terms: &[f32]) {
    totals.iter_mut().zip(terms).for_each(|(total, term)| *total += term);
}

/// `first_scale` bounds the first layer's.
pub fn random_weights(inputs: usize, first_scale: f32, rng: &mut SeededRng) -> Vec<f32> {
    let scale = |index| if index < inputs * WIDE { first_scale } else { 0.2 };
    (0..weight_count(inputs)).map(|index| scale(index) * rng.random_range(-1.0..1.0)).collect()
}

/// A network of this many banks, each a copy of the only one in `weights`.
pub fn with_banks(weights: &[f32], banks: usize) -> Vec<f32> {
    let (bank, head) = Network(weights).layers();
    [&bank.as_flattened().repeat(banks), head.as_flattened()].concat()
}

/// The slope of an objective for each weight.
pub struct Gradient(pub Floats);

impl Gradient {
    pub fn zero(network: Network<'_>) -> Gradient {
        Gradient(Floats::zeros(network.0.len()))
    }

    pub fn absorb(&mut self, other: &Gradient) {
        add(&mut self.0, &other.0);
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
    fn a_bank_learns_from_another_but_less() {
        let start = with_banks(&vec![0.0; weight_count(4)], 2);
        let mut learner = Learner::from_weights(&start, 4);
        let mut gradient = Gradient::zero(learner.network());
        gradient.0[0] = 1.0;
        learner.step(&gradient, 0.1);
        let (first, _) = learner.network().layers();
        let (own, other) = (first[0][0], first[4][0]);
        assert!(own > other && other > 0.0, "{own}, {other}");
    }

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

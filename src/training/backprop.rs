//! The gradients of both networks, from a trajectory.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::trajectory::{Draw, Round, Trajectory};
use crate::forecast::geometry::Geometry;
use crate::lanes::{Block, Floats, LANES, MAX_CHUNKS, only};
use crate::strategy::policy::network::features::BASE_FEATURES;
use crate::strategy::policy::network::{
    BASE_UNITS, EMBEDDING, HEAD_UNITS, Layer, PAIR_UNITS, Scorer, TRUNK_UNITS, activate,
};
use crate::strategy::weights::Weights;

/// A small price on each order, which stops the policy from shuffling units to no end.
const ORDER_COST: f32 = 0.003;

/// The gradient of a layer that is applied to every base, with the lanes not yet added up.
struct LaneGradient<const I: usize, const O: usize>(Vec<Block<O>>);

impl<const I: usize, const O: usize> LaneGradient<I, O> {
    fn new() -> Self {
        Self(vec![Block::ZERO; I])
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, inputs: &[Block<I>], deltas: &[Block<O>]) {
        for (input, row) in self.0[..I].iter_mut().enumerate() {
            for group in (0..O).step_by(8) {
                let mut sums = [Floats::splat(simd, 0.0); 8];
                for (index, sum) in sums.iter_mut().enumerate() {
                    *sum = row.load(simd, group + index);
                }
                for (inputs, deltas) in inputs.iter().zip(deltas) {
                    let value = inputs.load(simd, input);
                    for (index, sum) in sums.iter_mut().enumerate() {
                        *sum = value.mul_add(deltas.load(simd, group + index), *sum);
                    }
                }
                for (index, sum) in sums.iter().enumerate() {
                    row.store(group + index, *sum);
                }
            }
        }
    }

    fn total(&self) -> Layer<I, O> {
        Layer(std::array::from_fn(|input| self.0[input].0.map(|lanes| lanes.iter().sum())))
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], values: &[f32; N], scale: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value * scale;
    }
}

#[inline(always)]
fn add_outer<const I: usize, const O: usize>(
    layer: &mut Layer<I, O>,
    input: &[f32; I],
    delta: &[f32; O],
) {
    for (row, &input) in layer.0.iter_mut().zip(input) {
        add_scaled(row, delta, input);
    }
}

/// The sum over all bases of each unit.
#[inline(always)]
fn sum_over_bases<S: Simd, const N: usize>(simd: S, blocks: &[Block<N>]) -> [f32; N] {
    let mut totals = [0.0; N];
    for (unit, total) in totals.iter_mut().enumerate() {
        let mut sum = Floats::splat(simd, 0.0);
        for block in blocks {
            sum += block.load(simd, unit);
        }
        *total = sum.reduce_sum();
    }
    totals
}

/// Passes `delta` of a score back through the pair units: it adds to the gradient of their weights,
/// and returns the deltas of their sums.
#[inline(always)]
fn through_pair_units(
    sums: [f32; PAIR_UNITS],
    weights: &[f32; PAIR_UNITS],
    gradient: &mut [f32; PAIR_UNITS],
    delta: f32,
) -> [f32; PAIR_UNITS] {
    let units = activate(sums);
    add_scaled(gradient, &units, delta);
    let mut deltas = *weights;
    for unit in 0..PAIR_UNITS {
        deltas[unit] *= if units[unit] == sums[unit] { delta } else { 0.0 };
    }
    deltas
}

/// A sum of gradients, to be ascended.
pub struct Backprop<'a> {
    weights: &'a Weights,
    scorer: Scorer<'a>,
    unembed: Layer<EMBEDDING, TRUNK_UNITS>,
    gradient: Weights,
    move_base: LaneGradient<BASE_FEATURES, TRUNK_UNITS>,
    move_embed: LaneGradient<TRUNK_UNITS, EMBEDDING>,
    value_base: LaneGradient<BASE_FEATURES, BASE_UNITS>,
    hidden: [Block<TRUNK_UNITS>; MAX_CHUNKS],
    embeddings: [Block<EMBEDDING>; MAX_CHUNKS],
    embedding_deltas: [Block<EMBEDDING>; MAX_CHUNKS],
    base_deltas: [Block<BASE_UNITS>; MAX_CHUNKS],
}

impl<'a> Backprop<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        let embed = &weights.moves.embed.0;
        Self {
            weights,
            scorer: Scorer::new(&weights.moves),
            unembed: Layer(std::array::from_fn(|out| std::array::from_fn(|unit| embed[unit][out]))),
            gradient: Weights::default(),
            move_base: LaneGradient::new(),
            move_embed: LaneGradient::new(),
            value_base: LaneGradient::new(),
            hidden: [Block::ZERO; MAX_CHUNKS],
            embeddings: [Block::ZERO; MAX_CHUNKS],
            embedding_deltas: [Block::ZERO; MAX_CHUNKS],
            base_deltas: [Block::ZERO; MAX_CHUNKS],
        }
    }

    pub fn total(mut self) -> Weights {
        self.gradient.moves.base = self.move_base.total();
        self.gradient.moves.embed = self.move_embed.total();
        self.gradient.value.base = self.value_base.total();
        self.gradient
    }

    /// Adds the gradient of `advantage` times the log-probability of a round's draws, with the
    /// price of orders and the entropy bonus.
    pub fn add_draws(
        &mut self,
        geometry: &Geometry,
        trajectory: &Trajectory,
        index: usize,
        advantage: f32,
        entropy_bonus: f32,
    ) {
        let (round, chunks) = (&trajectory.rounds[index], geometry.chunks);
        if round.draws.is_empty() {
            return;
        }
        let features = &trajectory.bases[index * chunks..][..chunks];
        dispatch!(geometry.level, simd => {
            let bias = self.scorer.trunk_bias(simd, &round.game);
            for (chunk, features) in features.iter().enumerate() {
                self.scorer.embed(simd, (features, &bias), &mut self.hidden[chunk], &mut self.embeddings[chunk]);
                self.embedding_deltas[chunk] = Block::ZERO;
            }
            for draw in &trajectory.draws[round.draws.clone()] {
                self.add_draw(simd, trajectory, draw, advantage, entropy_bonus);
            }
            self.move_embed.add(simd, &self.hidden[..chunks], &self.embedding_deltas[..chunks]);
            let mut deltas = Block::ZERO;
            for (hidden, above) in self.hidden[..chunks].iter_mut().zip(&self.embedding_deltas) {
                self.unembed.apply_to_chunk(simd, above, &[0.0; TRUNK_UNITS], f32::MIN, &mut deltas);
                for unit in 0..TRUNK_UNITS {
                    hidden.store(unit, only(hidden.load(simd, unit).simd_gt(0.0), deltas.load(simd, unit)));
                }
            }
            let deltas = &self.hidden[..chunks];
            self.move_base.add(simd, features, deltas);
            add_outer(&mut self.gradient.moves.game, &round.game, &sum_over_bases(simd, deltas));
        });
    }

    #[inline(always)]
    fn add_draw<S: Simd>(
        &mut self,
        simd: S,
        trajectory: &Trajectory,
        draw: &Draw,
        advantage: f32,
        entropy_bonus: f32,
    ) {
        let (net, gradient) = (self.scorer.net, &mut self.gradient.moves);
        let (chunk, lane) = (draw.source / LANES, draw.source % LANES);
        let source_sums =
            self.scorer.source_sums(simd, &self.embeddings[chunk], lane, &draw.features);
        let (mut source_deltas, mut holding) = ([0.0; PAIR_UNITS], 0.0);
        for played in &trajectory.moves[draw.moves.clone()] {
            let (chunk, lane) = (played.target / LANES, played.target % LANES);
            let target = &self.embeddings[chunk].0[PAIR_UNITS..];
            let sums = std::array::from_fn(|unit| source_sums[unit] + target[unit][lane]);
            let sums = net.pair.apply(simd, &played.features, sums);
            let delta = advantage * played.log_gradient - ORDER_COST * played.send_gradient
                + entropy_bonus * played.entropy_gradient;
            let deltas = through_pair_units(sums, &net.score.0[0], &mut gradient.score.0[0], delta);
            add_outer(&mut gradient.pair, &played.features, &deltas);
            add_scaled(&mut source_deltas, &deltas, 1.0);
            for (row, delta) in self.embedding_deltas[chunk].0[PAIR_UNITS..].iter_mut().zip(deltas)
            {
                row[lane] += delta;
            }
            holding -= delta;
        }
        let deltas =
            through_pair_units(source_sums, &net.score.0[1], &mut gradient.score.0[1], holding);
        add_scaled(&mut source_deltas, &deltas, 1.0);
        add_outer(&mut gradient.source, &draw.features, &source_deltas);
        for (row, delta) in self.embedding_deltas[chunk].0.iter_mut().zip(source_deltas) {
            row[lane] += delta;
        }
    }

    /// Adds the gradient of `scale` times a round's prospect.
    pub fn add_prospect(
        &mut self,
        geometry: &Geometry,
        trajectory: &Trajectory,
        index: usize,
        scale: f32,
    ) {
        let Round { game, value: trace, .. } = &trajectory.rounds[index];
        let (net, gradient, chunks) =
            (&self.weights.value, &mut self.gradient.value, geometry.chunks);
        let features = &trajectory.bases[index * chunks..][..chunks];
        dispatch!(geometry.level, simd => {
            add_scaled(&mut gradient.prospect.0[0], &trace.head, scale);
            let head: [f32; HEAD_UNITS] =
                std::array::from_fn(|unit| f32::from(trace.head[unit] > 0.0) * net.prospect.0[0][unit] * scale);
            add_outer(&mut gradient.head_game, game, &head);
            add_outer(&mut gradient.head_mean, &trace.mean, &head);
            let mean = net.head_mean.0.each_ref().map(|weights| {
                weights.iter().zip(&head).map(|(weight, delta)| weight * delta).sum::<f32>() / geometry.bases as f32
            });
            for (chunk, (features, deltas)) in features.iter().zip(&mut self.base_deltas).enumerate() {
                net.base.apply_to_chunk(simd, features, &trace.bias, 0.0, deltas);
                let present = geometry.present.load(simd, chunk);
                for (unit, &delta) in mean.iter().enumerate() {
                    deltas.store(unit, only(deltas.load(simd, unit).simd_gt(0.0), present * delta));
                }
            }
            self.value_base.add(simd, features, &self.base_deltas[..chunks]);
            add_outer(&mut gradient.game, game, &sum_over_bases(simd, &self.base_deltas[..chunks]));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::referee::{Referee, Seed};
    use crate::forecast::world::World;
    use crate::random::Random;
    use crate::strategy::policy::Policy;
    use crate::strategy::policy::network::features::View;
    use crate::training::untrained::untrained;

    /// What `add_draws` and `add_prospect` differentiate, from the networks' own forward passes.
    fn objective(
        weights: &Weights,
        geometry: &Geometry,
        trajectory: &Trajectory,
        index: usize,
    ) -> f32 {
        let (round, net) = (&trajectory.rounds[index], Scorer::new(&weights.moves));
        let bases = &trajectory.bases[index * geometry.chunks..][..geometry.chunks];
        let view = View { game: round.game, bases: bases.iter().copied().collect() };
        dispatch!(geometry.level, simd => {
            let mut embeddings = [Block::ZERO; MAX_CHUNKS];
            for (features, embedding) in bases.iter().zip(&mut embeddings) {
                net.embed(simd, (features, &net.trunk_bias(simd, &round.game)), &mut { Block::ZERO }, embedding);
            }
            let mut total = weights.value.trace(simd, geometry, &view).prospect;
            for draw in &trajectory.draws[round.draws.clone()] {
                let sums = net.source_sums(simd, &embeddings[draw.source / LANES], draw.source % LANES, &draw.features);
                for played in &trajectory.moves[draw.moves.clone()] {
                    let pair = Block(played.features.map(|feature| [feature; LANES]));
                    let scores = net.score_moves(simd, &sums, &embeddings[played.target / LANES], &pair);
                    total += (played.log_gradient - ORDER_COST * played.send_gradient) * (scores[played.target % LANES] - net.score_holding(simd, &sums));
                }
            }
            total
        })
    }

    #[test]
    fn gradients_match_finite_differences() {
        let referee = Referee::new(Seed::new(4).unwrap());
        let (geometry, mut random) = (Geometry::new(referee.map()), Random::new(1));
        let weights = untrained(&mut random);
        let mut trajectory = Trajectory::new(&weights.value);
        Policy::new(&weights.moves, &weights.constants, 1.0).play(
            &geometry,
            &mut World::new(referee.state(), 0.0),
            300,
            3,
            &mut trajectory,
        );
        let index = (0..trajectory.rounds.len())
            .max_by_key(|&index| trajectory.rounds[index].draws.len())
            .unwrap();
        let mut backprop = Backprop::new(&weights);
        backprop.add_draws(&geometry, &trajectory, index, 1.0, 0.0);
        backprop.add_prospect(&geometry, &trajectory, index, 1.0);
        for (which, gradient) in backprop.total().tensors().enumerate() {
            let length = gradient.values.iter().map(|g| g * g).sum::<f32>().sqrt();
            let [low, high] = [-0.02, 0.02].map(|distance| {
                let mut moved = weights.clone();
                let values = moved.tensors().nth(which).unwrap().values;
                values
                    .iter_mut()
                    .zip(&*gradient.values)
                    .for_each(|(value, g)| *value += distance * g / length);
                objective(&moved, &geometry, &trajectory, index)
            });
            let slope = (high - low) / 0.04;
            assert!(
                (slope / length - 1.0).abs() < 0.05,
                "{}: {slope} against {length}",
                gradient.name
            );
        }
    }
}

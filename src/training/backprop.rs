//! The gradients of both networks, from a tape.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::tape::{Draw, Round, Tape};
use crate::forecast::geometry::Geometry;
use crate::lanes::{Block, Floats, LANES, MAX_CHUNKS, only};
use crate::strategy::network::features::BASE_FEATURES;
use crate::strategy::network::{
    EMBEDDING, HEAD_UNITS, Layer, PAIR_UNITS, POOLED, Scorer, TRUNK_UNITS, activate,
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
fn pool<S: Simd, const N: usize>(simd: S, blocks: &[Block<N>]) -> [f32; N] {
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
    value_base: LaneGradient<BASE_FEATURES, POOLED>,
    hidden: [Block<TRUNK_UNITS>; MAX_CHUNKS],
    embeddings: [Block<EMBEDDING>; MAX_CHUNKS],
    embedding_deltas: [Block<EMBEDDING>; MAX_CHUNKS],
    pooled_deltas: [Block<POOLED>; MAX_CHUNKS],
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
            pooled_deltas: [Block::ZERO; MAX_CHUNKS],
        }
    }

    pub fn total(mut self) -> Weights {
        self.gradient.moves.base = self.move_base.total();
        self.gradient.moves.embed = self.move_embed.total();
        self.gradient.value.base = self.value_base.total();
        self.gradient
    }

    /// Adds the gradient of `advantage` times the log-probability of a round's draws, with the
    /// price of orders and the reward for entropy.
    pub fn add_draws(
        &mut self,
        geometry: &Geometry,
        tape: &Tape,
        index: usize,
        advantage: f32,
        curiosity: f32,
    ) {
        let (round, chunks) = (&tape.rounds[index], geometry.chunks);
        if round.draws.is_empty() {
            return;
        }
        let features = &tape.bases[index * chunks..][..chunks];
        dispatch!(geometry.level, simd => {
            let bias = self.scorer.trunk_bias(simd, &round.game);
            for (chunk, features) in features.iter().enumerate() {
                self.scorer.embed(simd, (features, &bias), &mut self.hidden[chunk], &mut self.embeddings[chunk]);
                self.embedding_deltas[chunk] = Block::ZERO;
            }
            for draw in &tape.draws[round.draws.clone()] {
                self.add_draw(simd, tape, draw, advantage, curiosity);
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
            add_outer(&mut self.gradient.moves.game, &round.game, &pool(simd, deltas));
        });
    }

    #[inline(always)]
    fn add_draw<S: Simd>(
        &mut self,
        simd: S,
        tape: &Tape,
        draw: &Draw,
        advantage: f32,
        curiosity: f32,
    ) {
        let (net, gradient) = (self.scorer.net, &mut self.gradient.moves);
        let (chunk, lane) = (draw.source / LANES, draw.source % LANES);
        let source_sums =
            self.scorer.source_sums(simd, &self.embeddings[chunk], lane, &draw.features);
        let (mut source_deltas, mut holding) = ([0.0; PAIR_UNITS], 0.0);
        for played in &tape.moves[draw.moves.clone()] {
            let (chunk, lane) = (played.target / LANES, played.target % LANES);
            let target = &self.embeddings[chunk].0[PAIR_UNITS..];
            let sums = std::array::from_fn(|unit| source_sums[unit] + target[unit][lane]);
            let sums = net.pair.apply(simd, &played.features, sums);
            let delta =
                advantage * played.pull - ORDER_COST * played.urge + curiosity * played.spread;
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
    pub fn add_prospect(&mut self, geometry: &Geometry, tape: &Tape, index: usize, scale: f32) {
        let Round { game, value: trace, .. } = &tape.rounds[index];
        let (net, gradient, chunks) =
            (&self.weights.value, &mut self.gradient.value, geometry.chunks);
        let features = &tape.bases[index * chunks..][..chunks];
        dispatch!(geometry.level, simd => {
            add_scaled(&mut gradient.prospect.0[0], &trace.head, scale);
            let head: [f32; HEAD_UNITS] =
                std::array::from_fn(|unit| f32::from(trace.head[unit] > 0.0) * net.prospect.0[0][unit] * scale);
            add_outer(&mut gradient.head_game, game, &head);
            add_outer(&mut gradient.head_pooled, &trace.pooled, &head);
            let pooled = net.head_pooled.0.each_ref().map(|weights| {
                weights.iter().zip(&head).map(|(weight, delta)| weight * delta).sum::<f32>() / geometry.bases as f32
            });
            for (chunk, (features, deltas)) in features.iter().zip(&mut self.pooled_deltas).enumerate() {
                net.base.apply_to_chunk(simd, features, &trace.bias, 0.0, deltas);
                let present = geometry.present.load(simd, chunk);
                for (unit, &delta) in pooled.iter().enumerate() {
                    deltas.store(unit, only(deltas.load(simd, unit).simd_gt(0.0), present * delta));
                }
            }
            self.value_base.add(simd, features, &self.pooled_deltas[..chunks]);
            add_outer(&mut gradient.game, game, &pool(simd, &self.pooled_deltas[..chunks]));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::referee::{Referee, Seed};
    use crate::forecast::world::World;
    use crate::random::Random;
    use crate::strategy::network::features::View;
    use crate::strategy::policy::Policy;
    use crate::training::untrained::untrained;

    /// What `add_draws` and `add_prospect` differentiate, from the networks' own forward passes.
    fn objective(weights: &Weights, geometry: &Geometry, tape: &Tape, index: usize) -> f32 {
        let (round, net) = (&tape.rounds[index], Scorer::new(&weights.moves));
        let bases = &tape.bases[index * geometry.chunks..][..geometry.chunks];
        let view = View { game: round.game, bases: bases.iter().copied().collect() };
        dispatch!(geometry.level, simd => {
            let mut embeddings = [Block::ZERO; MAX_CHUNKS];
            for (features, embedding) in bases.iter().zip(&mut embeddings) {
                net.embed(simd, (features, &net.trunk_bias(simd, &round.game)), &mut { Block::ZERO }, embedding);
            }
            let mut total = weights.value.trace(simd, geometry, &view).prospect;
            for draw in &tape.draws[round.draws.clone()] {
                let sums = net.source_sums(simd, &embeddings[draw.source / LANES], draw.source % LANES, &draw.features);
                for played in &tape.moves[draw.moves.clone()] {
                    let pair = Block(played.features.map(|feature| [feature; LANES]));
                    let scores = net.score_moves(simd, &sums, &embeddings[played.target / LANES], &pair);
                    total += (played.pull - ORDER_COST * played.urge) * (scores[played.target % LANES] - net.score_holding(simd, &sums));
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
        let mut tape = Tape::new(&weights.value, Random::new(2));
        Policy::new(&weights.moves, 1.0).play(
            &geometry,
            &mut World::new(referee.state(), 0.0),
            300,
            3,
            &mut tape,
        );
        let index =
            (0..tape.rounds.len()).max_by_key(|&index| tape.rounds[index].draws.len()).unwrap();
        let mut backprop = Backprop::new(&weights);
        backprop.add_draws(&geometry, &tape, index, 1.0, 0.0);
        backprop.add_prospect(&geometry, &tape, index, 1.0);
        for (which, gradient) in backprop.total().tensors().enumerate() {
            let length = gradient.values.iter().map(|g| g * g).sum::<f32>().sqrt();
            let [low, high] = [-0.02, 0.02].map(|nudge| {
                let mut nudged = weights.clone();
                let values = nudged.tensors().nth(which).unwrap().values;
                values
                    .iter_mut()
                    .zip(&*gradient.values)
                    .for_each(|(value, g)| *value += nudge * g / length);
                objective(&nudged, &geometry, &tape, index)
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

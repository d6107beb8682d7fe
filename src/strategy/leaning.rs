//! Fitting the policy to this very game, by evolution strategies.
//!
//! A *leaning* is a set of offsets to the move network: an *appeal* for each base, and shifts of the
//! hidden units' biases, which change the style of play. A *pair* of rollouts shares one world and
//! all its luck, and nudges every offset at random in opposite directions. The offsets then move
//! towards the side that did better.

use super::network::{MoveNet, PAIR_UNITS, TRUNK_UNITS};
use super::policy::{Policy, round_length};
use super::situation::Situation;
use super::weights::Weights;
use crate::clock::Allowance;
use crate::random::Random;
use crate::rules::Step;

/// The weight of each pair in the running variance.
const VARIANCE_UPDATE: f32 = 0.03;
/// The average covers about the last one in this many pairs.
const AVERAGED: f32 = 5.0;

pub struct Leaning {
    /// In nudges.
    offsets: Vec<f32>,
    /// A moving average of the offsets, and the network with it.
    average: Vec<f32>,
    net: MoveNet,
    /// Of the difference within a pair.
    variance: f32,
    pairs: f32,
}

/// The trained move network with `offsets` added.
fn leaned(weights: &Weights, offsets: impl Iterator<Item = f32>) -> MoveNet {
    let (mut net, constants) = (weights.moves.clone(), &weights.constants);
    // The first row of both layers reads a constant feature.
    let trunk = net.game.0[0].iter_mut().map(|bias| (bias, constants.trunk_nudge));
    let pair = net.source.0[0].iter_mut().map(|bias| (bias, constants.pair_nudge));
    let appeal = net.appeal.iter_mut().map(|appeal| (appeal, constants.appeal_nudge));
    for ((value, nudge), offset) in trunk.chain(pair).chain(appeal).zip(offsets) {
        *value += nudge * offset;
    }
    net
}

impl Leaning {
    pub fn new(situation: Situation) -> Self {
        let zeros = vec![0.0; TRUNK_UNITS + PAIR_UNITS + situation.geometry.bases];
        let net = situation.weights.moves.clone();
        Self { offsets: zeros.clone(), average: zeros, net, variance: 0.0, pairs: 0.0 }
    }

    /// The move network as it should play now.
    pub fn net(&self) -> &MoveNet {
        &self.net
    }

    /// Forgets all but a `part` of what was learned.
    pub fn fade(&mut self, part: f32) {
        self.offsets.iter_mut().chain(&mut self.average).for_each(|offset| *offset *= part);
        self.pairs *= part;
    }

    /// Improves the offsets with rollouts of `depth` steps.
    pub fn think(
        &mut self,
        situation: Situation,
        depth: Step,
        random: &mut Random,
        mut allowance: Allowance,
    ) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length) = (&weights.constants, round_length(geometry));
        let end = step + depth / length * length;
        let mut signs = vec![0.0; self.offsets.len()];
        while allowance.progress() < 1.0 {
            signs.fill_with(|| if random.below(2) == 0 { 1.0 } else { -1.0 });
            let (start, whim) = (situation.sample(random), random.bits());
            let [up, down] = [1.0, -1.0].map(|side| {
                let offsets = self.offsets.iter().zip(&signs).map(|(at, sign)| at + side * sign);
                let net = leaned(weights, offsets);
                let mut policy = Policy::new(&net, constants.rollout_temperature);
                let mut world = start.clone();
                policy.play(geometry, &mut world, end, whim, &mut ());
                allowance.book(situation.rollout_work(world.step - step));
                policy.value(geometry, &mut world, &weights.value)
            });
            self.learn(&signs, up - down, constants.leaning_rate);
        }
        self.net = leaned(weights, self.average.iter().copied());
    }

    fn learn(&mut self, signs: &[f32], difference: f32, rate: f32) {
        self.pairs += 1.0;
        self.variance +=
            (difference.powi(2) - self.variance) * self.pairs.recip().max(VARIANCE_UPDATE);
        let stride = rate * difference / (self.variance.sqrt() + 1e-6);
        let weight = AVERAGED / (self.pairs + AVERAGED);
        for ((offset, average), sign) in self.offsets.iter_mut().zip(&mut self.average).zip(signs) {
            *offset += stride * sign;
            *average += weight * (*offset - *average);
        }
    }
}

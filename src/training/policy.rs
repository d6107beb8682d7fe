//! Evolving the move network by antithetic pairs.
//!
//! A *pair* plays one start twice with one luck, with every weight nudged at random in opposite
//! directions. Unlike actor-critic it is judged by whole games, at the temperature of real rollouts.

use rayon::prelude::*;

use super::Trainer;
use super::evolution::LARGEST_DIFFERENCE;
use super::pool::Pool;
use super::starts::Start;
use crate::forecast::geometry::Geometry;
use crate::random::Random;
use crate::strategy::network::MoveNet;
use crate::strategy::policy::{Coach, Decision, Policy};
use crate::strategy::weights::Weights;

/// The pairs in one update, for each thread.
const PAIRS: usize = 32;
/// A nudge of a weight in the trunk, and of one after it.
const NUDGES: [f32; 2] = [0.017, 0.05];
/// The move of each weight, in nudges, for a difference of 1 in log odds at a rate of 1.
const STRIDE: f32 = 40.0;
/// The log odds that the searches lose when rollouts take `e` times as many decisions.
const DECISION_COST: f32 = 0.03;
/// The average covers about the last one in this many pairs of a run, and at most this many pairs.
const AVERAGED: f32 = 5.0;
const LONGEST_AVERAGE: f32 = 65_000.0;

pub struct PolicyEvolution {
    net: MoveNet,
    /// With a moving average of the network, which plays better than any one of them.
    average: Weights,
    rate: f32,
    /// The pairs so far.
    played: f32,
    pool: Pool,
}

struct Decisions(f32);

impl Coach for Decisions {
    fn decision(&mut self, _: &Geometry, _: &Decision) {
        self.0 += 1.0;
    }
}

/// Moves each weight by `distance` nudges, up or down as `key` says.
fn shift(net: &mut MoveNet, key: u64, distance: f32) {
    let mut random = Random::new(key);
    for tensor in net.tensors() {
        let in_trunk = matches!(tensor.name, "move.game" | "move.base" | "move.embed");
        let step = distance * NUDGES[usize::from(!in_trunk)];
        for values in tensor.values.chunks_mut(u64::BITS as usize) {
            let signs = random.bits();
            for (index, value) in values.iter_mut().enumerate() {
                *value += if signs >> index & 1 == 1 { step } else { -step };
            }
        }
    }
}

/// How much better `net` does when it is nudged by `key` than when it is nudged against it.
fn play_pair(net: &MoveNet, weights: &Weights, start: &Start, key: u64) -> f32 {
    let mut random = Random::new(!key);
    let dice = (random.bits(), random.bits());
    let [up, down] = [1.0, -1.0].map(|side| {
        let (mut net, mut decisions) = (net.clone(), Decisions(1.0));
        shift(&mut net, key, side);
        let mut policy = Policy::new(&net, weights.constants.rollout_temperature);
        start.play(&mut policy, weights, dice, true, &mut decisions)
            - DECISION_COST * decisions.0.ln()
    });
    (up - down).clamp(-LARGEST_DIFFERENCE, LARGEST_DIFFERENCE)
}

impl PolicyEvolution {
    pub fn new(weights: Weights, rate: f32, validation_games: usize) -> Self {
        let (net, pool) = (weights.moves.clone(), Pool::new(validation_games));
        Self { net, average: weights, rate, played: 0.0, pool }
    }
}

impl Trainer for PolicyEvolution {
    fn train(&mut self, random: &mut Random) -> u64 {
        let pairs = self.pool.draw(PAIRS, &self.average, random);
        let play = |&(start, key)| (key, play_pair(&self.net, &self.average, start, key));
        for (key, difference) in pairs.par_iter().with_max_len(1).map(play).collect::<Vec<_>>() {
            shift(&mut self.net, key, STRIDE * self.rate * difference);
        }
        self.played += pairs.len() as f32;
        let part = pairs.len() as f32 / (self.played / AVERAGED).min(LONGEST_AVERAGE);
        for (average, tensor) in self.average.moves.tensors().into_iter().zip(self.net.tensors()) {
            average.approach(&tensor, part.min(1.0));
        }
        2 * pairs.len() as u64
    }

    fn result(&self) -> &Weights {
        &self.average
    }

    fn validate(&self) -> Vec<f32> {
        self.pool.validate(self.result())
    }
}

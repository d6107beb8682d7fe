//! Training the move network by an evolution strategy.
//!
//! Both games of an antithetic pair share a start and both seeds. Unlike actor-critic it is judged by
//! whole games, at the temperature of real rollouts.

use anyhow::Result;
use rayon::prelude::*;

use super::start_buffer::StartBuffer;
use super::starts::Start;
use super::{LARGEST_DIFFERENCE, Trainer};
use crate::random::Random;
use crate::strategy::evolution_strategy::EvolutionStrategy;
use crate::strategy::policy::Policy;
use crate::strategy::policy::network::MoveNet;
use crate::strategy::weights::Weights;

/// The pairs in one update, for each thread.
const PAIRS: usize = 32;
/// The sigma of a weight in the trunk, and of one after it.
const SIGMAS: [f32; 2] = [0.017, 0.05];
/// The move of each weight, in sigmas, for a difference of 1 in log odds at a rate of 1.
const STRIDE: f32 = 40.0;

pub struct PolicyEvolution {
    /// The network that the offsets are added to.
    origin: MoveNet,
    strategy: EvolutionStrategy,
    /// With the average of the offsets.
    result: Weights,
    rate: f32,
    starts: StartBuffer,
}

fn with_offsets(net: &MoveNet, offsets: &[f32]) -> MoveNet {
    let (mut net, mut offsets) = (net.clone(), offsets.iter());
    for tensor in net.tensors() {
        let in_trunk = matches!(tensor.name, "move.game" | "move.base" | "move.embed");
        for (value, offset) in tensor.values.iter_mut().zip(&mut offsets) {
            *value += SIGMAS[usize::from(!in_trunk)] * offset;
        }
    }
    net
}

impl PolicyEvolution {
    pub fn new(mut weights: Weights, rate: f32) -> Self {
        let count = weights.moves.tensors().iter().map(|tensor| tensor.values.len()).sum();
        let (strategy, starts) = (EvolutionStrategy::new(count), StartBuffer::default());
        Self { origin: weights.moves.clone(), strategy, result: weights, rate, starts }
    }
}

impl Trainer for PolicyEvolution {
    fn train(&mut self, random: &mut Random) -> Result<u64> {
        let pairs = self.starts.draw(PAIRS, &self.result, random);
        let play_pair = |&(start, seed): &(&Start, u64)| {
            let mut random = Random::new(seed);
            let (signs, seeds) =
                (self.strategy.perturbation(&mut random), (random.bits(), random.bits()));
            let difference = self.strategy.difference(&signs, |offsets| {
                let (net, constants) =
                    (with_offsets(&self.origin, offsets), &self.result.constants);
                let mut policy = Policy::new(&net, constants, constants.rollout_temperature);
                start.play(&mut policy, &self.result, seeds, true, &mut ())
            });
            (signs, difference.clamp(-LARGEST_DIFFERENCE, LARGEST_DIFFERENCE))
        };
        for (signs, difference) in
            pairs.par_iter().with_max_len(1).map(play_pair).collect::<Vec<_>>()
        {
            self.strategy.update(&signs, STRIDE * self.rate * difference);
        }
        self.result.moves = with_offsets(&self.origin, &self.strategy.average);
        Ok(2 * pairs.len() as u64)
    }

    fn result(&self) -> &Weights {
        &self.result
    }
}

//! Actor-critic training: of the move network and the value together, or of the reranker on top of them.

mod advantages;
mod batch;
mod gradient;
mod model;
mod soap;
mod trajectory;
mod waking;

use std::iter::from_fn;
use std::sync::Mutex;

use advantages::GROUP;
use anyhow::Result;
use gradient::sum_gradients;
use soap::Soap;
use waking::{wake, wake_reranker};

use super::Trainer;
use super::start_buffer::StartBuffer;
use super::starts::Start;
use crate::random::Random;
use crate::strategy::policy::network::Tensor;
use crate::strategy::weights::Weights;

/// The groups in one update, for each thread.
const GROUPS: usize = 8;
/// The reranker's signal is weaker, so it takes larger batches.
const RERANKER_GROUPS: usize = 32;
/// The weight of each update in the average.
const AVERAGING: f32 = 0.004;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub rate: f32,
    /// The reward for the entropy of a full base's draw.
    pub entropy_bonus: f32,
    /// Whether it trains the reranker in place of the other two networks.
    pub reranker: bool,
}

pub struct ActorCritic {
    learner: Learner,
    starts: StartBuffer,
}

impl ActorCritic {
    pub fn new(weights: Weights, settings: Settings) -> Self {
        Self { learner: Learner::new(weights, settings), starts: StartBuffer::default() }
    }
}

impl Trainer for ActorCritic {
    fn train(&mut self, random: &mut Random) -> Result<u64> {
        let count = if self.learner.settings.reranker { RERANKER_GROUPS } else { GROUPS };
        let groups = self.starts.draw(count, &self.learner.average, random);
        self.learner.update(&groups)?;
        Ok((groups.len() * GROUP) as u64)
    }

    fn result(&self) -> &Weights {
        &self.learner.average
    }
}

struct Learner {
    settings: Settings,
    weights: Weights,
    /// A moving average of the weights, which plays better than any one of them.
    average: Weights,
    /// By tensor, for those that are trained.
    optimisers: Vec<Option<Soap>>,
}

impl Learner {
    fn new(mut weights: Weights, settings: Settings) -> Self {
        if settings.reranker {
            wake_reranker(&mut weights.reranker);
        } else {
            wake(weights.moves.tensors().into_iter().chain(weights.value.tensors()));
        }
        let optimiser = |tensor: Tensor| {
            let is_trained = tensor.name.starts_with("rerank.") == settings.reranker;
            is_trained.then(|| Soap::new(tensor.values.len(), tensor.width))
        };
        let optimisers = weights.tensors().map(optimiser).collect();
        Self { settings, average: weights.clone(), weights, optimisers }
    }

    /// Plays a group from each start with its opponents' seed, and takes one step.
    fn update(&mut self, groups: &[(&Start, u64)]) -> Result<()> {
        let (queue, mut gradient) = (Mutex::new(groups.iter()), Weights::default());
        let next = || queue.lock().expect("no thread panics with the lock").next().copied();
        for part in rayon::broadcast(|_| sum_gradients(&self.weights, from_fn(next), self.settings))
        {
            for (sum, part) in gradient.tensors().zip(part?.tensors()) {
                sum.values.iter_mut().zip(part.values).for_each(|(sum, part)| *sum += *part);
            }
        }
        let tensors = self.weights.tensors().zip(gradient.tensors()).zip(self.average.tensors());
        for (((weights, gradient), average), optimiser) in tensors.zip(&mut self.optimisers) {
            if let Some(optimiser) = optimiser {
                optimiser.ascend(weights.values, gradient.values, self.settings.rate);
                average.approach(&weights, AVERAGING);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::referee::{Referee, Seed};
    use crate::forecast::geometry::Geometry;
    use crate::forecast::world::World;
    use crate::strategy::policy::Policy;
    use crate::training::untrained::untrained;

    /// The mean log odds of an untrained policy on held-out games, before and after a short run.
    fn short_run(settings: Settings) -> [f32; 2] {
        let mut random = Random::new(1);
        let games = std::iter::repeat_with(|| Referee::new(Seed::fresh(random.bits())));
        let is_small = |game: &Referee| {
            game.map().bases() <= 32 && game.map().speed >= 6 && game.state().opponents.len() <= 2
        };
        let start = |game: Referee| Start {
            geometry: Geometry::new(game.map()).into(),
            world: World::new(game.state(), 0.0),
        };
        let starts: Vec<_> = games.filter(is_small).take(48).map(start).collect();
        let (training, held_out) = starts.split_at(24);
        let mean = |weights: &Weights| {
            let mut policy = Policy::new(&weights.moves, &weights.constants, 0.3);
            policy.reranker = Some(&weights.reranker);
            let play = |start: &Start| start.play(&mut policy, weights, (1, 2), false, &mut ());
            held_out.iter().map(play).sum::<f32>() / held_out.len() as f32
        };
        let mut learner = Learner::new(untrained(&mut random), settings);
        let before = mean(&learner.weights);
        // One thread adds the gradients in one order.
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
            for start in training.iter().cycle().take(150) {
                learner.update(&[(start, random.bits())]).unwrap();
            }
        });
        [before, mean(&learner.weights)]
    }

    #[test]
    fn a_short_run_of_either_part_improves_an_untrained_policy() {
        for reranker in [false, true] {
            let [before, after] =
                short_run(Settings { rate: 0.003, entropy_bonus: 0.005, reranker });
            assert!(after > before + 0.2, "from {before} to {after}, with reranker {reranker}");
        }
    }
}

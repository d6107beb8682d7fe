//! Actor-critic learning of the move policy and the position value.
//!
//! The reward is the log odds of the final score. A round's TD error is the change in value by the
//! next round, and its advantage is the sum of later TD errors, weighted as in GAE. A *group* of games
//! shares a start and the opponents' seed, and the other games' advantages on the same step are a
//! leave-one-out baseline, which cancels most of the value's own error.

use std::iter::from_fn;
use std::sync::Mutex;

use super::backprop::Backprop;
use super::soap::Soap;
use super::starts::Start;
use super::trajectory::{Round, Trajectory};
use crate::forecast::geometry::Geometry;
use crate::random::Random;
use crate::strategy::policy::{Policy, expected_log_odds, round_length};
use crate::strategy::weights::Weights;

pub const GROUP: usize = 4;
/// GAE's lambda fades a TD error over this many beats.
const GAE_BEATS: f32 = 3.0;
/// The part of the others' mean advantage that is the baseline.
const BASELINE: f32 = 0.8;
/// The part of the rounds that the value is fitted to.
const VALUE_SAMPLING: f64 = 0.25;
/// The baselined advantages of an ordinary game are about this large. Wilder games are toned down.
const USUAL_NOISE: f32 = 0.05;
/// The weight of each update in the average.
const AVERAGING: f32 = 0.004;

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub rate: f32,
    /// The reward for the entropy of a full base's draw.
    pub entropy_bonus: f32,
}

pub struct ActorCritic {
    weights: Weights,
    /// A moving average of the weights, which plays better than any one of them.
    pub average: Weights,
    optimisers: Vec<Soap>,
}

impl ActorCritic {
    pub fn new(mut weights: Weights) -> Self {
        let optimisers =
            weights.tensors().map(|tensor| Soap::new(tensor.values.len(), tensor.width)).collect();
        Self { average: weights.clone(), weights, optimisers }
    }

    /// Plays a group from each start with its opponents' seed, and takes one step.
    pub fn update(&mut self, groups: &[(&Start, u64)], settings: Settings) {
        let queue = Mutex::new(groups.iter());
        let next = || queue.lock().expect("no thread panics with the lock").next().copied();
        let mut parts = rayon::broadcast(|_| gradient(&self.weights, from_fn(next), settings));
        let mut gradient = parts.pop().unwrap_or_default();
        for mut part in parts {
            for (sum, part) in gradient.tensors().zip(part.tensors()) {
                sum.values.iter_mut().zip(part.values).for_each(|(sum, part)| *sum += *part);
            }
        }
        let tensors = self.weights.tensors().zip(gradient.tensors()).zip(self.average.tensors());
        for (((weights, gradient), average), optimiser) in tensors.zip(&mut self.optimisers) {
            optimiser.ascend(weights.values, gradient.values, settings.rate);
            average.approach(&weights, AVERAGING);
        }
    }
}

fn gradient<'a>(
    weights: &Weights,
    groups: impl Iterator<Item = (&'a Start, u64)>,
    settings: Settings,
) -> Weights {
    let mut policy = Policy::new(&weights.moves, &weights.constants, 1.0);
    let mut trajectories: [Trajectory; GROUP] =
        std::array::from_fn(|_| Trajectory::new(&weights.value));
    let mut backprop = Backprop::new(weights);
    for (start, opponent_seed) in groups {
        let (geometry, mut random) = (&start.geometry, Random::new(!opponent_seed));
        let advantages = trajectories.each_mut().map(|trajectory| {
            trajectory.restart(random.bits());
            let outcome =
                start.play(&mut policy, weights, (opponent_seed, random.bits()), true, trajectory);
            advantages(geometry, trajectory, outcome)
        });
        let baselined: [Vec<f32>; GROUP] = std::array::from_fn(|game| baselined(&advantages, game));
        let noise = noise(&trajectories, &baselined);
        for ((trajectory, advantages), baselined) in
            trajectories.iter().zip(&advantages).zip(&baselined)
        {
            for (index, round) in trajectory.rounds.iter().enumerate() {
                backprop.add_draws(
                    geometry,
                    trajectory,
                    index,
                    baselined[index] / (noise * USUAL_NOISE).sqrt(),
                    settings.entropy_bonus,
                );
                if random.unit() < VALUE_SAMPLING {
                    backprop.add_prospect(
                        geometry,
                        trajectory,
                        index,
                        advantages[index] * slope(round),
                    );
                }
            }
        }
    }
    backprop.total()
}

fn value(round: &Round, shift: f32) -> f32 {
    expected_log_odds(round.step, round.loss, round.value.prospect + shift)
}

/// The slope of the value by the prospect, and a little more so that extreme prospects still learn.
fn slope(round: &Round) -> f32 {
    (value(round, 0.05) - value(round, -0.05)) * 10.0 + 0.02
}

fn advantages(geometry: &Geometry, trajectory: &Trajectory, outcome: f32) -> Vec<f32> {
    let lambda = 1.0 - round_length(geometry) as f32 / (GAE_BEATS * geometry.beat());
    let (mut next_value, mut advantage) = (outcome, 0.0);
    let mut advantages = vec![0.0; trajectory.rounds.len()];
    for (round, slot) in trajectory.rounds.iter().zip(&mut advantages).rev() {
        advantage = next_value - value(round, 0.0) + lambda * advantage;
        (next_value, *slot) = (value(round, 0.0), advantage);
    }
    advantages
}

fn baselined(advantages: &[Vec<f32>; GROUP], game: usize) -> Vec<f32> {
    let less_baseline = |(round, own): (usize, &f32)| {
        let all: f32 = advantages.iter().filter_map(|other| other.get(round)).sum();
        own - BASELINE * (all - own) / (GROUP - 1) as f32
    };
    advantages[game].iter().enumerate().map(less_baseline).collect()
}

/// The size of the baselined advantages in a group, over its draws.
fn noise(trajectories: &[Trajectory], baselined: &[Vec<f32>]) -> f32 {
    let (mut squares, mut draws) = (0.0, 1.0);
    for (round, advantage) in trajectories
        .iter()
        .zip(baselined)
        .flat_map(|(trajectory, baselined)| trajectory.rounds.iter().zip(baselined))
    {
        squares += advantage * advantage * round.draws.len() as f32;
        draws += round.draws.len() as f32;
    }
    (squares / draws).sqrt() + 0.1 * USUAL_NOISE
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::referee::{Referee, Seed};
    use crate::forecast::world::World;
    use crate::training::untrained::untrained;

    #[test]
    fn a_short_run_improves_an_untrained_policy() {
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
            let play = |start: &Start| start.play(&mut policy, weights, (1, 2), false, &mut ());
            held_out.iter().map(play).sum::<f32>() / held_out.len() as f32
        };
        let mut learner = ActorCritic::new(untrained(&mut random));
        let before = mean(&learner.weights);
        // One thread adds the gradients in one order.
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
            for start in training.iter().cycle().take(150) {
                learner.update(
                    &[(start, random.bits())],
                    Settings { rate: 0.002, entropy_bonus: 0.005 },
                );
            }
        });
        let after = mean(&learner.weights);
        assert!(after > before + 0.2, "from {before} to {after}");
    }
}

//! The gradient of the networks' objectives, from groups of games.

use anyhow::Result;

use super::Settings;
use super::advantages::{GROUP, USUAL_NOISE, advantages, baselined, noise, slope};
use super::batch::{Finalists, Moves, Positions};
use super::model::Model;
use super::trajectory::{Move, Trajectory};
use crate::random::Random;
use crate::strategy::policy::Policy;
use crate::strategy::weights::Weights;
use crate::training::starts::Start;

/// The part of the rounds that the value is fitted to.
const VALUE_SAMPLING: f64 = 0.06;
/// A round whose advantage is less than this many times the group's noise joins the gradient by Russian
/// roulette, with at least this chance.
const SURE_ADVANTAGE: f32 = 2.0;
const LEAST_CHANCE: f32 = 0.15;
/// A small price on each order, which stops the policy from shuffling units to no end.
const ORDER_COST: f32 = 0.003;

/// Plays a group from each start with its opponents' seed.
pub fn sum_gradients<'a>(
    weights: &Weights,
    groups: impl Iterator<Item = (&'a Start, u64)>,
    settings: Settings,
) -> Result<Weights> {
    let temperature = if settings.reranker { weights.constants.rollout_temperature } else { 1.0 };
    let mut policy = Policy::new(&weights.moves, &weights.constants, temperature);
    policy.reranker = settings.reranker.then_some(&weights.reranker);
    let mut trajectories: [Trajectory; GROUP] =
        std::array::from_fn(|_| Trajectory::new(&weights.value, temperature));
    let (model, mut total) = (Model::new(weights)?, Weights::default());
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
        for (game, trajectory) in trajectories.iter().enumerate() {
            let (mut moves, mut finalists, mut positions) =
                (Moves::default(), Finalists::default(), Positions::default());
            for (index, round) in trajectory.rounds.iter().enumerate() {
                let size = baselined[game][index].abs() / noise;
                let chance = (size / SURE_ADVANTAGE).clamp(LEAST_CHANCE, 1.0);
                // Wild games are toned down.
                let advantage = baselined[game][index] / (noise * USUAL_NOISE).sqrt();
                match (random.unit() < chance.into(), settings.reranker) {
                    (true, true) => finalists.add(trajectory, round, advantage / chance),
                    (true, false) => moves.add(trajectory, round, |recorded| {
                        gain(recorded, advantage, settings) / chance
                    }),
                    (false, _) => {}
                }
                if !settings.reranker && random.unit() < VALUE_SAMPLING {
                    positions.add(
                        trajectory,
                        round,
                        geometry.bases,
                        advantages[game][index] * slope(round),
                    );
                }
            }
            model.add_gradient(&mut total, &moves.weights, || model.scores(&moves))?;
            model.add_gradient(&mut total, &finalists.weights, || model.corrections(&finalists))?;
            model.add_gradient(&mut total, &positions.weights, || model.prospects(&positions))?;
        }
    }
    Ok(total)
}

/// The derivative of the objective by a move's score.
fn gain(recorded: &Move, advantage: f32, settings: Settings) -> f32 {
    advantage * recorded.log_gradient - ORDER_COST * recorded.send_gradient
        + settings.entropy_bonus * recorded.entropy_gradient
}

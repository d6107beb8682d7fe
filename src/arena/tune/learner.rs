//! Actor-critic learning of the move policy and the position value.
//!
//! The reward is the log odds of the final score. A round's *surprise* is the change in value by the
//! next round, and its *advantage* is the sum of later surprises, faded over the *horizon*.

use rayon::prelude::*;

use super::backprop::Backprop;
use super::soap::Soap;
use super::starts::Start;
use super::tape::Tape;
use crate::forecast::geometry::Geometry;
use crate::random::Random;
use crate::rules::STEPS;
use crate::strategy::network::expected_log_odds;
use crate::strategy::policy::{Policy, round_length};
use crate::strategy::weights::Weights;

/// The part of the rounds that the value is fitted to.
const VALUE_SAMPLING: f64 = 0.25;
/// The advantages of an ordinary game are about this large. Wilder games are toned down.
const USUAL_ADVANTAGE: f32 = 0.05;
/// The weight of each update in the average.
const AVERAGING: f32 = 0.004;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub rate: f32,
    /// In beats (see [`Geometry::beat`]).
    pub horizon: f32,
    /// A small price on each order, which stops the policy from shuffling units to no end.
    pub order_cost: f32,
}

/// Sums over the games of some updates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub games: u64,
    pub log_odds: f64,
    pub entropy: f64,
    pub noise: f64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.log_odds += other.log_odds;
        self.entropy += other.entropy;
        self.noise += other.noise;
    }
}

pub struct Learner {
    weights: Weights,
    /// A moving average of the weights, which plays better than any one of them.
    pub average: Weights,
    optimisers: Vec<Soap>,
}

impl Learner {
    pub fn new(mut weights: Weights) -> Self {
        let optimisers =
            weights.tensors().map(|tensor| Soap::new(tensor.values.len(), tensor.width)).collect();
        Self { average: weights.clone(), weights, optimisers }
    }

    /// Plays each start with its luck, and takes one step.
    pub fn update(&mut self, games: &[(&Start, u64)], settings: Settings) -> Tally {
        let share = games.len().div_ceil(rayon::current_num_threads());
        let mut parts: Vec<_> =
            games.par_chunks(share).map(|games| gradient(&self.weights, games, settings)).collect();
        let (mut gradient, mut tally) = parts.pop().unwrap_or_default();
        for (mut part, part_tally) in parts {
            tally += part_tally;
            for (sum, part) in gradient.tensors().zip(part.tensors()) {
                sum.values.iter_mut().zip(part.values).for_each(|(sum, part)| *sum += *part);
            }
        }
        let tensors = self.weights.tensors().zip(gradient.tensors()).zip(self.average.tensors());
        for (((weights, gradient), average), optimiser) in tensors.zip(&mut self.optimisers) {
            optimiser.ascend(weights.values, gradient.values, settings.rate);
            for (average, weight) in average.values.iter_mut().zip(weights.values) {
                *average += AVERAGING * (*weight - *average);
            }
        }
        tally
    }
}

fn gradient(weights: &Weights, games: &[(&Start, u64)], settings: Settings) -> (Weights, Tally) {
    let mut policy = Policy::new(&weights.moves, 1.0);
    let mut tape = Tape::new(&weights.value, Random::new(games[0].1));
    let (mut backprop, mut tally) = (Backprop::new(weights), Tally::default());
    for &(start, luck) in games {
        tape.clear();
        let outcome = start.play(&mut policy, weights, (luck, true), &mut tape);
        let noise = learn(&mut backprop, &start.geometry, &mut tape, outcome, settings);
        tally += Tally {
            games: 1,
            log_odds: outcome.into(),
            entropy: tape.entropy.into(),
            noise: noise.ln().into(),
        };
    }
    (backprop.total(), tally)
}

/// Adds one game's gradient, and returns the size of its advantages.
fn learn(
    backprop: &mut Backprop,
    geometry: &Geometry,
    tape: &mut Tape,
    outcome: f32,
    settings: Settings,
) -> f32 {
    let horizon = settings.horizon * geometry.beat();
    let fade = 1.0 - round_length(geometry) as f32 / horizon;
    let (mut next_value, mut advantage) = (outcome, 0.0);
    let mut advantages = vec![0.0; tape.rounds.len()];
    for (round, slot) in tape.rounds.iter().zip(&mut advantages).rev() {
        let value = expected_log_odds(round.step, round.loss, round.value.prospect);
        advantage = next_value - value + fade * advantage;
        (next_value, *slot) = (value, advantage);
    }
    let squares =
        advantages.iter().zip(&tape.rounds).map(|(a, round)| a * a * round.draws.len() as f32);
    let noise =
        (squares.sum::<f32>() / tape.draws.len().max(1) as f32).sqrt() + 0.1 * USUAL_ADVANTAGE;
    let weight = (noise * USUAL_ADVANTAGE).sqrt().recip();
    for (index, &advantage) in advantages.iter().enumerate() {
        backprop.add_draws(geometry, tape, index, advantage * weight, settings.order_cost);
        if tape.random.unit() < VALUE_SAMPLING {
            let round = &tape.rounds[index];
            let [low, high] = [-0.05, 0.05].map(|nudge| {
                expected_log_odds(round.step, round.loss, round.value.prospect + nudge)
            });
            // The small constant keeps a prospect that has run off to either end learning.
            let slope = (high - low) * 10.0 + 0.02 * (1.0 - round.step as f32 / STEPS as f32);
            backprop.add_prospect(geometry, tape, index, advantage * slope);
        }
    }
    noise
}

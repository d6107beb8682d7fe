//! Actor-critic learning of the move policy and the position value.
//!
//! The reward is the log odds of the final score. A round's *surprise* is the change in value by the
//! next round, and its *advantage* is the sum of later surprises, faded over the *horizon*. A
//! *group* of games shares a start and its luck, and a round's *lead* is its advantage over those of
//! the other games on that step, which cancels most of the value's own error.

use std::iter::from_fn;
use std::sync::Mutex;

use super::backprop::Backprop;
use super::soap::Soap;
use super::starts::Start;
use super::tape::{Round, Tape};
use crate::forecast::geometry::Geometry;
use crate::random::Random;
use crate::strategy::network::expected_log_odds;
use crate::strategy::policy::{Policy, round_length};
use crate::strategy::weights::Weights;

pub const GROUP: usize = 4;
/// In beats (see [`Geometry::beat`]).
const HORIZON: f32 = 3.0;
/// The part of the others' mean advantage that a lead is measured from.
const BASELINE: f32 = 0.8;
/// The part of the rounds that the value is fitted to.
const VALUE_SAMPLING: f64 = 0.25;
/// The leads of an ordinary game are about this large. Wilder games are toned down.
const USUAL_NOISE: f32 = 0.05;
/// The weight of each update in the average.
const AVERAGING: f32 = 0.004;

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub rate: f32,
    /// The reward for the entropy of a full base's draw.
    pub curiosity: f32,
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

    /// Plays a group from each start with its luck, and takes one step.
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
    let mut policy = Policy::new(&weights.moves, 1.0);
    let mut random = Random::new(rand::random());
    let mut tapes: [Tape; GROUP] =
        std::array::from_fn(|_| Tape::new(&weights.value, Random::new(random.bits())));
    let mut backprop = Backprop::new(weights);
    for (start, luck) in groups {
        let geometry = &start.geometry;
        let advantages = tapes.each_mut().map(|tape| {
            tape.clear();
            let outcome = start.play(&mut policy, weights, (luck, random.bits()), true, tape);
            advantages(geometry, tape, outcome)
        });
        let leads: [Vec<f32>; GROUP] = std::array::from_fn(|game| leads(&advantages, game));
        let noise = noise(&tapes, &leads);
        for ((tape, advantages), leads) in tapes.iter().zip(&advantages).zip(&leads) {
            for (index, round) in tape.rounds.iter().enumerate() {
                backprop.add_draws(
                    geometry,
                    tape,
                    index,
                    leads[index] / (noise * USUAL_NOISE).sqrt(),
                    settings.curiosity,
                );
                if random.unit() < VALUE_SAMPLING {
                    backprop.add_prospect(geometry, tape, index, advantages[index] * slope(round));
                }
            }
        }
    }
    backprop.total()
}

fn value(round: &Round, nudge: f32) -> f32 {
    expected_log_odds(round.step, round.loss, round.value.prospect + nudge)
}

/// The slope of the value by the prospect, and a little more so that extreme prospects still learn.
fn slope(round: &Round) -> f32 {
    (value(round, 0.05) - value(round, -0.05)) * 10.0 + 0.02
}

fn advantages(geometry: &Geometry, tape: &Tape, outcome: f32) -> Vec<f32> {
    let fade = 1.0 - round_length(geometry) as f32 / (HORIZON * geometry.beat());
    let (mut next_value, mut advantage) = (outcome, 0.0);
    let mut advantages = vec![0.0; tape.rounds.len()];
    for (round, slot) in tape.rounds.iter().zip(&mut advantages).rev() {
        advantage = next_value - value(round, 0.0) + fade * advantage;
        (next_value, *slot) = (value(round, 0.0), advantage);
    }
    advantages
}

fn leads(advantages: &[Vec<f32>; GROUP], game: usize) -> Vec<f32> {
    let lead = |(round, own): (usize, &f32)| {
        let all: f32 = advantages.iter().filter_map(|other| other.get(round)).sum();
        own - BASELINE * (all - own) / (GROUP - 1) as f32
    };
    advantages[game].iter().enumerate().map(lead).collect()
}

/// The size of the leads in a group, over its draws.
fn noise(tapes: &[Tape], leads: &[Vec<f32>]) -> f32 {
    let (mut squares, mut draws) = (0.0, 1.0);
    for (round, lead) in
        tapes.iter().zip(leads).flat_map(|(tape, leads)| tape.rounds.iter().zip(leads))
    {
        squares += lead * lead * round.draws.len() as f32;
        draws += round.draws.len() as f32;
    }
    (squares / draws).sqrt() + 0.1 * USUAL_NOISE
}

//! The credit that each round of a group of games gets.
//!
//! The reward is the log odds of the final score. A round's TD error is the change in value by the
//! next round, and its advantage is the sum of later TD errors, weighted as in GAE. A *group* of games
//! shares a start and the opponents' seed, and the other games' advantages on the same step are a
//! leave-one-out baseline, which cancels most of the value's own error.

use super::trajectory::{Round, Trajectory};
use crate::forecast::geometry::Geometry;
use crate::strategy::policy::{expected_log_odds, round_length};

pub const GROUP: usize = 4;
/// GAE's lambda fades a TD error over this many beats.
const GAE_BEATS: f32 = 3.0;
/// The part of the others' mean advantage that is the baseline.
const BASELINE: f32 = 0.8;
/// The baselined advantages of an ordinary game are about this large.
pub const USUAL_NOISE: f32 = 0.05;

fn value(round: &Round, shift: f32) -> f32 {
    expected_log_odds(round.step, round.loss, round.prospect + shift)
}

/// The slope of the value by the prospect, and a little more so that extreme prospects still learn.
pub fn slope(round: &Round) -> f32 {
    (value(round, 0.05) - value(round, -0.05)) * 10.0 + 0.02
}

pub fn advantages(geometry: &Geometry, trajectory: &Trajectory, outcome: f32) -> Vec<f32> {
    let lambda = 1.0 - round_length(geometry) as f32 / (GAE_BEATS * geometry.beat());
    let (mut next_value, mut advantage) = (outcome, 0.0);
    let mut advantages = vec![0.0; trajectory.rounds.len()];
    for (round, slot) in trajectory.rounds.iter().zip(&mut advantages).rev() {
        advantage = next_value - value(round, 0.0) + lambda * advantage;
        (next_value, *slot) = (value(round, 0.0), advantage);
    }
    advantages
}

pub fn baselined(advantages: &[Vec<f32>; GROUP], game: usize) -> Vec<f32> {
    let less_baseline = |(round, own): (usize, &f32)| {
        let all: f32 = advantages.iter().filter_map(|other| other.get(round)).sum();
        own - BASELINE * (all - own) / (GROUP - 1) as f32
    };
    advantages[game].iter().enumerate().map(less_baseline).collect()
}

/// The size of the baselined advantages in a group, over its draws.
pub fn noise(trajectories: &[Trajectory], baselined: &[Vec<f32>]) -> f32 {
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

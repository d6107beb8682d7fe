//! The record of one training game: what the networks saw, and how each draw could have gone.
//!
//! Unlikely moves are recorded by Russian roulette.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Block, LANES, Row, only};
use crate::random::Random;
use crate::rules::{BaseId, CAP, Step};
use crate::strategy::policy::network::features::{
    BASE_FEATURES, GAME_FEATURES, PAIR_FEATURES, SOURCE_FEATURES, View,
};
use crate::strategy::policy::network::{Finalist, Sender, ValueNet};
use crate::strategy::policy::{Decision, Observer, Softmax, log_gradient};

/// Moves less likely than this are recorded only sometimes, with this weight.
const ROULETTE: f32 = 0.04;

pub struct Round {
    pub step: Step,
    pub loss: f32,
    pub game: [f32; GAME_FEATURES],
    pub prospect: f32,
    /// Where its bases begin in the trajectory.
    pub first_chunk: usize,
    pub draws: Range<usize>,
    pub reranked: Range<usize>,
}

pub struct Draw {
    pub source: BaseId,
    pub features: [f32; SOURCE_FEATURES],
    pub moves: Range<usize>,
}

pub struct Move {
    pub target: BaseId,
    pub features: [f32; PAIR_FEATURES],
    /// The derivatives by the move's score: of the log-probability of the draw, of the probability of
    /// sending, and of the draw's entropy times the units at stake.
    pub log_gradient: f32,
    pub send_gradient: f32,
    pub entropy_gradient: f32,
}

pub struct Reranked {
    pub sender: Sender,
    pub finalist: Finalist,
    /// The derivative of the draw's log-probability by its score, times the root of the units at stake.
    pub gradient: f32,
}

pub struct Trajectory<'a> {
    value: &'a ValueNet,
    temperature: f32,
    random: Random,
    pub rounds: Vec<Round>,
    /// The chunks of every round, one round after another.
    pub bases: Vec<Block<BASE_FEATURES>>,
    pub draws: Vec<Draw>,
    pub moves: Vec<Move>,
    pub reranked: Vec<Reranked>,
}

impl<'a> Trajectory<'a> {
    pub fn new(value: &'a ValueNet, temperature: f32) -> Self {
        let (rounds, bases, draws, moves, reranked) = Default::default();
        Self { value, temperature, random: Random::new(0), rounds, bases, draws, moves, reranked }
    }

    /// Forgets the last game. `seed` is for the roulette.
    pub fn restart(&mut self, seed: u64) {
        self.random = Random::new(seed);
        self.rounds.clear();
        self.bases.clear();
        self.draws.clear();
        self.moves.clear();
        self.reranked.clear();
    }
}

impl Observer for Trajectory<'_> {
    fn round(&mut self, geometry: &Geometry, world: &World, view: &View) {
        self.rounds.push(Round {
            step: world.step,
            loss: world.loss,
            game: view.game,
            prospect: dispatch!(geometry.level, simd => self.value.read(simd, geometry, view)),
            first_chunk: self.bases.len(),
            draws: self.draws.len()..self.draws.len(),
            reranked: self.reranked.len()..self.reranked.len(),
        });
        self.bases.extend_from_slice(&view.bases);
    }

    fn finalist(&mut self, sender: &Sender, finalist: &Finalist) {
        self.reranked.push(Reranked {
            sender: sender.clone(),
            finalist: finalist.clone(),
            gradient: 0.0,
        });
    }

    fn decision(&mut self, geometry: &Geometry, decision: &Decision) {
        let Some(round) = self.rounds.last_mut() else { return };
        let first = self.moves.len();
        dispatch!(geometry.level, simd => {
            let Softmax { probabilities, entropy } = decision.softmax(simd, geometry.chunks, self.temperature);
            let stake = decision.units as f32 / CAP as f32;
            for reranked in &mut self.reranked[round.reranked.end..] {
                reranked.gradient = stake.sqrt() * log_gradient(probabilities, decision.action)[reranked.finalist.target];
            }
            round.reranked.end = self.reranked.len();
            let bar = ROULETTE * self.random.unit() as f32;
            let (mut thinned, mut recorded) = (Row::ZERO, BaseSet::default());
            for chunk in 0..geometry.chunks {
                let probability = probabilities.load(simd, chunk);
                thinned.store(chunk, only(probability.simd_gt(bar), probability.max(ROULETTE)));
                recorded.insert_chunk(chunk, probability.simd_gt(bar));
            }
            recorded.insert(decision.action);
            recorded.remove(decision.source);
            let gradients = log_gradient(thinned, decision.action);
            self.moves.extend(recorded.map(|target| Move {
                target,
                features: decision.pairs[target / LANES].lane(target % LANES),
                log_gradient: gradients[target],
                send_gradient: thinned[target] * probabilities[decision.source],
                entropy_gradient: stake * thinned[target] * (-probabilities[target].ln() - entropy),
            }));
        });
        if self.moves.len() > first {
            let moves = first..self.moves.len();
            self.draws.push(Draw {
                source: decision.source,
                features: *decision.source_features,
                moves,
            });
            round.draws.end += 1;
        }
    }
}

//! The record of one training game: what the networks saw, and how each draw could have gone.
//!
//! A move's *pull* is the derivative of the log-probability of the draw by the move's score. Its
//! *urge* is the derivative of the chance of sending, and its *spread* that of the draw's entropy, weighted by the
//! units at stake. Unlikely moves are recorded by Russian roulette.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Block, INDICES, LANES};
use crate::random::Random;
use crate::rules::{BaseId, CAP, Step};
use crate::strategy::network::features::{
    BASE_FEATURES, GAME_FEATURES, PAIR_FEATURES, SOURCE_FEATURES, View,
};
use crate::strategy::network::{ValueNet, ValueTrace};
use crate::strategy::policy::{Coach, Decision};

/// Moves less likely than this are recorded only sometimes, with this weight.
const ROULETTE: f32 = 0.04;

pub struct Round {
    pub step: Step,
    pub loss: f32,
    pub game: [f32; GAME_FEATURES],
    pub value: ValueTrace,
    pub draws: Range<usize>,
}

pub struct Draw {
    pub source: BaseId,
    pub features: [f32; SOURCE_FEATURES],
    pub moves: Range<usize>,
}

pub struct Move {
    pub target: BaseId,
    pub features: [f32; PAIR_FEATURES],
    pub pull: f32,
    pub urge: f32,
    pub spread: f32,
}

pub struct Tape<'a> {
    value: &'a ValueNet,
    pub random: Random,
    pub rounds: Vec<Round>,
    /// The chunks of every round, one round after another.
    pub bases: Vec<Block<BASE_FEATURES>>,
    pub draws: Vec<Draw>,
    pub moves: Vec<Move>,
}

impl<'a> Tape<'a> {
    pub fn new(value: &'a ValueNet, random: Random) -> Self {
        let (rounds, bases, draws, moves) = Default::default();
        Self { value, random, rounds, bases, draws, moves }
    }

    pub fn clear(&mut self) {
        self.rounds.clear();
        self.bases.clear();
        self.draws.clear();
        self.moves.clear();
    }
}

impl Coach for Tape<'_> {
    fn round(&mut self, geometry: &Geometry, world: &World, view: &View) {
        let value = dispatch!(geometry.level, simd => self.value.trace(simd, geometry, view));
        let draws = self.draws.len()..self.draws.len();
        self.rounds.push(Round {
            step: world.step,
            loss: world.loss,
            game: view.game,
            value,
            draws,
        });
        self.bases.extend_from_slice(&view.bases);
    }

    fn decision(&mut self, geometry: &Geometry, decision: &Decision) {
        let first = self.moves.len();
        dispatch!(geometry.level, simd => {
            let odds = decision.odds(simd, geometry.chunks, 1.0);
            let stake = decision.units as f32 / CAP as f32;
            let bar = ROULETTE * self.random.unit() as f32;
            for chunk in 0..geometry.chunks {
                let index = INDICES.load(simd, chunk);
                let likely = odds.chances.load(simd, chunk).simd_gt(bar) | index.simd_eq(decision.choice as f32);
                let mut lanes = (likely & index.simd_ne(decision.source as f32)).to_bitmask();
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    lanes &= lanes - 1;
                    let target = chunk * LANES + lane;
                    let chance = odds.chances[target];
                    let weight = if chance > bar { chance.max(ROULETTE) } else { 0.0 };
                    let features = decision.pairs[chunk].lane(lane);
                    let pull = f32::from(target == decision.choice) - weight;
                    let urge = weight * odds.chances[decision.source];
                    let spread = stake * weight * (-chance.ln() - odds.entropy);
                    self.moves.push(Move { target, features, pull, urge, spread });
                }
            }
        });
        if let Some(round) = self.rounds.last_mut().filter(|_| self.moves.len() > first) {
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

//! Parts of a trajectory as the rows of matrices, each output with its weight in the objective.

use itertools::chain;

use super::trajectory::{Move, Round, Trajectory};
use crate::lanes::LANES;
use crate::rules::BaseId;
use crate::strategy::policy::network::features::{
    BASE_FEATURES, GAME_FEATURES, PAIR_FEATURES, SOURCE_FEATURES,
};
use crate::strategy::policy::network::{Finalist, Sender};

/// The game's features, then a base's.
pub type BaseRow = [f32; GAME_FEATURES + BASE_FEATURES];

fn base_row(trajectory: &Trajectory, round: &Round, base: BaseId) -> BaseRow {
    let features = trajectory.bases[round.first_chunk + base / LANES].lane(base % LANES);
    let mut row = [0.0; _];
    row[..GAME_FEATURES].copy_from_slice(&round.game);
    row[GAME_FEATURES..].copy_from_slice(&features);
    row
}

#[derive(Default)]
pub struct Moves {
    /// By draw.
    pub sources: Vec<BaseRow>,
    pub source_features: Vec<[f32; SOURCE_FEATURES]>,
    /// By move.
    pub draws: Vec<u32>,
    pub targets: Vec<BaseRow>,
    pub pairs: Vec<[f32; PAIR_FEATURES]>,
    pub weights: Vec<f32>,
}

impl Moves {
    pub fn add(&mut self, trajectory: &Trajectory, round: &Round, weight: impl Fn(&Move) -> f32) {
        for draw in &trajectory.draws[round.draws.clone()] {
            for recorded in &trajectory.moves[draw.moves.clone()] {
                self.draws.push(self.sources.len() as u32);
                self.targets.push(base_row(trajectory, round, recorded.target));
                self.pairs.push(recorded.features);
                self.weights.push(weight(recorded));
            }
            self.sources.push(base_row(trajectory, round, draw.source));
            self.source_features.push(draw.features);
        }
    }
}

#[derive(Default)]
pub struct Finalists {
    /// One row after another.
    pub inputs: Vec<f32>,
    pub weights: Vec<f32>,
}

impl Finalists {
    /// The layers that read a row, in its order.
    pub const LAYERS: [&str; 9] = [
        "rerank.game",
        "rerank.source",
        "rerank.source_base",
        "rerank.source_vicinity",
        "rerank.departure",
        "rerank.pair",
        "rerank.target_base",
        "rerank.target_vicinity",
        "rerank.landfall",
    ];

    pub fn add(&mut self, trajectory: &Trajectory, round: &Round, advantage: f32) {
        for reranked in &trajectory.reranked[round.reranked.clone()] {
            let Sender { game, source, base, vicinity, departure } = &reranked.sender;
            self.inputs.extend(chain!(game, source, base, vicinity, departure));
            let Finalist { pair, base, vicinity, landfall, .. } = &reranked.finalist;
            self.inputs.extend(chain!(pair, base, vicinity, landfall));
            self.weights.push(advantage * reranked.gradient);
        }
    }
}

/// Positions of one map.
#[derive(Default)]
pub struct Positions {
    pub games: Vec<[f32; GAME_FEATURES]>,
    /// The bases of one position after another.
    pub bases: Vec<BaseRow>,
    pub weights: Vec<f32>,
}

impl Positions {
    pub fn add(&mut self, trajectory: &Trajectory, round: &Round, bases: usize, weight: f32) {
        self.games.push(round.game);
        self.bases.extend((0..bases).map(|base| base_row(trajectory, round, base)));
        self.weights.push(weight);
    }
}

//! The network that corrects the scores of a few moves, from features that are too dear to take for all.
//!
//! It has one hidden layer, over the features of a [`Sender`] and of one [`Finalist`].

use fearless_simd::prelude::*;

use super::features::*;
use super::{Layer, Tensor};
use crate::rules::BaseId;

const UNITS: usize = 64;

/// What all moves of one decision share.
#[derive(Clone)]
pub struct Sender {
    pub game: [f32; GAME_FEATURES],
    pub source: [f32; SOURCE_FEATURES],
    pub base: [f32; BASE_FEATURES],
    pub vicinity: [f32; VICINITY_FEATURES],
    pub departure: [f32; DEPARTURE_FEATURES],
}

/// One of the move network's best moves.
#[derive(Clone)]
pub struct Finalist {
    pub target: BaseId,
    pub pair: [f32; PAIR_FEATURES],
    pub base: [f32; BASE_FEATURES],
    pub vicinity: [f32; VICINITY_FEATURES],
    pub landfall: [f32; LANDFALL_FEATURES],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reranker {
    game: Layer<GAME_FEATURES, UNITS>,
    source: Layer<SOURCE_FEATURES, UNITS>,
    source_base: Layer<BASE_FEATURES, UNITS>,
    source_vicinity: Layer<VICINITY_FEATURES, UNITS>,
    departure: Layer<DEPARTURE_FEATURES, UNITS>,
    pair: Layer<PAIR_FEATURES, UNITS>,
    target_base: Layer<BASE_FEATURES, UNITS>,
    target_vicinity: Layer<VICINITY_FEATURES, UNITS>,
    landfall: Layer<LANDFALL_FEATURES, UNITS>,
    correction: Layer<1, UNITS>,
}

impl Reranker {
    /// What the `sender` adds to the hidden units.
    #[inline(always)]
    pub fn sender_sums<S: Simd>(&self, simd: S, sender: &Sender) -> [f32; UNITS] {
        let sums = self.game.apply(simd, &sender.game, [0.0; UNITS]);
        let sums = self.source.apply(simd, &sender.source, sums);
        let sums = self.source_base.apply(simd, &sender.base, sums);
        let sums = self.source_vicinity.apply(simd, &sender.vicinity, sums);
        self.departure.apply(simd, &sender.departure, sums)
    }

    /// What to add to the score of a `finalist`.
    #[inline(always)]
    pub fn correction<S: Simd>(&self, simd: S, sums: [f32; UNITS], finalist: &Finalist) -> f32 {
        let sums = self.pair.apply(simd, &finalist.pair, sums);
        let sums = self.target_base.apply(simd, &finalist.base, sums);
        let sums = self.target_vicinity.apply(simd, &finalist.vicinity, sums);
        self.correction.read_out(simd, &self.landfall.apply(simd, &finalist.landfall, sums))
    }

    pub fn tensors(&mut self) -> [Tensor<'_>; 10] {
        [
            self.game.tensor("rerank.game", Game::<()>::NAMES),
            self.source.tensor("rerank.source", Source::<()>::NAMES),
            self.source_base.tensor("rerank.source_base", Base::<()>::NAMES),
            self.source_vicinity.tensor("rerank.source_vicinity", Vicinity::<()>::NAMES),
            self.departure.tensor("rerank.departure", Departure::<()>::NAMES),
            self.pair.tensor("rerank.pair", Pair::<()>::NAMES),
            self.target_base.tensor("rerank.target_base", Base::<()>::NAMES),
            self.target_vicinity.tensor("rerank.target_vicinity", Vicinity::<()>::NAMES),
            self.landfall.tensor("rerank.landfall", Landfall::<()>::NAMES),
            self.correction.tensor("rerank.correction", &[]),
        ]
    }
}

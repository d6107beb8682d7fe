//! The network that values a position.
//!
//! Each base's features pass one layer, the results are averaged over the map, and the
//! *head* reads the *prospect* from them: the log odds of our mean share over the remaining steps.

use fearless_simd::prelude::*;

use super::features::{BASE_FEATURES, Base, GAME_FEATURES, Game, View};
use super::{Layer, Tensor};
use crate::forecast::geometry::Geometry;
use crate::lanes::{Block, Floats, totals};

const BASE_UNITS: usize = 64;
const HEAD_UNITS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueNet {
    pub game: Layer<GAME_FEATURES, BASE_UNITS>,
    pub base: Layer<BASE_FEATURES, BASE_UNITS>,
    pub head_game: Layer<GAME_FEATURES, HEAD_UNITS>,
    pub head_mean: Layer<BASE_UNITS, HEAD_UNITS>,
    pub prospect: Layer<1, HEAD_UNITS>,
}

impl ValueNet {
    /// The prospect in a `view`.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, geometry: &Geometry, view: &View) -> f32 {
        let bias = self.game.apply(simd, &view.game, [0.0; BASE_UNITS]);
        let (mut hidden, mut sums) = (Block::ZERO, [Floats::splat(simd, 0.0); BASE_UNITS]);
        for (chunk, features) in view.bases.iter().enumerate() {
            self.base.apply_to_chunk(simd, features, &bias, 0.0, &mut hidden);
            let present = geometry.present.load(simd, chunk);
            for (unit, sum) in sums.iter_mut().enumerate() {
                *sum = hidden.load(simd, unit).mul_add(present, *sum);
            }
        }
        let mean = totals(sums).map(|sum| sum / geometry.bases as f32);
        let head = self.head_game.apply(simd, &view.game, [0.0; HEAD_UNITS]);
        self.prospect.read_out(simd, &self.head_mean.apply(simd, &mean, head))
    }

    pub fn tensors(&mut self) -> [Tensor<'_>; 5] {
        [
            self.game.tensor("value.game", Game::<()>::NAMES),
            self.base.tensor("value.base", Base::<()>::NAMES),
            self.head_game.tensor("value.head_game", Game::<()>::NAMES),
            self.head_mean.tensor("value.head_pooled", &[]),
            self.prospect.tensor("value.prospect", &[]),
        ]
    }
}

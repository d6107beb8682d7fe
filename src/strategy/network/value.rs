//! The network that values a position.
//!
//! Each base's features pass one layer, the results are averaged over the map (*pooled*), and the
//! *head* reads the *prospect* from them: the log odds of our mean share over the remaining steps.

use fearless_simd::prelude::*;

use super::features::{BASE_FEATURES, Base, GAME_FEATURES, Game, View};
use super::{Layer, Tensor, rectify};
use crate::forecast::geometry::Geometry;
use crate::lanes::{Block, Floats};
use crate::maths::exp;
use crate::rules::{STEPS, Step, log_odds};

pub const POOLED: usize = 64;
pub const HEAD_UNITS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueNet {
    pub game: Layer<GAME_FEATURES, POOLED>,
    pub base: Layer<BASE_FEATURES, POOLED>,
    pub head_game: Layer<GAME_FEATURES, HEAD_UNITS>,
    pub head_pooled: Layer<POOLED, HEAD_UNITS>,
    pub prospect: Layer<1, HEAD_UNITS>,
}

/// A prospect, with the units that led to it.
#[derive(Clone)]
pub struct ValueTrace {
    pub bias: [f32; POOLED],
    pub pooled: [f32; POOLED],
    pub head: [f32; HEAD_UNITS],
    pub prospect: f32,
}

impl ValueNet {
    #[inline(always)]
    pub fn trace<S: Simd>(&self, simd: S, geometry: &Geometry, view: &View) -> ValueTrace {
        let bias = self.game.apply(simd, &view.game, [0.0; POOLED]);
        let (mut hidden, mut sums) = (Block::ZERO, [Floats::splat(simd, 0.0); POOLED]);
        for (chunk, features) in view.bases.iter().enumerate() {
            self.base.apply_to_chunk(simd, features, &bias, 0.0, &mut hidden);
            let present = geometry.present.load(simd, chunk);
            for (unit, sum) in sums.iter_mut().enumerate() {
                *sum = hidden.load(simd, unit).mul_add(present, *sum);
            }
        }
        let mut pooled = [0.0; POOLED];
        for (pooled, sum) in pooled.iter_mut().zip(&sums) {
            *pooled = sum.reduce_sum() / geometry.bases as f32;
        }
        let head = self.head_game.apply(simd, &view.game, [0.0; HEAD_UNITS]);
        let head = rectify(self.head_pooled.apply(simd, &pooled, head));
        let prospect =
            head.iter().zip(&self.prospect.0[0]).map(|(unit, weight)| unit * weight).sum();
        ValueTrace { bias, pooled, head, prospect }
    }

    pub fn tensors(&mut self) -> [Tensor<'_>; 5] {
        [
            self.game.tensor("value.game", Game::<()>::NAMES),
            self.base.tensor("value.base", Base::<()>::NAMES),
            self.head_game.tensor("value.head_game", Game::<()>::NAMES),
            self.head_pooled.tensor("value.head_pooled", &[]),
            self.prospect.tensor("value.prospect", &[]),
        ]
    }
}

/// The points that a game with this prospect will give up from `step` on.
pub fn still_to_lose(step: Step, prospect: f32) -> f32 {
    (STEPS - step) as f32 / (1.0 + exp(prospect))
}

/// The log odds of a game that has given up `loss` points before `step` and has this prospect.
pub fn expected_log_odds(step: Step, loss: f32, prospect: f32) -> f32 {
    log_odds((STEPS as f32 - loss - still_to_lose(step, prospect)).into()) as f32
}

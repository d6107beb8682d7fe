//! The network that scores moves.
//!
//! The *trunk* turns each base's features into an *embedding*: one half for the base as a source and
//! one for it as a target. A move's score is read from the sum of its source's half, its target's
//! half and its pair features; the score of holding is read from the source's half alone.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::features::{BASE_FEATURES, GAME_FEATURES, PAIR_FEATURES, SOURCE_FEATURES};
use super::features::{Base, Game, Pair, Source};
use super::packed::{LARGEST_INPUT, Packed};
use super::{Layer, Tensor};
use crate::lanes::{Block, Floats};

pub const TRUNK_UNITS: usize = 48;
pub const PAIR_UNITS: usize = 16;
pub const EMBEDDING: usize = 2 * PAIR_UNITS;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveNet {
    pub game: Layer<GAME_FEATURES, TRUNK_UNITS>,
    pub base: Layer<BASE_FEATURES, TRUNK_UNITS>,
    pub embed: Layer<TRUNK_UNITS, EMBEDDING>,
    pub source: Layer<SOURCE_FEATURES, PAIR_UNITS>,
    pub pair: Layer<PAIR_FEATURES, PAIR_UNITS>,
    /// The weights of the pair units in a move's score, then in the score of holding.
    pub score: Layer<2, PAIR_UNITS>,
}

/// The least output of each pair unit: the first is linear, the others are rectified.
#[inline(always)]
pub fn floor(unit: usize) -> f32 {
    if unit == 0 { f32::MIN } else { 0.0 }
}

#[inline(always)]
fn activate(mut sums: [f32; PAIR_UNITS]) -> [f32; PAIR_UNITS] {
    for (unit, sum) in sums.iter_mut().enumerate() {
        *sum = sum.max(floor(unit));
    }
    sums
}

impl MoveNet {
    /// The layers that are packed, or feed one that is.
    pub const LIMITED: [&str; 4] = ["move.game", "move.base", "move.embed", "move.pair"];

    pub fn tensors(&mut self) -> [Tensor<'_>; 6] {
        [
            self.game.tensor("move.game", Game::<()>::NAMES),
            self.base.tensor("move.base", Base::<()>::NAMES),
            Tensor { parts: 2, ..self.embed.tensor("move.embed", &[]) },
            self.source.tensor("move.source", Source::<()>::NAMES),
            self.pair.tensor("move.pair", Pair::<()>::NAMES),
            self.score.tensor("move.score", &["send", "hold"]),
        ]
    }
}

/// A move network that is ready to play: its large layers are packed.
pub struct Scorer<'a> {
    net: &'a MoveNet,
    base: Packed<{ BASE_FEATURES.div_ceil(2) }, TRUNK_UNITS>,
    embed: Packed<{ TRUNK_UNITS / 2 }, EMBEDDING>,
    pair: Packed<{ PAIR_FEATURES.div_ceil(2) }, PAIR_UNITS>,
}

impl<'a> Scorer<'a> {
    pub fn new(net: &'a MoveNet) -> Self {
        // Packing scales by a power of two, so every instruction set gives the same words.
        dispatch!(Level::new(), simd => Self {
            net,
            base: Packed::new(simd, &net.base),
            embed: Packed::new(simd, &net.embed),
            pair: Packed::new(simd, &net.pair),
        })
    }

    /// The trunk's bias for this state of the game.
    #[inline(always)]
    pub fn trunk_bias<S: Simd>(&self, simd: S, game: &[f32; GAME_FEATURES]) -> [f32; TRUNK_UNITS] {
        self.net.game.apply(simd, game, [0.0; TRUNK_UNITS])
    }

    #[inline(always)]
    pub fn embed<S: Simd>(
        &self,
        simd: S,
        (features, bias): (&Block<BASE_FEATURES>, &[f32; TRUNK_UNITS]),
        hidden: &mut Block<TRUNK_UNITS>,
        embedding: &mut Block<EMBEDDING>,
    ) {
        self.base.apply_to_chunk(simd, features, bias, [0.0, LARGEST_INPUT], hidden);
        self.embed.apply_to_chunk(simd, hidden, &[0.0; EMBEDDING], [f32::MIN, f32::MAX], embedding);
    }

    /// What the source in `lane` of `embedding` adds to the pair units.
    #[inline(always)]
    pub fn source_sums<S: Simd>(
        &self,
        simd: S,
        embedding: &Block<EMBEDDING>,
        lane: usize,
        features: &[f32; SOURCE_FEATURES],
    ) -> [f32; PAIR_UNITS] {
        self.net.source.apply(simd, features, std::array::from_fn(|unit| embedding.0[unit][lane]))
    }

    #[inline(always)]
    pub fn score_holding<S: Simd>(&self, simd: S, source: &[f32; PAIR_UNITS]) -> f32 {
        (Floats::load_array(simd, activate(*source))
            * Floats::load_array(simd, self.net.score.0[1]))
        .reduce_sum()
    }

    /// The scores of the moves from one source to a chunk of targets.
    #[inline(always)]
    pub fn score_moves<S: Simd>(
        &self,
        simd: S,
        source: &[f32; PAIR_UNITS],
        targets: &Block<EMBEDDING>,
        features: &Block<PAIR_FEATURES>,
    ) -> Floats<S> {
        let mut sums = [Floats::splat(simd, 0.0); PAIR_UNITS];
        for (unit, sum) in sums.iter_mut().enumerate() {
            *sum = targets.load(simd, PAIR_UNITS + unit) + source[unit];
        }
        self.pair.add_group(simd, (&self.pair.read(simd, features), 0), &mut sums);
        let mut scores = [Floats::splat(simd, 0.0); 4];
        for (unit, sum) in sums.iter().enumerate() {
            scores[unit % 4] =
                sum.max(floor(unit)).mul_add(self.net.score.0[0][unit], scores[unit % 4]);
        }
        (scores[0] + scores[1]) + (scores[2] + scores[3])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trunk_unit_saturates_however_far_a_search_shifts_its_bias() {
        let (mut net, mut embedding) = (MoveNet::default(), Block::ZERO);
        net.embed.0[0][0] = 1.0;
        dispatch!(Level::new(), simd => {
            let input = (&Block::ZERO, &[100.0; TRUNK_UNITS]);
            Scorer::new(&net).embed(simd, input, &mut { Block::ZERO }, &mut embedding);
        });
        assert_eq!(embedding.0[0][0], LARGEST_INPUT);
    }
}

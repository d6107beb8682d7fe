//! How much of the opponents' fire a set of captures leaves aimed at us.
//!
//! Our *exposure* is the sum over the opponents' bases of each one's growth rate times the chance that
//! it fires at us. Growth stands for the fire, since a base that grows faster also starts much sooner.
//! Taking a base silences it but draws the fire of its neighbours, so exposure is not a sum over the
//! captures. Like the loss of a conquest it is linearised around the current schedule.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::board::Board;
use crate::forecast::geometry::Geometry;
use crate::lanes::{BaseSet, Floats, Row, only};
use crate::rules::ME;

/// Larger target weights would drown the others in rounding.
const HEAVIEST: f32 = 1e4;
const NOTHING: f32 = 1e-6;

pub struct Exposure {
    pub total: f32,
    /// By target: the exposure with it taken less that with it left, all other captures being as they are.
    pub marginal: Row,
}

impl Exposure {
    pub fn new(geometry: &Geometry, board: &Board, taken: &BaseSet) -> Self {
        let hostile = board.targets.iter().copied().collect::<BaseSet>().without(taken);
        let mut exposure = Self { total: 0.0, marginal: Row::ZERO };
        dispatch!(geometry.level, simd => for &from in &board.targets {
            let (player, fire) = (board.owners[from], board.growth[from]);
            if player == i32::from(ME) {
                continue;
            }
            let (_, weights) = geometry.target_weights(from, board.localities[from]);
            let (mut all, mut at_us) = (Floats::splat(simd, 0.0), Floats::splat(simd, 0.0));
            for chunk in 0..geometry.chunks {
                let (weight, ours) = (weights.load(simd, chunk).min(HEAVIEST), !hostile.chunk(simd, chunk));
                all += only(ours | board.owners.load(simd, chunk).simd_ne(player), weight);
                at_us += only(ours, weight);
            }
            let (all, at_us) = (all.reduce_sum(), at_us.reduce_sum());
            let aimed = fire * at_us / all.max(NOTHING);
            exposure.marginal[from] -= aimed;
            if taken.contains(from) {
                continue;
            }
            exposure.total += aimed;
            for chunk in 0..geometry.chunks {
                let (weight, is_taken) = (weights.load(simd, chunk).min(HEAVIEST), taken.chunk(simd, chunk));
                // Only a base of its own player becomes a new target by being taken.
                let added = only(board.owners.load(simd, chunk).simd_eq(player), weight);
                let (at_us, all) = (-only(is_taken, weight) + at_us, -only(is_taken, added) + all);
                let left = (at_us / all.max(NOTHING)).max(0.0).min(1.0);
                let rise = (at_us + weight) / (all + added).max(NOTHING) - left;
                exposure.marginal.store(chunk, rise.mul_add(fire, exposure.marginal.load(simd, chunk)));
            }
        });
        exposure
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strategy::scene::random_start;

    #[test]
    fn a_marginal_is_the_difference_of_two_totals() {
        let (map, state) = random_start(40, 4, 1);
        let (geometry, board) = (Geometry::new(&map), Board::new(&state, 50));
        let taken: BaseSet = board.targets.iter().copied().step_by(3).collect();
        let exposure = Exposure::new(&geometry, &board, &taken);
        assert!(exposure.total > 5.0);
        for &target in &board.targets {
            let (mut with, mut without) = (taken.clone(), taken.clone());
            with.insert(target);
            without.remove(target);
            let [with, without] =
                [with, without].map(|set| Exposure::new(&geometry, &board, &set).total);
            let marginal = exposure.marginal[target];
            assert!(
                (with - without - marginal).abs() < 0.02,
                "{target}: {with} - {without}, {marginal}"
            );
        }
    }
}

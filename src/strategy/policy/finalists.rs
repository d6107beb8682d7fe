//! Reranking: a second look at the move network's few best moves, its *finalists*.

use arrayvec::ArrayVec;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::draw::{Draws, IMPOSSIBLE};
use super::network::features::{Departure, Landfall, SOURCE_FEATURES, Vicinity, View};
use super::network::{Finalist, Reranker, Sender};
use super::observer::Observer;
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Best, LANES};
use crate::rules::{BaseId, Order, half};

const MOST: usize = 4;
/// How far a finalist's score may be below the best action's.
const REACH: f32 = 2.5;

/// The finalists among the moves that `draws` has scored, best first, with their scores.
#[inline(always)]
fn finalists<S: Simd>(
    simd: S,
    chunks: usize,
    draws: &Draws,
    source: BaseId,
) -> ArrayVec<(BaseId, f32), MOST> {
    let (mut scores, mut found) = (draws.scores, ArrayVec::new());
    let mut top = std::mem::replace(&mut scores[source], IMPOSSIBLE);
    while !found.is_full() {
        let mut best = Best::new(simd);
        for chunk in 0..chunks {
            best.offer(chunk, scores.load(simd, chunk));
        }
        let (target, score) = best.winner();
        top = top.max(score);
        if score < top - REACH {
            break;
        }
        found.push((target, std::mem::replace(&mut scores[target], IMPOSSIBLE)));
    }
    found
}

/// Corrects the scores of the finalists in `draws`.
#[inline(never)]
pub fn rerank(
    reranker: &Reranker,
    sight @ (geometry, world, fields, view): (&Geometry, &World, &Fields, &View),
    (draws, source, features): (&mut Draws, BaseId, &[f32; SOURCE_FEATURES]),
    observer: &mut dyn Observer,
) {
    dispatch!(geometry.level, simd => {
        let finalists = finalists(simd, geometry.chunks, draws, source);
        let Some(&(_, best)) = finalists.first() else { return };
        let kept = (world.units[source] - half(world.units[source])) as f32;
        let sender = Sender {
            game: view.game,
            source: *features,
            base: view.bases[source / LANES].lane(source % LANES),
            vicinity: Vicinity::of(simd, sight, (source, kept, world.step), source).into_array(),
            departure: Departure::of(world, source, best - draws.scores[source]).into_array(),
        };
        let sums = reranker.sender_sums(simd, &sender);
        for (target, score) in finalists {
            let (order, chunk, lane) =
                (Order { from: source, to: target }, target / LANES, target % LANES);
            let (landfall, units) = Landfall::of((geometry, world, fields), order, score - best);
            let arrival = world.step + geometry.flights[source][target];
            let finalist = Finalist {
                target,
                pair: draws.pairs[chunk].lane(lane),
                base: view.bases[chunk].lane(lane),
                vicinity: Vicinity::of(simd, sight, (target, units, arrival), source).into_array(),
                landfall: landfall.into_array(),
            };
            draws.scores[target] += reranker.correction(simd, sums, &finalist);
            observer.finalist(&sender, &finalist);
        }
    });
}

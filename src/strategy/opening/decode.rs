//! Decoding one entry of a schedule: when its target falls, who pays, and what that costs.
//!
//! The count is exact in whole units for troops that trade one for one, with the target's interest.
//! A vector holds the steps of a span.

use fearless_simd::prelude::*;

use super::board::Board;
use super::prices::{Aim, Prices};
use super::schedule::Entry;
use super::supply::{CLOSED, Supply};
use crate::forecast::geometry::Geometry;
use crate::lanes::{BaseSet, Floats, INDICES, LANES, Row, only};
use crate::rules::BaseId;

/// The fall of one target.
pub struct Fall {
    /// The step on which it is taken or emptied.
    pub step: f32,
    /// The units that it takes.
    pub paid: f32,
    pub feeders: BaseSet,
    /// If the feeders leave it just empty: the one that takes it a step later, with one more unit.
    pub closer: Option<BaseId>,
    /// The cost of the hits that the refunds take back.
    undone: f32,
}

/// Gets the course of a siege, span by span: the target's size and the units landed so far.
pub trait Witness {
    fn span(&mut self, _span: usize, _size: [f32; LANES], _landed: [f32; LANES]) {}

    /// `units` that were counted as landed by `step` are refunded.
    fn refund(&mut self, _step: usize, _units: f32) {}
}

impl Witness for () {}

pub struct Decoder<'a> {
    pub geometry: &'a Geometry,
    pub board: &'a Board,
    pub prices: Prices,
    pub aim: &'a Aim,
}

/// Each lane's sum of the lanes before it.
#[inline(always)]
fn running_sum<S: Simd>(values: Floats<S>) -> Floats<S> {
    let mut sums = values.shift_elements_right::<1>(0.0);
    sums += sums.shift_elements_right::<1>(0.0);
    sums += sums.shift_elements_right::<2>(0.0);
    sums += sums.shift_elements_right::<4>(0.0);
    sums + sums.shift_elements_right::<8>(0.0)
}

#[inline(always)]
fn interest<S: Simd>(units: Floats<S>) -> Floats<S> {
    units.max(0.0).mul_add(0.01, 0.001).floor()
}

/// What is left of `undisturbed` after the loss of `lost` and of the interest on all that is lost.
/// Also returns the interest lost in this span.
#[inline(always)]
fn after_interest<S: Simd>(undisturbed: Floats<S>, lost: Floats<S>) -> (Floats<S>, f32) {
    let full = interest(undisturbed);
    let mut forgone = full - interest(undisturbed - lost);
    loop {
        let earlier = running_sum(forgone);
        let left = undisturbed - lost - earlier;
        let revised = full - interest(left);
        if revised.simd_eq(forgone).all_true() {
            return (left, (earlier + forgone)[LANES - 1]);
        }
        forgone = revised;
    }
}

impl Decoder<'_> {
    /// Decodes `entry` on the supply `before` and writes what is left to `after`. Returns the cost,
    /// and the fall unless it lies beyond the horizon; then nothing is sent.
    #[inline(always)]
    pub fn decode<S: Simd>(
        &self,
        simd: S,
        entry: &Entry,
        (before, after): (&Supply, &mut Supply),
        witness: &mut impl Witness,
    ) -> (f32, Option<Fall>) {
        let (board, prices, target) = (self.board, &self.prices, entry.target);
        let (mut arrivals, mut first) = (Row::ZERO, Floats::splat(simd, CLOSED));
        for chunk in 0..self.geometry.chunks {
            let flight = self.geometry.flights_to_others[target].load(simd, chunk);
            let allowed = !entry.banned.chunk(simd, chunk);
            let arrival = allowed
                .select(before.ready.load(simd, chunk) + flight, Floats::splat(simd, CLOSED));
            arrivals.store(chunk, arrival);
            first = first.min(arrival);
        }
        let first_span = (first.reduce_min() as usize / LANES).min(board.spans);
        let offsets = INDICES.load(simd, 0);
        let (mut costs, mut started) = (Floats::splat(simd, 0.0), BaseSet::default());
        let (mut landed_before, mut rate, mut interest_lost) = (0.0, 0.0, 0.0);
        let mut wait = u32::from(entry.delay);
        for (span, undisturbed) in board.sizes(target).iter().enumerate().skip(first_span) {
            let steps = offsets + (span * LANES) as f32;
            let mut landed = offsets.mul_add(rate, landed_before + rate);
            let arrived =
                arrivals.at_most(simd, self.geometry.chunks, ((span + 1) * LANES - 1) as f32);
            for source in arrived.without(&started) {
                let streamed = steps - arrivals[source];
                landed += only(
                    streamed.simd_ge(0.0),
                    streamed.mul_add(board.growth[source], before.stock[source]),
                );
                rate += board.growth[source];
            }
            (started, landed_before) = (arrived, landed[LANES - 1]);

            let undisturbed = Floats::load_array_ref(simd, undisturbed);
            let mut size = undisturbed - landed - interest_lost;
            if undisturbed.simd_ge(100.0).any_true() {
                let lost;
                (size, lost) = after_interest(undisturbed, landed + interest_lost);
                interest_lost += lost;
            }
            let fallen = (size.simd_le(0.0) & landed.simd_gt(0.0)).to_bitmask();
            let down = fallen.count_ones();
            let fallen = fallen & fallen << wait;
            wait = wait.saturating_sub(down);
            let lane = fallen.trailing_zeros() as usize;
            let standing = offsets.simd_lt(lane as f32);
            let (left, spent) = (only(standing, size), only(standing, landed));
            costs = left.mul_add(prices.rival[span], spent.mul_add(prices.own[span], costs));
            witness.span(span, left.to_array(), spent.to_array());
            if fallen != 0 {
                let step = span * LANES + lane;
                let fall = self.settle(
                    simd,
                    entry,
                    &arrivals,
                    (step as f32, size[lane], landed[lane]),
                    (before, after),
                    witness,
                );
                if let Aim::Investment(investment) = self.aim {
                    let gain =
                        investment.gain(simd, board, self.geometry.chunks, target, (before, after));
                    if gain <= 0.0 || entry.empty_only {
                        break;
                    }
                    return (-gain, Some(fall));
                }
                let mut cost = prices.neglect(target, first_span)
                    + costs.reduce_sum()
                    + fall.undone
                    + fall.paid * prices.unit[step];
                if !entry.empty_only {
                    let taken = (after.ready[target] as usize - 1).min(board.spans * LANES);
                    cost -= prices.unit[taken] + board.growth[target] * prices.stream[taken];
                }
                return (cost, Some(fall));
            }
        }
        after.clone_from(before);
        (prices.neglect(target, board.spans), None)
    }

    /// Takes the units for a fall out of the supply. With all that has `landed` by `step`, the
    /// target is down to `size`, which is zero or less. What is too much is a *refund*: first to
    /// the spared feeders, and first to the farthest, for whom it is the earliest output.
    #[inline(always)]
    fn settle<S: Simd>(
        &self,
        simd: S,
        entry: &Entry,
        arrivals: &Row,
        (step, size, landed): (f32, f32, f32),
        (before, after): (&Supply, &mut Supply),
        witness: &mut impl Witness,
    ) -> Fall {
        let (geometry, growth, target) = (self.geometry, &self.board.growth, entry.target);
        let flights = &geometry.flights_to_others[target];
        let mut feeders = BaseSet::default();
        for chunk in 0..geometry.chunks {
            let feeds = arrivals.load(simd, chunk).simd_le(step);
            let drained_until = -flights.load(simd, chunk) + (step + 1.0);
            after.ready.store(chunk, feeds.select(drained_until, before.ready.load(simd, chunk)));
            after.stock.store(
                chunk,
                feeds.select(growth.load(simd, chunk), before.stock.load(simd, chunk)),
            );
            feeders.insert_chunk(chunk, feeds);
        }
        let mut surplus =
            (-size - f32::from(!entry.empty_only)).min(landed - f32::from(!entry.empty_only));
        let (paid, mut taken, mut closer) = (landed - surplus, step, None);
        if surplus < 0.0 {
            let nearest = feeders.extreme(simd, geometry.chunks, flights, -1.0);
            after.claim(nearest, growth[nearest], 1.0);
            (taken, closer) = (step + 1.0, Some(nearest));
        }
        let mut undone = 0.0;
        while surplus > 0.0 {
            let spared = feeders.shared_with(&entry.spared);
            let farthest = if spared.is_empty() { &feeders } else { &spared }.extreme(
                simd,
                geometry.chunks,
                flights,
                1.0,
            );
            let given = before.stock[farthest] + growth[farthest] * (step - arrivals[farthest]);
            (after.ready[farthest], after.stock[farthest]) =
                (before.ready[farthest], before.stock[farthest]);
            if given > surplus {
                after.claim(farthest, growth[farthest], given - surplus);
            } else {
                feeders.remove(farthest);
            }
            let (mut early, mut hit) = (surplus.min(given) - growth[farthest], step as usize);
            while early > 0.0 && hit > arrivals[farthest] as usize {
                hit -= 1;
                undone += early
                    * (self.prices.rival.as_flattened()[hit] - self.prices.own.as_flattened()[hit]);
                witness.refund(hit, early);
                early -= growth[farthest];
            }
            surplus -= given;
        }
        if !entry.empty_only {
            after.ready[target] = taken.max(self.board.earliest[target]) + 1.0;
            after.stock[target] = growth[target];
        }
        Fall { step, paid, feeders, closer, undone }
    }
}

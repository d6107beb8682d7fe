//! Decoding one entry of a schedule: when its target falls, who pays, and what that costs.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::board::Board;
use super::prices::{Aim, Prices};
use super::schedule::Entry;
use super::siege::{Siege, steps};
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
    pub suppliers: BaseSet,
    /// If the suppliers leave it just empty: the one that takes it a step later, with one more unit.
    pub closer: Option<BaseId>,
}

pub struct Decoder<'a> {
    pub geometry: &'a Geometry,
    pub board: &'a Board,
    pub prices: Prices,
    pub aim: &'a Aim,
}

impl Decoder<'_> {
    /// Decodes `entry` on the supply `before`, writes what is left to `after`, and leaves its course
    /// in `siege`. Returns the cost, and the fall unless it lies beyond the horizon; then nothing is
    /// sent.
    #[inline(always)]
    pub fn decode<S: Simd>(
        &self,
        simd: S,
        entry: &Entry,
        (before, after): (&Supply, &mut Supply),
        siege: &mut Siege,
    ) -> (f32, Option<Fall>) {
        let (board, prices, target) = (self.board, &self.prices, entry.target);
        let mut arrivals = Row::ZERO;
        if let Some(step) = self.besiege(simd, entry, before, &mut arrivals, siege) {
            let fall = self.settle(simd, entry, (&arrivals, step), (before, after), siege);
            let Aim::Investment(investment) = self.aim else {
                let mut cost = prices.neglect(target, siege.first)
                    + siege.cost(simd, prices, step)
                    + fall.paid * prices.unit[step as usize];
                if !entry.empty_only {
                    let taken = (after.ready[target] as usize - 1).min(board.spans * LANES);
                    cost -= prices.unit[taken] + board.growth[target] * prices.stream[taken];
                }
                return (cost, Some(fall));
            };
            let setting = (board, self.geometry.chunks, prices.compounding);
            let gain = investment.gain(simd, setting, entry, (before, after));
            // The last span ends on another step in each renewal, and no capture may depend on that.
            if gain > 0.0 && step <= board.horizon && !entry.empty_only {
                return (-gain, Some(fall));
            }
        }
        after.clone_from(before);
        (prices.neglect(target, board.spans), None)
    }

    /// The same outside the annealer's loop: all such callers share one copy of the vector code.
    #[inline(never)]
    pub fn decode_alone(
        &self,
        entry: &Entry,
        supplies: (&Supply, &mut Supply),
        siege: &mut Siege,
    ) -> (f32, Option<Fall>) {
        dispatch!(self.geometry.level, simd => self.decode(simd, entry, supplies, siege))
    }

    /// Lands all the `supply` that is not banned, and returns the step of the fall. Also gives the
    /// step of each source's first landing.
    #[inline(always)]
    fn besiege<S: Simd>(
        &self,
        simd: S,
        entry: &Entry,
        supply: &Supply,
        arrivals: &mut Row,
        siege: &mut Siege,
    ) -> Option<f32> {
        let (board, chunks) = (self.board, self.geometry.chunks);
        let mut first = Floats::splat(simd, CLOSED);
        for chunk in 0..chunks {
            let flight = self.geometry.flights_to_others[entry.target].load(simd, chunk);
            let allowed = !entry.banned.chunk(simd, chunk);
            let arrival = allowed
                .select(supply.ready.load(simd, chunk) + flight, Floats::splat(simd, CLOSED));
            arrivals.store(chunk, arrival);
            first = first.min(arrival);
        }
        siege.begin((first.reduce_min() as usize / LANES).min(board.spans));
        let (mut started, mut landed_before, mut rate) = (BaseSet::default(), 0.0, 0.0);
        let mut wait = u32::from(entry.delay);
        for (span, undisturbed) in board.sizes(entry.target).iter().enumerate().skip(siege.first) {
            let mut landed = INDICES.load(simd, 0).mul_add(rate, landed_before + rate);
            let arrived = arrivals.at_most(simd, chunks, ((span + 1) * LANES - 1) as f32);
            for source in arrived.without(&started) {
                let streamed = steps(simd, span) - arrivals[source];
                landed += only(
                    streamed.simd_ge(0.0),
                    streamed.mul_add(board.growth[source], supply.stock[source]),
                );
                rate += board.growth[source];
            }
            (started, landed_before) = (arrived, landed[LANES - 1]);
            let left = siege.land(span, undisturbed, landed);
            let down = (left.simd_le(0.0) & landed.simd_gt(0.0)).to_bitmask();
            let fallen = down & down << wait;
            if fallen != 0 {
                return Some((span * LANES) as f32 + fallen.trailing_zeros() as f32);
            }
            wait = wait.saturating_sub(down.count_ones());
        }
        None
    }

    /// Takes the units for a fall on `step` out of the supply. What is too much is a *refund*: first
    /// to the spared suppliers, and first to the farthest, for whom it is the earliest output.
    #[inline(always)]
    fn settle<S: Simd>(
        &self,
        simd: S,
        entry: &Entry,
        (arrivals, step): (&Row, f32),
        (before, after): (&Supply, &mut Supply),
        siege: &mut Siege,
    ) -> Fall {
        let (geometry, growth, target) = (self.geometry, &self.board.growth, entry.target);
        let flights = &geometry.flights_to_others[target];
        let mut suppliers = BaseSet::default();
        for chunk in 0..geometry.chunks {
            let supplies = arrivals.load(simd, chunk).simd_le(step);
            let drained_until = -flights.load(simd, chunk) + (step + 1.0);
            after
                .ready
                .store(chunk, supplies.select(drained_until, before.ready.load(simd, chunk)));
            after.stock.store(
                chunk,
                supplies.select(growth.load(simd, chunk), before.stock.load(simd, chunk)),
            );
            suppliers.insert_chunk(chunk, supplies);
        }
        let surplus = |siege: &Siege| {
            let (landed, left) = siege.at(step as usize);
            (-left).min(landed) - f32::from(!entry.empty_only)
        };
        let (mut spare, mut taken, mut closer) = (surplus(siege), step, None);
        if spare < 0.0 {
            let nearest = suppliers.extreme(simd, geometry.chunks, flights, -1.0);
            after.claim(nearest, growth[nearest], 1.0);
            (taken, closer) = (step + 1.0, Some(nearest));
        }
        let mut unpaid = suppliers.clone();
        while spare > 0.0 && !unpaid.is_empty() {
            let spared = unpaid.shared_with(&entry.spared);
            let first_in_line = if spared.is_empty() { &unpaid } else { &spared };
            let source = first_in_line.extreme(simd, geometry.chunks, flights, 1.0);
            let given = before.stock[source] + growth[source] * (step - arrivals[source]);
            // A hit that is taken back no longer cuts the target's interest, so a refund can be too large.
            let (mut refunded, mut refund) = (0.0, spare.min(given));
            while refund != refunded {
                let stream = (arrivals[source]..=step, growth[source]);
                siege.refund(simd, self.board.sizes(target), stream, [refunded, refund]);
                spare = surplus(siege);
                (refunded, refund) = (refund, (refund + spare.min(0.0)).max(0.0));
            }
            (after.ready[source], after.stock[source]) =
                (before.ready[source], before.stock[source]);
            after.claim(source, growth[source], given - refunded);
            unpaid.remove(source);
            if refunded == given {
                suppliers.remove(source);
            }
        }
        if !entry.empty_only {
            after.ready[target] = taken.max(self.board.earliest[target]) + 1.0;
            after.stock[target] = growth[target];
        }
        Fall { step, paid: siege.at(step as usize).0 - spare, suppliers, closer }
    }
}

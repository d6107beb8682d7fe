//! The state of decoding between two entries, from which a changed schedule is decoded again.

use fearless_simd::prelude::*;

use super::decode::{Decoder, Fall};
use super::schedule::Entry;
use super::supply::{CLOSED, Supply};
use crate::lanes::BaseSet;

#[derive(Clone)]
pub struct Stage {
    pub supply: Supply,
    /// The sum over all entries before it.
    pub cost: f32,
    /// The step on which the entry before it falls, and who supplies that.
    pub fall: Option<f32>,
    pub suppliers: BaseSet,
}

/// The stages before and after the first entry.
#[inline(always)]
fn around(stages: &mut [Stage]) -> (&Stage, &mut Stage) {
    let [before, after, ..] = stages else { unreachable!("a stage follows every entry") };
    (before, after)
}

/// Fills the second of `stages` by `decode`, and returns the step of the fall.
#[inline(always)]
pub fn advance(
    stages: &mut [Stage],
    decode: impl FnOnce((&Supply, &mut Supply)) -> (f32, Option<Fall>),
) -> Option<f32> {
    let (before, after) = around(stages);
    let (cost, fall) = decode((&before.supply, &mut after.supply));
    after.cost = before.cost + cost;
    (after.fall, after.suppliers) =
        fall.map(|fall| (Some(fall.step), fall.suppliers)).unwrap_or_default();
    after.fall
}

impl Decoder<'_> {
    pub fn first_stage(&self) -> Stage {
        let supply = self.board.supply.clone();
        Stage { supply, cost: 0.0, fall: None, suppliers: BaseSet::default() }
    }

    /// Fills the second of `stages` from the `old` stages of `entry`, if none of the sources that have
    /// `changed` since then can supply it. Returns whether that is so.
    #[inline(always)]
    pub fn carry_over<S: Simd>(
        &self,
        simd: S,
        entry: &Entry,
        stages: &mut [Stage],
        (old, changed): (&[Stage], &BaseSet),
    ) -> bool {
        let ((before, after), [old_before, old_after]) = (around(stages), [&old[0], &old[1]]);
        let (flights, mut in_time) =
            (&self.geometry.flights_to_others[entry.target], BaseSet::default());
        let fall = old_after.fall.unwrap_or(CLOSED);
        for chunk in 0..self.geometry.chunks {
            let ready = before
                .supply
                .ready
                .load(simd, chunk)
                .min(old_before.supply.ready.load(simd, chunk));
            in_time.insert_chunk(chunk, (ready + flights.load(simd, chunk)).simd_le(fall));
        }
        if !in_time.shared_with(changed).without(&entry.banned).is_empty() {
            return false;
        }
        for chunk in 0..self.geometry.chunks {
            let (changed, new, old) =
                (changed.chunk(simd, chunk), &before.supply, &old_after.supply);
            after.supply.ready.store(
                chunk,
                changed.select(new.ready.load(simd, chunk), old.ready.load(simd, chunk)),
            );
            after.supply.stock.store(
                chunk,
                changed.select(new.stock.load(simd, chunk), old.stock.load(simd, chunk)),
            );
        }
        after.cost = old_after.cost + (before.cost - old_before.cost);
        (after.fall, after.suppliers) = (old_after.fall, old_after.suppliers.clone());
        true
    }
}

//! The course of one target's siege: what lands on it, and what is left of it.
//!
//! The count is exact in whole units for troops that trade one for one, with the target's interest.
//! A vector holds the steps of a span.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;

use super::board::Span;
use super::prices::Prices;
use crate::forecast::growth::interest;
use crate::lanes::{Floats, INDICES, LANES, only};
use crate::rules::HUNDRED;

#[derive(Clone, Copy, Default)]
struct Course {
    /// By step: all units that have landed, and the target's size, which goes on below zero.
    landed: Span,
    left: Span,
}

pub struct Siege {
    /// The span of the first landing. Nothing is kept for earlier ones.
    pub first: usize,
    /// By span.
    course: Vec<Course>,
    /// By span: the interest that the target has lost before it.
    forgone: Vec<f32>,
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

/// What is left of `undisturbed` after the loss of `lost` and of the interest on all that is lost.
/// Also returns the interest lost in this span.
#[inline(always)]
fn after_interest<S: Simd>(undisturbed: Floats<S>, lost: Floats<S>) -> (Floats<S>, f32) {
    if undisturbed.simd_lt(HUNDRED as f32).all_true() {
        return (undisturbed - lost, 0.0);
    }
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

/// The steps of a span.
#[inline(always)]
pub fn steps<S: Simd>(simd: S, span: usize) -> Floats<S> {
    INDICES.load(simd, 0) + (span * LANES) as f32
}

impl Siege {
    pub fn new(spans: usize) -> Self {
        Self { first: 0, course: vec![Course::default(); spans], forgone: vec![0.0; spans + 1] }
    }

    #[inline(always)]
    pub fn begin(&mut self, first: usize) {
        (self.first, self.forgone[first]) = (first, 0.0);
    }

    /// Records what has `landed` in a span, and returns what is left of the `undisturbed` sizes.
    #[inline(always)]
    pub fn land<S: Simd>(
        &mut self,
        span: usize,
        undisturbed: &Span,
        landed: Floats<S>,
    ) -> Floats<S> {
        let undisturbed = Floats::load_array_ref(landed.simd, undisturbed);
        let (left, forgone) = after_interest(undisturbed, landed + self.forgone[span]);
        self.forgone[span + 1] = self.forgone[span] + forgone;
        landed.store_array(&mut self.course[span].landed);
        left.store_array(&mut self.course[span].left);
        left
    }

    /// Changes the refund of a stream that lands on the steps `lands`, from its last `old` units to
    /// its last `new` ones.
    #[inline(always)]
    pub fn refund<S: Simd>(
        &mut self,
        simd: S,
        sizes: &[Span],
        (lands, growth): (RangeInclusive<f32>, f32),
        [old, new]: [f32; 2],
    ) {
        let (first, last) = lands.into_inner();
        let changed = first.max(last - old.max(new) / growth);
        let spans = changed as usize / LANES..=last as usize / LANES;
        for (span, sizes) in spans.clone().zip(&sizes[spans]) {
            let steps = steps(simd, span);
            let later = (-steps + last) * growth;
            let change = (-later + old).max(0.0) - (-later + new).max(0.0);
            let landed = Floats::load_array_ref(simd, &self.course[span].landed);
            self.land(span, sizes, landed + only(steps.simd_ge(first), change));
        }
    }

    /// The units that have landed by `step`, and the target's size on it.
    #[inline(always)]
    pub fn at(&self, step: usize) -> (f32, f32) {
        let Course { landed, left } = &self.course[step / LANES];
        (landed[step % LANES], left[step % LANES])
    }

    /// The cost of both sides' units from the first span until the `fall`.
    #[inline(always)]
    pub fn cost<S: Simd>(&self, simd: S, prices: &Prices, fall: f32) -> f32 {
        let mut costs = Floats::splat(simd, 0.0);
        for span in self.first..=fall as usize / LANES {
            let Course { landed, left } = &self.course[span];
            let spent = Floats::load_array_ref(simd, landed)
                * Floats::load_array_ref(simd, &prices.own[span]);
            let cost = Floats::load_array_ref(simd, left).mul_add(prices.rival[span], spent);
            costs += only(steps(simd, span).simd_lt(fall), cost);
        }
        costs.reduce_sum()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::random::Random;
    use crate::rules::{self, Units};

    const SPANS: usize = 4;

    /// The sizes of a base that grows by 2 from `start` and takes these `hits`.
    fn replay(start: Units, hits: impl Fn(usize) -> Units) -> Vec<f32> {
        let sizes = (0..SPANS * LANES).scan(start, |units, step| {
            *units = rules::grown(*units, 2) - hits(step);
            Some(*units as f32)
        });
        sizes.collect()
    }

    #[test]
    fn a_refund_gives_the_target_its_interest_back() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let (start, first, last) =
                (90 + random.below(300) as Units, random.below(20), 30 + random.below(34));
            let refund = random.below(3 * (last - first + 1));
            let paid = 3 * (last - first + 1) - refund;
            let hits = |step: usize| {
                step.checked_sub(first).map_or(0, |age| paid.saturating_sub(3 * age).min(3))
            };
            let (undisturbed, mut siege) = (replay(start, |_| 0), Siege::new(SPANS));
            let sizes = undisturbed.as_chunks().0;
            dispatch!(Level::new(), simd => {
                for (span, sizes) in sizes.iter().enumerate() {
                    siege.land(span, sizes, (steps(simd, span) - first as f32 + 1.0).max(0.0) * 3.0);
                }
                siege.refund(simd, sizes, (first as f32..=last as f32, 3.0), [0.0, refund as f32]);
            });
            let found: Vec<f32> = (0..=last).map(|step| siege.at(step).1).collect();
            assert_eq!(found, replay(start, |step| hits(step) as Units)[..=last]);
        }
    }
}

//! The timeline of every base, boiled down to what the policy reads. It is the fast copy of
//! [`Timeline`](super::timeline::Timeline), right to within a few units.
//!
//! A timeline *ends* with the last known landing. It *flips* when the owner first changes. The
//! *slack* of an own base is what it has left after the worst hit, and negative if that hit takes it.

use fearless_simd::prelude::*;

use super::battle::{Landing, Rivals};
use super::growth::Curve;
use crate::lanes::{Floats, Mask, Row, exp, only};
use crate::rules::{BaseId, CAP, Garrison, INTEREST_RATE, ME, Step, Units};

/// A step after the end of any game.
pub const NEVER: Step = 30_000;

#[derive(Clone, Default)]
pub struct Outlooks {
    pub end_owner: Row<i32>,
    pub end_units: Row<Units>,
    pub end_step: Row<Step>,
    /// The threshold and the power of the owner at the end.
    pub end_threshold: Row,
    pub end_power: Row,
    pub flip_step: Row<Step>,
    pub slack: Row<Units>,
    /// The step of the worst hit.
    pub slack_step: Row<Step>,
}

impl Outlooks {
    /// Follows one base from `now` through its landings, which are listed last first.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        base: BaseId,
        (mut garrison, growth): (Garrison, Units),
        now: Step,
        landings: &[Landing],
        rivals: &Rivals,
    ) {
        let curve = Curve::of(growth);
        let (mut step, mut flip, mut worst) = (now, NEVER, (CAP, NEVER));
        for landing in landings.iter().rev() {
            let owner = garrison.owner;
            garrison.units =
                curve.jump(garrison.units, landing.step - step, rivals.threshold(owner));
            step = landing.step;
            landing.hit(&mut garrison, &rivals.powers);
            if flip == NEVER && garrison.owner != owner {
                flip = step;
                if owner == ME {
                    worst = (
                        -1 - (garrison.units as f32 * rivals.power(garrison.owner)) as Units,
                        step,
                    );
                }
            } else if flip == NEVER && owner == ME && landing.owner != ME {
                worst = worst.min((garrison.units, step));
            }
        }
        self.end_owner[base] = garrison.owner.into();
        self.end_units[base] = garrison.units;
        self.end_step[base] = step;
        self.end_threshold[base] = rivals.threshold(garrison.owner) as f32;
        self.end_power[base] = rivals.power(garrison.owner);
        self.flip_step[base] = flip;
        (self.slack[base], self.slack_step[base]) = worst;
    }

    /// The bases of a chunk that end as ours.
    #[inline(always)]
    pub fn ends_own<S: Simd>(&self, simd: S, chunk: usize) -> Mask<S> {
        self.end_owner.load(simd, chunk).simd_eq(i32::from(ME))
    }

    /// How close the end garrisons of a chunk are to their threshold: 1 at it, and a half about 17
    /// steps before.
    #[inline(always)]
    pub fn ripeness<S: Simd>(&self, simd: S, chunk: usize) -> Floats<S> {
        let threshold = self.end_threshold.load(simd, chunk);
        let part = (self.end_units.floats(simd, chunk) * threshold.approximate_recip()).min(1.0);
        part * part * part * part
    }

    /// The end garrisons of a chunk, grown or discounted to `step` on the smooth curve through the
    /// rules' staircase, with an opponent's halvings.
    #[inline(always)]
    pub fn size_at<S: Simd>(&self, chunk: usize, growth: Floats<S>, step: Floats<S>) -> Floats<S> {
        let simd = step.simd;
        let units = self.end_units.floats(simd, chunk);
        let threshold = self.end_threshold.load(simd, chunk);
        let principal = (growth - 0.5) * INTEREST_RATE.recip();
        let ceiling = threshold + principal;
        let halving = threshold.mul_add(0.5, principal) * ceiling.approximate_recip();
        let halving = self.ends_own(simd, chunk).select(Floats::splat(simd, 1.0), halving);
        let years = ((step - self.end_step.floats(simd, chunk)) * INTEREST_RATE).min(3.0);
        let mut capital = (units + principal) * exp(years);
        for _ in 0..3 {
            capital = capital.simd_gt(ceiling).select(capital * halving, capital);
        }
        only(units.simd_gt(0.0), (capital - principal).max(units * 0.25).min(threshold))
    }

    /// The slack of a chunk, discounted to `step`.
    #[inline(always)]
    pub fn slack_at<S: Simd>(&self, chunk: usize, step: Floats<S>) -> Floats<S> {
        let due = self.slack_step.floats(step.simd, chunk);
        let years = only(due.simd_lt(NEVER as f32), (step - due) * INTEREST_RATE).min(0.0);
        self.slack.floats(step.simd, chunk) * exp(years)
    }
}

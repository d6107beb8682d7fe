//! The outlooks of all bases in rows, and what a troop would meet at a chunk of them.

use fearless_simd::prelude::*;

use super::battle::Rivals;
use super::growth::Curve;
use super::outlook::{NEVER, Outlook};
use crate::lanes::{Floats, Mask, Row, exp, only};
use crate::rules::{BaseId, Garrison, INTEREST_RATE, ME, Step, Units, half};

/// What a base usually keeps after a shot, beyond half its threshold.
const OVERSHOOT: Units = 3;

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
    /// The steps of the first shot up to the end and of the first after it, and those between later ones.
    pub early_shot: Row,
    pub late_shot: Row,
    pub reload: Row,
    /// The sooner of those two shots.
    pub next_shot: Row,
    pub feud: Row,
    pub feud_step: Row,
}

/// The bases of a chunk on some step.
pub struct Arrival<S: Simd> {
    /// The end garrisons, grown or discounted to it.
    pub size: Floats<S>,
    /// The steps from it to the next shot.
    pub wait: Floats<S>,
    /// About the units of a shot that is fired between it and the end.
    pub unfired: Floats<S>,
}

impl Outlooks {
    #[inline(always)]
    pub(super) fn set(&mut self, base: BaseId, outlook: &Outlook, growth: Units, rivals: &Rivals) {
        let (Garrison { owner, units }, curve) = (outlook.end, Curve::of(growth));
        let threshold = rivals.threshold(owner);
        self.end_owner[base] = owner.into();
        self.end_units[base] = units;
        self.end_step[base] = outlook.end_step;
        self.end_threshold[base] = threshold as f32;
        self.end_power[base] = rivals.power(owner);
        self.flip_step[base] = outlook.flip_step;
        (self.slack[base], self.slack_step[base]) = outlook.slack;
        self.early_shot[base] = outlook.early_shot as f32;
        (self.feud[base], self.feud_step[base]) = (outlook.feud.0 as f32, outlook.feud.1 as f32);
        self.late_shot[base] = NEVER as f32;
        if owner != ME && units > 0 {
            let mut kept = units;
            if units > threshold {
                kept -= half(units);
                self.early_shot[base] = outlook.early_shot.min(outlook.end_step) as f32;
            }
            self.late_shot[base] = (outlook.end_step + curve.wait(kept, threshold)) as f32;
            self.reload[base] = curve.wait(half(threshold) + OVERSHOOT, threshold) as f32;
        }
        self.next_shot[base] = self.early_shot[base].min(self.late_shot[base]);
    }

    /// Whether `base` ends as ours.
    #[inline(always)]
    pub fn is_own(&self, base: BaseId) -> bool {
        self.end_owner[base] == i32::from(ME)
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

    /// A chunk on `step`, on the smooth curve through the rules' staircase and with an opponent's halvings.
    #[inline(always)]
    pub fn at<S: Simd>(&self, chunk: usize, growth: Floats<S>, step: Floats<S>) -> Arrival<S> {
        let simd = step.simd;
        let units = self.end_units.floats(simd, chunk);
        let (threshold, reload) =
            (self.end_threshold.load(simd, chunk), self.reload.load(simd, chunk));
        let since = step - self.late_shot.load(simd, chunk);
        let halved = since.simd_gt(0.0);
        let reloading = since - ((since - 0.5) * reload.approximate_recip()).floor() * reload;
        let kept = units.simd_gt(threshold).select(units * 0.5, units);
        let start = halved.select(threshold.mul_add(0.5, OVERSHOOT as f32), kept);
        let steps = halved.select(reloading, step - self.end_step.floats(simd, chunk));
        let principal = (growth - 0.5) * INTEREST_RATE.recip();
        let capital = (start + principal) * exp((steps * INTEREST_RATE).min(3.0));
        let early = self.early_shot.load(simd, chunk) - step;
        let wait = halved.select(reload - reloading, -since);
        Arrival {
            size: only(units.simd_gt(0.0), (capital - principal).max(units * 0.25).min(threshold)),
            unfired: only(early.simd_ge(0.0) & early.simd_lt((NEVER / 2) as f32), threshold * 0.4),
            wait: early.simd_ge(0.0).select(early.min(wait), wait),
        }
    }

    /// The slack of a chunk, discounted to `step`.
    #[inline(always)]
    pub fn slack_at<S: Simd>(&self, chunk: usize, step: Floats<S>) -> Floats<S> {
        let due = self.slack_step.floats(step.simd, chunk);
        let years = only(due.simd_lt(NEVER as f32), (step - due) * INTEREST_RATE).min(0.0);
        self.slack.floats(step.simd, chunk) * exp(years)
    }
}

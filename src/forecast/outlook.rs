//! The timeline of a base, boiled down to what the policy reads. It is the fast copy of
//! [`Timeline`](super::timeline::Timeline), right to within a few units.
//!
//! A timeline *ends* with the last known landing. It *flips* when the owner first changes. The
//! *slack* of an own base is what it has left after the worst hit, and negative if that hit takes it. A
//! *feud* is a fight between two opponents.

use super::battle::{Landing, Rivals};
use super::growth::Curve;
use crate::rules::{CAP, Garrison, ME, Step, Units};

/// A step after the end of any game.
pub const NEVER: Step = 30_000;

/// A step this far ahead counts half in [`Outlook::held`].
const PATIENCE: f32 = 80.0;

/// The outlook of one base.
pub struct Outlook {
    pub end: Garrison,
    pub end_step: Step,
    pub flip_step: Step,
    /// The slack, and the step of the worst hit.
    pub slack: (Units, Step),
    /// The step of the first shot that it fires before the end.
    pub early_shot: Step,
    /// The units that each side loses in its feuds, and the step of the last.
    pub feud: (Units, Step),
    /// The part of the future in which it is ours, with near steps counting more.
    pub held: f32,
}

/// What one more own troop would do to a base.
pub struct Impact {
    /// The garrison that it would meet.
    pub met: Garrison,
    /// The outlooks from its landing on.
    pub without: Outlook,
    pub with: Outlook,
}

impl Outlook {
    /// Follows one base from `now` through its landings, in their order.
    #[inline(always)]
    pub(super) fn of<'a>(
        (start, growth): (Garrison, Units),
        now: Step,
        landings: impl Iterator<Item = &'a Landing>,
        rivals: &Rivals,
    ) -> Self {
        let curve = Curve::of(growth);
        let mut outlook = Self {
            end: start,
            end_step: now,
            flip_step: NEVER,
            slack: (CAP, NEVER),
            early_shot: NEVER,
            feud: (0, 0),
            held: f32::from(start.owner == ME),
        };
        for landing in landings {
            let (Garrison { owner, units }, step) = (outlook.end, landing.step);
            let threshold = rivals.threshold(owner);
            if owner != ME && units > 0 {
                let shot = outlook.end_step + curve.wait(units, threshold);
                outlook.early_shot = outlook.early_shot.min(if shot < step { shot } else { NEVER });
            }
            let met = curve.jump(units, step - outlook.end_step, threshold);
            (outlook.end.units, outlook.end_step) = (met, step);
            landing.hit(&mut outlook.end, &rivals.powers);
            if owner != ME && landing.owner != ME && landing.owner != owner {
                outlook.feud = (outlook.feud.0 + met.min(landing.units.into()), step);
            }
            let end = outlook.end;
            if end.owner != owner {
                let won = f32::from(end.owner == ME) - f32::from(owner == ME);
                outlook.held += won * PATIENCE / (PATIENCE + (step - now) as f32);
                if outlook.flip_step == NEVER && owner == ME {
                    let lack = (end.units as f32 * rivals.power(end.owner)) as Units;
                    outlook.slack = (-1 - lack, step);
                }
                outlook.flip_step = outlook.flip_step.min(step);
            } else if outlook.flip_step == NEVER && owner == ME && landing.owner != ME {
                outlook.slack = outlook.slack.min((end.units, step));
            }
        }
        outlook
    }
}

//! What a planner sees of the clock.

use super::{Clock, Effort};

/// The time for one piece of planning.
pub struct Allowance<'a> {
    clock: &'a mut Clock,
    seconds: f64,
    spare_before: f64,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(clock: &'a mut Clock, part: f32) -> Self {
        let spare = clock.spare();
        let seconds = spare * f64::from(part);
        clock.searching |= seconds > 0.0;
        Self { clock, seconds, spare_before: spare }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Books some work by its usual duration. This is what moves the clock under [`Effort::Work`].
    pub fn book(&mut self, seconds: f64) {
        if let Effort::Work(_) = self.clock.effort {
            self.clock.left -= seconds;
        }
    }

    /// The progress of a run that asks before each batch, whose usual duration is `work`.
    pub fn batches(mut self, work: f64) -> impl FnMut() -> f32 {
        move || {
            let progress = self.progress();
            self.book(work);
            progress
        }
    }

    /// The part that is used up: 1 or more when it is time to stop.
    pub fn progress(&self) -> f32 {
        let spare = self.clock.spare();
        if spare <= 0.0 || self.seconds <= 0.0 {
            1.0
        } else {
            ((self.spare_before - spare) / self.seconds) as f32
        }
    }
}

//! The thresholds that an opponent may still have. All are equally likely.

use std::ops::RangeInclusive;

use crate::random::Random;
use crate::rules::{Opponent, Units};

#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    low: Units,
    high: Units,
}

impl Default for Threshold {
    fn default() -> Self {
        Self { low: *Opponent::THRESHOLDS.start(), high: *Opponent::THRESHOLDS.end() }
    }
}

impl Threshold {
    pub fn may_fire(self, units: Units) -> bool {
        units > self.low
    }

    pub fn may_hold(self, units: Units) -> bool {
        units <= self.high
    }

    /// Learns from a base of `units` that fired.
    pub fn fired(&mut self, units: Units) {
        self.high = self.high.min(units - 1);
        self.low = self.low.min(self.high);
    }

    /// Learns from a base of `units` that did not fire, and tells whether that was possible.
    pub fn held(&mut self, units: Units) -> bool {
        let possible = self.may_hold(units);
        if !possible {
            *self = Self::default();
        }
        self.low = self.low.max(units).min(self.high);
        possible
    }

    pub fn range(self) -> RangeInclusive<Units> {
        self.low..=self.high
    }

    pub fn middle(self) -> Units {
        self.low.midpoint(self.high)
    }

    pub fn sample(self, random: &mut Random) -> Units {
        self.low + random.below((self.high - self.low + 1) as usize) as Units
    }
}

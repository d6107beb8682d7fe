//! The script that opponents follow.

use std::ops::RangeInclusive;

use super::{Step, Units};

/// An opponent's hidden parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opponent {
    /// The fighting value of its units; the bot's is 1.
    pub power: f64,
    /// A base that holds more units than this fires half of them at a base of another player.
    pub threshold: Units,
    /// How strongly it prefers near targets.
    pub locality: f64,
}

impl Opponent {
    pub const POWERS: RangeInclusive<f64> = 1.0..=1.2;
    pub const THRESHOLDS: RangeInclusive<Units> = 500..=999;
    pub const LOCALITIES: RangeInclusive<f64> = 1.0..=3.0;
    /// No base can grow beyond any threshold before this step.
    pub const FIRST_SHOT: Step = 106;

    /// The weight with which it picks a target at this distance.
    pub fn target_weight(&self, squared_distance: i32) -> f64 {
        (1.0 / f64::from(squared_distance)).powf(self.locality)
    }
}

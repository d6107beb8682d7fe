//! An estimate of what a referee counts for each step beyond the bot's own time, in seconds.

use arrayvec::ArrayVec;

use super::Cost;
use crate::rules::Step;

/// The fewest steps whose average means anything.
pub const SAMPLE: usize = 16;

/// Each source of knowledge replaces those above it.
pub enum Overhead {
    Unknown,
    /// The first few gaps. Their median passes over a harness that is still warming up.
    FirstGaps(ArrayVec<f64, SAMPLE>),
    /// All gaps since.
    Gaps(Cost),
    /// What the referee says that it has counted.
    Told(Cost),
}

impl Overhead {
    pub fn per_step(&self) -> Option<f64> {
        match self {
            Self::Unknown => None,
            Self::FirstGaps(sorted) => Some(sorted[sorted.len() / 2]),
            Self::Gaps(cost) | Self::Told(cost) => Some(cost.expected()),
        }
    }

    /// Learns from one `gap`, and from the `stalls` that came just before it.
    pub fn see(&mut self, gap: f64, stalls: f64) {
        match self {
            Self::Unknown => *self = Self::FirstGaps([gap].into_iter().collect()),
            Self::FirstGaps(sorted) => {
                sorted.insert(sorted.partition_point(|&other| other < gap), gap);
                if sorted.is_full() {
                    *self = Self::Gaps(Cost::new(sorted[SAMPLE / 2]));
                }
            }
            Self::Gaps(cost) => cost.learn(gap + stalls, 1.0),
            Self::Told(_) => {}
        }
    }

    /// Learns that the referee `counted` so much over the last `steps`.
    pub fn hear(&mut self, counted: f64, steps: Step) {
        let steps = f64::from(steps);
        let sample = counted.max(0.0) / steps;
        match self {
            Self::Told(cost) => cost.learn(sample, steps),
            _ => *self = Self::Told(Cost::new(sample)),
        }
    }
}

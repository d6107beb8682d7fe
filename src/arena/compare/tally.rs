//! The statistics of a set of pairs.
//!
//! The *odds ratio* is the geometric mean, over the pairs, of A's odds over B's.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::Pair;

/// The confidence of an interval.
pub const CONFIDENCE: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub seeds: usize,
    pub odds_ratio: f64,
    /// Student's interval for the mean log odds ratio, as ratios. One seed gives none.
    pub interval: Option<(f64, f64)>,
    /// The seeds on which A scored more, the same, and less.
    pub wins: usize,
    pub ties: usize,
    pub losses: usize,
    pub mean_a: f64,
    pub mean_b: f64,
}

/// What the interval says of A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Stronger,
    Weaker,
    Unclear,
    /// Every seed is a tie.
    Same,
}

impl Tally {
    /// The tally of at least one pair.
    pub fn of(pairs: &[Pair]) -> Self {
        let seeds = pairs.len();
        let logs = || pairs.iter().map(Pair::log_odds_ratio);
        let mean = logs().mean();
        let interval = StudentsT::new(0.0, 1.0, seeds as f64 - 1.0).ok().map(|student| {
            let standard_error = logs().std_dev() / (seeds as f64).sqrt();
            let margin = student.inverse_cdf(0.5 + CONFIDENCE / 2.0) * standard_error;
            ((mean - margin).exp(), (mean + margin).exp())
        });
        let wins = pairs.iter().filter(|pair| pair.a > pair.b).count();
        let losses = pairs.iter().filter(|pair| pair.a < pair.b).count();
        Self {
            seeds,
            odds_ratio: mean.exp(),
            interval,
            wins,
            ties: seeds - wins - losses,
            losses,
            mean_a: pairs.iter().map(|pair| pair.a).mean(),
            mean_b: pairs.iter().map(|pair| pair.b).mean(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.interval {
            _ if self.ties == self.seeds => Verdict::Same,
            Some((low, _)) if low > 1.0 => Verdict::Stronger,
            Some((_, high)) if high < 1.0 => Verdict::Weaker,
            _ => Verdict::Unclear,
        }
    }
}

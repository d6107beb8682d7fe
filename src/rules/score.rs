//! The measure of a score.

use super::STEPS;

/// The logarithm of a game's *odds*: points kept over points given up, each counted as at least 1.
pub fn log_odds(score: f64) -> f64 {
    (score.max(1.0) / (f64::from(STEPS) - score).max(1.0)).ln()
}

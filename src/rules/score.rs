//! The measure of a score.

use super::STEPS;

/// The logarithm of a game's *odds*: points kept over points given up, each counted as at least 1.
pub fn log_odds(score: f64) -> f64 {
    (score.max(1.0) / (f64::from(STEPS) - score).max(1.0)).ln()
}

/// The score whose odds have this logarithm.
pub fn score_of(log_odds: f64) -> f64 {
    f64::from(STEPS) / (1.0 + (-log_odds).exp())
}

//! What one pair of scores says.
//!
//! A *gain* is a difference of log odds, A's minus B's: +0.05 is about 5% better odds. A *flip* is
//! a game that one side wins and the other loses.

use crate::rules::log_odds;

/// A game with a lower score counts as lost.
pub const LOST_BELOW: f64 = 1000.0;
/// The most that a pair adds to the typical gain. Won games seldom differ by more.
const TYPICAL_LIMIT: f64 = 0.3;
/// The most that a flip adds to the net gain.
pub const FLIP_LIMIT: f64 = 1.0;

/// The scores of A and B in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    pub a: f64,
    pub b: f64,
}

impl Scores {
    /// The logarithm of the odds ratio.
    pub fn gain(self) -> f64 {
        log_odds(self.a) - log_odds(self.b)
    }

    /// The gain, winsorized so that the few wild games do not drown the others.
    pub fn typical_gain(self) -> f64 {
        self.gain().clamp(-TYPICAL_LIMIT, TYPICAL_LIMIT)
    }

    /// The typical gain, except that a flip counts for more.
    pub fn net_gain(self) -> f64 {
        if self.is_flip() {
            self.gain().clamp(-FLIP_LIMIT, FLIP_LIMIT)
        } else {
            self.typical_gain()
        }
    }

    pub fn is_flip(self) -> bool {
        (self.a < LOST_BELOW) != (self.b < LOST_BELOW)
    }
}

/// The mean of `gain` over the games of one map. They share the map's luck, so the map is one
/// sample however often it was played.
pub fn of_map(games: &[Scores], gain: fn(Scores) -> f64) -> f64 {
    games.iter().copied().map(gain).sum::<f64>() / games.len() as f64
}

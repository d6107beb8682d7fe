//! The statistics of a set of pairs.
//!
//! The *odds ratio* is the geometric mean, over the seeds, of A's odds over B's.

use itertools::Itertools;
use statrs::statistics::Statistics;

use super::scores::{self, LOST_BELOW};
use super::{Estimate, Scores};
use crate::arena::runner::FORFEIT;

/// A number of games for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub a: usize,
    pub b: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub seeds: usize,
    /// More than `seeds` if a map was played with several dice.
    pub pairs: usize,
    /// The logarithm of the odds ratio.
    pub gain: Estimate,
    pub typical_gain: Estimate,
    pub net_gain: Estimate,
    /// The games in which a side scored more than the other.
    pub wins: Counts,
    /// The games that only this side won.
    pub flips: Counts,
    pub lost: Counts,
    pub forfeits: Counts,
    pub mean_a: f64,
    pub mean_b: f64,
}

/// What the interval of the odds ratio says of A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Stronger,
    Weaker,
    /// With the further seeds that a difference of this size would need, if they can be told.
    Unclear(Option<usize>),
    /// Every pair is a tie.
    Same,
}

impl Tally {
    /// The tally of `a[i]` against `b[i]`, each on a map of its own. There is at least one.
    pub fn of_scores(a: &[f64], b: &[f64]) -> Self {
        Self::of(&a.iter().zip_eq(b).map(|(&a, &b)| [Scores { a, b }]).collect_vec())
    }

    /// The tally of the games of at least one map.
    pub fn of(maps: &[impl AsRef<[Scores]>]) -> Self {
        let estimate = |gain| {
            Estimate::of(&maps.iter().map(|map| scores::of_map(map.as_ref(), gain)).collect_vec())
        };
        let games = || maps.iter().flat_map(AsRef::as_ref);
        let count = |test: fn(Scores) -> bool| Counts {
            a: games().filter(|&&game| test(game)).count(),
            b: games().filter(|game| test(Scores { a: game.b, b: game.a })).count(),
        };
        Self {
            seeds: maps.len(),
            pairs: games().count(),
            gain: estimate(Scores::gain),
            typical_gain: estimate(Scores::typical_gain),
            net_gain: estimate(Scores::net_gain),
            wins: count(|game| game.a > game.b),
            flips: count(|game| game.a > game.b && game.is_flip()),
            lost: count(|game| game.a < LOST_BELOW),
            forfeits: count(|game| game.a == FORFEIT),
            mean_a: games().map(|game| game.a).mean(),
            mean_b: games().map(|game| game.b).mean(),
        }
    }

    pub fn odds_ratio(&self) -> f64 {
        self.gain.mean.exp()
    }

    /// The interval of the odds ratio.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.gain.interval.map(|(low, high)| (low.exp(), high.exp()))
    }

    pub fn ties(&self) -> usize {
        self.pairs - self.wins.a - self.wins.b
    }

    pub fn verdict(&self) -> Verdict {
        match self.gain.interval {
            _ if self.ties() == self.pairs => Verdict::Same,
            Some((low, _)) if low > 0.0 => Verdict::Stronger,
            Some((_, high)) if high < 0.0 => Verdict::Weaker,
            _ => {
                let more = |needed: f64| (needed as usize).saturating_sub(self.seeds).max(1);
                Verdict::Unclear(self.gain.samples_needed().map(more))
            }
        }
    }
}

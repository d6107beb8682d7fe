//! Compares result files seed by seed.
//!
//! *A* is the player under test and *B* the baseline. A *pair* is their two scores on one seed. A
//! seed's *difficulty* is the band of B's score.

mod ranking;
mod tally;
mod text;

use anyhow::{Result, ensure};
use itertools::Itertools;
pub use ranking::{FULL_POINTS, Place, Ranking};
pub use tally::{CONFIDENCE, Tally, Verdict};

use super::referee::Seed;
use super::results::{Game, Results};
use crate::rules::log_odds;

/// A game with a lower score counts as lost.
pub const LOST_BELOW: f64 = 1000.0;

/// Each band's name and the score that it lies above, easiest first.
const DIFFICULTIES: [(&str, f64); 4] = [
    ("over 1950", 1950.0),
    ("1800-1950", 1800.0),
    ("1000-1800", LOST_BELOW.next_down()),
    ("under 1000", f64::NEG_INFINITY),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub seed: Seed,
    pub bases: usize,
    pub speed: usize,
    pub opponents: usize,
    pub a: f64,
    pub b: f64,
}

impl Pair {
    pub fn log_odds_ratio(&self) -> f64 {
        log_odds(self.a) - log_odds(self.b)
    }
}

/// The pairs that share a speed, a number of opponents or a difficulty.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub label: String,
    pub tally: Tally,
}

/// Two result files and their pairs, of which there is at least one.
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    pub a: &'a Results,
    pub b: &'a Results,
    /// In order of seed.
    pub pairs: Vec<Pair>,
}

impl<'a> Comparison<'a> {
    pub fn of(a: &'a Results, b: &'a Results) -> Result<Self> {
        let names = format!("{} and {}", a.path.display(), b.path.display());
        let mut pairs = Vec::new();
        for (own, other) in a.games.values().filter_map(|own| Some((own, b.games.get(&own.seed)?)))
        {
            let Game { seed, bases, speed, opponents, .. } = *own;
            ensure!(
                (bases, speed, opponents) == (other.bases, other.speed, other.opponents),
                "{names} differ on the bases, speed or opponents of seed {seed}"
            );
            pairs.push(Pair { seed, bases, speed, opponents, a: own.score, b: other.score });
        }
        ensure!(!pairs.is_empty(), "{names} have no seed in common");
        Ok(Self { a, b, pairs })
    }

    pub fn overall(&self) -> Tally {
        Tally::of(&self.pairs)
    }

    pub fn by_speed(&self) -> Vec<Group> {
        self.groups(|pair| pair.speed, |speed| speed.to_string())
    }

    pub fn by_opponents(&self) -> Vec<Group> {
        self.groups(|pair| pair.opponents, |opponents| opponents.to_string())
    }

    pub fn by_difficulty(&self) -> Vec<Group> {
        let band = |pair: &Pair| DIFFICULTIES.partition_point(|&(_, above)| pair.b <= above);
        self.groups(band, |band| DIFFICULTIES[band].0.to_owned())
    }

    /// The `count` pairs with the lowest odds ratio, lowest first.
    pub fn worst(&self, count: usize) -> Vec<Pair> {
        let order = |x: &Pair, y: &Pair| x.log_odds_ratio().total_cmp(&y.log_odds_ratio());
        self.pairs.iter().copied().sorted_by(order).take(count).collect()
    }

    fn groups(&self, key: impl Fn(&Pair) -> usize, label: impl Fn(usize) -> String) -> Vec<Group> {
        let groups = self.pairs.iter().copied().into_group_map_by(key).into_iter();
        groups
            .sorted_by_key(|(key, _)| *key)
            .map(|(key, pairs)| Group { label: label(key), tally: Tally::of(&pairs) })
            .collect()
    }
}

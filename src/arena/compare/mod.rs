//! Compares result files game by game.
//!
//! *A* is the player under test and *B* the baseline. A *pair* is their two scores in one game.

mod breakdown;
mod estimate;
mod grouping;
mod ranking;
mod scores;
mod sheet;
mod tally;
pub(super) mod text;

use anyhow::{Result, ensure};
pub use breakdown::Breakdown;
pub use estimate::{CONFIDENCE, Estimate};
pub use grouping::Grouping;
use itertools::Itertools;
pub use ranking::{FULL_POINTS, Place, Ranking};
pub use scores::{FLIP_LIMIT, LOST_BELOW, Scores, of_map};
pub use sheet::Sheet;
pub use tally::{Counts, Tally, Verdict};

use super::referee::GameId;
use super::results::{Game, Results};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub id: GameId,
    pub bases: usize,
    pub speed: usize,
    pub opponents: usize,
    pub scores: Scores,
}

/// The pairs that a [`Grouping`] puts together.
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
    /// The usual ones, unless they are replaced.
    pub groupings: Vec<Grouping>,
}

impl<'a> Comparison<'a> {
    pub fn of(a: &'a Results, b: &'a Results) -> Result<Self> {
        let names = format!("{} and {}", a.path.display(), b.path.display());
        let mut pairs = Vec::new();
        for (&id, own) in a.games.iter() {
            let Some(other) = b.games.get(&id) else { continue };
            let Game { seed, bases, speed, opponents, .. } = *own;
            ensure!(
                (bases, speed, opponents) == (other.bases, other.speed, other.opponents),
                "{names} differ on the bases, speed or opponents of seed {seed}"
            );
            let scores = Scores { a: own.score, b: other.score };
            pairs.push(Pair { id, bases, speed, opponents, scores });
        }
        ensure!(!pairs.is_empty(), "{names} have no seed in common with the same dice");
        Ok(Self { a, b, pairs, groupings: Grouping::usual(b, "B's") })
    }

    pub fn overall(&self) -> Tally {
        tally(&self.pairs)
    }

    pub fn groups(&self, grouping: &Grouping) -> Vec<Group> {
        let groups = grouping.split(self.pairs.iter().copied(), |pair| pair.id);
        groups.map(|(label, pairs)| Group { label, tally: tally(&pairs) }).collect()
    }

    /// The `count` pairs with the lowest odds ratio, lowest first.
    pub fn worst(&self, count: usize) -> Vec<Pair> {
        let order = |x: &Pair, y: &Pair| x.scores.gain().total_cmp(&y.scores.gain());
        self.pairs.iter().copied().sorted_by(order).take(count).collect()
    }
}

/// The tally of `pairs`, which are in order of seed.
fn tally(pairs: &[Pair]) -> Tally {
    let maps = pairs.chunk_by(|x, y| x.id.seed == y.id.seed);
    Tally::of(&maps.map(|map| map.iter().map(|pair| pair.scores).collect_vec()).collect_vec())
}

//! The contest's ranking: in each game, a point for each rival beaten, half for a tie, and none for
//! a forfeit.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{Comparison, Tally, tally};
use crate::arena::results::{Game, Results};
use crate::arena::table::printable;

/// The points of a player that beats every rival on every seed.
pub const FULL_POINTS: f64 = 1_000_000.0;
/// The index of the file that the others are measured against.
const BASELINE: usize = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// The number of games that all files have; only those count.
    pub games: usize,
    /// Best first.
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The path of the result file, and the player's name if it has one.
    pub name: String,
    pub points: f64,
    pub is_baseline: bool,
    /// This player as A, and the baseline as B.
    pub tally: Tally,
}

impl Ranking {
    /// Ranks `files`, of which the second is the baseline.
    pub fn of(files: &[&Results]) -> Result<Self> {
        ensure!(files.len() >= 2, "a ranking needs two files");
        let shared: Vec<Vec<&Game>> = (files[0].games.keys())
            .filter_map(|id| files.iter().map(|file| file.games.get(id)).collect())
            .collect();
        ensure!(!shared.is_empty(), "no seed is in all {} files with the same dice", files.len());
        let (games, rivals) = (shared.len(), files.len() - 1);
        let mut places = Vec::new();
        for (player, file) in files.iter().enumerate() {
            let points: f64 = shared.iter().map(|games| points(games, player)).sum();
            let mut pairs = Comparison::of(file, files[BASELINE])?.pairs;
            pairs.retain(|pair| files.iter().all(|file| file.games.contains_key(&pair.id)));
            let path = printable(&file.path.display().to_string());
            places.push(Place {
                name: [path.as_str()].into_iter().chain(file.name()).join(", "),
                points: FULL_POINTS * points / (games * rivals) as f64,
                is_baseline: player == BASELINE,
                tally: tally(&pairs),
            });
        }
        places.sort_by(|a, b| b.points.total_cmp(&a.points));
        Ok(Self { games, places })
    }
}

/// What `player` earns among the `games` of one seed.
fn points(games: &[&Game], player: usize) -> f64 {
    let own = games[player];
    let beaten = games.iter().filter(|game| game.score < own.score).count();
    let tied = games.iter().filter(|game| game.score == own.score).count() - 1;
    if own.is_forfeit() { 0.0 } else { beaten as f64 + tied as f64 / 2.0 }
}

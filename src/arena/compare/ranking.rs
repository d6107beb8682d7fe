//! The contest's ranking: on each seed, a point for each rival beaten, half for a tie, and none for
//! a forfeit.

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::arena::results::{Game, Results};

/// The points of a player that beats every rival on every seed.
pub const FULL_POINTS: f64 = 1_000_000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// The number of seeds that all files have; only those count.
    pub seeds: usize,
    /// Best first.
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The path of the result file.
    pub name: String,
    pub points: f64,
    pub mean: f64,
}

impl Ranking {
    pub fn of(files: &[Results]) -> Result<Self> {
        ensure!(files.len() >= 2, "a ranking needs two files");
        let shared: Vec<Vec<&Game>> = files[0]
            .games
            .keys()
            .filter_map(|seed| files.iter().map(|file| file.games.get(seed)).collect())
            .collect();
        ensure!(!shared.is_empty(), "no seed is in all {} files", files.len());
        let (seeds, rivals) = (shared.len() as f64, (files.len() - 1) as f64);
        let places = files.iter().enumerate().map(|(player, file)| {
            let points: f64 = shared.iter().map(|games| points(games, player)).sum();
            Place {
                name: file.path.display().to_string(),
                points: FULL_POINTS * points / (seeds * rivals),
                mean: shared.iter().map(|games| games[player].score).sum::<f64>() / seeds,
            }
        });
        let places = places.sorted_by(|a, b| b.points.total_cmp(&a.points)).collect();
        Ok(Self { seeds: shared.len(), places })
    }
}

/// What `player` earns among the `games` of one seed.
fn points(games: &[&Game], player: usize) -> f64 {
    let own = games[player];
    let beaten = games.iter().filter(|game| game.score < own.score).count();
    let tied = games.iter().filter(|game| game.score == own.score).count() - 1;
    if own.is_forfeit() { 0.0 } else { beaten as f64 + tied as f64 / 2.0 }
}

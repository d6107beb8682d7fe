//! A lower bound on a game's loss that holds for every player. `docs/bound.md` gives the argument.
//!
//! The *loss* is 2000 minus the score: the sum over all steps of the opponents' share of the units.
//! For each step up to the first shot, taken as the *horizon*, a relaxed game gives the lowest
//! *ratio* of the opponents' units to the player's that can be reached on it.

mod dual;
mod market;
mod relaxation;
mod search;

use std::fmt;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::referee::{Referee, Seed};
use super::results::Results;
use crate::rules::{Map, STEPS, State, Units};
use relaxation::Relaxation;
use search::Search;

/// The rounds of search for each horizon that are worth their time.
pub const ROUNDS: u32 = 100;

/// For each step from 0, the step of `start`, a share of all units that the opponents hold at least. Later steps have
/// no bound above 0. More `rounds` of search give higher shares; any number gives valid ones.
pub fn least_shares(map: &Map, start: &State, rounds: u32) -> Vec<f64> {
    let [own, opponents @ ..] = start.totals();
    let opponents: Units = opponents.iter().sum();
    if own == 0 {
        return vec![1.0; STEPS as usize];
    }
    if opponents == 0 {
        return Vec::new();
    }
    let relaxation = Relaxation::new(map, start);
    let mut search = Search::new(&relaxation, f64::from(opponents) / f64::from(own));
    (0..=relaxation.first_shot)
        .map(|horizon| search.least_ratio(horizon, rounds))
        .take_while(|&ratio| ratio > 0.0)
        .map(|ratio| ratio / (1.0 + ratio))
        .collect()
}

/// The bounds of some games, and the losses of a player on them.
pub struct Bounds {
    rows: Vec<Row>,
}

struct Row {
    seed: Seed,
    /// The steps that add to the bound.
    steps: usize,
    bound: f64,
    loss: Option<f64>,
}

impl Bounds {
    /// Bounds `seeds`, in parallel. `results` must hold a game for each.
    pub fn find(seeds: &[Seed], results: Option<&Results>, rounds: u32) -> Result<Self> {
        let loss = |results: &Results, seed: &Seed| -> Result<f64> {
            let missing = || format!("{} has no game of seed {seed}", results.path.display());
            Ok(f64::from(STEPS) - results.games.get(seed).with_context(missing)?.score)
        };
        let losses: Vec<Option<f64>> = seeds
            .iter()
            .map(|seed| results.map(|results| loss(results, seed)).transpose())
            .collect::<Result<_>>()?;
        let progress = ProgressBar::new(seeds.len() as u64);
        let rows = seeds.par_iter().zip(losses).map(|(&seed, loss)| {
            let referee = Referee::new(seed);
            let shares = least_shares(referee.map(), referee.state(), rounds);
            progress.inc(1);
            Row { seed, steps: shares.len(), bound: shares.iter().sum(), loss }
        });
        let rows = rows.collect();
        progress.finish_and_clear();
        Ok(Self { rows })
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ratios: Vec<f64> = self.rows.iter().filter_map(Row::loss_over_bound).collect();
        write!(f, "{:>20} {:>6} {:>9}", "seed", "steps", "bound")?;
        if self.rows.iter().any(|row| row.loss.is_some()) {
            write!(f, " {:>9} {:>9} {:>11}", "loss", "gap", "loss/bound")?;
        }
        for row @ Row { seed, steps, bound, loss } in &self.rows {
            write!(f, "\n{:>20} {steps:>6} {bound:>9.3}", seed.number())?;
            if let Some(loss) = loss {
                write!(f, " {loss:>9.3} {:>9.3}", loss - bound)?;
            }
            if let Some(ratio) = row.loss_over_bound() {
                write!(f, " {ratio:>11.3}")?;
            }
        }
        if !ratios.is_empty() {
            let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
            write!(f, "\nThe loss is {:.3} times the bound (geometric mean).", mean.exp())?;
        }
        writeln!(f)
    }
}

impl Row {
    fn loss_over_bound(&self) -> Option<f64> {
        self.loss.filter(|_| self.bound > 0.0).map(|loss| loss / self.bound)
    }
}

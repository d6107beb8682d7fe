//! The posterior of an opponent's locality, over equal *cells* of its range.

use super::draw;
use crate::random::Random;
use crate::rules::Opponent;

const CELLS: usize = 16;
const LOWEST: f64 = *Opponent::LOCALITIES.start();
const WIDTH: f64 = (*Opponent::LOCALITIES.end() - LOWEST) / CELLS as f64;
/// No cell falls below this, so that none underflows and each can come back.
const LEAST_PROBABILITY: f64 = 1e-60;

/// A target's weight, or a sum of weights, at the locality in the middle of each cell.
pub type Likelihoods = [f32; CELLS];

/// The locality that lies `part` of the way through `cell`.
pub fn within(cell: usize, part: f64) -> f64 {
    LOWEST + WIDTH * (cell as f64 + part)
}

/// The likelihoods of a target at this distance. They form a geometric series.
pub fn likelihoods(squared_distance: i32) -> Likelihoods {
    let weight_at = |locality| {
        Opponent { power: 1.0, threshold: 0, locality }.target_weight(squared_distance.max(1))
    };
    let (mut weight, ratio) = (weight_at(within(0, 0.5)), weight_at(WIDTH));
    std::array::from_fn(|_| {
        let likelihoods = weight as f32;
        weight *= ratio;
        likelihoods
    })
}

/// The probability of each cell.
#[derive(Clone, Debug)]
pub struct Locality([f64; CELLS]);

impl Default for Locality {
    fn default() -> Self {
        Self([1.0 / CELLS as f64; CELLS])
    }
}

impl Locality {
    /// Learns that a shot at one of some targets, with total likelihoods `before`, is aimed at one of
    /// fewer, with total likelihoods `after`.
    pub fn narrow(&mut self, before: &Likelihoods, after: &Likelihoods) {
        for (cell, probability) in self.0.iter_mut().enumerate() {
            *probability *= f64::from(after[cell] / before[cell]);
        }
        let scale = self.0.iter().sum::<f64>().recip();
        self.0 = self.0.map(|probability| (probability * scale).max(LEAST_PROBABILITY));
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().enumerate().map(|(cell, probability)| probability * within(cell, 0.5)).sum()
    }

    pub fn sample_cell(&self, random: &mut Random) -> usize {
        draw(self.0.iter().copied(), random)
    }
}

//! The units on offer to one target, and the cheapest way to buy a number of them.
//!
//! Prices lie on a geometric ladder; a *level* is a rung of it. Amounts are in *money*: what the
//! units would have become on the horizon.

use super::relaxation::INTEREST;

/// The levels by which one step of interest changes a price.
pub const LEVELS_PER_INTEREST: usize = 2;

/// The logarithm of the factor between two levels.
pub fn rung() -> f64 {
    INTEREST.ln_1p() / LEVELS_PER_INTEREST as f64
}

/// All offers below `level`, and `part` of each one at it.
#[derive(Clone, Copy, Default)]
pub struct Purchase {
    pub level: usize,
    pub part: f64,
    pub amount: f64,
    pub cost: f64,
}

impl Purchase {
    pub fn part_at(&self, level: usize) -> f64 {
        if level == self.level { self.part } else { f64::from(level < self.level) }
    }
}

pub struct Market {
    /// By level, as a multiple of the lowest.
    pub prices: Vec<f64>,
    amounts: Vec<f64>,
    /// All offers below some level. It moves little from one purchase to the next.
    below: Purchase,
    /// No offer is at this level or higher.
    ceiling: usize,
}

impl Market {
    pub fn new(levels: usize) -> Self {
        let prices = (0..=levels).map(|level| (level as f64 * rung()).exp()).collect();
        Self { prices, amounts: vec![0.0; levels], below: Purchase::default(), ceiling: 0 }
    }

    pub fn clear(&mut self) {
        self.amounts[..self.ceiling].fill(0.0);
        (self.below, self.ceiling) = (Purchase::default(), 0);
    }

    pub fn offer(&mut self, level: usize, amount: f64) {
        self.amounts[level] += amount;
        self.ceiling = self.ceiling.max(level + 1);
        let cheap = if level < self.below.level { amount } else { 0.0 };
        self.below.amount += cheap;
        self.below.cost += cheap * self.prices[level];
    }

    /// The cheapest offers that add up to `wanted`, or else all that are below level `limit`.
    pub fn buy(&mut self, wanted: f64, limit: usize) -> Purchase {
        let (below, limit) = (&mut self.below, limit.min(self.ceiling));
        while below.level > 0 && (below.amount > wanted || below.level > limit) {
            below.level -= 1;
            below.amount -= self.amounts[below.level];
            below.cost -= self.amounts[below.level] * self.prices[below.level];
        }
        while below.level < limit {
            let (amount, price) = (self.amounts[below.level], self.prices[below.level]);
            if below.amount + amount > wanted {
                let rest = wanted - below.amount;
                let cost = below.cost + rest * price;
                return Purchase { level: below.level, part: rest / amount, amount: wanted, cost };
            }
            below.level += 1;
            below.amount += amount;
            below.cost += amount * price;
        }
        *below
    }
}

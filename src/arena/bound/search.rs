//! Looks for the prices that prove the highest ratio. Only the bound's height depends on it.
//!
//! The logarithms of a source's prices are a line through evenly spaced *knots*. Adam moves the
//! knots down the dual's slope, while the ratio follows the point where the surplus is zero. Each
//! horizon starts from where the one before ended.

use super::dual::{Dual, TOP_LEVEL};
use super::market::rung;
use super::relaxation::Relaxation;

const KNOTS: usize = 24;
/// A lower ratio is not worth proving.
const LEAST_RATIO: f64 = 1e-3;
/// Adam's rate on the first and the last round of a horizon.
const RATES: (f64, f64) = (0.06, 0.002);
/// The weights of a new slope in Adam's two running means.
const MEAN_WEIGHT: f64 = 0.1;
const SQUARE_WEIGHT: f64 = 0.01;
/// Slopes below this, in units, hardly move a knot.
const LEAST_SLOPE: f64 = 0.01;
/// The most that the ratio's logarithm moves in a round.
const MOST_SHIFT: f64 = 0.05;
/// Keeps the ratio on the side where it is proven.
const DOWNWARD_DRIFT: f64 = 1e-4;

pub struct Search<'a> {
    game: &'a Relaxation,
    /// By source.
    knots: Vec<[Knot; KNOTS]>,
    ratio: f64,
}

#[derive(Clone, Copy, Default)]
struct Knot {
    log_price: f64,
    mean_slope: f64,
    mean_square: f64,
}

impl<'a> Search<'a> {
    /// Starts from the `ratio` of step 0.
    pub fn new(game: &'a Relaxation, ratio: f64) -> Self {
        Self { game, knots: vec![[Knot::default(); KNOTS]; game.sources.len()], ratio }
    }

    /// A ratio that no play gets below on `horizon`.
    pub fn least_ratio(&mut self, horizon: usize, rounds: u32) -> f64 {
        let mut dual = Dual::new(self.game, horizon);
        let places: Vec<(usize, f64)> = (0..=horizon).map(|step| place(step, horizon)).collect();
        let outputs = self.game.sources.iter().flat_map(|s| (0..=horizon).map(|t| s.output(t)));
        let most_units = self.game.sources.len() as f64 + outputs.sum::<f64>();
        let mut proven: f64 = 0.0;
        for round in 0..rounds {
            self.set_levels(&mut dual, &places);
            let surplus = dual.surplus(self.ratio);
            if surplus <= 0.0 {
                proven = proven.max(self.ratio);
            }
            let progress = f64::from(round) / f64::from(rounds);
            self.descend(&dual, &places, RATES.0 * (RATES.1 / RATES.0).powf(progress));
            self.shift_ratio(
                (-surplus / most_units - DOWNWARD_DRIFT).clamp(-MOST_SHIFT, MOST_SHIFT),
            );
        }
        proven
    }

    fn set_levels(&self, dual: &mut Dual, places: &[(usize, f64)]) {
        let levels_per_log = rung().recip();
        for (levels, knots) in dual.levels.iter_mut().zip(&self.knots) {
            for (level, &(knot, part)) in levels.iter_mut().zip(places) {
                let log = knots[knot].log_price * (1.0 - part) + knots[knot + 1].log_price * part;
                *level = ((log * levels_per_log + 0.5) as usize).min(TOP_LEVEL);
            }
        }
    }

    fn descend(&mut self, dual: &Dual, places: &[(usize, f64)], rate: f64) {
        for (knots, excess) in self.knots.iter_mut().zip(&dual.excess) {
            let mut slopes = [0.0; KNOTS];
            for (excess, &(knot, part)) in excess.iter().zip(places) {
                slopes[knot] += excess * (1.0 - part);
                slopes[knot + 1] += excess * part;
            }
            for (knot, slope) in knots.iter_mut().zip(slopes) {
                knot.mean_slope += MEAN_WEIGHT * (slope - knot.mean_slope);
                knot.mean_square += SQUARE_WEIGHT * (slope * slope - knot.mean_square);
                let change = rate * knot.mean_slope / (knot.mean_square.sqrt() + LEAST_SLOPE);
                knot.log_price = (knot.log_price - change).max(0.0);
            }
        }
    }

    /// Changes the ratio's logarithm. Prices above the lowest keep pace with the worth of a kill.
    fn shift_ratio(&mut self, change: f64) {
        let ratio = (self.ratio * change.exp()).max(LEAST_RATIO);
        let change = (ratio / self.ratio).ln();
        self.ratio = ratio;
        for knot in self.knots.iter_mut().flatten().filter(|knot| knot.log_price > 0.0) {
            knot.log_price = (knot.log_price - change).max(0.0);
        }
    }
}

/// The knot before `step`, and how far the step is towards the next.
fn place(step: usize, horizon: usize) -> (usize, f64) {
    let along = (step * (KNOTS - 1)) as f64 / horizon.max(1) as f64;
    let knot = (along as usize).min(KNOTS - 2);
    (knot, along - knot as f64)
}

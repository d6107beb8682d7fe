//! The aim of an opening that takes only the bases that pay.
//!
//! Its *wealth* is the present value of the unclaimed supply and of the growth taken, plus a *bonus*
//! for each capture, less a price for our exposure. The last two do not depend on when a base is taken.

use fearless_simd::prelude::*;

use super::board::Board;
use super::schedule::Entry;
use super::supply::Supply;
use crate::lanes::{Floats, INDICES, Row, exp, only};
use crate::maths;
use crate::random::Random;
use crate::rules::{Opponent, State, Units};
use crate::strategy::constants::Constants;

const USUAL_GROWTH: Units = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Investment {
    /// The discount for one step.
    pub rate: f32,
    /// What a base is worth beyond its growth when it is taken, in units.
    pub worth: f32,
    /// By base, in units of step 0.
    pub bonus: Row,
    /// The price of one unit of exposure, in units of step 0.
    pub caution: f32,
}

impl Investment {
    /// A draw around the constants. The best aim differs from map to map, so the draws are wide.
    pub fn random(state: &State, constants: &Constants, random: &mut Random) -> Self {
        let mut around = |middle: f32, spread: f32| middle + spread * random.normal() as f32;
        let worth = around(constants.investment_worth, 36.0);
        let (usual, by_growth) =
            (around(constants.capture_bonus, 32.0), around(constants.growth_bonus, 20.0));
        let bonus = |base: usize| usual + by_growth * (state.growth[base] - USUAL_GROWTH) as f32;
        Self {
            rate: scatter(constants.investment_rate, 0.25, random),
            worth,
            bonus: Row::from_fn(state.growth.len(), bonus),
            caution: scatter(constants.investment_caution, 0.45, random),
        }
    }

    /// Changes the whole a little, and the bonuses of a few bases by enough to change their fate.
    pub fn vary(&mut self, random: &mut Random) {
        self.rate = scatter(self.rate, 0.1, random);
        self.caution = scatter(self.caution, 0.15, random);
        let shift = 10.0 * random.normal();
        for bonus in self.bonus.iter_mut() {
            let own = if random.below(7) == 0 { 80.0 * random.normal() } else { 0.0 };
            *bonus += (shift + own) as f32;
        }
    }

    /// What one unit of step 0 has become on the step of `board`.
    pub fn compounding(&self, board: &Board) -> f32 {
        maths::exp(self.rate * board.step.min(Opponent::FIRST_SHOT) as f32)
    }

    /// The wealth gained by taking the target of `entry`, which turned the supply `before` into `after`.
    #[inline(always)]
    pub fn gain<S: Simd>(
        &self,
        simd: S,
        (board, chunks, compounding): (&Board, usize, f32),
        entry: &Entry,
        (before, after): (&Supply, &Supply),
    ) -> f32 {
        let (mut gain, worth) = (Floats::splat(simd, 0.0), Floats::splat(simd, self.worth));
        for chunk in 0..chunks {
            let is_target = INDICES.load(simd, chunk).simd_eq(entry.target as f32);
            let future =
                board.growth.load(simd, chunk).mul_add(self.rate.recip(), only(is_target, worth));
            for (supply, sign) in [(before, -1.0), (after, 1.0)] {
                gain += exp(supply.ready.load(simd, chunk) * -self.rate)
                    * (supply.stock.load(simd, chunk) + future)
                    * sign;
            }
        }
        gain.reduce_sum() + compounding * (self.bonus[entry.target] - self.caution * entry.exposure)
    }
}

/// `middle` times a log-normal factor.
pub fn scatter(middle: f32, spread: f64, random: &mut Random) -> f32 {
    middle * (spread * random.normal()).exp() as f32
}

#[cfg(test)]
mod tests {
    use super::super::cooling::{Cooling, batches};
    use super::super::exposure::Exposure;
    use super::super::prices::Aim;
    use super::super::proposal::Proposal;
    use super::*;
    use crate::forecast::geometry::Geometry;
    use crate::rules::Step;
    use crate::strategy::scene::random_start;

    fn annealed(geometry: &Geometry, state: &State, caution: f32, horizon: Step) -> Proposal {
        let investment = Investment { rate: 0.009, worth: 30.0, bonus: Row::splat(40.0), caution };
        let mut proposal = Proposal::new(Aim::Investment(Box::new(investment)), horizon);
        let cooling = Cooling { start: 0.02, end: 0.002 };
        proposal.anneal(geometry, state, cooling, &mut Random::new(1), batches(8));
        proposal
    }

    #[test]
    fn caution_chooses_captures_that_leave_less_fire_on_us() {
        for seed in 0..3 {
            let (map, state) = random_start(50, 3, seed);
            let (geometry, board) = (Geometry::new(&map), Board::new(&state, 1));
            let [careless, cautious] = [0.0, 300.0].map(|caution| {
                let captures = annealed(&geometry, &state, caution, 150).plan.captures;
                let taken = captures.iter().map(|&(base, _)| base).collect();
                Exposure::new(&geometry, &board, &taken).total
            });
            assert!(cautious < 0.9 * careless, "seed {seed}: {cautious} against {careless}");
        }
    }

    #[test]
    fn nothing_falls_in_the_rest_of_the_last_span() {
        let (map, state) = random_start(50, 3, 0);
        let captures = annealed(&Geometry::new(&map), &state, 95.0, 49).plan.captures;
        assert!(captures.len() > 2 && captures.iter().all(|&(_, step)| step <= 50), "{captures:?}");
    }
}

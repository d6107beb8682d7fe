//! Testing by betting (Waudby-Smith and Ramdas): a test of a bounded mean that may be looked at
//! after every sample.
//!
//! A gambler starts with a *wealth* of 1 and bets, at fair odds, that each sample will exceed a
//! claimed mean. If the true mean is no higher, the chance that the wealth ever reaches `1 / error`
//! is at most `error` (Ville's inequality), whatever the distribution of the samples. The best
//! stake is unknown, so the wealth is shared out over several.

use std::array;

use crate::arena::compare::FLIP_LIMIT;

const STAKES: usize = 16;
/// The steps of bisection for a bound.
const HALVINGS: usize = 14;

/// The evidence that the mean of samples within ±[`FLIP_LIMIT`] is above `claim`.
#[derive(Clone, Debug)]
pub(super) struct Bet {
    claim: f64,
    /// For each stake.
    log_wealth: [f64; STAKES],
}

impl Bet {
    pub fn against(claim: f64) -> Self {
        Self { claim, log_wealth: [0.0; STAKES] }
    }

    pub fn add(&mut self, sample: f64) {
        let payoff = (sample - self.claim) / (FLIP_LIMIT + self.claim);
        let stake = |index| (index as f64 + 0.5) / STAKES as f64;
        self.log_wealth = array::from_fn(|i| self.log_wealth[i] + (stake(i) * payoff).ln_1p());
    }

    /// Whether the claim is refuted, with a chance of at most `error` of ever being wrong.
    pub fn is_won(&self, error: f64) -> bool {
        self.log_wealth.iter().map(|log| log.exp()).sum::<f64>() / STAKES as f64 >= 1.0 / error
    }
}

/// The highest claim that `samples` refute: one end of a confidence sequence for their mean.
pub(super) fn lower_bound(samples: impl Iterator<Item = f64> + Clone, error: f64) -> f64 {
    let (mut refuted, mut standing) = (-FLIP_LIMIT, FLIP_LIMIT);
    for _ in 0..HALVINGS {
        let mut bet = Bet::against(f64::midpoint(refuted, standing));
        samples.clone().for_each(|sample| bet.add(sample));
        *if bet.is_won(error) { &mut refuted } else { &mut standing } = bet.claim;
    }
    refuted
}

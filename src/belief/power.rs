//! The powers that the players may still have.
//!
//! A battle depends only on the *ratio* of two powers, so the knowledge is an upper bound on each
//! ratio. The bounds are kept closed under chaining: a battle between two opponents also narrows
//! each against the bot, whose power is 1.

use std::array;
use std::ops::RangeInclusive;

use itertools::iproduct;

use crate::random::Random;
use crate::rules::{Garrison, MAX_PLAYERS, ME, Opponent, Player, Powers, Units};

/// A ratio this far inside its bounds stands for the bound itself.
const MARGIN: f64 = 1e-9;
/// How far outside the sharpest bound a bisection may stop.
const PRECISION: f64 = MARGIN / 16.0;

/// What some landings on a base say about the powers.
#[derive(Clone, Debug)]
pub enum Evidence {
    /// No possible powers give the garrison shown.
    Contradiction,
    Nothing,
    /// The power of the first player over that of the second lies in this range.
    Ratio(usize, usize, RangeInclusive<f64>),
}

/// `self.0[a][b]` is at least the power of `a` over the power of `b`.
#[derive(Clone, Debug)]
pub struct PowerBounds([Powers; MAX_PLAYERS]);

impl Default for PowerBounds {
    fn default() -> Self {
        let range = |player| if player == usize::from(ME) { 1.0..=1.0 } else { Opponent::POWERS };
        Self(array::from_fn(|a| {
            array::from_fn(|b| if a == b { 1.0 } else { range(a).end() / range(b).start() })
        }))
    }
}

impl PowerBounds {
    pub fn ratio(&self, a: usize, b: usize) -> RangeInclusive<f64> {
        self.0[b][a].recip()..=self.0[a][b]
    }

    /// The middles of all players' ranges also satisfy the bounds on their ratios.
    pub fn middle(&self, player: usize) -> f64 {
        let (low, high) = self.ratio(player, usize::from(ME)).into_inner();
        low.midpoint(high)
    }

    /// Draws each power uniformly from the range that those before it leave.
    pub fn sample(&self, random: &mut Random) -> Powers {
        let mut powers = [1.0; MAX_PLAYERS];
        for a in 1..MAX_PLAYERS {
            let low = (0..a).map(|b| powers[b] / self.0[b][a]).fold(0.0, f64::max);
            let high = (0..a).map(|b| powers[b] * self.0[a][b]).fold(f64::MAX, f64::min);
            powers[a] = low + (high - low) * random.unit();
        }
        powers
    }

    /// Weighs `landings` that turned the garrison `start` into `shown`. Between two players the
    /// outcome is monotone in their ratio, which is then found by bisection. A fight of three or
    /// more says nothing.
    pub fn weigh(
        &self,
        start: Garrison,
        landings: impl Iterator<Item = (Player, Units)> + Clone,
        shown: Garrison,
    ) -> Evidence {
        let replay = |powers: &Powers| {
            let mut garrison = start;
            landings.clone().for_each(|(owner, units)| garrison.land(owner, units, powers));
            garrison
        };
        let mut attackers = landings.clone().map(|(owner, _)| owner).filter(|&p| p != start.owner);
        let Some(attacker) = attackers.next() else {
            let fits = replay(&[1.0; MAX_PLAYERS]) == shown;
            return if fits { Evidence::Nothing } else { Evidence::Contradiction };
        };
        if attackers.any(|other| other != attacker) {
            return Evidence::Nothing;
        }
        if shown.owner != attacker && shown.owner != start.owner {
            return Evidence::Contradiction;
        }

        let (a, b) = (usize::from(attacker), usize::from(start.owner));
        let success = |end: Garrison| if end.owner == attacker { end.units } else { !end.units };
        let excess = |ratio: f64| {
            let mut powers = [1.0; MAX_PLAYERS];
            powers[a] = ratio;
            success(replay(&powers)) - success(shown)
        };
        let (mut low, mut high) = self.ratio(a, b).into_inner();
        let (at_low, at_high) = (excess(low + MARGIN), excess(high - MARGIN));
        if at_low == 0 && at_high == 0 {
            return Evidence::Nothing;
        }
        if at_low > 0 || at_high < 0 {
            return Evidence::Contradiction;
        }
        if at_low < 0 {
            low = *bisect(low, high, |ratio| excess(ratio) >= 0).start();
        }
        if at_high > 0 {
            high = *bisect(low, high, |ratio| excess(ratio) > 0).end();
        }
        if high - low < 4.0 * MARGIN {
            return Evidence::Contradiction;
        }
        Evidence::Ratio(a, b, low..=high)
    }

    /// Narrows the ratio of `a` to `b`, and every ratio that follows from it.
    pub fn narrow(&mut self, a: usize, b: usize, ratio: RangeInclusive<f64>) {
        for (over, under, bound) in [(a, b, *ratio.end()), (b, a, ratio.start().recip())] {
            for (i, j) in iproduct!(0..MAX_PLAYERS, 0..MAX_PLAYERS).filter(|(i, j)| i != j) {
                self.0[i][j] = self.0[i][j].min(self.0[i][over] * bound * self.0[under][j]);
            }
        }
    }
}

/// A narrow range in which `passed` turns true.
fn bisect(mut low: f64, mut high: f64, passed: impl Fn(f64) -> bool) -> RangeInclusive<f64> {
    while high - low > PRECISION {
        let middle = low.midpoint(high);
        if passed(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    low..=high
}

//! The growth rates that a base may still have. All are equally likely.

use std::ops::RangeInclusive;

use crate::random::Random;
use crate::rules::{Garrison, MAX_GROWTH, Units};

/// What a base holds before its first growth.
const STARTING_UNITS: RangeInclusive<Units> = 1..=10;

/// A set of rates that is never empty: bit `rate` is set for each.
#[derive(Clone, Copy, Debug)]
pub struct Growth(u8);

impl Growth {
    pub const ANY: Self = Self((2 << MAX_GROWTH) - 2);

    /// The rates of a base that is shown as `garrison` on step 0.
    pub fn at_start(garrison: &Garrison) -> Self {
        let fits = |rate| STARTING_UNITS.contains(&(garrison.units - rate));
        Self::ANY.filter(fits).unwrap_or(Self::ANY)
    }

    /// The rates that fit, if any does.
    pub fn filter(self, mut fits: impl FnMut(Units) -> bool) -> Option<Self> {
        let bits = self.rates().filter(|&rate| fits(rate)).fold(0, |bits, rate| bits | 1 << rate);
        (bits != 0).then_some(Self(bits))
    }

    /// Makes `more` rates possible again.
    pub fn admit(&mut self, more: Self) {
        self.0 |= more.0;
    }

    /// The rate, once only one is left.
    pub fn known(self) -> Option<Units> {
        (self.0 & (self.0 - 1) == 0).then(|| self.0.trailing_zeros() as Units)
    }

    pub fn middle(self) -> Units {
        self.pick(|count| count / 2)
    }

    pub fn sample(self, random: &mut Random) -> Units {
        self.pick(|count| random.below(count))
    }

    fn pick(self, index: impl FnOnce(usize) -> usize) -> Units {
        self.known()
            .or_else(|| self.rates().nth(index(self.rates().count())))
            .expect("the set is never empty")
    }

    fn rates(self) -> impl Iterator<Item = Units> {
        (1..=MAX_GROWTH).filter(move |rate| self.0 >> rate & 1 == 1)
    }
}

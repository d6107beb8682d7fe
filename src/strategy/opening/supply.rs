//! What the sources have yet to give.

use fearless_simd::prelude::*;

use crate::lanes::{BaseSet, Row};
use crate::rules::BaseId;

/// The ready step of a base that is not a source.
pub const CLOSED: f32 = 10_000.0;

/// The unclaimed output of every source: `stock` units on step `ready`, then its growth on each step.
#[derive(Clone, Debug, PartialEq)]
pub struct Supply {
    pub ready: Row,
    pub stock: Row,
}

impl Supply {
    /// Claims the next `units` of one source.
    #[inline(always)]
    pub fn claim(&mut self, source: BaseId, growth: f32, units: f32) {
        let short = units - self.stock[source];
        let wait = if short < 0.0 { 0.0 } else { (short / growth).floor() + 1.0 };
        self.ready[source] += wait;
        self.stock[source] = wait * growth - short;
    }

    /// The sources whose supply is not that in `other`.
    #[inline(always)]
    pub fn differences<S: Simd>(&self, simd: S, chunks: usize, other: &Self) -> BaseSet {
        let mut found = BaseSet::default();
        for chunk in 0..chunks {
            let same = self.ready.load(simd, chunk).simd_eq(other.ready.load(simd, chunk))
                & self.stock.load(simd, chunk).simd_eq(other.stock.load(simd, chunk));
            found.insert_chunk(chunk, !same);
        }
        found
    }
}

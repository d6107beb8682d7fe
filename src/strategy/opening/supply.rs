//! What the sources have yet to give.

use fearless_simd::prelude::*;

use crate::lanes::{Floats, Row};
use crate::rules::BaseId;

/// The ready step of a base that is not a source.
pub const CLOSED: f32 = 10_000.0;

/// The unclaimed output of every source: `stock` units on step `ready`, then its growth on each step.
#[derive(Clone, PartialEq)]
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

    #[inline(always)]
    pub fn same_as<S: Simd>(&self, simd: S, chunks: usize, other: &Self) -> bool {
        let mut difference = Floats::splat(simd, 0.0);
        for chunk in 0..chunks {
            difference += (self.ready.load(simd, chunk) - other.ready.load(simd, chunk)).abs();
            difference += (self.stock.load(simd, chunk) - other.stock.load(simd, chunk)).abs();
        }
        difference.simd_eq(0.0).all_true()
    }
}

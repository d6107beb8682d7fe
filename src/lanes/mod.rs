//! Vectors with one base to a lane.
//!
//! A *chunk* is [`LANES`] neighbouring bases, and a [`Row`] holds one number for every base. Kernels
//! are generic over the instruction set and always inlined into a `dispatch!`, which picks it at run
//! time.

mod base_set;
mod best;
mod row;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};

use crate::rules::MAX_BASES;
pub use base_set::BaseSet;
pub use best::Best;
pub use row::{INDICES, Row};

pub const LANES: usize = 16;
pub const MAX_CHUNKS: usize = MAX_BASES.div_ceil(LANES);
pub const ROW: usize = MAX_CHUNKS * LANES;

/// Adding this rounds to a whole number, which lands in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;

pub type Floats<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;
pub type Mask<S> = mask32x16<S>;

/// `N` numbers for each base of one chunk.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Block<const N: usize>(pub [[f32; LANES]; N]);

impl<const N: usize> Block<N> {
    pub const ZERO: Self = Self([[0.0; LANES]; N]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, index: usize) -> Floats<S> {
        Floats::load_array_ref(simd, &self.0[index])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, index: usize, value: Floats<S>) {
        value.store_array(&mut self.0[index]);
    }

    #[inline(always)]
    pub fn load_all<S: Simd>(&self, simd: S) -> [Floats<S>; N] {
        let mut values = [Floats::splat(simd, 0.0); N];
        for (index, value) in values.iter_mut().enumerate() {
            *value = self.load(simd, index);
        }
        values
    }

    #[inline(always)]
    pub fn store_all<S: Simd>(&mut self, values: [Floats<S>; N]) {
        for (slot, value) in self.0.iter_mut().zip(&values) {
            value.store_array(slot);
        }
    }

    /// The numbers of one base.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [f32; N] {
        let mut values = [0.0; N];
        for (value, lanes) in values.iter_mut().zip(&self.0) {
            *value = lanes[lane];
        }
        values
    }
}

/// The sum of each vector's lanes.
#[inline(always)]
pub fn totals<S: Simd, const N: usize>(vectors: [Floats<S>; N]) -> [f32; N] {
    let mut totals = [0.0; N];
    for (total, vector) in totals.iter_mut().zip(&vectors) {
        *total = vector.reduce_sum();
    }
    totals
}

/// `value` in the lanes of `mask`, and zero in the others.
#[inline(always)]
pub fn only<S: Simd>(mask: Mask<S>, value: Floats<S>) -> Floats<S> {
    mask.select(value, Floats::splat(value.simd, 0.0))
}

/// One in the lanes of `mask`, and zero in the others.
#[inline(always)]
pub fn indicator<S: Simd>(simd: S, mask: Mask<S>) -> Floats<S> {
    only(mask, Floats::splat(simd, 1.0))
}

/// `x / (x + scale)`: 0 at 0, a half at `scale`, and never above 1.
#[inline(always)]
pub fn saturate<S: Simd>(x: Floats<S>, scale: f32) -> Floats<S> {
    x * (x + scale).approximate_recip()
}

/// `e^x` to about three digits, for `x` below 80.
#[inline(always)]
pub fn exp<S: Simd>(x: Floats<S>) -> Floats<S> {
    let power = x.max(-80.0) * std::f32::consts::LOG2_E;
    let rounded = power + ROUNDER;
    let part = power - (rounded - ROUNDER);
    let mantissa =
        part.mul_add(0.0555, 0.2426).mul_add(part, std::f32::consts::LN_2).mul_add(part, 1.0);
    Floats::from_bits(mantissa.to_bits() + (rounded.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn exp_is_close_to_the_real_one() {
        for x in (-400..400).map(|x| x as f32 / 17.0) {
            let found = dispatch!(Level::new(), simd => exp(Floats::splat(simd, x))[0]);
            assert!((found / x.exp() - 1.0).abs() < 1e-3, "exp({x}) = {found}");
        }
    }
}

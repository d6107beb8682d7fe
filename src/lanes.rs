//! Vectors with one base to a lane.
//!
//! A *chunk* is [`LANES`] neighbouring bases, and a [`Row`] holds one number for every base. Kernels
//! are generic over the instruction set and always inlined into a `dispatch!`, which picks it at run
//! time.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};

use crate::random::Random;
use crate::rules::{BaseId, MAX_BASES};

pub const LANES: usize = 16;
pub const MAX_CHUNKS: usize = MAX_BASES.div_ceil(LANES);
pub const ROW: usize = MAX_CHUNKS * LANES;

pub type Floats<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;
pub type Mask<S> = mask32x16<S>;

/// One number for each base, padded to whole chunks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row<T = f32>(pub [T; ROW]);

/// Each base's own index.
pub static INDICES: Row = {
    let (mut row, mut base) = (Row::ZERO, 0);
    while base < ROW {
        row.0[base] = base as f32;
        base += 1;
    }
    row
};

impl<T: Copy> Row<T> {
    pub fn splat(value: T) -> Self {
        Self([value; ROW])
    }

    /// The first `bases` entries from `value`, and the default as padding.
    pub fn from_fn(bases: usize, mut value: impl FnMut(BaseId) -> T) -> Self
    where
        T: Default,
    {
        Self(std::array::from_fn(|base| if base < bases { value(base) } else { T::default() }))
    }

    #[inline(always)]
    pub fn chunk(&self, chunk: usize) -> &[T; LANES] {
        &self.0.as_chunks().0[chunk]
    }

    #[inline(always)]
    pub fn chunk_mut(&mut self, chunk: usize) -> &mut [T; LANES] {
        &mut self.0.as_chunks_mut().0[chunk]
    }
}

impl<T: Copy + Default> Default for Row<T> {
    fn default() -> Self {
        Self::splat(T::default())
    }
}

impl<T> Deref for Row<T> {
    type Target = [T; ROW];

    #[inline(always)]
    fn deref(&self) -> &[T; ROW] {
        &self.0
    }
}

impl<T> DerefMut for Row<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; ROW] {
        &mut self.0
    }
}

impl Row<f32> {
    pub const ZERO: Self = Self([0.0; ROW]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, chunk: usize) -> Floats<S> {
        Floats::load_array_ref(simd, self.chunk(chunk))
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, chunk: usize, value: Floats<S>) {
        value.store_array(self.chunk_mut(chunk));
    }

    /// The base with the highest number in the first `chunks`.
    #[inline(always)]
    pub fn argmax<S: Simd>(&self, simd: S, chunks: usize) -> BaseId {
        let mut best = self.load(simd, 0);
        for chunk in 1..chunks {
            best = best.max(self.load(simd, chunk));
        }
        let best = best.reduce_max();
        let mut found = BaseSet::default();
        for chunk in 0..chunks {
            found.insert_chunk(chunk, self.load(simd, chunk).simd_eq(best));
        }
        found.next().unwrap_or(0)
    }

    /// The bases in the first `chunks` whose number is at most `limit`.
    #[inline(always)]
    pub fn at_most<S: Simd>(&self, simd: S, chunks: usize, limit: f32) -> BaseSet {
        let mut found = BaseSet::default();
        for chunk in 0..chunks {
            found.insert_chunk(chunk, self.load(simd, chunk).simd_le(limit));
        }
        found
    }
}

impl Row<i32> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, chunk: usize) -> Ints<S> {
        Ints::load_array_ref(simd, self.chunk(chunk))
    }

    #[inline(always)]
    pub fn floats<S: Simd>(&self, simd: S, chunk: usize) -> Floats<S> {
        self.load(simd, chunk).to_float()
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, chunk: usize, value: Ints<S>) {
        value.store_array(self.chunk_mut(chunk));
    }
}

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

/// A set of bases. Iterating takes them out in index order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BaseSet(u128);

impl BaseSet {
    #[inline(always)]
    pub fn insert(&mut self, base: BaseId) {
        self.0 |= 1 << base;
    }

    #[inline(always)]
    pub fn insert_chunk<S: Simd>(&mut self, chunk: usize, members: Mask<S>) {
        self.0 |= u128::from(members.to_bitmask()) << (chunk * LANES);
    }

    #[inline(always)]
    pub fn remove(&mut self, base: BaseId) {
        self.0 &= !(1 << base);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn shared_with(&self, other: &Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn without(&self, other: &Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn chunk<S: Simd>(&self, simd: S, chunk: usize) -> Mask<S> {
        Mask::from_bitmask(simd, (self.0 >> (chunk * LANES)) as u64)
    }

    /// A random member.
    #[inline(always)]
    pub fn pick(&self, random: &mut Random) -> Option<BaseId> {
        self.clone().nth(random.below(self.0.count_ones() as usize))
    }

    /// The member with the highest of the whole numbers `values`, each times `sign`.
    #[inline(always)]
    pub fn extreme<S: Simd>(&self, simd: S, chunks: usize, values: &Row, sign: f32) -> BaseId {
        // The base rides along in the low bits of its value.
        const SLOTS: i32 = 128;
        let mut best = Floats::splat(simd, f32::MIN);
        for chunk in 0..chunks {
            let keys =
                values.load(simd, chunk).mul_add(sign * SLOTS as f32, INDICES.load(simd, chunk));
            best = self.chunk(simd, chunk).select(best.max(keys), best);
        }
        (best.reduce_max() as i32).rem_euclid(SLOTS) as BaseId
    }
}

impl Iterator for BaseSet {
    type Item = BaseId;

    #[inline(always)]
    fn next(&mut self) -> Option<BaseId> {
        let base = (self.0 != 0).then(|| self.0.trailing_zeros() as BaseId)?;
        self.0 &= self.0 - 1;
        Some(base)
    }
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

/// `e^x` to about three digits, for `x` below 80.
#[inline(always)]
pub fn exp<S: Simd>(x: Floats<S>) -> Floats<S> {
    // Adding this rounds to a whole number, which lands in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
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

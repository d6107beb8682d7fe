//! Sets of bases.

use fearless_simd::prelude::*;

use super::{Best, Floats, LANES, Mask, Row};
use crate::random::Random;
use crate::rules::BaseId;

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
    pub fn contains(&self, base: BaseId) -> bool {
        self.0 >> base & 1 == 1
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
        let mut best = Best::new(simd);
        for chunk in 0..chunks {
            let values = values.load(simd, chunk) * sign;
            best.offer(
                chunk,
                self.chunk(simd, chunk).select(values, Floats::splat(simd, f32::MIN)),
            );
        }
        best.winner().0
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

impl FromIterator<BaseId> for BaseSet {
    fn from_iter<I: IntoIterator<Item = BaseId>>(bases: I) -> Self {
        Self(bases.into_iter().fold(0, |bits, base| bits | 1 << base))
    }
}

//! One number for each base.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;

use super::{BaseSet, Floats, Ints, LANES, ROW};
use crate::rules::BaseId;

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

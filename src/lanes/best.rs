//! Finding the base with the highest number in one pass.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{Floats, LANES, ROW};
use crate::rules::BaseId;

/// The low bits of a number, in which its base rides along.
const BASE_BITS: u32 = ROW.next_power_of_two() as u32 - 1;

/// The highest number so far in each lane. Numbers that agree to five digits count as equal.
pub struct Best<S: Simd>(Floats<S>);

impl<S: Simd> Best<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(Floats::splat(simd, f32::MIN))
    }

    #[inline(always)]
    pub fn offer(&mut self, chunk: usize, values: Floats<S>) {
        let bases = u32x16::from_fn(values.simd, |lane| lane as u32) + (chunk * LANES) as u32;
        self.0 = self.0.max(Floats::from_bits(values.to_bits() & !BASE_BITS | bases));
    }

    /// The base with the highest number, and that number.
    #[inline(always)]
    pub fn winner(self) -> (BaseId, f32) {
        let best = self.0.reduce_max();
        ((best.to_bits() & BASE_BITS) as BaseId, best)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::lanes::{MAX_CHUNKS, Row};

    #[test]
    fn it_finds_the_highest_of_either_sign_in_any_place() {
        for (highest, others) in [(7.0, 6.99), (-3.0, -3.01), (0.0, -1.0)] {
            for base in 0..ROW {
                let mut row = Row::splat(others);
                row[base] = highest;
                let (found, value) = dispatch!(Level::new(), simd => {
                    let mut best = Best::new(simd);
                    (0..MAX_CHUNKS).for_each(|chunk| best.offer(chunk, row.load(simd, chunk)));
                    best.winner()
                });
                assert!(found == base && (value - highest).abs() < 1e-3, "{found} has {value}");
            }
        }
    }
}

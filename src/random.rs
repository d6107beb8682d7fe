//! The bot's own dice (SplitMix64). They have nothing to do with the referee's.

use std::sync::LazyLock;

use crate::lanes::{LANES, ROW};

/// A small deterministic generator.
#[derive(Clone, Debug)]
pub struct Random(u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Uniform in `0..limit`.
    #[inline(always)]
    pub fn below(&mut self, limit: usize) -> usize {
        (((self.bits() >> 32) * limit as u64) >> 32) as usize
    }

    /// Uniform between 0 and 1, both excluded.
    #[inline(always)]
    pub fn unit(&mut self) -> f64 {
        ((self.bits() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// Standard normal (Box-Muller).
    pub fn normal(&mut self) -> f64 {
        (-2.0 * self.unit().ln()).sqrt() * (std::f64::consts::TAU * self.unit()).cos()
    }
}

/// A row of standard Gumbel noise that depends on `key` alone. The highest of some log-weights plus
/// this noise is a draw by those weights, and changing one weight rarely changes the winner among
/// the others: rollouts that share keys meet the same luck.
#[inline(always)]
pub fn gumbel_row(key: u64) -> &'static [[f32; LANES]] {
    const OFFSETS: usize = 4096;
    static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let mut random = Random::new(0);
        let quantile = |rank| -(-((rank as f32 + 0.5) / OFFSETS as f32).ln()).ln();
        let mut noise: Vec<f32> = (0..OFFSETS).map(quantile).collect();
        for last in 1..OFFSETS {
            noise.swap(last, random.below(last + 1));
        }
        noise.extend_from_within(..ROW);
        noise
    });
    NOISE[Random::new(key).below(OFFSETS)..][..ROW].as_chunks().0
}

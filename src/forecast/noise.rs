//! Keyed noise for the draws of rollouts.

use std::sync::LazyLock;

use crate::lanes::{LANES, ROW};
use crate::maths::ln;
use crate::random::Random;

/// A row of standard Gumbel noise that depends on `key` alone. The highest of some log-weights plus
/// this noise is a draw by those weights, and changing one weight rarely changes the winner among
/// the others: rollouts that share keys draw alike (common random numbers).
#[inline(always)]
pub fn gumbel_row(key: u64) -> &'static [[f32; LANES]] {
    const OFFSETS: usize = 4096;
    static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let mut random = Random::new(0);
        let quantile = |rank| -ln(-ln((rank as f32 + 0.5) / OFFSETS as f32));
        let mut noise: Vec<f32> = (0..OFFSETS).map(quantile).collect();
        for last in 1..OFFSETS {
            noise.swap(last, random.below(last + 1));
        }
        noise.extend_from_within(..ROW);
        noise
    });
    NOISE[Random::new(key).below(OFFSETS)..][..ROW].as_chunks().0
}

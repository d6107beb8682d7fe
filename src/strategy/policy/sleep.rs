//! Skipping the bases that are far from sending, which makes rollouts faster.
//!
//! A base *sleeps* for a few rounds after holding has won by a wide margin. News at it wakes it.

use fearless_simd::prelude::*;

use crate::forecast::world::World;
use crate::lanes::{BaseSet, Ints, Row};
use crate::rules::{BaseId, CAP, ME, Step, Units};

/// A base sleeps one more round for each point of margin beyond this, at temperature 1.
const DROWSY_MARGIN: f32 = 3.3;
const LONGEST_SLEEP: f32 = 4.0;
/// A base this full never sleeps.
const RESTLESS: Units = CAP - 70;

/// By base: the step on which it wakes.
#[derive(Default)]
pub struct Sleep(Row<Step>);

impl Sleep {
    /// The rounds that a base sleeps after holding has beaten every move by `margin`.
    #[inline(always)]
    pub fn rounds(margin: f32, temperature: f32) -> Step {
        (margin - DROWSY_MARGIN * temperature.max(0.45)).clamp(0.0, LONGEST_SLEEP).ceil() as Step
    }

    #[inline(always)]
    pub fn set(&mut self, base: BaseId, wakes: Step) {
        self.0[base] = wakes;
    }

    /// Takes the world's news, and returns the own bases that are awake.
    #[inline(always)]
    pub fn awake<S: Simd>(&mut self, simd: S, chunks: usize, world: &mut World) -> BaseSet {
        let (news, mut awake) = (std::mem::take(&mut world.news), BaseSet::default());
        for chunk in 0..chunks {
            let wakes =
                news.chunk(simd, chunk).select(Ints::splat(simd, 0), self.0.load(simd, chunk));
            self.0.store(chunk, wakes);
            let own = world.owner.load(simd, chunk).simd_eq(i32::from(ME));
            let restless = world.units.load(simd, chunk).simd_gt(RESTLESS);
            awake.insert_chunk(chunk, own & (wakes.simd_le(world.step) | restless));
        }
        awake
    }
}

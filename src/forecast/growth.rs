//! Fast copies of the rules' growth: over many steps in one jump, and on vectors.
//!
//! A garrison's *age* is the number of steps in which a single unit grows to its size. Jumping by
//! age is right to within a few units.

use std::iter::successors;
use std::sync::LazyLock;

use fearless_simd::prelude::*;

use crate::lanes::Floats;
use crate::rules::{CAP, INTEREST_RATE, MAX_GROWTH, Step, Units, grown, half};

/// The rules' [`interest`](crate::rules::interest) on a vector of whole numbers; none on those below zero.
#[inline(always)]
pub fn interest<S: Simd>(units: Floats<S>) -> Floats<S> {
    units.max(0.0).mul_add(INTEREST_RATE, 0.001).floor()
}

/// The growth of a base with one growth rate.
pub struct Curve {
    /// By age, up to the cap.
    sizes: Vec<i16>,
    /// By size, rounded down.
    ages: [i16; CAP as usize + 1],
}

impl Curve {
    #[inline(always)]
    pub fn of(growth: Units) -> &'static Self {
        static CURVES: LazyLock<[Curve; MAX_GROWTH as usize]> =
            LazyLock::new(|| std::array::from_fn(|index| Curve::new(index as Units + 1)));
        &CURVES[growth.clamp(1, MAX_GROWTH) as usize - 1]
    }

    fn new(growth: Units) -> Self {
        let sizes = successors(Some(1), |&units| (units < CAP).then(|| grown(units, growth)));
        let sizes: Vec<i16> = sizes.map(|units| units as i16).collect();
        let age = |units| sizes.partition_point(|&size| size as usize <= units).max(1) as i16 - 1;
        Self { ages: std::array::from_fn(age), sizes }
    }

    #[inline(always)]
    fn age(&self, units: Units) -> Step {
        self.ages[units.min(CAP) as usize].into()
    }

    #[inline(always)]
    fn size(&self, age: Step) -> Units {
        self.sizes.get(age as usize).map_or(CAP, |&size| size.into())
    }

    /// The steps until a garrison is above a `threshold` that is below the cap.
    #[inline(always)]
    pub fn wait(&self, units: Units, threshold: Units) -> Step {
        if units > threshold { 0 } else { self.age(threshold) + 1 - self.age(units) }
    }

    /// The size of a garrison after `steps` in which it halves whenever it is above `threshold`.
    #[inline(always)]
    pub fn jump(&self, mut units: Units, mut steps: Step, threshold: Units) -> Units {
        while units > 0 && steps > 0 {
            if units > threshold {
                units -= half(units);
            }
            let age = self.age(units);
            let calm = if threshold < CAP { self.wait(units, threshold) } else { steps };
            let span = calm.clamp(1, steps);
            units = (units + self.size(age + span) - self.size(age)).min(CAP);
            steps -= span;
        }
        units
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn interest_on_vectors_is_that_of_the_rules() {
        for level in [Level::new(), Level::fallback()] {
            for units in -300..250_000 {
                let found =
                    dispatch!(level, simd => interest(Floats::splat(simd, units as f32))[0]);
                assert_eq!(found, crate::rules::interest(units.max(0)) as f32, "on {units}");
            }
        }
    }

    #[test]
    fn a_jump_is_close_to_single_steps() {
        for growth in 1..=MAX_GROWTH {
            for start in [0, 1, 7, 99, 340, 1000] {
                let mut units = start;
                for steps in 1..120 {
                    units = grown(units, growth);
                    let jumped = Curve::of(growth).jump(start, steps, CAP);
                    assert!((jumped - units).abs() <= 8, "{start} by {steps}: {jumped}, {units}");
                }
            }
        }
    }

    #[test]
    fn an_opponent_halves_above_its_threshold() {
        assert_eq!(Curve::of(2).jump(602, 1, 600), grown(301, 2));
        assert!(Curve::of(3).jump(1, 1000, 600) <= 609);
    }
}

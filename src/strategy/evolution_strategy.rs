//! An evolution strategy with antithetic sampling, which for one pair at a time is SPSA.
//!
//! It searches over *offsets* to some parameters, each measured in its own *sigma*. A *perturbation*
//! moves every offset by one sigma, up or down at random. An *antithetic pair* tries it in both
//! directions with common random numbers, and the offsets move towards the side that did better.

use crate::random::Random;

/// The average covers about the last one in this many pairs, and at most this many pairs.
const AVERAGED: f32 = 5.0;
const LONGEST_AVERAGE: f32 = 65_000.0;

pub struct EvolutionStrategy {
    pub offsets: Vec<f32>,
    /// A moving average of the offsets, which does better than any one of them.
    pub average: Vec<f32>,
    /// The pairs that it remembers.
    pub pairs: f32,
}

/// A sign for each offset.
pub struct Perturbation(Vec<f32>);

impl EvolutionStrategy {
    pub fn new(parameters: usize) -> Self {
        Self { offsets: vec![0.0; parameters], average: vec![0.0; parameters], pairs: 0.0 }
    }

    pub fn perturbation(&self, random: &mut Random) -> Perturbation {
        let sign = |_| if random.below(2) == 0 { 1.0 } else { -1.0 };
        Perturbation((0..self.offsets.len()).map(sign).collect())
    }

    /// Plays a pair: the `fitness` of the offsets with the perturbation, less that against it.
    pub fn difference(&self, signs: &Perturbation, mut fitness: impl FnMut(&[f32]) -> f32) -> f32 {
        let [up, down] = [1.0, -1.0].map(|side| {
            let offsets = self.offsets.iter().zip(&signs.0).map(|(at, sign)| at + side * sign);
            fitness(&offsets.collect::<Vec<_>>())
        });
        up - down
    }

    /// Moves the offsets `stride` sigmas along the perturbation of one pair.
    pub fn update(&mut self, signs: &Perturbation, stride: f32) {
        self.pairs += 1.0;
        let weight = (AVERAGED / (self.pairs + AVERAGED)).max(LONGEST_AVERAGE.recip());
        for ((offset, average), sign) in
            self.offsets.iter_mut().zip(&mut self.average).zip(&signs.0)
        {
            *offset += stride * sign;
            *average += weight * (*offset - *average);
        }
    }

    /// Forgets all but a `part` of what was learned.
    pub fn fade(&mut self, part: f32) {
        self.offsets.iter_mut().chain(&mut self.average).for_each(|offset| *offset *= part);
        self.pairs *= part;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_climbs_to_the_top_of_a_hill() {
        let (top, mut random) = ([3.0, -2.0, 0.5], Random::new(1));
        let height =
            |at: &[f32]| -at.iter().zip(top).map(|(x, top)| (x - top).powi(2)).sum::<f32>();
        let mut strategy = EvolutionStrategy::new(top.len());
        for _ in 0..300 {
            let signs = strategy.perturbation(&mut random);
            strategy.update(&signs, 0.02 * strategy.difference(&signs, height));
        }
        assert!(height(&strategy.average) > -1e-3, "{:?}", strategy.average);
    }
}

//! How search and training look over the policy's shoulder.

use fearless_simd::prelude::*;

use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Block, Floats, Row, exp};
use crate::rules::{BaseId, Units};
use crate::strategy::network::features::{PAIR_FEATURES, SOURCE_FEATURES, View};

/// One draw of the policy.
pub struct Decision<'a> {
    pub source: BaseId,
    pub units: Units,
    pub source_features: &'a [f32; SOURCE_FEATURES],
    /// By chunk of targets.
    pub pairs: &'a [Block<PAIR_FEATURES>],
    /// By target, with holding in the place of the source.
    pub scores: &'a Row,
    /// The target, or the source for holding.
    pub choice: BaseId,
}

/// The probabilities of a draw.
pub struct Odds {
    pub chances: Row,
    pub entropy: f32,
}

impl Decision<'_> {
    #[inline(always)]
    pub fn odds<S: Simd>(&self, simd: S, chunks: usize, temperature: f32) -> Odds {
        // The choice is never far below the best score, so it keeps the exponents in range.
        let reference = self.scores[self.choice];
        let (mut chances, zero) = (Row::ZERO, Floats::splat(simd, 0.0));
        let (mut total, mut weighted) = (zero, zero);
        for chunk in 0..chunks {
            let score = ((self.scores.load(simd, chunk) - reference) * temperature.recip())
                .max(-40.0)
                .min(40.0);
            let weight = exp(score);
            chances.store(chunk, weight);
            total += weight;
            weighted = weight.mul_add(score, weighted);
        }
        let total = total.reduce_sum();
        for chunk in 0..chunks {
            chances.store(chunk, chances.load(simd, chunk) * total.recip());
        }
        let mean = weighted.reduce_sum() / total;
        Odds { chances, entropy: total.ln() - mean }
    }
}

/// Someone who watches or leans on the policy as it plays.
pub trait Coach {
    /// A round begins.
    fn round(&mut self, _geometry: &Geometry, _world: &World, _view: &View) {}

    /// What to add to the scores of `source`.
    fn bias(&self, _source: BaseId) -> Option<&Row> {
        None
    }

    /// A decision was made, and is about to be carried out.
    fn decision(&mut self, _geometry: &Geometry, _decision: &Decision) {}
}

impl Coach for () {}

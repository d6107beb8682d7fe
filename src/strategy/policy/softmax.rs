//! The probabilities of a decision's actions, and their gradient.

use fearless_simd::prelude::*;

use super::observer::Decision;
use crate::lanes::{Floats, Row, exp};
use crate::rules::BaseId;

pub struct Softmax {
    pub probabilities: Row,
    pub entropy: f32,
}

impl Decision<'_> {
    #[inline(always)]
    pub fn softmax<S: Simd>(&self, simd: S, chunks: usize, temperature: f32) -> Softmax {
        // The action is never far below the best score, so it keeps the exponents in range.
        let reference = self.scores[self.action];
        let (mut probabilities, zero) = (Row::ZERO, Floats::splat(simd, 0.0));
        let (mut total, mut weighted) = (zero, zero);
        for chunk in 0..chunks {
            let score = ((self.scores.load(simd, chunk) - reference) * temperature.recip())
                .max(-40.0)
                .min(40.0);
            let weight = exp(score);
            probabilities.store(chunk, weight);
            total += weight;
            weighted = weight.mul_add(score, weighted);
        }
        let total = total.reduce_sum();
        for chunk in 0..chunks {
            probabilities.store(chunk, probabilities.load(simd, chunk) * total.recip());
        }
        let mean = weighted.reduce_sum() / total;
        Softmax { probabilities, entropy: total.ln() - mean }
    }
}

/// The gradient of the log-probability of `action` by the scores, at temperature 1.
#[inline(always)]
pub fn log_gradient(mut probabilities: Row, action: BaseId) -> Row {
    probabilities.iter_mut().for_each(|probability| *probability = -*probability);
    probabilities[action] += 1.0;
    probabilities
}

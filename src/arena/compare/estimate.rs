//! A mean and how well it is known, for a sample whose size was fixed beforehand.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use statrs::statistics::Statistics;

/// The confidence of an interval.
pub const CONFIDENCE: f64 = 0.95;
/// The chance of a verdict that a sample is planned for.
const POWER: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// Student's interval. One sample gives none.
    pub interval: Option<(f64, f64)>,
    /// The standard deviation of a sample.
    pub deviation: f64,
}

impl Estimate {
    /// The estimate from at least one sample.
    pub fn of(samples: &[f64]) -> Self {
        let (count, mean, deviation) = (samples.len() as f64, samples.mean(), samples.std_dev());
        let interval = StudentsT::new(0.0, 1.0, count - 1.0).ok().map(|student| {
            let margin = student.inverse_cdf(0.5 + CONFIDENCE / 2.0) * deviation / count.sqrt();
            (mean - margin, mean + margin)
        });
        Self { mean, interval, deviation }
    }

    /// The size of a sample whose interval would likely exclude 0, if this mean is the true one.
    pub fn samples_needed(&self) -> Option<f64> {
        let quantile = |chance| Normal::standard().inverse_cdf(chance);
        let errors = quantile(0.5 + CONFIDENCE / 2.0) + quantile(POWER);
        Some((errors * self.deviation / self.mean).powi(2).ceil()).filter(|size| size.is_finite())
    }
}

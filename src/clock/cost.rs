//! What a step is expected to cost, in seconds.

/// The steps that the moving average remembers, and those over which its peak fades.
const MEMORY: f64 = 128.0;
const PEAK_MEMORY: f64 = 1024.0;

/// An exponential moving average with a peak detector. Time that is spent cannot be taken back, so
/// a lull in a machine's load must not set the reserve free.
pub struct Cost {
    mean: f64,
    peak: f64,
}

impl Cost {
    pub fn new(seconds: f64) -> Self {
        Self { mean: seconds, peak: seconds }
    }

    /// Learns that the last `steps` took so many `seconds` each.
    pub fn learn(&mut self, seconds: f64, steps: f64) {
        self.mean += (seconds - self.mean) * (steps / MEMORY).min(1.0);
        self.peak = self.mean.max(self.peak * (-steps / PEAK_MEMORY).exp());
    }

    pub fn expected(&self) -> f64 {
        self.peak
    }
}

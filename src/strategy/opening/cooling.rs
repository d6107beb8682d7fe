//! The temperature and the length of a run of simulated annealing.

use crate::maths::pow;

/// Temperatures at the start and the end of a run, as parts of the loss for each target.
#[derive(Clone, Copy, Debug)]
pub struct Cooling {
    pub start: f32,
    pub end: f32,
}

impl Cooling {
    /// The temperature when a part of the run is `done`, unless all of it is.
    pub fn at(self, done: f32) -> Option<f32> {
        (done < 1.0).then(|| self.start * pow(self.end / self.start, done))
    }
}

/// The progress of a run of `count` batches.
pub fn batches(count: u32) -> impl FnMut() -> f32 {
    let mut asked = 0;
    move || {
        asked += 1;
        (asked - 1) as f32 / count as f32
    }
}

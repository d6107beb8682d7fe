//! A run's time and its progress bar.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::arena::runner::pauses;

pub struct Progress {
    /// The time of all work so far.
    pub elapsed: Duration,
    bar: ProgressBar,
}

impl Progress {
    pub fn new(whole: Duration) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} s, {msg}");
        let bar = ProgressBar::new(whole.as_secs()).with_style(style.expect("it is well formed"));
        Self { elapsed: Duration::ZERO, bar: bar.with_finish(ProgressFinish::AndClear) }
    }

    /// Does a short piece of `work` of this `stage`. Its time counts unless the process was paused in it.
    pub fn work<T>(&mut self, stage: String, work: impl FnOnce() -> T) -> T {
        self.bar.set_message(stage);
        let (before, began) = (pauses(), Instant::now());
        let result = work();
        let time = began.elapsed();
        if pauses() == before {
            self.elapsed += time;
        }
        self.bar.set_position(self.elapsed.as_secs());
        result
    }

    /// Says how long the `whole` run will take.
    pub fn announce(&self, whole: Duration, games: usize) {
        self.bar.set_length(whole.as_secs());
        let seconds = whole.as_secs_f64().ceil();
        self.say(&format!("This takes about {seconds} s, with validations of {games} games."));
    }

    pub fn say(&self, line: &str) {
        // With nobody listening, the run goes on.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }
}

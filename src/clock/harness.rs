//! The referee's count of the time, followed from the far end of a pipe.
//!
//! A *gap* runs from an answer to the next message. A referee counts some of it, its *overhead*,
//! and without its *word* (a `time` line) all of it is taken to count. There are two exceptions: a
//! pause, and a run of gaps so long that no budget could pay for them, which means that a window
//! *paces* the game. A long gap that is neither is a *stall*, such as a wait for a core, and counts.

use std::mem::take;
use std::time::{Duration, Instant};

use super::overhead::{Overhead, SAMPLE};
use super::{Clock, Effort, PAUSE};
use crate::rules::{STEPS, Step};

/// In seconds: the contest's 15, shared among all steps.
const LONG_GAP: f64 = 7.5e-3;
/// So many long gaps in a row are a window's pace: from the start, and where the game ran without.
const PACED_FROM_START: u32 = 8;
const PACED_LATER: u32 = 32;
/// The overhead that is assumed where the pace hides it.
const USUAL_OVERHEAD: f64 = 100e-6;
/// The reserve over the overhead that is expected.
const HEADROOM: f64 = 1.5;
/// A slow harness is also slow to start the process, which the bot cannot see: so many steps' worth.
const START_STEPS: Step = 300;
/// The most of the spare time that is reserved on the evidence of the first few steps, or of none.
const EARLY_RESERVE: f64 = 0.6;

pub struct Harness {
    /// In seconds, as of `latest`, without the `stalls`.
    left: f64,
    /// When the last message came or was answered.
    latest: Instant,
    step: Step,
    overhead: Overhead,
    early_reserve: f64,
    /// The current run of long gaps, and their time for as long as they may be stalls.
    long_gaps: u32,
    stalls: f64,
    word: Option<Word>,
}

/// A word to compare a later one with.
struct Word {
    step: Step,
    /// What it said, less the bot's own time since.
    left: f64,
    /// The time of the pauses since.
    paused: f64,
}

impl Harness {
    /// Starts to count a `budget` from when the map `arrived`.
    pub fn new(budget: Duration, arrived: Instant) -> Self {
        Self {
            left: budget.as_secs_f64(),
            latest: arrived,
            step: -1,
            overhead: Overhead::Unknown,
            early_reserve: EARLY_RESERVE * Clock::new(Effort::Budget(budget)).spare(),
            long_gaps: 0,
            stalls: 0.0,
            word: None,
        }
    }

    /// Notes that an answer was flushed `at` this instant.
    pub fn answered(&mut self, at: Instant) {
        let own_time = self.advance(at);
        self.left -= own_time;
        if let Some(word) = &mut self.word {
            word.left -= own_time;
        }
    }

    /// Notes that a position came `at` this instant, perhaps with a `word` of the time left.
    /// Returns the time that is left for the bot's own use.
    pub fn arrived(&mut self, at: Instant, word: Option<Duration>) -> Duration {
        self.step += 1;
        if self.step == 1 {
            // The gap after the map is unlike a step's, so it serves only while there is no other.
            self.overhead = Overhead::Unknown;
        }
        let gap = self.advance(at);
        self.count(gap);
        if let Some(left) = word {
            self.hear(left.as_secs_f64());
        }
        Duration::from_secs_f64((self.left - self.stalls - self.reserve()).max(0.0))
    }

    fn advance(&mut self, now: Instant) -> f64 {
        (now - std::mem::replace(&mut self.latest, now)).as_secs_f64()
    }

    fn count(&mut self, gap: f64) {
        if gap < LONG_GAP {
            self.long_gaps = 0;
            self.left -= gap + self.stalls;
            self.overhead.see(gap, take(&mut self.stalls));
            return;
        }
        self.long_gaps += 1;
        if self.is_paced() {
            self.stalls = 0.0;
            self.left -= self.expected_overhead();
        } else if gap < PAUSE {
            self.stalls += gap;
        } else if let Some(word) = &mut self.word {
            word.paused += gap;
        }
    }

    fn is_paced(&self) -> bool {
        let from_start = self.long_gaps as Step >= self.step;
        self.long_gaps >= if from_start { PACED_FROM_START } else { PACED_LATER }
    }

    fn hear(&mut self, left: f64) {
        (self.left, self.stalls) = (left, 0.0);
        if let Some(word) = &self.word {
            let (counted, steps) = (word.left - left, self.step - word.step);
            if steps < SAMPLE as Step {
                return;
            }
            // A referee counts a pause whole or not at all. Its words are rounded.
            let paused = if counted > word.paused - LONG_GAP { word.paused } else { 0.0 };
            self.overhead.hear(counted - paused, steps);
        }
        self.word = Some(Word { step: self.step, left, paused: 0.0 });
    }

    fn expected_overhead(&self) -> f64 {
        self.overhead.per_step().unwrap_or(USUAL_OVERHEAD)
    }

    fn reserve(&self) -> f64 {
        let steps = START_STEPS + (STEPS - self.step).max(0);
        let reserve = HEADROOM * self.expected_overhead() * f64::from(steps);
        match self.overhead {
            Overhead::Unknown if !self.is_paced() => self.early_reserve,
            Overhead::FirstGaps(_) => reserve.min(self.early_reserve),
            _ => reserve,
        }
    }
}

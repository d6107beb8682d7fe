//! The time for one game.
//!
//! The [`Clock`] counts the bot's own time, from a message's first byte to the flushed answer. A
//! step without search is *routine*. The *spare* time is what is left after a margin and a reserve
//! for the routine of all remaining steps, and planners get a part of it as an [`Allowance`].
//! What a referee counts on top of that, at the other end of a pipe, is the [`Harness`]'s concern.

mod allowance;
mod cost;
mod harness;
mod overhead;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use allowance::Allowance;
use cost::Cost;
pub use harness::Harness;

use crate::rules::{STEPS, Step};

/// How much the bot may think in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// The limit for the whole game, as a referee measures it.
    Budget(Duration),
    /// A fixed amount of search, so that a game repeats exactly. One unit is about a millisecond.
    Work(u64),
}

/// In seconds: the least that is reserved for a routine step.
const LEAST_ROUTINE: f64 = 15e-6;
/// The reserve for each troop shown: 60 ns on each of the 200 steps that it may stay in flight.
const TROOP_RESERVE: f64 = 200.0 * 60e-9;
/// A wait longer than this is a *pause*, such as a debugger's: it says nothing about later steps.
const PAUSE: f64 = 0.2;

/// The time that is never planned for. It covers starting the process, and late surprises.
fn margin(budget: Duration) -> f64 {
    (0.05 + 0.2 * budget.as_secs_f64()).min(0.5)
}

pub struct Clock {
    effort: Effort,
    /// In seconds, as of `running_since`.
    left: f64,
    running_since: Option<Instant>,
    used: Duration,
    steps_left: Step,
    troops: usize,
    /// Whether a planner has been given time on this step.
    searching: bool,
    routine: Cost,
}

impl Clock {
    pub fn new(effort: Effort) -> Self {
        Self::from_step(effort, 0)
    }

    /// A clock for the steps from `first` on.
    pub fn from_step(effort: Effort, first: Step) -> Self {
        let left = match effort {
            Effort::Budget(budget) => budget.as_secs_f64(),
            Effort::Work(units) => units as f64 / 1000.0,
        };
        Self {
            effort,
            left,
            running_since: None,
            used: Duration::ZERO,
            steps_left: STEPS - first,
            troops: 0,
            searching: false,
            routine: Cost::new(LEAST_ROUTINE),
        }
    }

    /// Sets the time that is left for the bot's own use, where that is less than the budget's.
    pub fn set_left(&mut self, left: Duration) {
        if let Effort::Budget(budget) = self.effort {
            self.left = left.min(budget.saturating_sub(self.used)).as_secs_f64();
        }
    }

    /// Starts a step whose message came at `arrived` and lists `troops`.
    pub fn start(&mut self, arrived: Instant, troops: usize) {
        self.stop();
        self.running_since = Some(arrived);
        self.troops = troops;
        self.searching = false;
        self.steps_left = (self.steps_left - 1).max(0);
    }

    pub fn stop(&mut self) {
        self.stop_at(Instant::now());
    }

    fn stop_at(&mut self, now: Instant) {
        let Some(since) = self.running_since.take() else { return };
        self.used += now - since;
        let seconds = (now - since).as_secs_f64();
        if let Effort::Budget(_) = self.effort {
            self.left -= seconds;
        }
        if !self.searching && seconds < PAUSE {
            self.routine.learn(seconds, 1.0);
        }
    }

    /// The bot's own time in all finished steps.
    pub fn used(&self) -> Duration {
        self.used
    }

    /// The spare time, in seconds.
    pub fn spare(&self) -> f64 {
        let Effort::Budget(budget) = self.effort else { return self.left.max(0.0) };
        let running = self.running_since.map_or(0.0, |since| since.elapsed().as_secs_f64());
        let reserve = f64::from(self.steps_left) * self.routine.expected().max(LEAST_ROUTINE)
            + TROOP_RESERVE * self.troops as f64;
        (self.left - running - margin(budget) - reserve).max(0.0)
    }

    /// Hands out a `part` of the spare time.
    pub fn allow(&mut self, part: f32) -> Allowance<'_> {
        Allowance::new(self, part)
    }
}

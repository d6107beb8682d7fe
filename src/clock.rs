//! The time for one game.
//!
//! The clock runs from a message's first byte to the flushed answer, so a tester's pauses cost
//! nothing. A referee also counts the pipes and its own writing, which the clock cannot see: it
//! charges an estimate of that *overhead* for each step. The *spare* time is what is left after a
//! reserve for all remaining steps. Planners get a part of it as an [`Allowance`].

use std::time::{Duration, Instant};

use crate::rules::{STEPS, Step};

/// How much the bot may think in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// The limit for the whole game, as a referee measures it.
    Budget(Duration),
    /// A fixed amount of search, so that a game repeats exactly. One unit is about a millisecond.
    Work(u64),
}

/// In seconds: starting the process, and the overhead of each troop shown.
const START: f64 = 0.02;
const TROOP_OVERHEAD: f64 = 60e-9;
/// The overhead of a step on a quiet machine, and with several games to a core. A budget assumes the
/// worst that costs at most [`OVERHEAD_PART`] of it.
const STEP_OVERHEAD: [f64; 2] = [30e-6, 300e-6];
const OVERHEAD_PART: f64 = 0.2;
/// The bot's own time for a step without search.
const STEP_ROUTINE: f64 = 15e-6;
/// The steps for which the troops in flight are expected to go on costing their overhead.
const TROOP_LIFE: f64 = 200.0;
/// The part of the budget that is never planned for.
const MARGIN: f64 = 0.02;

fn step_overhead(budget: Duration) -> f64 {
    (OVERHEAD_PART * budget.as_secs_f64() / f64::from(STEPS))
        .clamp(STEP_OVERHEAD[0], STEP_OVERHEAD[1])
}

pub struct Clock {
    effort: Effort,
    /// In seconds, as of `running_since`.
    left: f64,
    running_since: Option<Instant>,
    used: Duration,
    steps_left: Step,
    troops: usize,
}

impl Clock {
    pub fn new(effort: Effort) -> Self {
        let left = match effort {
            Effort::Budget(budget) => budget.as_secs_f64() - START,
            Effort::Work(units) => units as f64 / 1000.0,
        };
        Self {
            effort,
            left,
            running_since: None,
            used: Duration::ZERO,
            steps_left: STEPS,
            troops: 0,
        }
    }

    /// Takes a referee's word for the time that is left, where that is less than the budget's.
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
        self.steps_left = (self.steps_left - 1).max(0);
        if let Effort::Budget(budget) = self.effort {
            self.left -= step_overhead(budget) + TROOP_OVERHEAD * troops as f64;
        }
    }

    pub fn stop(&mut self) {
        let elapsed = self.running_since.take().map_or(Duration::ZERO, |since| since.elapsed());
        self.used += elapsed;
        if let Effort::Budget(_) = self.effort {
            self.left -= elapsed.as_secs_f64();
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
        let reserve = MARGIN * budget.as_secs_f64()
            + f64::from(self.steps_left) * (step_overhead(budget) + STEP_ROUTINE)
            + TROOP_LIFE * TROOP_OVERHEAD * self.troops as f64;
        (self.left - running - reserve).max(0.0)
    }

    /// Hands out a `part` of the spare time.
    pub fn allow(&mut self, part: f32) -> Allowance<'_> {
        let spare = self.spare();
        Allowance { seconds: spare * f64::from(part), spare_before: spare, clock: self }
    }
}

/// The time for one piece of planning.
pub struct Allowance<'a> {
    clock: &'a mut Clock,
    seconds: f64,
    spare_before: f64,
}

impl Allowance<'_> {
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Books some work by its usual duration. This is what moves the clock under [`Effort::Work`].
    pub fn book(&mut self, seconds: f64) {
        if let Effort::Work(_) = self.clock.effort {
            self.clock.left -= seconds;
        }
    }

    /// The progress of a run that asks before each batch, whose usual duration is `work`.
    pub fn batches(mut self, work: f64) -> impl FnMut() -> f32 {
        move || {
            let progress = self.progress();
            self.book(work);
            progress
        }
    }

    /// The part that is used up: 1 or more when it is time to stop.
    pub fn progress(&self) -> f32 {
        let spare = self.clock.spare();
        if spare <= 0.0 || self.seconds <= 0.0 {
            1.0
        } else {
            ((self.spare_before - spare) / self.seconds) as f32
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_spent_only_by_booking() {
        let mut clock = Clock::new(Effort::Work(1000));
        clock.set_left(Duration::ZERO);
        let mut allowance = clock.allow(0.5);
        allowance.book(0.125);
        assert_eq!(allowance.progress(), 0.25);
        assert_eq!(clock.spare(), 0.875);
    }

    #[test]
    fn a_step_counts_from_its_first_byte_and_a_pause_does_not() {
        let mut clock = Clock::new(Effort::Budget(Duration::from_secs(1000)));
        let full = clock.spare();
        clock.start(Instant::now() - Duration::from_secs(2), 0);
        clock.stop();
        let after = clock.spare();
        assert!(after <= full - 1.9 && clock.used() >= Duration::from_secs(2));
        std::thread::sleep(Duration::from_millis(2));
        assert_eq!(clock.spare(), after);
    }

    #[test]
    fn troops_in_flight_are_reserved_for() {
        let mut clock = Clock::new(Effort::Budget(Duration::from_millis(200)));
        assert!(clock.spare() > 0.0);
        clock.start(Instant::now(), 10_000);
        assert_eq!(clock.spare(), 0.0);
    }

    #[test]
    fn the_referee_can_shorten_the_budget_but_not_lengthen_it() {
        let mut clock = Clock::new(Effort::Budget(Duration::from_secs(1)));
        clock.set_left(Duration::from_secs(15));
        assert!(clock.spare() < 1.0);
        clock.set_left(Duration::from_millis(50));
        assert_eq!(clock.allow(1.0).progress(), 1.0);
    }
}

//! The clock alone, and whole games against simulated harnesses. No test waits for real time.

use super::*;

const MS: f64 = 1e-3;
const FAST: f64 = 0.05 * MS;

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// A simulated game.
struct Game {
    budget: f64,
    /// The steps between the referee's words, if it gives any.
    words: Option<Step>,
    /// The bot's own time for a routine step.
    routine: f64,
}

const CONTEST: Game = Game { budget: 15.0, words: None, routine: 0.02 * MS };
const BRIDGED: Game = Game { words: Some(50), ..CONTEST };

struct Times {
    /// The bot's search up to the end of step 1, and in the whole game.
    opening: f64,
    search: f64,
    /// All that the referee counted.
    counted: f64,
}

impl Game {
    /// Plays a bot that spends most of its time at once and all of it in the end. `gap` gives the
    /// time before each step that the referee counts, and the time that it does not.
    fn play(&self, gap: impl Fn(Step) -> (f64, f64)) -> Times {
        // Far ahead of the real time, which therefore never shows in the spare time.
        let mut now = Instant::now() + seconds(1e6);
        let mut harness = Harness::new(seconds(self.budget), now);
        let mut clock = Clock::new(Effort::Budget(seconds(self.budget)));
        let mut times = Times { opening: 0.0, search: 0.0, counted: 20.0 * MS };
        harness.answered(now);
        for step in 0..STEPS {
            let (counted, free) = gap(step);
            now += seconds(counted + free);
            times.counted += counted;
            let left = Duration::from_millis(((self.budget - times.counted) / MS) as u64);
            let word = self.words.filter(|every| step % every == 0).map(|_| left);
            clock.set_left(harness.arrived(now, word));
            clock.start(now, 0);
            let search = match step {
                0 => clock.allow(0.08).seconds(),
                1 => clock.allow(0.6).seconds(),
                _ if step % 5 == 0 => clock.allow(0.05).seconds(),
                _ => 0.0,
            };
            now += seconds(search + self.routine);
            clock.stop_at(now);
            harness.answered(now);
            times.counted += search + self.routine;
            times.search += search;
            times.opening += if step <= 1 { search } else { 0.0 };
        }
        assert!(times.counted < self.budget, "the referee counted {} s", times.counted);
        times
    }
}

#[test]
fn a_fast_harness_leaves_14_seconds_from_the_start() {
    for game in [CONTEST, BRIDGED] {
        let warming_up = |step| if step == 0 { 5.0 * MS } else { 0.0 };
        let times = game.play(|step| (FAST, warming_up(step)));
        assert!(times.search > 14.0 && times.opening > 8.5, "{}", times.search);
    }
}

#[test]
fn a_slow_harness_is_survived_and_the_rest_is_used() {
    for game in [CONTEST, BRIDGED, Game { words: Some(1), ..CONTEST }] {
        for overhead in [1.0 * MS, 2.0 * MS, 3.1 * MS, 4.0 * MS] {
            assert!(game.play(|_| (overhead, FAST)).counted > 12.0);
        }
    }
}

#[test]
fn the_first_gaps_may_mislead() {
    for game in [CONTEST, BRIDGED] {
        for first in [0.0, 30.0 * MS, 500.0 * MS] {
            game.play(|step| (if step == 0 { first } else { 3.0 * MS }, 0.0));
        }
        game.play(|step| (if step < 4 { 20.0 * MS } else { 3.0 * MS }, 0.0));
    }
}

#[test]
fn a_loaded_machine_may_be_slow_to_start_and_have_lulls_and_bursts() {
    CONTEST.play(|step| (if step % 100 >= 80 { 10.0 * MS } else { 2.0 * MS }, 0.0));
    CONTEST.play(|step| (if step == 0 { 1.3 } else { 2.0 * MS }, 0.0));
    CONTEST.play(|step| (if (300..700).contains(&step) { FAST } else { 3.0 * MS }, 0.0));
}

#[test]
fn a_window_and_a_debugger_cost_nothing() {
    for game in [CONTEST, BRIDGED] {
        for delay in [10.0 * MS, 100.0 * MS, 1000.0 * MS] {
            for from in [0, 300] {
                let times = game.play(|step| (FAST, if step >= from { delay } else { 0.0 }));
                assert!(times.search > 14.0, "{} s at a delay of {delay} s", times.search);
            }
        }
        let times = game.play(|step| (FAST, if step % 100 == 20 { 30.0 } else { 0.0 }));
        assert!(times.search > 14.0, "{} s", times.search);
    }
}

#[test]
fn the_word_tells_which_gaps_count() {
    assert!(BRIDGED.play(|_| (FAST, 3.0 * MS)).search > 14.0);
    BRIDGED.play(|_| (2.0 * MS, 100.0 * MS));
}

#[test]
fn a_pause_that_the_referee_counts_is_paid_only_once() {
    let start = Instant::now();
    let mut harness = Harness::new(seconds(15.0), start);
    let mut left = Duration::ZERO;
    for step in 0..=50 {
        let paused = seconds(if step < 20 { 0.0 } else { 2.0 });
        left = harness.arrived(start + paused, Some(seconds(15.0) - paused));
    }
    assert_eq!(left, seconds(13.0));
}

#[test]
fn one_second_survives_a_loaded_machine() {
    for words in [None, Some(50)] {
        let game = Game { budget: 1.0, words, routine: 0.1 * MS };
        game.play(|step| (if step % 70 == 69 { 12.0 * MS } else { 0.1 * MS }, FAST));
    }
}

#[test]
fn the_clock_alone_counts_no_gaps() {
    let mut clock = Clock::new(Effort::Budget(seconds(15.0)));
    let start = Instant::now();
    for step in 0..STEPS {
        let arrived = start + seconds(3.0 * MS * f64::from(step));
        clock.start(arrived, 0);
        clock.stop_at(arrived + seconds(1.0 * MS));
    }
    assert_eq!(clock.used(), seconds(2.0));
    assert!((clock.spare() - 12.5).abs() < 1e-6);
}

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

//! Which step is shown, and the keys that change it. *Time* is the step with a fraction.

use std::ops::RangeInclusive;
use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::rules::Step;

/// Steps a second.
const SPEEDS: [u16; 7] = [2, 5, 15, 30, 60, 120, 300];
/// The steps that an arrow key moves with shift held.
const LEAP: Step = 25;

pub(super) struct Transport {
    time: f64,
    playing: bool,
    /// An index into [`SPEEDS`].
    notch: usize,
    /// The step to pause on as soon as the game has come that far.
    awaited: Option<Step>,
}

impl Transport {
    /// It plays from the `first` step, unless it is to pause on an `awaited` one.
    pub fn new(first: Step, awaited: Option<Step>) -> Self {
        Self { time: first.into(), playing: true, notch: 3, awaited }
    }

    pub fn step(&self) -> Step {
        self.time as Step
    }

    pub fn status(&self) -> String {
        let speed = SPEEDS[self.notch];
        match self.awaited {
            Some(step) => format!("going to {step}"),
            None if self.playing => format!("playing {speed}/s"),
            None => format!("paused {speed}/s"),
        }
    }

    /// Lets time pass. At the last step it waits for a live game, and pauses in a finished one.
    pub fn pass(&mut self, elapsed: Duration, last_step: Step, is_live: bool) {
        if let Some(step) = self.awaited {
            self.pause_on(step.min(last_step));
            self.awaited = (is_live && last_step <= step).then_some(step);
        } else if self.playing {
            let steps = elapsed.as_secs_f64() * f64::from(SPEEDS[self.notch]);
            self.time = (self.time + steps).min(last_step.into());
            self.playing = is_live || self.step() < last_step;
        }
    }

    pub fn press(&mut self, key: KeyEvent, steps: RangeInclusive<Step>, is_live: bool) {
        let (first_step, last_step) = steps.into_inner();
        let stride = if key.modifiers.contains(KeyModifiers::SHIFT) { LEAP } else { 1 };
        match key.code {
            KeyCode::Char(' ') if self.awaited.is_some() => self.pause_on(self.step()),
            KeyCode::Char(' ') if self.step() == last_step && !is_live => {
                (self.time, self.playing) = (first_step.into(), true);
            }
            KeyCode::Char(' ') => self.playing = !self.playing,
            KeyCode::Left => self.pause_on((self.step() - stride).max(first_step)),
            KeyCode::Right => self.pause_on((self.step() + stride).min(last_step)),
            KeyCode::Home => self.pause_on(first_step),
            KeyCode::End => self.pause_on(last_step),
            KeyCode::Char('-') => self.notch = self.notch.saturating_sub(1),
            KeyCode::Char('+' | '=') => self.notch = (self.notch + 1).min(SPEEDS.len() - 1),
            _ => {}
        }
    }

    fn pause_on(&mut self, step: Step) {
        (self.time, self.playing, self.awaited) = (step.into(), false, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn waits_for_a_live_game_and_stops_at_the_end_of_a_finished_one() {
        let mut transport = Transport::new(0, None);
        transport.pass(SECOND, 10, true);
        assert_eq!((transport.step(), transport.playing), (10, true));
        transport.pass(SECOND, 100, false);
        assert_eq!((transport.step(), transport.playing), (40, true));
        transport.pass(SECOND * 9, 100, false);
        assert_eq!((transport.step(), transport.playing), (100, false));
        transport.press(KeyCode::Char(' ').into(), 0..=100, false);
        assert_eq!((transport.step(), transport.playing), (0, true));
    }

    #[test]
    fn follows_a_live_game_to_the_awaited_step_or_its_end() {
        let mut transport = Transport::new(0, Some(50));
        transport.pass(SECOND, 10, true);
        assert_eq!((transport.step(), transport.status().as_str()), (10, "going to 50"));
        transport.pass(SECOND, 70, true);
        assert_eq!((transport.step(), transport.status().as_str()), (50, "paused 30/s"));
        let mut transport = Transport::new(0, Some(50));
        transport.pass(SECOND, 20, false);
        assert_eq!((transport.step(), transport.status().as_str()), (20, "paused 30/s"));
    }

    #[test]
    fn keys_stay_within_the_game_and_the_speeds() {
        let mut transport = Transport::new(0, None);
        for (keys, step, status) in [
            ([KeyCode::Left, KeyCode::Char('-')], 0, "paused 2/s"),
            ([KeyCode::Right, KeyCode::Char('+')], 5, "paused 300/s"),
        ] {
            for &key in keys.iter().cycle().take(20) {
                transport.press(key.into(), 0..=5, false);
            }
            assert_eq!((transport.step(), transport.status().as_str()), (step, status));
        }
    }
}

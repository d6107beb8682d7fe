//! Which step is shown, and the keys that change it. *Time* is the step with a fraction.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Steps a second.
const SPEEDS: [u16; 7] = [2, 5, 15, 30, 60, 120, 300];
/// The steps that an arrow key moves with shift held.
const LEAP: usize = 25;

pub(super) const KEYS: &str = "q quit  space pause  ← → step (shift: 25)  - + speed  home end jump";

pub(super) struct Transport {
    time: f64,
    playing: bool,
    /// An index into [`SPEEDS`].
    notch: usize,
}

impl Default for Transport {
    fn default() -> Self {
        Self { time: 0.0, playing: true, notch: 3 }
    }
}

impl Transport {
    pub fn step(&self) -> usize {
        self.time as usize
    }

    pub fn status(&self) -> String {
        format!("{} {}/s", if self.playing { "playing" } else { "paused" }, SPEEDS[self.notch])
    }

    /// Lets time pass. At the last step it waits for a live game, and pauses in a finished one.
    pub fn pass(&mut self, elapsed: Duration, last_step: usize, is_live: bool) {
        if self.playing {
            let steps = elapsed.as_secs_f64() * f64::from(SPEEDS[self.notch]);
            self.time = (self.time + steps).min(last_step as f64);
            self.playing = is_live || self.step() < last_step;
        }
    }

    pub fn press(&mut self, key: KeyEvent, last_step: usize, is_live: bool) {
        let stride = if key.modifiers.contains(KeyModifiers::SHIFT) { LEAP } else { 1 };
        match key.code {
            KeyCode::Char(' ') if self.step() == last_step && !is_live => {
                (self.time, self.playing) = (0.0, true);
            }
            KeyCode::Char(' ') => self.playing = !self.playing,
            KeyCode::Left => self.pause_on(self.step().saturating_sub(stride)),
            KeyCode::Right => self.pause_on((self.step() + stride).min(last_step)),
            KeyCode::Home => self.pause_on(0),
            KeyCode::End => self.pause_on(last_step),
            KeyCode::Char('-') => self.notch = self.notch.saturating_sub(1),
            KeyCode::Char('+' | '=') => self.notch = (self.notch + 1).min(SPEEDS.len() - 1),
            _ => {}
        }
    }

    fn pause_on(&mut self, step: usize) {
        (self.time, self.playing) = (step as f64, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn waits_for_a_live_game_and_stops_at_the_end_of_a_finished_one() {
        let mut transport = Transport::default();
        transport.pass(SECOND, 10, true);
        assert_eq!((transport.step(), transport.playing), (10, true));
        transport.pass(SECOND, 100, false);
        assert_eq!((transport.step(), transport.playing), (40, true));
        transport.pass(SECOND * 9, 100, false);
        assert_eq!((transport.step(), transport.playing), (100, false));
        transport.press(KeyCode::Char(' ').into(), 100, false);
        assert_eq!((transport.step(), transport.playing), (0, true));
    }

    #[test]
    fn keys_stay_within_the_game_and_the_speeds() {
        let mut transport = Transport::default();
        for (keys, step, status) in [
            ([KeyCode::Left, KeyCode::Char('-')], 0, "paused 2/s"),
            ([KeyCode::Right, KeyCode::Char('+')], 5, "paused 300/s"),
        ] {
            for &key in keys.iter().cycle().take(20) {
                transport.press(key.into(), 5, false);
            }
            assert_eq!((transport.step(), transport.status().as_str()), (step, status));
        }
    }
}

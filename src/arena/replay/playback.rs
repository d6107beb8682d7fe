//! A game played out from its orders. A *frame* is one step, at the moment when orders are due.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Answer, Replay, Thought, storable};
use crate::arena::referee::{Referee, Seed};
use crate::rules::{Garrison, MAX_PLAYERS, Map, Order, State, Step, Troop, Units};

#[derive(Clone, Debug)]
pub struct Frame {
    pub garrisons: Vec<Garrison>,
    /// Each player's units, in bases and in flight.
    pub totals: [Units; MAX_PLAYERS],
    pub thought: Option<Thought>,
}

#[derive(Clone, Debug)]
pub struct Playback {
    referee: Referee,
    frames: Vec<Frame>,
    troops: Vec<Troop>,
}

impl Playback {
    /// The game of `seed` before any answer.
    pub fn new(seed: Seed) -> Self {
        let mut playback = Self { referee: Referee::new(seed), frames: vec![], troops: vec![] };
        playback.add_frame();
        playback
    }

    /// Reads a replay file and plays it out.
    pub fn load(path: &Path) -> Result<(Replay, Self)> {
        let replay = Replay::load(path)?;
        let playback = Self::of(&replay)
            .with_context(|| format!("the replay {} does not play back", path.display()))?;
        Ok((replay, playback))
    }

    /// Plays out `replay`, which must end where and how it says.
    pub fn of(replay: &Replay) -> Result<Self> {
        let mut playback = Self::new(replay.seed.parse()?);
        for (step, answer) in replay.steps.iter().enumerate() {
            playback.push(answer.clone()).with_context(|| format!("at step {step}"))?;
        }
        if replay.forfeit.is_none() {
            let score = playback.referee.score();
            ensure!(playback.referee.is_over(), "its orders stop before the game is over");
            ensure!(
                storable(score) == replay.score,
                "its orders score {score}, not the {} that it records",
                replay.score.unwrap_or(f64::NAN)
            );
        }
        Ok(playback)
    }

    /// Plays out the last frame's step.
    pub fn push(&mut self, Answer { orders, thought }: Answer) -> Result<()> {
        let bases = self.map().bases();
        ensure!(!self.referee.is_over(), "there are orders after the end of the game");
        ensure!(orders.len() <= bases, "there are more orders than bases");
        if let Some(thought) = &thought {
            thought.check(bases)?;
        }
        self.frames.last_mut().expect("there is always a frame").thought = thought;
        let orders: Vec<_> = orders.into_iter().map(|(from, to)| Order { from, to }).collect();
        self.referee.play(&orders);
        if !self.referee.is_over() {
            self.add_frame();
        }
        Ok(())
    }

    fn add_frame(&mut self) {
        let state = self.referee.state();
        let seen = state.troops.partition_point(|troop| troop.sent < state.step - 1);
        self.troops.extend(&state.troops[seen..]);
        let garrisons = state.garrisons.clone();
        self.frames.push(Frame { garrisons, totals: state.totals(), thought: None });
    }

    pub fn map(&self) -> &Map {
        self.referee.map()
    }

    /// The state of the last frame, for what never changes: growth rates and opponents.
    pub fn latest(&self) -> &State {
        self.referee.state()
    }

    /// One for each step so far, and at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Every troop that was ever shown, in order of creation.
    pub fn troops(&self) -> &[Troop] {
        &self.troops
    }

    /// The number of those troops that were sent before `step`.
    pub fn sent_before(&self, step: usize) -> usize {
        self.troops.partition_point(|troop| troop.sent < step as Step)
    }

    /// The true state of a frame.
    pub fn state(&self, step: usize) -> State {
        let sent = &self.troops[..self.sent_before(step)];
        State {
            step: step as Step,
            garrisons: self.frames[step].garrisons.clone(),
            growth: self.latest().growth.clone(),
            troops: sent.iter().filter(|troop| troop.lands > step as Step).copied().collect(),
            opponents: self.latest().opponents.clone(),
        }
    }
}

//! A game played out from its orders. A *frame* is one step, at the moment when orders are due.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Answer, Replay, Thought, storable};
use crate::arena::referee::Referee;
use crate::rules::{
    Garrison, Ignored, MAX_PLAYERS, ME, Map, Order, Player, SIDE, State, Step, Troop, Units,
};

#[derive(Clone, Debug)]
pub struct Frame {
    pub garrisons: Vec<Garrison>,
    /// Each player's units, in bases and in flight.
    pub totals: [Units; MAX_PLAYERS],
    /// The player's, as given.
    orders: Vec<Order>,
    pub thought: Option<Thought>,
}

impl Frame {
    /// A player's share of all units, from 0 to 1.
    pub fn share(&self, player: Player) -> f64 {
        let all: Units = self.totals.iter().sum();
        f64::from(self.totals[usize::from(player)]) / f64::from(all.max(1))
    }
}

#[derive(Clone, Debug)]
pub struct Playback {
    referee: Referee,
    /// The points that were scored before the first frame.
    first_score: f64,
    frames: Vec<Frame>,
    troops: Vec<Troop>,
}

impl Playback {
    /// The game of `referee` before any answer. It may start on any step.
    pub fn new(referee: Referee) -> Self {
        let (first_score, troops) = (referee.score(), referee.state().troops.clone());
        let mut playback = Self { referee, first_score, frames: vec![], troops };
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

    /// Plays out as many steps as `replay` has.
    pub(super) fn so_far(replay: &Replay) -> Result<Self> {
        let mut playback = Self::new(replay.start.referee(replay.dice)?);
        for (step, answer) in (playback.latest().step..).zip(&replay.steps) {
            playback.push(answer.clone()).with_context(|| format!("at step {step}"))?;
        }
        Ok(playback)
    }

    /// Plays out `replay`, which must end where and how it says.
    pub fn of(replay: &Replay) -> Result<Self> {
        let playback = Self::so_far(replay)?;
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
    pub fn push(&mut self, answer: Answer) -> Result<()> {
        let (orders, Answer { thought, dice, .. }) = (answer.orders().collect::<Vec<_>>(), answer);
        let bases = self.map().bases();
        ensure!(!self.referee.is_over(), "there are orders after the end of the game");
        ensure!(orders.len() <= bases, "there are more orders than bases");
        if let Some(thought) = &thought {
            thought.check(bases)?;
        }
        if let Some(dice) = dice {
            self.referee = self.referee.clone().with_dice(dice);
        }
        let frame = self.frames.last_mut().expect("there is always a frame");
        frame.thought = thought;
        frame.orders = orders;
        self.referee.play(&frame.orders);
        if !self.referee.is_over() {
            let state = self.referee.state();
            let seen = state.troops.partition_point(|troop| troop.sent < state.step - 1);
            self.troops.extend(&state.troops[seen..]);
            self.add_frame();
        }
        Ok(())
    }

    fn add_frame(&mut self) {
        let state = self.referee.state();
        let (garrisons, totals) = (state.garrisons.clone(), state.totals());
        self.frames.push(Frame { garrisons, totals, orders: vec![], thought: None });
    }

    /// The game on the last frame's step, or after it once it is over.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub(super) fn first_score(&self) -> f64 {
        self.first_score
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

    /// The steps that have a frame.
    pub fn steps(&self) -> RangeInclusive<Step> {
        let last = self.latest().step;
        last + 1 - self.frames.len() as Step..=last
    }

    /// Makes sure that `step` has a frame.
    pub fn check(&self, step: Step) -> Result<()> {
        let (first, last) = self.steps().into_inner();
        ensure!(
            self.steps().contains(&step),
            "the game has no step {step}, only {first} to {last}"
        );
        Ok(())
    }

    pub fn frame(&self, step: Step) -> &Frame {
        &self.frames[(step - self.steps().start()) as usize]
    }

    /// The player's orders of `step`, each with the troop that it sends or the reason why not.
    pub fn orders(&self, step: Step) -> Vec<(Order, Result<Troop, Ignored>)> {
        let mut state = self.state_with(step, vec![]);
        let carry_out = |&order: &Order| {
            let sent = state.send(self.map(), ME, order);
            (order, sent.map(|()| state.troops.pop().expect("it was just sent")))
        };
        self.frame(step).orders.iter().map(carry_out).collect()
    }

    /// Every troop that was ever shown, in order of creation.
    pub fn troops(&self) -> &[Troop] {
        &self.troops
    }

    /// The number of those troops that were sent before `step`.
    pub fn sent_before(&self, step: Step) -> usize {
        self.troops.partition_point(|troop| troop.sent < step)
    }

    /// The true state of the frame at `index`.
    pub fn state(&self, index: usize) -> State {
        self.state_on(self.steps().start() + index as Step)
    }

    /// The true state on `step`.
    pub fn state_on(&self, step: Step) -> State {
        let longer_than_any_flight = 3 * SIDE / 2 / self.map().speed + 1;
        let sent =
            &self.troops[self.sent_before(step - longer_than_any_flight)..self.sent_before(step)];
        self.state_with(step, sent.iter().filter(|troop| troop.lands > step).copied().collect())
    }

    fn state_with(&self, step: Step, troops: Vec<Troop>) -> State {
        State {
            step,
            garrisons: self.frame(step).garrisons.clone(),
            growth: self.latest().growth.clone(),
            troops,
            opponents: self.latest().opponents.clone(),
        }
    }
}

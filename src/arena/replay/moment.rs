//! A *moment*: a step whose orders are due, with the game up to there. A contestant can take over.

use std::path::Path;

use anyhow::Result;

use super::{Answer, Playback, Replay, Start, storable};
use crate::arena::referee::{Dice, Referee};
use crate::arena::runner::{self, Contestant, Outcome};
use crate::bot::Entrance;
use crate::protocol::Position;
use crate::rules::{Opponent, Order, Step};
use crate::strategy::objective::Objective;

pub struct Moment {
    /// Both stop before this step's answer.
    replay: Replay,
    playback: Playback,
    /// The dice from here on, if they change.
    dice: Option<Dice>,
    /// The orders of this step that were carried out in a stored game.
    pub stored: Option<Vec<Order>>,
}

impl Moment {
    /// The first step of a game.
    pub fn first(start: Start, dice: Dice) -> Result<Self> {
        let playback = Playback::new(start.referee(dice)?);
        Ok(Self { replay: Replay::unplayed(start, dice), playback, dice: None, stored: None })
    }

    /// A `step` of a replay file. It goes on with the dice of that step, or with other `dice`.
    pub fn load(path: &Path, step: Step, dice: Option<Dice>) -> Result<Self> {
        let (mut replay, whole) = Playback::load(path)?;
        whole.check(step)?;
        let later = replay.steps.split_off((step - whole.steps().start()) as usize);
        let playback = Playback::so_far(&replay)?;
        let dice = dice.or(later.first().and_then(|answer| answer.dice));
        let dice = dice.filter(|&dice| dice != playback.referee().id().dice);
        let carried_out = whole.orders(step).into_iter().filter(|(_, troop)| troop.is_ok());
        let stored = later.first().map(|_| carried_out.map(|(order, _)| order).collect());
        Ok(Self { replay, playback, dice, stored })
    }

    pub fn start(&self) -> &Start {
        &self.replay.start
    }

    pub fn referee(&self) -> &Referee {
        self.playback.referee()
    }

    /// Where the built-in bot comes into the game.
    pub fn entrance(&self) -> Entrance {
        let (first_step, takeover) = self.playback.steps().into_inner();
        let loss = (f64::from(first_step) - self.playback.first_score()) as f32;
        let openings = [Objective::Scout, Objective::Rush, Objective::Consolidate];
        let in_middle_game = match self.replay.steps.last().and_then(|last| last.thought.as_ref()) {
            Some(thought) => openings.iter().all(|opening| opening.name() != thought.objective),
            None => takeover >= Opponent::FIRST_SHOT,
        };
        Entrance { first_step, loss, takeover, in_middle_game }
    }

    /// Each earlier position, with the orders that were given on it.
    pub fn past(&self) -> impl Iterator<Item = (Position, Vec<Order>)> {
        self.playback.steps().zip(&self.replay.steps).map(|(step, answer)| {
            let position = Position::of(self.playback.map(), &self.playback.state_on(step));
            (position, answer.orders().collect())
        })
    }

    /// Lets `contestant` play the rest. The replay is of the whole game.
    pub fn play(&self, contestant: &Contestant) -> Result<(Outcome, Replay)> {
        let (entrance, mut replay) = (self.entrance(), self.replay.clone());
        let referee = self.referee().clone();
        let referee = self.dice.into_iter().fold(referee, Referee::with_dice);
        let mut dice = self.dice;
        let mut outcome = runner::play_on(referee, entrance, self.past(), contestant, |turn| {
            replay.steps.push(Answer { dice: dice.take(), ..turn.into() })
        })?;
        outcome.title = replay.start.to_string();
        if entrance.takeover > 0 {
            outcome.title += &format!(" from step {}", entrance.takeover);
        }
        replay.player = match self.replay.steps[..] {
            [] => contestant.to_string(),
            _ => format!("{}, then from step {} {contestant}", replay.player, entrance.takeover),
        };
        (replay.score, replay.forfeit) = (storable(outcome.score), outcome.failure.clone());
        Ok((outcome, replay))
    }
}

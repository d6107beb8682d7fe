//! Stored games.
//!
//! A *replay* is a start, the dice and the player's orders: the referee makes everything else again. For the
//! built-in bot it also holds a *thought* for each step. A *playback* is a replay played out, so
//! that any step can be looked up.

mod ending;
mod file;
mod moment;
mod parting;
mod playback;
mod start;
mod thought;

use anyhow::Result;
pub use ending::Ending;
pub(crate) use file::gzipped_json;
pub use moment::Moment;
pub use parting::Parting;
pub use playback::{Frame, Playback};
use serde::{Deserialize, Serialize};
pub use start::Start;
pub use thought::{Doubt, Parameters, Thought};

use super::referee::{Dice, GameId};
use super::runner::{self, Contestant, Outcome, Turn};
use crate::rules::{BaseId, Order, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    #[serde(flatten)]
    pub start: Start,
    /// Those that the game starts with.
    #[serde(default)]
    pub dice: Dice,
    /// Who played, for display only.
    pub player: String,
    /// `None` for the NaN of a game that ends with no units at all.
    pub score: Option<f64>,
    /// Why the game was forfeited.
    pub forfeit: Option<String>,
    pub steps: Vec<Answer>,
}

/// What the player did on one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// As given, ignored ones included: source, then target.
    pub orders: Vec<(BaseId, BaseId)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thought: Option<Thought>,
    /// Other dice, for the opponents' shots of this step and later ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Dice>,
}

impl Answer {
    fn orders(&self) -> impl Iterator<Item = Order> {
        self.orders.iter().map(|&(from, to)| Order { from, to })
    }
}

impl From<Turn<'_>> for Answer {
    fn from(turn: Turn<'_>) -> Self {
        Self {
            orders: turn.orders.iter().map(|order| (order.from, order.to)).collect(),
            thought: turn.bot.map(|bot| Thought::new(bot.mind(), turn.referee.state())),
            dice: None,
        }
    }
}

impl Replay {
    /// A game before its first step, with no player yet.
    pub fn unplayed(start: Start, dice: Dice) -> Self {
        Self { start, dice, player: String::new(), score: None, forfeit: None, steps: vec![] }
    }

    /// Its start and its dice, such as `Seed 7 dice 2, dice 3 from step 400`.
    pub fn title(&self, first_step: Step) -> String {
        let mut title = self.start.to_string();
        if self.dice != Dice::OFFICIAL {
            title += &format!(" dice {}", self.dice);
        }
        for (step, answer) in (first_step..).zip(&self.steps) {
            title.extend(answer.dice.map(|dice| format!(", dice {dice} from step {step}")));
        }
        title
    }

    /// Plays a game and keeps it.
    pub fn record(id: impl Into<GameId>, contestant: &Contestant) -> Result<(Outcome, Self)> {
        let GameId { seed, dice } = id.into();
        Moment::first(seed.into(), dice)?.play(contestant)
    }

    /// Plays a game, and pays for a replay only if one is `wanted`.
    pub fn record_if(
        wanted: bool,
        id: impl Into<GameId>,
        contestant: &Contestant,
    ) -> Result<(Outcome, Option<Self>)> {
        if wanted {
            Self::record(id, contestant).map(|(outcome, replay)| (outcome, Some(replay)))
        } else {
            Ok((runner::play(id, contestant)?, None))
        }
    }
}

fn storable(score: f64) -> Option<f64> {
    (!score.is_nan()).then_some(score)
}

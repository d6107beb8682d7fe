//! One step: observe, plan within the clock, answer.

use std::time::{Duration, Instant};

use crate::protocol::Position;
use crate::rules::{BaseId, Map, Order, State, Step};

/// How much the bot may think in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// The limit for the whole game, as a referee measures it.
    Budget(Duration),
    /// A fixed amount of search, so that a game repeats exactly. One unit is about a millisecond.
    Work(u64),
}

/// What the bot thinks on one step, for viewers.
#[derive(Clone, Debug)]
pub struct Mind {
    /// The name of the current objective.
    pub objective: &'static str,
    /// The bases that the opening means to take, and when.
    pub schedule: Vec<(BaseId, Step)>,
    /// Its best guess at the hidden state, with the troops in the order shown.
    pub estimate: State,
    /// For each troop whose route is still open: its index and its possible targets.
    pub open_routes: Vec<(usize, Vec<BaseId>)>,
    pub time_used: Duration,
}

/// The player of one game.
pub struct Bot {
    map: Map,
    step: Step,
    position: Position,
}

impl Bot {
    pub fn new(map: Map, _effort: Effort) -> Self {
        Self { map, step: -1, position: Position::default() }
    }

    /// Takes the referee's word for the time that is left, as of the start of the next step.
    pub fn set_time_left(&mut self, _left: Duration) {}

    /// Answers one position, whose first byte came at `arrived`.
    pub fn play(&mut self, position: &Position, _arrived: Instant) -> Vec<Order> {
        self.step += 1;
        self.position = position.clone();
        Vec::new()
    }

    /// Stops the clock: the answer has been flushed.
    pub fn answered(&mut self) {}

    pub fn mind(&self) -> Mind {
        let estimate = State {
            step: self.step,
            garrisons: self.position.garrisons.clone(),
            growth: vec![2; self.map.bases()],
            troops: Vec::new(),
            opponents: Vec::new(),
        };
        Mind {
            objective: "wait",
            schedule: vec![],
            estimate,
            open_routes: vec![],
            time_used: Duration::ZERO,
        }
    }
}

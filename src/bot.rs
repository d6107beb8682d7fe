//! One step: observe, plan within the clock, answer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::belief::Belief;
use crate::clock::Clock;
pub use crate::clock::Effort;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::protocol::Position;
use crate::rules::{BaseId, ME, Map, Order, STEPS, State, Step};
use crate::strategy::commander::Commander;
use crate::strategy::situation::Situation;
use crate::strategy::weights::Weights;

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
    /// The final score that the value network expects.
    pub expected_score: f32,
}

/// What went wrong inside the bot without costing it the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    /// The steps whose orders were lost to a panic in planning.
    pub panics: u32,
    /// The planned orders that were dropped because the referee would not have taken them.
    pub illegal_orders: u32,
}

/// The player of one game.
pub struct Bot {
    map: Map,
    geometry: Geometry,
    weights: Arc<Weights>,
    clock: Clock,
    belief: Belief,
    commander: Commander,
    step: Step,
    /// The points given up before this step, and on it.
    loss: f32,
    rival_share: f32,
    faults: Faults,
}

impl Bot {
    pub fn new(map: Map, effort: Effort) -> Self {
        Self::with_weights(map, effort, Weights::embedded())
    }

    /// A bot with other weights than the built-in ones.
    pub fn with_weights(map: Map, effort: Effort, weights: Arc<Weights>) -> Self {
        Self {
            geometry: Geometry::new(&map),
            weights,
            clock: Clock::new(effort),
            belief: Belief::new(&map),
            commander: Commander::default(),
            step: -1,
            loss: 0.0,
            rival_share: 0.0,
            faults: Faults::default(),
            map,
        }
    }

    /// The same bot on scalar code: slower, but its fixed work repeats on every processor.
    #[cfg(feature = "arena")]
    pub fn without_vectors(mut self) -> Self {
        self.geometry.level = fearless_simd::Level::fallback();
        self
    }

    /// Takes the referee's word for the time that is left, as of the start of the next step.
    pub fn set_time_left(&mut self, left: Duration) {
        self.clock.set_left(left);
    }

    /// Answers one position, whose first byte came at `arrived`. The orders are always legal, and a
    /// panic in planning costs only those of this step.
    pub fn play(&mut self, position: &Position, arrived: Instant) -> Vec<Order> {
        self.clock.start(arrived, position.troops.len());
        self.step += 1;
        self.loss += std::mem::replace(&mut self.rival_share, rival_share(position));
        let planned = catch_unwind(AssertUnwindSafe(|| self.plan(position)));
        if planned.is_err() {
            // Whatever was half updated is not trusted again.
            self.faults.panics += 1;
            self.belief = Belief::resume(&self.map, self.step);
            self.commander = Commander::default();
        }
        let planned = planned.unwrap_or_default();
        let wanted = planned.len();
        let orders = self.legal(position, planned);
        self.faults.illegal_orders += (wanted - orders.len()) as u32;
        self.belief.record(&orders);
        orders
    }

    fn plan(&mut self, position: &Position) -> Vec<Order> {
        self.belief.observe(position);
        let mut orders = Vec::new();
        if position.garrisons.iter().any(|garrison| garrison.owner == ME) {
            let situation = Situation {
                geometry: &self.geometry,
                weights: &self.weights,
                belief: &self.belief,
                step: self.step,
                garrisons: &position.garrisons,
                loss: self.loss,
            };
            self.commander.command(situation, &mut self.clock, &mut orders);
        }
        orders
    }

    /// The `orders` that the referee will carry out, up to its limit.
    fn legal(&self, position: &Position, mut orders: Vec<Order>) -> Vec<Order> {
        if !orders.is_empty() {
            let garrisons = position.garrisons.clone();
            let mut state = State {
                step: self.step,
                garrisons,
                growth: vec![],
                troops: vec![],
                opponents: vec![],
            };
            orders.retain(|&order| state.send(&self.map, ME, order).is_ok());
            orders.truncate(self.map.bases());
        }
        orders
    }

    /// Stops the clock: the answer has been flushed.
    pub fn answered(&mut self) {
        self.clock.stop();
    }

    pub fn faults(&self) -> Faults {
        self.faults
    }

    pub fn mind(&self) -> Mind {
        let estimate = self.belief.estimate();
        let mut world = World::new(&estimate, self.loss);
        let log_odds = self.weights.value.evaluate(&self.geometry, &mut world);
        Mind {
            objective: self.commander.objective().name(),
            schedule: self
                .commander
                .captures()
                .iter()
                .copied()
                .filter(|&(_, step)| step > self.step)
                .collect(),
            estimate,
            open_routes: self.belief.open_routes(),
            time_used: self.clock.used(),
            expected_score: STEPS as f32 / (1.0 + (-log_odds).exp()),
        }
    }
}

fn rival_share(position: &Position) -> f32 {
    let at_home = position.garrisons.iter().map(|garrison| (garrison.owner, garrison.units));
    let (mut rivals, mut all) = (0, 0);
    for (owner, units) in
        at_home.chain(position.troops.iter().map(|troop| (troop.owner, troop.units)))
    {
        all += i64::from(units);
        rivals += if owner == ME { 0 } else { i64::from(units) };
    }
    rivals as f32 / all.max(1) as f32
}

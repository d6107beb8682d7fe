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
use crate::rules::{BaseId, ME, Map, Order, STEPS, State, Step, score_of};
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

/// Where a bot comes into a game. The default is its start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entrance {
    /// The step of the first position that it sees, and the points given up before that.
    pub first_step: Step,
    pub loss: f32,
    /// The first step that it plays. It [follows](Bot::follow) those before.
    pub takeover: Step,
    /// Whether the opening is over by then.
    pub in_middle_game: bool,
}

/// The player of one game.
pub struct Bot {
    memory: Memory,
    clock: Clock,
    commander: Commander,
    /// Until its first step, in a game that is under way.
    late_entrance: Option<Entrance>,
    faults: Faults,
}

/// What the bot knows.
struct Memory {
    map: Map,
    geometry: Geometry,
    weights: Arc<Weights>,
    belief: Belief,
    step: Step,
    /// The points given up before this step, and on it.
    loss: f32,
    rival_share: f32,
}

impl Memory {
    fn observe(&mut self, position: &Position) {
        self.step += 1;
        self.loss += std::mem::replace(&mut self.rival_share, rival_share(position));
        self.belief.observe(position);
    }

    fn situation<'a>(&'a self, position: &'a Position) -> Situation<'a> {
        let &Self { ref geometry, ref weights, ref belief, step, loss, .. } = self;
        Situation { geometry, weights, belief, step, garrisons: &position.garrisons, loss }
    }
}

impl Bot {
    pub fn new(map: Map, effort: Effort) -> Self {
        Self::with_weights(map, effort, Weights::embedded())
    }

    /// A bot with other weights than the built-in ones.
    pub fn with_weights(map: Map, effort: Effort, weights: Arc<Weights>) -> Self {
        Self::entering(map, effort, weights, Entrance::default())
    }

    /// A bot that may come in late. It has the part of a whole game's `effort` that its steps make up.
    pub fn entering(map: Map, effort: Effort, weights: Arc<Weights>, entrance: Entrance) -> Self {
        let (step, part) =
            (entrance.first_step - 1, f64::from(STEPS - entrance.takeover) / f64::from(STEPS));
        let effort = match effort {
            Effort::Budget(budget) => Effort::Budget(budget.mul_f64(part)),
            Effort::Work(units) => Effort::Work((units as f64 * part).ceil() as u64),
        };
        let (geometry, belief) = (Geometry::new(&map), Belief::resume(&map, step));
        Self {
            memory: Memory {
                map,
                geometry,
                weights,
                belief,
                step,
                loss: entrance.loss,
                rival_share: 0.0,
            },
            clock: Clock::from_step(effort, entrance.takeover),
            commander: Commander::default(),
            late_entrance: (entrance.takeover > 0).then_some(entrance),
            faults: Faults::default(),
        }
    }

    /// The same bot on scalar code: slower, but its fixed work repeats on every processor.
    #[cfg(feature = "arena")]
    pub fn without_vectors(mut self) -> Self {
        self.memory.geometry.level = fearless_simd::Level::fallback();
        self
    }

    /// Takes the referee's word for the time that is left, as of the start of the next step.
    pub fn set_time_left(&mut self, left: Duration) {
        self.clock.set_left(left);
    }

    /// Learns from a step on which someone else gave the `orders`. It takes none of the bot's time.
    pub fn follow(&mut self, position: &Position, orders: &[Order]) {
        self.memory.observe(position);
        self.memory.belief.record(orders);
    }

    /// Answers one position, whose first byte came at `arrived`. The orders are always legal, and a
    /// panic in planning costs only those of this step.
    pub fn play(&mut self, position: &Position, arrived: Instant) -> Vec<Order> {
        self.clock.start(arrived, position.troops.len());
        let planned = catch_unwind(AssertUnwindSafe(|| self.plan(position)));
        if planned.is_err() {
            // Whatever was half updated is not trusted again.
            self.faults.panics += 1;
            self.memory.belief = Belief::resume(&self.memory.map, self.memory.step);
            self.commander = Commander::default();
        }
        let planned = planned.unwrap_or_default();
        let wanted = planned.len();
        let orders = self.legal(position, planned);
        self.faults.illegal_orders += (wanted - orders.len()) as u32;
        self.memory.belief.record(&orders);
        orders
    }

    fn plan(&mut self, position: &Position) -> Vec<Order> {
        self.memory.observe(position);
        let mut orders = Vec::new();
        if position.garrisons.iter().any(|garrison| garrison.owner == ME) {
            let situation = self.memory.situation(position);
            if let Some(entrance) = self.late_entrance.take() {
                self.commander = Commander::taking_over(situation, entrance.in_middle_game);
            }
            self.commander.command(situation, &mut self.clock, &mut orders);
        }
        orders
    }

    /// The `orders` that the referee will carry out, up to its limit.
    fn legal(&self, position: &Position, mut orders: Vec<Order>) -> Vec<Order> {
        if !orders.is_empty() {
            let garrisons = position.garrisons.clone();
            let mut state = State {
                step: self.memory.step,
                garrisons,
                growth: vec![],
                troops: vec![],
                opponents: vec![],
            };
            orders.retain(|&order| state.send(&self.memory.map, ME, order).is_ok());
            orders.truncate(self.memory.map.bases());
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

    /// What its planners worked from on the last step, whose `position` this must be.
    pub fn situation<'a>(&'a self, position: &'a Position) -> Situation<'a> {
        self.memory.situation(position)
    }

    pub fn mind(&self) -> Mind {
        let Memory { geometry, weights, belief, loss, .. } = &self.memory;
        let estimate = belief.estimate();
        let log_odds = weights.value.evaluate(geometry, &mut World::new(&estimate, *loss));
        Mind {
            objective: self.commander.objective().name(),
            schedule: self
                .commander
                .captures()
                .iter()
                .copied()
                .filter(|&(_, step)| step > self.memory.step)
                .collect(),
            estimate,
            open_routes: belief.open_routes(),
            time_used: self.clock.used(),
            expected_score: score_of(log_odds.into()) as f32,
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

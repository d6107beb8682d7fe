//! The official tester's game, draw for draw.

mod java_random;
mod seed;

use java_random::JavaRandom;
pub use seed::Seed;

use crate::protocol::Position;
use crate::rules::{
    BaseId, Garrison, Ignored, ME, Map, Opponent, Order, Player, Point, SIDE, STEPS, State,
};

/// One game, paused where the player's orders are due.
#[derive(Clone, Debug)]
pub struct Referee {
    map: Map,
    state: State,
    /// One generator for each opponent.
    dice: Vec<JavaRandom>,
    score: f64,
    over: bool,
}

impl Referee {
    /// The game of `seed` at step 0.
    pub fn new(seed: Seed) -> Self {
        let mut referee = Self::generate(seed);
        referee.state.advance();
        referee
    }

    /// The map and the state of `seed` before the first growth.
    pub fn generated(seed: Seed) -> (Map, State) {
        let Self { map, state, .. } = Self::generate(seed);
        (map, state)
    }

    fn generate(seed: Seed) -> Self {
        let mut random = JavaRandom::new(seed.number());
        let drawn = (20 + random.next_int(81), 1 + random.next_int(10), 1 + random.next_int(4));
        let (bases, speed, opponents) = match seed.number() {
            1 => (20, 1, 1),
            2 => (100, 10, 4),
            _ => drawn,
        };
        let mut map = Map { points: Vec::new(), speed };
        let mut state = State {
            step: -1,
            garrisons: vec![],
            growth: vec![],
            troops: vec![],
            opponents: vec![],
        };
        while map.bases() < bases as usize {
            let point =
                Point { x: 1 + random.next_int(SIDE - 2), y: 1 + random.next_int(SIDE - 2) };
            if !map.points.contains(&point) {
                map.points.push(point);
                let owner = random.next_int(opponents + 1) as Player;
                state.garrisons.push(Garrison { owner, units: 1 + random.next_int(10) });
                state.growth.push(1 + random.next_int(3));
            }
        }
        let mut dice = Vec::new();
        for player in 1..=opponents as Player {
            let mut own = JavaRandom::new(seed.of_opponent(player));
            state.opponents.push(Opponent {
                power: 1.0 + random.next_double() * 0.2,
                threshold: 500 + own.next_int(500),
                locality: own.next_double() * 2.0 + 1.0,
            });
            dice.push(own);
        }
        Self { map, state, dice, score: 0.0, over: false }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The hidden truth.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What the player is shown now.
    pub fn position(&self) -> Position {
        Position::of(&self.map, &self.state)
    }

    /// The score so far.
    pub fn score(&self) -> f64 {
        self.score
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    /// Plays out the current step with the player's `orders`, and returns those that were ignored.
    /// The caller forfeits a game with more orders than bases.
    pub fn play(&mut self, orders: &[Order]) -> Vec<(Order, Ignored)> {
        let ignored = orders
            .iter()
            .filter_map(|&order| Some((order, self.state.send(&self.map, ME, order).err()?)))
            .collect();
        for player in 1..=self.dice.len() as Player {
            self.play_opponent(player);
        }
        self.add_score();
        if !self.over {
            self.state.advance();
        }
        ignored
    }

    fn play_opponent(&mut self, player: Player) {
        let threshold = self.state.opponents[usize::from(player) - 1].threshold;
        for from in 0..self.map.bases() {
            let garrison = self.state.garrisons[from];
            if garrison.owner == player
                && garrison.units > threshold
                && let Some(to) = self.draw_target(player, from)
            {
                self.state
                    .send(&self.map, player, Order { from, to })
                    .expect("the script is legal");
            }
        }
    }

    fn draw_target(&mut self, player: Player, from: BaseId) -> Option<BaseId> {
        let index = usize::from(player) - 1;
        let (opponent, points) = (self.state.opponents[index], &self.map.points);
        let mut sum = 0.0;
        let running_sums: Vec<(BaseId, f64)> = (0..points.len())
            .filter(|&to| self.state.garrisons[to].owner != player)
            .map(|to| {
                sum += opponent.target_weight(points[from].squared_distance(points[to]));
                (to, sum)
            })
            .collect();
        let last = running_sums.last()?;
        let drawn = self.dice[index].next_double() * sum;
        Some(running_sums.iter().find(|(_, sum)| *sum >= drawn).unwrap_or(last).0)
    }

    fn add_score(&mut self) {
        let totals = self.state.totals();
        let (own, all) = (totals[usize::from(ME)], totals.iter().sum::<i32>());
        if all > 0 {
            self.score += f64::from(own) / f64::from(all);
        }
        let steps_left = STEPS - 1 - self.state.step;
        let decided = own == all || own == 0;
        if decided {
            self.score += f64::from(steps_left) * f64::from(own) / f64::from(all);
        }
        self.over = decided || steps_left == 0;
    }
}

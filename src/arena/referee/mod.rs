//! The official tester's game, draw for draw.

mod dice;
mod game_id;
mod java_random;
mod seed;

pub use dice::Dice;
pub use game_id::GameId;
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
    id: GameId,
    /// The official dice: one generator for each opponent.
    streams: Vec<JavaRandom>,
    /// The number of shots from each base so far.
    shots: Vec<u32>,
    score: f64,
    over: bool,
}

impl Referee {
    /// The official game of `seed` at step 0.
    pub fn new(seed: Seed) -> Self {
        let mut referee = Self::generate(seed);
        referee.state.advance();
        referee
    }

    /// The game `id` at step 0.
    pub fn of(id: GameId) -> Self {
        Self::new(id.seed).with_dice(id.dice)
    }

    /// A game in `state`, with the `score` so far. It has no seed, and takes the dice of seed 1.
    pub fn at(map: Map, state: State, score: f64) -> Self {
        let seed = Seed::new(1).expect("it is a seed");
        let players = 1..=state.opponents.len() as Player;
        let streams = players.map(|player| JavaRandom::new(seed.of_opponent(player))).collect();
        let shots = vec![0; map.bases()];
        Self { map, state, id: seed.into(), streams, shots, score, over: false }
    }

    /// The same game with other dice from here on.
    pub fn with_dice(mut self, dice: Dice) -> Self {
        self.id.dice = dice;
        self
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
        let mut streams = Vec::new();
        for player in 1..=opponents as Player {
            let mut own = JavaRandom::new(seed.of_opponent(player));
            state.opponents.push(Opponent {
                power: 1.0 + random.next_double() * 0.2,
                threshold: 500 + own.next_int(500),
                locality: own.next_double() * 2.0 + 1.0,
            });
            streams.push(own);
        }
        let shots = vec![0; map.bases()];
        Self { map, state, id: seed.into(), streams, shots, score: 0.0, over: false }
    }

    pub fn id(&self) -> GameId {
        self.id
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
        for player in 1..=self.streams.len() as Player {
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
        let targets: Vec<_> = (0..points.len())
            .filter(|&to| self.state.garrisons[to].owner != player)
            .map(|to| (to, opponent.target_weight(points[from].squared_distance(points[to]))))
            .collect();
        self.shots[from] += 1;
        match self.id.dice {
            Dice::OFFICIAL => dice::draw_official(&mut self.streams[index], &targets),
            _ => dice::draw_keyed(self.id, from, self.shots[from], &targets),
        }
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

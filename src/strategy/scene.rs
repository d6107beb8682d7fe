//! Small positions with plain answers, for the planners' tests.

use super::situation::Situation;
use super::weights::Weights;
use crate::belief::Belief;
use crate::forecast::geometry::Geometry;
use crate::protocol::Position;
use crate::random::Random;
use crate::rules::{Garrison, Map, Opponent, Player, Point, State, Step, Units};

pub struct Scene {
    pub weights: Weights,
    geometry: Geometry,
    belief: Belief,
    position: Position,
    step: Step,
}

impl Scene {
    /// Bases on a line at speed 10, each given by its place, owner and units. The value is the
    /// built-in one, and the policy gives every move the same `score` against holding.
    pub fn new(step: Step, bases: &[(i32, Player, Units)], score: f32) -> Self {
        let map = Map {
            points: bases.iter().map(|base| Point { x: base.0, y: 300 }).collect(),
            speed: 10,
        };
        let garrisons = bases.iter().map(|&(_, owner, units)| Garrison { owner, units }).collect();
        let (mut belief, position) =
            (Belief::resume(&map, step - 1), Position { garrisons, troops: vec![] });
        belief.observe(&position);
        let mut weights =
            Weights { value: Weights::embedded().value.clone(), ..Weights::default() };
        // The constant feature, through the linear pair unit.
        (weights.moves.source.0[0][0], weights.moves.score.0[0][0]) = (score, 1.0);
        Self { weights, geometry: Geometry::new(&map), belief, position, step }
    }

    pub fn situation(&self) -> Situation<'_> {
        let Self { weights, geometry, belief, position, step } = self;
        Situation {
            geometry,
            weights,
            belief,
            step: *step,
            garrisons: &position.garrisons,
            loss: 0.0,
        }
    }
}

/// The start of a game at speed 3, with the bases dealt to the players in turn.
pub fn random_start(bases: Player, opponents: Player, seed: u64) -> (Map, State) {
    let mut random = Random::new(seed);
    let mut draw = |limit| 1 + random.below(limit) as i32;
    let points = (0..bases).map(|_| Point { x: draw(598), y: draw(598) }).collect();
    let garrison = |base| Garrison { owner: base % (opponents + 1), units: draw(12) };
    let state = State {
        step: 0,
        garrisons: (0..bases).map(garrison).collect(),
        growth: (0..bases).map(|_| draw(3)).collect(),
        troops: vec![],
        opponents: vec![Opponent { power: 1.1, threshold: 900, locality: 2.0 }; opponents.into()],
    };
    (Map { points, speed: 3 }, state)
}

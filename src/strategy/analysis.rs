//! What other orders would be worth on one step, for people who ask. The bot does not use it.
//!
//! A *change* replaces the orders of one base by holding, or by one move. Orders are valued by
//! rollouts: they stand for one round, the policy plays on, and the value network judges the end.

use itertools::Itertools;

use super::policy::{Decision, Observer, Policy, round_length};
use super::situation::Situation;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::random::Random;
use crate::rules::{BaseId, Order, State, Step, score_of};

/// The most changes that are tried for one base, and in all.
const TRIED_FOR_A_BASE: usize = 3;
const TRIED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub base: BaseId,
    /// `None` for holding.
    pub target: Option<BaseId>,
}

impl Change {
    pub fn applied_to(self, orders: &[Order]) -> Vec<Order> {
        let others = orders.iter().copied().filter(|order| order.from != self.base);
        others.chain(self.target.map(|to| Order { from: self.base, to })).collect()
    }

    /// Whether the result is other orders, and not too many.
    fn is_new(self, orders: &[Order], bases: usize) -> bool {
        let targets = orders.iter().filter(|order| order.from == self.base).map(|order| order.to);
        !targets.eq(self.target) && self.applied_to(orders).len() <= bases
    }
}

pub struct Analysis<'a> {
    pub situation: Situation<'a>,
    /// If given, rollouts start from this state and not from determinizations of the belief.
    pub truth: Option<&'a State>,
    /// The steps of a rollout.
    pub depth: Step,
}

impl Analysis<'_> {
    /// The changes to `orders` that the policy finds likeliest, the best first by so many `rollouts`.
    pub fn changes(&self, orders: &[Order], rollouts: usize, random: &mut Random) -> Vec<Change> {
        let Situation { geometry, weights, step, .. } = self.situation;
        let (mut world, mut ranking) = (self.determinize(random), Ranking::default());
        Policy::new(&weights.moves, &weights.constants, 0.0).play(
            geometry,
            &mut world,
            step + 1,
            0,
            &mut ranking,
        );
        let changes = (ranking.changes.into_iter())
            .filter(|(change, _)| change.is_new(orders, geometry.bases))
            .sorted_by(|a, b| b.1.total_cmp(&a.1))
            .map(|(change, _)| change)
            .take(TRIED)
            .collect_vec();
        let choices = changes.iter().map(|change| change.applied_to(orders)).collect_vec();
        let scores = self.scores(&choices, rollouts, random);
        let sums = scores.iter().map(|scores| scores.iter().sum::<f64>());
        let best_first = changes.into_iter().zip(sums).sorted_by(|a, b| b.1.total_cmp(&a.1));
        best_first.map(|(change, _)| change).collect()
    }

    /// For each choice of legal orders, the expected score after each of the `rollouts`. They are
    /// paired: the n-th of every choice has the same determinization and the same random numbers.
    pub fn scores(
        &self,
        choices: &[Vec<Order>],
        rollouts: usize,
        random: &mut Random,
    ) -> Vec<Vec<f64>> {
        let Situation { geometry, weights, step, .. } = self.situation;
        let mut policy =
            Policy::new(&weights.moves, &weights.constants, weights.constants.rollout_temperature);
        let mut scores = vec![Vec::new(); choices.len()];
        for _ in 0..rollouts {
            let (start, seed) = (self.determinize(random), random.bits());
            for (orders, scores) in choices.iter().zip(&mut scores) {
                let mut world = start.clone();
                orders.iter().for_each(|order| world.send(geometry, order.from, order.to));
                world.run_until(geometry, step + round_length(geometry).min(self.depth));
                policy.play(geometry, &mut world, step + self.depth, seed, &mut ());
                scores.push(score_of(weights.value.evaluate(geometry, &mut world).into()));
            }
        }
        scores
    }

    fn determinize(&self, random: &mut Random) -> World {
        let Some(truth) = self.truth else { return self.situation.determinize(random) };
        let mut world = World::new(truth, self.situation.loss);
        world.opponent_seed = random.bits();
        world
    }
}

/// The best actions of each base's first decision, with their scores less that of the very best.
#[derive(Default)]
struct Ranking {
    changes: Vec<(Change, f32)>,
}

impl Observer for Ranking {
    fn decision(&mut self, geometry: &Geometry, decision: &Decision) {
        let &Decision { source: base, scores, action: best, .. } = decision;
        if self.changes.last().is_none_or(|(last, _)| last.base != base) {
            let actions = (0..geometry.bases).sorted_by(|&a, &b| scores[b].total_cmp(&scores[a]));
            self.changes.extend(actions.take(TRIED_FOR_A_BASE).map(|action| {
                let target = (action != base).then_some(action);
                (Change { base, target }, scores[action] - scores[best])
            }));
        }
    }
}

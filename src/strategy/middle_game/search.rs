//! The search of one round: the same rollouts teach the online evolution and the policy gradient.
//!
//! Four rollouts share a determinization. Two play with a perturbation of the policy and two against it,
//! and each draws its own moves in the window. More time makes the rollouts deeper and the steps smaller,
//! since many shallow rollouts only fit the value's errors.

use super::evolution::{Fitted, OnlineEvolution};
use super::policy_gradient::{PolicyGradient, SIBLINGS, Window};
use crate::clock::Allowance;
use crate::maths::{exp, ln};
use crate::random::Random;
use crate::rules::Step;
use crate::strategy::policy::round_length;
use crate::strategy::situation::Situation;

/// The constants hold for a search with the time for this many rollouts of one beat.
const USUAL_ROLLOUTS: f64 = 60.0;
/// A rollout is valued from this part of its depth on.
const FIRST_VALUE: f32 = 0.55;

pub struct Search {
    pub evolution: OnlineEvolution,
    pub moves: PolicyGradient,
}

impl Search {
    pub fn new(situation: Situation) -> Self {
        let moves = PolicyGradient::new(situation.geometry.bases);
        Self { evolution: OnlineEvolution::new(situation), moves }
    }

    /// Fades what the last round learned, and learns more.
    pub fn run(&mut self, situation: Situation, random: &mut Random, mut allowance: Allowance) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length, beat) =
            (&weights.constants, round_length(geometry), geometry.beat());
        self.evolution.fade(exp(-length as f32 / (constants.evolution_memory * beat)));
        self.moves.fade(constants.search_memory);

        let plenty = allowance.seconds() / situation.rollout_work(beat as Step) / USUAL_ROLLOUTS;
        let stretch = exp(constants.depth_growth * ln(plenty.max(0.1) as f32));
        let depth = constants.rollout_depth * stretch * beat;
        let valued = step + (FIRST_VALUE * depth) as Step..=step + depth as Step;
        let window_end = step + constants.search_window.round() as Step * length;
        let mut windows: [Window; SIBLINGS] = Default::default();
        while allowance.progress() < 1.0 {
            let (start, later_seed) = (situation.determinize(random), random.bits());
            let play = |fitted: &Fitted, random: &mut Random| {
                let mut policy = fitted.policy(constants, 0.0);
                for window in &mut windows {
                    let (mut world, temperature) = (start.clone(), constants.search_temperature);
                    (policy.temperature, policy.reranker) = (temperature, Some(&weights.reranker));
                    let mut observer = self.moves.explore(window, temperature);
                    policy.play(geometry, &mut world, window_end, random.bits(), &mut observer);
                    (policy.temperature, policy.reranker) = (constants.rollout_temperature, None);
                    let rollout = (&mut policy, &mut world, later_seed);
                    window.value = weights.value.mean_along(geometry, rollout, valued.clone());
                    allowance.book(situation.rollout_work(world.step - step));
                }
                self.moves.learn(geometry, &windows, constants, constants.search_rate / stretch)
            };
            self.evolution.try_pair(weights, random, constants.evolution_rate / stretch, play);
        }
        self.evolution.refit(weights);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::{Clock, Effort};
    use crate::lanes::BaseSet;
    use crate::rules::{ME, Order};
    use crate::strategy::scene::Scene;

    #[test]
    fn its_biases_find_the_strike_that_ends_the_game_where_the_policy_would_hold() {
        let bases = [(300, ME, 400), (360, 1, 100), (240, ME, 0), (100, ME, 0), (590, ME, 0)];
        let scene = Scene::new(200, &bases, -4.0);
        let (situation, trained) = (scene.situation(), Fitted::new(&scene.weights, &[]));
        let orders = |work, seed| {
            let (mut search, mut clock) = (Search::new(situation), Clock::new(Effort::Work(work)));
            let (mut random, mut orders) = (Random::new(seed), Vec::new());
            search.run(situation, &mut random, clock.allow(1.0));
            let start = (situation.world(), BaseSet::default());
            search.moves.decide(situation, &trained, start, &mut random, &mut orders);
            orders
        };
        for seed in 0..4 {
            assert_eq!(orders(0, seed), []);
            assert_eq!(orders(60, seed).first(), Some(&Order { from: 0, to: 1 }), "seed {seed}");
        }
    }
}

//! Fitting the policy to this very game by an online evolution strategy.
//!
//! The offsets are an *appeal* for each base, and shifts of the hidden units' biases, which change the
//! style of play. Both rollouts of an antithetic pair share one determinization and both seeds.

use crate::clock::Allowance;
use crate::lanes::Row;
use crate::random::Random;
use crate::rules::Step;
use crate::strategy::evolution_strategy::EvolutionStrategy;
use crate::strategy::policy::network::{MoveNet, PAIR_UNITS, TRUNK_UNITS};
use crate::strategy::policy::{Policy, round_length};
use crate::strategy::situation::Situation;
use crate::strategy::weights::Weights;

/// The trained policy as it is fitted to one game.
#[derive(PartialEq)]
pub struct Fitted {
    net: MoveNet,
    appeal: Row,
}

impl Fitted {
    /// The trained policy with `offsets` added.
    pub fn new(weights: &Weights, offsets: &[f32]) -> Self {
        let (mut net, mut appeal) = (weights.moves.clone(), Row::ZERO);
        let constants = &weights.constants;
        // The first row of both layers reads a constant feature.
        let trunk = net.game.0[0].iter_mut().map(|bias| (bias, constants.trunk_sigma));
        let pair = net.source.0[0].iter_mut().map(|bias| (bias, constants.pair_sigma));
        let appeals = appeal.iter_mut().map(|appeal| (appeal, constants.appeal_sigma));
        for ((value, sigma), offset) in trunk.chain(pair).chain(appeals).zip(offsets) {
            *value += sigma * offset;
        }
        Self { net, appeal }
    }

    pub fn policy(&self, temperature: f32) -> Policy<'_> {
        let mut policy = Policy::new(&self.net, temperature);
        policy.set_appeal(&self.appeal);
        policy
    }
}

pub struct OnlineEvolution {
    strategy: EvolutionStrategy,
    /// The policy as it should play now.
    pub fitted: Fitted,
    /// Of the difference within a pair.
    variance: f32,
}

impl OnlineEvolution {
    pub fn new(situation: Situation) -> Self {
        let strategy = EvolutionStrategy::new(TRUNK_UNITS + PAIR_UNITS + situation.geometry.bases);
        Self { strategy, fitted: Fitted::new(situation.weights, &[]), variance: 0.0 }
    }

    /// Forgets all but a `part` of what was learned.
    pub fn fade(&mut self, part: f32) {
        self.strategy.fade(part);
    }

    /// Improves the offsets with rollouts of `depth` steps.
    pub fn search(
        &mut self,
        situation: Situation,
        depth: Step,
        random: &mut Random,
        mut allowance: Allowance,
    ) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length) = (&weights.constants, round_length(geometry));
        let end = step + depth / length * length;
        while allowance.progress() < 1.0 {
            let signs = self.strategy.perturbation(random);
            let (start, policy_seed) = (situation.determinize(random), random.bits());
            let difference = self.strategy.difference(&signs, |offsets| {
                let (fitted, mut world) = (Fitted::new(weights, offsets), start.clone());
                let mut policy = fitted.policy(constants.rollout_temperature);
                policy.play(geometry, &mut world, end, policy_seed, &mut ());
                allowance.book(situation.rollout_work(world.step - step));
                weights.value.evaluate(geometry, &mut world)
            });
            let weight =
                (self.strategy.pairs + 1.0).recip().max(constants.evolution_variance_update);
            self.variance += (difference.powi(2) - self.variance) * weight;
            let stride = constants.evolution_rate * difference / (self.variance.sqrt() + 1e-6);
            self.strategy.update(&signs, stride);
        }
        self.fitted = Fitted::new(weights, &self.strategy.average);
    }
}

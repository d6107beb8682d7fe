//! Fitting the policy to this very game by an online evolution strategy.
//!
//! The offsets are an *appeal* for each base, and shifts of the hidden units' biases, which change the
//! style of play.

use crate::lanes::Row;
use crate::random::Random;
use crate::strategy::constants::Constants;
use crate::strategy::evolution_strategy::EvolutionStrategy;
use crate::strategy::policy::Policy;
use crate::strategy::policy::network::{MoveNet, PAIR_UNITS, TRUNK_UNITS};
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

    pub fn policy<'a>(&'a self, constants: &'a Constants, temperature: f32) -> Policy<'a> {
        let mut policy = Policy::new(&self.net, constants, temperature);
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

    /// Moves the offsets towards the side of an antithetic pair that has the higher `value`.
    pub fn try_pair(
        &mut self,
        weights: &Weights,
        random: &mut Random,
        rate: f32,
        mut value: impl FnMut(&Fitted, &mut Random) -> f32,
    ) {
        let signs = &self.strategy.perturbation(random);
        let difference = self
            .strategy
            .difference(signs, |offsets| value(&Fitted::new(weights, offsets), random));
        let weight =
            (self.strategy.pairs + 1.0).recip().max(weights.constants.evolution_variance_update);
        self.variance += (difference.powi(2) - self.variance) * weight;
        self.strategy.update(signs, rate * difference / (self.variance.sqrt() + 1e-6));
    }

    /// Puts what has been learned into the policy that plays.
    pub fn refit(&mut self, weights: &Weights) {
        self.fitted = Fitted::new(weights, &self.strategy.average);
    }
}

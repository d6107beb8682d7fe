//! Policy-gradient search: REINFORCE on this very position.
//!
//! Every move has a *bias* that is added to its score. A *group* of rollouts shares one
//! determinization and all later draws, and differs only in the draws of the next few rounds, the
//! *window*. The biases follow the gradient of each rollout's log-probability in the window, times its
//! advantage over its group. They carry over from round to round.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::evolution::Fitted;
use crate::clock::Allowance;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Row};
use crate::random::Random;
use crate::rules::{BaseId, MAX_BASES, Order, Step};
use crate::strategy::constants::Constants;
use crate::strategy::policy::{Decision, Observer, log_gradient, round_length};
use crate::strategy::situation::Situation;

const GROUP: usize = 4;
/// A source has separate biases for each of its next few orders.
const ORDERS_AHEAD: usize = 3;

/// By source, order ahead and target.
type Biases = [[Row; ORDERS_AHEAD]];

pub struct PolicyGradientSearch {
    biases: Vec<[Row; ORDERS_AHEAD]>,
    /// Of the rollouts within a group.
    variance: f32,
}

/// The gradient of the log-probability of one draw by one row of biases.
struct Gradient {
    source: BaseId,
    ahead: usize,
    row: Row,
}

/// Applies the biases to the policy, and notes what it does.
struct Biased<'a> {
    biases: &'a Biases,
    sent: [u8; MAX_BASES],
    gradients: Option<&'a mut Vec<Gradient>>,
    orders: Option<&'a mut Vec<Order>>,
    temperature: f32,
}

impl Observer for Biased<'_> {
    fn bias(&self, source: BaseId) -> Option<&Row> {
        self.biases[source].get(usize::from(self.sent[source]))
    }

    fn decision(&mut self, geometry: &Geometry, decision: &Decision) {
        let (source, action) = (decision.source, decision.action);
        let ahead = usize::from(self.sent[source]);
        if let Some(gradients) = self.gradients.as_mut().filter(|_| ahead < ORDERS_AHEAD) {
            let softmax = dispatch!(geometry.level, simd => decision.softmax(simd, geometry.chunks, self.temperature));
            if softmax.probabilities[action] < 0.995 {
                let row = log_gradient(softmax.probabilities, action);
                gradients.push(Gradient { source, ahead, row });
            }
        }
        if action != source {
            self.sent[source] = self.sent[source].saturating_add(1);
            if let Some(orders) = &mut self.orders {
                orders.push(Order { from: source, to: action });
            }
        }
    }
}

impl PolicyGradientSearch {
    pub fn new(bases: usize) -> Self {
        Self { biases: vec![[Row::ZERO; ORDERS_AHEAD]; bases], variance: 0.0 }
    }

    /// Forgets all but a `part` of what was learned.
    pub fn fade(&mut self, part: f32) {
        for row in self.biases.as_flattened_mut() {
            row.iter_mut().for_each(|bias| *bias *= part);
        }
    }

    /// Improves the biases with rollouts of `depth` steps.
    pub fn search(
        &mut self,
        situation: Situation,
        fitted: &Fitted,
        depth: Step,
        random: &mut Random,
        mut allowance: Allowance,
    ) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length) = (&weights.constants, round_length(geometry));
        let window_end = step + constants.search_window.round() as Step * length;
        let end = window_end.max(step + depth / length * length);
        let mut policy = fitted.policy(0.0);
        let mut gradients: [Vec<Gradient>; GROUP] = Default::default();
        while allowance.progress() < 1.0 {
            let (start, later_seed) = (situation.determinize(random), random.bits());
            let values = gradients.each_mut().map(|gradients| {
                gradients.clear();
                let (mut world, temperature) = (start.clone(), constants.search_temperature);
                let mut biased = Biased {
                    biases: &self.biases,
                    sent: [0; MAX_BASES],
                    gradients: Some(gradients),
                    orders: None,
                    temperature,
                };
                policy.temperature = temperature;
                policy.play(geometry, &mut world, window_end, random.bits(), &mut biased);
                policy.temperature = constants.rollout_temperature;
                policy.play_on(geometry, &mut world, end, later_seed, &mut ());
                allowance.book(situation.rollout_work(world.step - step));
                weights.value.evaluate(geometry, &mut world)
            });
            self.learn(geometry, &values, &gradients, constants);
            if gradients.iter().all(Vec::is_empty) && random.below(4) == 0 {
                break;
            }
        }
    }

    fn learn(
        &mut self,
        geometry: &Geometry,
        values: &[f32; GROUP],
        gradients: &[Vec<Gradient>; GROUP],
        constants: &Constants,
    ) {
        let mean = values.iter().sum::<f32>() / GROUP as f32;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / GROUP as f32;
        self.variance += if self.variance == 0.0 {
            variance
        } else {
            constants.search_variance_update * (variance - self.variance)
        };
        dispatch!(geometry.level, simd => {
            for (value, gradients) in values.iter().zip(gradients) {
                let stride = constants.search_rate * (value - mean) / (self.variance.sqrt() + 1e-6);
                for gradient in gradients {
                    let bias = &mut self.biases[gradient.source][gradient.ahead];
                    for chunk in 0..geometry.chunks {
                        bias.store(chunk, gradient.row.load(simd, chunk).mul_add(stride, bias.load(simd, chunk)));
                    }
                }
            }
        });
    }

    /// Plays this step in `world` for real, without the bases `asleep`, and drops the biases of the orders given.
    pub fn decide(
        &mut self,
        situation: Situation,
        fitted: &Fitted,
        (mut world, asleep): (World, BaseSet),
        random: &mut Random,
        orders: &mut Vec<Order>,
    ) {
        let Situation { geometry, weights, .. } = situation;
        let temperature = weights.constants.play_temperature;
        let mut biased = Biased {
            biases: &self.biases,
            sent: [0; MAX_BASES],
            gradients: None,
            orders: Some(orders),
            temperature,
        };
        fitted.policy(temperature).play_step(
            geometry,
            &mut world,
            asleep,
            random.bits(),
            &mut biased,
        );
        let sent = biased.sent;
        for (rows, sent) in self.biases.iter_mut().zip(sent) {
            let used = usize::from(sent).min(ORDERS_AHEAD);
            rows[..used].fill(Row::ZERO);
            rows.rotate_left(used);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::{Clock, Effort};
    use crate::rules::ME;
    use crate::strategy::scene::Scene;

    #[test]
    fn it_finds_the_strike_that_ends_the_game_where_the_policy_would_hold() {
        let bases = [(300, ME, 400), (360, 1, 100), (240, ME, 0), (100, ME, 0), (590, ME, 0)];
        let scene = Scene::new(200, &bases, -4.0);
        let (situation, fitted) = (scene.situation(), Fitted::new(&scene.weights, &[]));
        let orders = |work, seed| {
            let (mut search, mut clock) =
                (PolicyGradientSearch::new(bases.len()), Clock::new(Effort::Work(work)));
            let (mut random, mut orders) = (Random::new(seed), Vec::new());
            search.search(situation, &fitted, 40, &mut random, clock.allow(1.0));
            let start = (situation.world(), BaseSet::default());
            search.decide(situation, &fitted, start, &mut random, &mut orders);
            orders
        };
        for seed in 0..4 {
            assert_eq!(orders(0, seed), []);
            assert_eq!(orders(20, seed).first(), Some(&Order { from: 0, to: 1 }), "seed {seed}");
        }
    }
}

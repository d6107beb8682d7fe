//! Policy-gradient search: REINFORCE on this very position.
//!
//! Every move has a *bias* that is added to its score. *Siblings* are rollouts that share one
//! determinization and all later draws, and differ only in the draws of the next few rounds, the
//! *window*. The biases follow the gradient of each rollout's log-probability in the window, times its
//! advantage over its siblings. They carry over from round to round.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::evolution::Fitted;
use super::orders::Orders;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Row};
use crate::random::Random;
use crate::rules::{BaseId, MAX_BASES, Order, Units};
use crate::strategy::constants::Constants;
use crate::strategy::policy::{Decision, Observer, log_gradient};
use crate::strategy::situation::Situation;

pub const SIBLINGS: usize = 2;
/// A source has separate biases for each of its next few orders.
const ORDERS_AHEAD: usize = 3;

/// By source, order ahead and target.
type Biases = [[Row; ORDERS_AHEAD]];

pub struct PolicyGradient {
    biases: Vec<[Row; ORDERS_AHEAD]>,
    /// Among siblings.
    variance: f32,
}

/// The gradient of the log-probability of one draw by one row of biases.
struct Gradient {
    source: BaseId,
    ahead: usize,
    row: Row,
}

/// The draws in one rollout's window, and the value that it came to.
#[derive(Default)]
pub struct Window {
    gradients: Vec<Gradient>,
    pub value: f32,
}

/// Applies the biases to the policy, and notes what it does.
pub struct Biased<'a> {
    biases: &'a Biases,
    sent: [u8; MAX_BASES],
    gradients: Option<&'a mut Vec<Gradient>>,
    orders: Option<&'a mut Orders>,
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
        }
    }

    fn send(&mut self, order: Order) {
        self.orders.iter_mut().for_each(|orders| orders.sends.push(order));
    }

    fn stream(&mut self, order: Order, units: Units) {
        self.orders.iter_mut().for_each(|orders| orders.streams.push((order, units)));
    }
}

impl PolicyGradient {
    pub fn new(bases: usize) -> Self {
        Self { biases: vec![[Row::ZERO; ORDERS_AHEAD]; bases], variance: 0.0 }
    }

    /// Forgets all but a `part` of what was learned.
    pub fn fade(&mut self, part: f32) {
        for row in self.biases.as_flattened_mut() {
            row.iter_mut().for_each(|bias| *bias *= part);
        }
    }

    /// An observer that applies the biases at this `temperature` and records the `window`.
    pub fn explore<'a>(&'a self, window: &'a mut Window, temperature: f32) -> Biased<'a> {
        window.gradients.clear();
        let (biases, gradients) = (&self.biases, Some(&mut window.gradients));
        Biased { biases, sent: [0; MAX_BASES], gradients, orders: None, temperature }
    }

    /// Moves the biases towards the draws of the better siblings, and returns their mean value.
    pub fn learn(
        &mut self,
        geometry: &Geometry,
        windows: &[Window; SIBLINGS],
        constants: &Constants,
        rate: f32,
    ) -> f32 {
        let values = windows.each_ref().map(|window| window.value);
        let mean = values.iter().sum::<f32>() / SIBLINGS as f32;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / SIBLINGS as f32;
        self.variance += if self.variance == 0.0 {
            variance
        } else {
            constants.search_variance_update * (variance - self.variance)
        };
        dispatch!(geometry.level, simd => {
            for Window { gradients, value } in windows {
                let stride = rate * (value - mean) / (self.variance.sqrt() + 1e-6);
                for gradient in gradients {
                    let bias = &mut self.biases[gradient.source][gradient.ahead];
                    for chunk in 0..geometry.chunks {
                        bias.store(chunk, gradient.row.load(simd, chunk).mul_add(stride, bias.load(simd, chunk)));
                    }
                }
            }
        });
        mean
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
        let mut given = Orders::default();
        let mut biased = Biased {
            biases: &self.biases,
            sent: [0; MAX_BASES],
            gradients: None,
            orders: Some(&mut given),
            temperature,
        };
        let mut policy = fitted.policy(&weights.constants, temperature);
        policy.reranker = Some(&weights.reranker);
        policy.play_step(geometry, &mut world, asleep, random.bits(), &mut biased);
        let sent = biased.sent;
        orders.extend(given.into_orders(geometry.bases));
        for (rows, sent) in self.biases.iter_mut().zip(sent) {
            let used = usize::from(sent).min(ORDERS_AHEAD);
            rows[..used].fill(Row::ZERO);
            rows.rotate_left(used);
        }
    }
}

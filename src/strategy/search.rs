//! Search in the middle game: rollouts teach the policy about this very position.
//!
//! Every move has a *bias* that is added to its score. A *group* of rollouts shares one world, one
//! luck and all later draws, and differs only in the draws of the next few rounds, the *window*.
//! Each rollout then pulls the biases towards its own moves in the window by how far it beat its
//! group. Biases carry over from round to round.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::network::MoveNet;
use super::policy::{Coach, Decision, Policy, round_length};
use super::situation::Situation;
use crate::clock::Allowance;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::Row;
use crate::random::Random;
use crate::rules::{BaseId, MAX_BASES, Order, Step};

const GROUP: usize = 4;
/// A source has separate biases for each of its next few orders.
const ORDERS_AHEAD: usize = 3;
/// The weight of each group in the running variance.
const VARIANCE_UPDATE: f32 = 0.05;

/// By source, order ahead and target.
type Biases = [[Row; ORDERS_AHEAD]];

pub struct Search {
    biases: Vec<[Row; ORDERS_AHEAD]>,
    /// Of the rollouts within a group.
    variance: f32,
}

/// The derivative of the log-probability of one draw by one row of biases.
struct Pull {
    source: BaseId,
    ahead: usize,
    row: Row,
}

/// Applies the biases to the policy, and notes what it does.
struct Guide<'a> {
    biases: &'a Biases,
    sent: [u8; MAX_BASES],
    pulls: Option<&'a mut Vec<Pull>>,
    orders: Option<&'a mut Vec<Order>>,
    temperature: f32,
}

impl Coach for Guide<'_> {
    fn bias(&self, source: BaseId) -> Option<&Row> {
        self.biases[source].get(usize::from(self.sent[source]))
    }

    fn decision(&mut self, geometry: &Geometry, decision: &Decision) {
        let (source, choice) = (decision.source, decision.choice);
        let ahead = usize::from(self.sent[source]);
        if let Some(pulls) = self.pulls.as_mut().filter(|_| ahead < ORDERS_AHEAD) {
            let mut row = dispatch!(geometry.level, simd => decision.odds(simd, geometry.chunks, self.temperature).chances);
            if row[choice] < 0.995 {
                row.iter_mut().for_each(|chance| *chance = -*chance);
                row[choice] += 1.0;
                pulls.push(Pull { source, ahead, row });
            }
        }
        if choice != source {
            self.sent[source] = self.sent[source].saturating_add(1);
            if let Some(orders) = &mut self.orders {
                orders.push(Order { from: source, to: choice });
            }
        }
    }
}

impl Search {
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
    pub fn think(
        &mut self,
        situation: Situation,
        net: &MoveNet,
        depth: Step,
        random: &mut Random,
        mut allowance: Allowance,
    ) {
        let Situation { geometry, weights, step, .. } = situation;
        let (constants, length) = (&weights.constants, round_length(geometry));
        let window_end = step + constants.search_window.round() as Step * length;
        let end = window_end.max(step + depth / length * length);
        let mut policy = Policy::new(net, 0.0);
        let mut pulls: [Vec<Pull>; GROUP] = Default::default();
        while allowance.progress() < 1.0 {
            let (start, later_whim) = (situation.sample(random), random.bits());
            let values = pulls.each_mut().map(|pulls| {
                pulls.clear();
                let (mut world, temperature) = (start.clone(), constants.search_temperature);
                let mut guide = Guide {
                    biases: &self.biases,
                    sent: [0; MAX_BASES],
                    pulls: Some(pulls),
                    orders: None,
                    temperature,
                };
                policy.temperature = temperature;
                policy.play(geometry, &mut world, window_end, random.bits(), &mut guide);
                policy.temperature = constants.rollout_temperature;
                policy.play(geometry, &mut world, end, later_whim, &mut ());
                allowance.book(situation.rollout_work(world.step - step));
                policy.value(geometry, &mut world, &weights.value)
            });
            self.learn(geometry, &values, &pulls, constants.search_rate);
            if pulls.iter().all(Vec::is_empty) && random.below(4) == 0 {
                break;
            }
        }
    }

    fn learn(
        &mut self,
        geometry: &Geometry,
        values: &[f32; GROUP],
        pulls: &[Vec<Pull>; GROUP],
        rate: f32,
    ) {
        let mean = values.iter().sum::<f32>() / GROUP as f32;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / GROUP as f32;
        self.variance += if self.variance == 0.0 {
            variance
        } else {
            VARIANCE_UPDATE * (variance - self.variance)
        };
        dispatch!(geometry.level, simd => {
            for (value, pulls) in values.iter().zip(pulls) {
                let step = rate * (value - mean) / (self.variance.sqrt() + 1e-6);
                for pull in pulls {
                    let bias = &mut self.biases[pull.source][pull.ahead];
                    for chunk in 0..geometry.chunks {
                        bias.store(chunk, pull.row.load(simd, chunk).mul_add(step, bias.load(simd, chunk)));
                    }
                }
            }
        });
    }

    /// Plays this step in `world` for real, and drops the biases of the orders given.
    pub fn decide(
        &mut self,
        situation: Situation,
        net: &MoveNet,
        mut world: World,
        random: &mut Random,
        orders: &mut Vec<Order>,
    ) {
        let Situation { geometry, weights, step, .. } = situation;
        let temperature = weights.constants.play_temperature;
        let mut guide = Guide {
            biases: &self.biases,
            sent: [0; MAX_BASES],
            pulls: None,
            orders: Some(orders),
            temperature,
        };
        Policy::new(net, temperature).play(
            geometry,
            &mut world,
            step + 1,
            random.bits(),
            &mut guide,
        );
        let sent = guide.sent;
        for (rows, sent) in self.biases.iter_mut().zip(sent) {
            let used = usize::from(sent).min(ORDERS_AHEAD);
            rows[..used].fill(Row::ZERO);
            rows.rotate_left(used);
        }
    }
}

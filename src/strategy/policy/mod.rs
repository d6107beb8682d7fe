//! The learned move policy: hoard, strike, rescue, relay and flee.
//!
//! It plays in *rounds*, a few steps apart. In a round every own base that is awake makes
//! *decisions* until it holds: a draw among holding and sending half to each other base, by the
//! network's scores. A base that is far from sending sleeps for a few rounds.

mod coach;
mod draw;

pub use coach::{Coach, Decision, Odds};
use draw::{Draws, Question};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::network::features::{Source, View};
use super::network::{MoveNet, Scorer, TRUNK_UNITS, ValueNet, expected_log_odds};
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Block};
use crate::rules::{CAP, ME, STEPS, Step, log_odds};

/// The most orders from one base in a round.
const MAX_SENDS: u64 = 5;
/// A base sleeps one more round for each point by which holding leads beyond this, at
/// temperature 1.
const DROWSY_LEAD: f32 = 3.3;
const LONGEST_SLEEP: f32 = 4.0;
/// A base this full never sleeps.
const RESTLESS: i32 = CAP - 70;

/// The steps between rounds.
pub fn round_length(geometry: &Geometry) -> Step {
    (geometry.hop.sqrt().round() as Step).clamp(3, 8)
}

/// The policy, with its working memory.
pub struct Policy<'a> {
    /// The scale of the noise in a draw: 1 as in training, 0 to take the best score.
    pub temperature: f32,
    fields: Fields,
    /// The step from which the fields are out of date.
    fields_expire: Step,
    view: View,
    draws: Draws<'a>,
}

impl<'a> Policy<'a> {
    pub fn new(net: &'a MoveNet, temperature: f32) -> Self {
        let (fields, view) = Default::default();
        Self { temperature, fields, fields_expire: 0, view, draws: Draws::new(Scorer::new(net)) }
    }

    /// Plays `world` until `end` or the end of the game. `whim` keys the policy's own draws.
    pub fn play(
        &mut self,
        geometry: &Geometry,
        world: &mut World,
        end: Step,
        whim: u64,
        coach: &mut dyn Coach,
    ) {
        let length = round_length(geometry);
        self.fields_expire = 0;
        while world.step < end && !world.is_over() {
            self.play_round(geometry, world, whim, coach);
            world.run_until(geometry, (world.step + length).min(end));
        }
    }

    /// The expected log odds of `world`.
    pub fn value(&mut self, geometry: &Geometry, world: &mut World, net: &ValueNet) -> f32 {
        if world.is_over() {
            return log_odds((STEPS as f32 - world.loss).into()) as f32;
        }
        expected_log_odds(world.step, world.loss, self.prospect(geometry, world, net))
    }

    /// The log odds of our mean share over the rest of the game.
    pub fn prospect(&mut self, geometry: &Geometry, world: &mut World, net: &ValueNet) -> f32 {
        self.fields_expire = 0;
        self.look(geometry, world);
        dispatch!(geometry.level, simd => net.trace(simd, geometry, &self.view).prospect)
    }

    fn look(&mut self, geometry: &Geometry, world: &mut World) {
        world.look_ahead(geometry);
        if world.step >= self.fields_expire {
            self.fields.update(geometry, world);
            self.fields_expire = world.step + 2 * round_length(geometry);
        }
        self.view.update(geometry, world, &self.fields);
    }

    fn play_round(
        &mut self,
        geometry: &Geometry,
        world: &mut World,
        whim: u64,
        coach: &mut dyn Coach,
    ) {
        self.look(geometry, world);
        coach.round(geometry, world, &self.view);
        let (awake, length) = (self.embed(geometry, world), round_length(geometry));
        let (draws, temperature, mut orders_left) =
            (&mut self.draws, self.temperature, geometry.bases);
        let drowsy_lead = DROWSY_LEAD * temperature.max(0.45);
        dispatch!(geometry.level, simd => for source in awake {
            draws.widen(geometry);
            for sent in 0..MAX_SENDS {
                let units = world.units[source];
                if units < 2 || orders_left == 0 {
                    break;
                }
                let key = whim ^ ((world.step as u64) << 16 | (source as u64) << 8 | sent);
                let features = &Source::of(world, source, sent > 0).into_array();
                let question = Question { source, features, bias: coach.bias(source), temperature, key };
                let (choice, lead) = draws.draw(simd, (geometry, world), question);
                let sleep = (lead - drowsy_lead).clamp(0.0, LONGEST_SLEEP).ceil() as Step;
                world.asleep_until[source] = world.step + 1 + sleep * length;
                let (pairs, scores) = (&draws.pairs, &draws.scores);
                coach.decision(geometry, &Decision { source, units, source_features: features, pairs, scores, choice });
                if choice == source {
                    break;
                }
                orders_left -= 1;
                draws.narrow(simd, source, choice);
                world.send(geometry, source, choice);
                world.follow_orders();
            }
        });
    }

    /// Runs the trunk, and returns the own bases that are awake.
    fn embed(&mut self, geometry: &Geometry, world: &World) -> BaseSet {
        dispatch!(geometry.level, simd => {
            let mut awake = BaseSet::default();
            let bias = self.draws.scorer.trunk_bias(simd, &self.view.game);
            let mut hidden = Block::<TRUNK_UNITS>::ZERO;
            for (chunk, features) in self.view.bases.iter().enumerate() {
                self.draws.scorer.embed(simd, (features, &bias), &mut hidden, &mut self.draws.embeddings[chunk]);
                let own = world.owner.load(simd, chunk).simd_eq(i32::from(ME));
                let rested = world.asleep_until.load(simd, chunk).simd_le(world.step);
                awake.insert_chunk(chunk, own & (rested | world.units.load(simd, chunk).simd_gt(RESTLESS)));
            }
            awake
        })
    }
}

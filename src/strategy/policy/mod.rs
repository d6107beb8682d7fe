//! The learned move policy: hoard, strike, rescue, relay and flee.
//!
//! It plays in *rounds*, a few steps apart. In a round every own base that is awake makes
//! *decisions* until it holds: a draw among holding and sending half to each other base, by the
//! network's scores. A base that is far from sending sleeps for a few rounds.

mod coach;

pub use coach::{Coach, Decision, Odds};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::network::features::{PAIR_FEATURES, Pair, SOURCE_FEATURES, Source, View};
use super::network::{EMBEDDING, MoveNet, TRUNK_UNITS, ValueNet, expected_log_odds};
use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::noise::gumbel_row;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Block, Floats, INDICES, LANES, MAX_CHUNKS, Row};
use crate::rules::{BaseId, CAP, ME, STEPS, Step, log_odds};

/// The most orders from one base in a round.
const MAX_SENDS: u64 = 5;
/// The score of a move that does not exist.
const IMPOSSIBLE: f32 = -1e9;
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
    net: &'a MoveNet,
    /// The scale of the noise in a draw: 1 as in training, 0 to take the best score.
    pub temperature: f32,
    fields: Fields,
    /// The step from which the fields are out of date.
    fields_expire: Step,
    view: View,
    embeddings: [Block<EMBEDDING>; MAX_CHUNKS],
    pairs: [Block<PAIR_FEATURES>; MAX_CHUNKS],
    scores: Row,
}

impl<'a> Policy<'a> {
    pub fn new(net: &'a MoveNet, temperature: f32) -> Self {
        let (fields, view, scores) = Default::default();
        Self {
            net,
            temperature,
            fields,
            fields_expire: 0,
            view,
            embeddings: [Block::ZERO; MAX_CHUNKS],
            pairs: [Block::ZERO; MAX_CHUNKS],
            scores,
        }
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
        let mut orders_left = geometry.bases;
        for source in self.embed(geometry, world) {
            for sent in 0..MAX_SENDS {
                if world.units[source] < 2 || orders_left == 0 {
                    break;
                }
                let key = whim ^ ((world.step as u64) << 16 | (source as u64) << 8 | sent);
                let source_features = &Source::of(world, source, sent > 0).into_array();
                let choice = self.decide(
                    geometry,
                    world,
                    (source, source_features),
                    coach.bias(source),
                    key,
                );
                coach.decision(
                    geometry,
                    &Decision {
                        source,
                        units: world.units[source],
                        source_features,
                        pairs: &self.pairs,
                        scores: &self.scores,
                        choice,
                    },
                );
                if choice == source {
                    break;
                }
                orders_left -= 1;
                dispatch!(geometry.level, _simd => {
                    world.send(geometry, source, choice);
                    world.follow_orders();
                });
            }
        }
    }

    /// Runs the trunk, and returns the own bases that are awake.
    fn embed(&mut self, geometry: &Geometry, world: &World) -> BaseSet {
        dispatch!(geometry.level, simd => {
            let mut awake = BaseSet::default();
            let bias = self.net.trunk_bias(simd, &self.view.game);
            let mut hidden = Block::<TRUNK_UNITS>::ZERO;
            for (chunk, features) in self.view.bases.iter().enumerate() {
                self.net.embed(simd, (features, &bias), &mut hidden, &mut self.embeddings[chunk]);
                let own = world.owner.load(simd, chunk).simd_eq(i32::from(ME));
                let rested = world.asleep_until.load(simd, chunk).simd_le(world.step);
                awake.insert_chunk(chunk, own & (rested | world.units.load(simd, chunk).simd_gt(RESTLESS)));
            }
            awake
        })
    }

    fn decide(
        &mut self,
        geometry: &Geometry,
        world: &mut World,
        (source, features): (BaseId, &[f32; SOURCE_FEATURES]),
        bias: Option<&Row>,
        key: u64,
    ) -> BaseId {
        dispatch!(geometry.level, simd => {
            for (chunk, block) in self.pairs[..geometry.chunks].iter_mut().enumerate() {
                block.store_all(Pair::of(simd, geometry, world, source, chunk).into_array());
            }
            let sums = self.net.source_sums(simd, &self.embeddings[source / LANES], source % LANES, features);
            let holding = self.net.score_holding(simd, &sums) + bias.map_or(0.0, |bias| bias[source]);
            let (mut best_move, mut draws) = (Floats::splat(simd, IMPOSSIBLE), Row::ZERO);
            for (chunk, noise) in gumbel_row(key)[..geometry.chunks].iter().enumerate() {
                let mut scores = self.net.score_moves(simd, &sums, &self.embeddings[chunk], &self.pairs[chunk]);
                if let Some(bias) = bias {
                    scores += bias.load(simd, chunk);
                }
                let present = geometry.present.load(simd, chunk).simd_gt(0.0);
                let is_source = INDICES.load(simd, chunk).simd_eq(source as f32);
                scores = (present & !is_source).select(scores, Floats::splat(simd, IMPOSSIBLE));
                best_move = best_move.max(scores);
                scores = is_source.select(Floats::splat(simd, holding), scores);
                self.scores.store(chunk, scores);
                draws.store(chunk, Floats::load_array_ref(simd, noise).mul_add(self.temperature, scores));
            }
            let sleep = (holding - best_move.reduce_max() - DROWSY_LEAD * self.temperature.max(0.45)).clamp(0.0, LONGEST_SLEEP);
            world.asleep_until[source] = world.step + 1 + (sleep.ceil() as Step) * round_length(geometry);
            draws.argmax(simd, geometry.chunks)
        })
    }
}

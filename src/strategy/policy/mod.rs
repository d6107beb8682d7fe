//! The learned move policy and position value, and their networks.
//!
//! The policy plays in *rounds*, a few steps apart. In a round every own base that is awake makes
//! *decisions* until it holds. A decision draws an *action* from the softmax of the move network's
//! scores: holding, or a *move* that sends half to another base. A small garrison's move
//! starts a stream, and one that holds may feed a hub. A large one's best moves may be reranked.

mod draw;
mod feeding;
mod finalists;
pub mod network;
mod observer;
mod sleep;
mod softmax;
mod streams;
#[cfg(test)]
mod tests;
mod value;

use draw::Draws;
use fearless_simd::dispatch;
use feeding::feeders;
use finalists::rerank;
use network::features::{Source, View};
use network::{MoveNet, Reranker, Scorer, TRUNK_UNITS};
pub use observer::{Decision, Observer};
use sleep::Sleep;
pub use softmax::{Softmax, log_gradient};
use streams::Streams;
pub use value::{expected_log_odds, still_to_lose};

use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{BaseSet, Block, Row};
use crate::rules::{Order, Step, Units};
use crate::strategy::constants::Constants;

/// The most orders from one base in a round.
const MAX_SENDS: u64 = 5;

/// The steps between rounds.
pub fn round_length(geometry: &Geometry) -> Step {
    (geometry.hop.sqrt().round() as Step).clamp(3, 8)
}

/// The policy, with its state in one rollout and its working memory.
pub struct Policy<'a> {
    /// The softmax's temperature: 1 as in training, 0 to take the best score.
    pub temperature: f32,
    /// It makes a round half as dear again, so most of a rollout goes without.
    pub reranker: Option<&'a Reranker>,
    constants: &'a Constants,
    sleep: Sleep,
    streams: Streams,
    fields: Fields,
    /// The step from which the fields are out of date.
    fields_expire: Step,
    view: View,
    draws: Draws<'a>,
}

impl<'a> Policy<'a> {
    pub fn new(net: &'a MoveNet, constants: &'a Constants, temperature: f32) -> Self {
        let (sleep, streams, fields, view) = Default::default();
        let draws = Draws::new(Scorer::new(net));
        Self {
            temperature,
            reranker: None,
            constants,
            sleep,
            streams,
            fields,
            fields_expire: 0,
            view,
            draws,
        }
    }

    /// Adds each base's `appeal` to the score of every move to it, and of holding at it.
    pub fn set_appeal(&mut self, appeal: &Row) {
        self.draws.appeal = *appeal;
    }

    /// Starts a rollout: plays `world` until `end` or the end of the game. `seed` keys the draws.
    pub fn play(
        &mut self,
        geometry: &Geometry,
        world: &mut World,
        end: Step,
        seed: u64,
        observer: &mut dyn Observer,
    ) {
        self.reset();
        self.play_on(geometry, world, end, seed, observer);
    }

    /// Forgets the last rollout.
    pub fn reset(&mut self) {
        (self.sleep, self.streams) = Default::default();
    }

    /// Goes on with the last rollout, in the `world` that it left.
    pub fn play_on(
        &mut self,
        geometry: &Geometry,
        world: &mut World,
        end: Step,
        seed: u64,
        observer: &mut dyn Observer,
    ) {
        let length = round_length(geometry);
        self.fields_expire = 0;
        while world.step < end && !world.is_over() {
            self.play_round(geometry, world, seed, observer);
            world.run_until(geometry, (world.step + length).min(end));
        }
    }

    /// Plays one step of `world`, in which the bases in `asleep` make no decision unless they are
    /// nearly full. They may still feed.
    pub fn play_step(
        &mut self,
        geometry: &Geometry,
        world: &mut World,
        asleep: BaseSet,
        seed: u64,
        observer: &mut dyn Observer,
    ) {
        self.reset();
        world.news = BaseSet::default();
        asleep.for_each(|base| self.sleep.set(base, world.step + 1));
        self.play_on(geometry, world, world.step + 1, seed, observer);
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
        seed: u64,
        observer: &mut dyn Observer,
    ) {
        self.look(geometry, world);
        observer.round(geometry, world, &self.view);
        self.embed(geometry);
        self.streams.resume(geometry, world);
        let &mut Self {
            temperature,
            reranker,
            constants,
            ref mut draws,
            ref mut sleep,
            ref mut streams,
            ref fields,
            ref view,
            ..
        } = self;
        let (length, mut orders_left) = (round_length(geometry), geometry.bases);
        dispatch!(geometry.level, simd => {
            for source in sleep.awake(simd, geometry.chunks, world) {
                draws.widen(geometry);
                for sent in 0..MAX_SENDS {
                    let units = world.units[source];
                    if units < 2 || orders_left == 0 {
                        break;
                    }
                    let key = seed ^ ((world.step as u64) << 16 | (source as u64) << 8 | sent);
                    let features = &Source::of(world, source, sent > 0).into_array();
                    let margin = draws.score(simd, (geometry, world, fields), (source, features), observer.bias(source));
                    let is_small = units < constants.stream_garrison as Units;
                    if let Some(reranker) = reranker.filter(|_| !is_small) {
                        rerank(reranker, (geometry, world, fields, view), (draws, source, features), observer);
                    }
                    let action = draws.draw(simd, source, temperature, key);
                    sleep.set(source, world.step + 1 + Sleep::rounds(margin, temperature) * length);
                    let (pairs, scores) = (&draws.pairs, &draws.scores);
                    observer.decision(geometry, &Decision { source, units, source_features: features, pairs, scores, action });
                    if action == source {
                        break;
                    }
                    let order = Order { from: source, to: action };
                    if is_small {
                        streams.start(geometry, world, order, observer);
                    } else {
                        orders_left -= 1;
                        draws.narrow(simd, source, action);
                        observer.send(order);
                        world.send(geometry, source, action);
                    }
                    world.follow_orders();
                }
            }
            for order in feeders(simd, (geometry, world, fields), constants) {
                streams.start(geometry, world, order, observer);
            }
        });
    }

    /// Runs the trunk.
    fn embed(&mut self, geometry: &Geometry) {
        dispatch!(geometry.level, simd => {
            let bias = self.draws.scorer.trunk_bias(simd, &self.view.game);
            let mut hidden = Block::<TRUNK_UNITS>::ZERO;
            for (features, embedding) in self.view.bases.iter().zip(&mut self.draws.embeddings) {
                self.draws.scorer.embed(simd, (features, &bias), &mut hidden, embedding);
            }
        });
    }
}

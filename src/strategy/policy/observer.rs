//! What search and training are shown as the policy plays.

use super::network::features::{PAIR_FEATURES, SOURCE_FEATURES, View};
use super::network::{Finalist, Sender};
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Block, Row};
use crate::rules::{BaseId, Order, Units};

/// One draw of the policy.
pub struct Decision<'a> {
    pub source: BaseId,
    pub units: Units,
    pub source_features: &'a [f32; SOURCE_FEATURES],
    /// By chunk of targets.
    pub pairs: &'a [Block<PAIR_FEATURES>],
    /// By target, with holding in the place of the source.
    pub scores: &'a Row,
    /// The target, or the source for holding.
    pub action: BaseId,
}

/// Watches the policy as it plays, and may bias its scores.
pub trait Observer {
    /// A round begins.
    fn round(&mut self, _geometry: &Geometry, _world: &World, _view: &View) {}

    /// What to add to the scores of `source`.
    fn bias(&self, _source: BaseId) -> Option<&Row> {
        None
    }

    /// A move of the next decision was reranked.
    fn finalist(&mut self, _sender: &Sender, _finalist: &Finalist) {}

    /// A decision was made, and is about to be carried out.
    fn decision(&mut self, _geometry: &Geometry, _decision: &Decision) {}

    /// Half of a garrison is sent.
    fn send(&mut self, _order: Order) {}

    /// A stream starts from a garrison of so many units.
    fn stream(&mut self, _order: Order, _units: Units) {}
}

impl Observer for () {}

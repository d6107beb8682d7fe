//! The hidden numbers of a game, as far as they are known.

use super::growth::Growth;
use super::locality::Locality;
use super::power::PowerBounds;
use super::threshold::Threshold;
use crate::rules::MAX_PLAYERS;

#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// By base.
    pub growth: Vec<Growth>,
    pub powers: PowerBounds,
    /// By player.
    pub thresholds: [Threshold; MAX_PLAYERS],
    /// By player.
    pub localities: [Locality; MAX_PLAYERS],
}

//! The bot's fields, computed from the true state and scaled for display.

use crate::forecast::fields::Fields;
use crate::rules::{Map, State};

/// The danger, in units a step, at the top of its scale.
pub(super) const FULL_DANGER: f32 = 20.0;

/// One value for each base.
pub(super) struct Overlays {
    /// From 0 to 1.
    pub danger: Vec<f32>,
    /// From -1 among rivals to 1 at home.
    pub influence: Vec<f32>,
}

impl Overlays {
    pub fn of(map: &Map, state: &State) -> Self {
        let Fields { danger, influence: [near, _], .. } = Fields::of(map, state);
        let heat = |danger: f32| (danger / FULL_DANGER).clamp(0.0, 1.0);
        let (danger, influence) =
            (0..map.bases()).map(|base| (heat(danger[base]), near.bases[base])).unzip();
        Self { danger, influence }
    }
}

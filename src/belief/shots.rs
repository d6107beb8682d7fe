//! Traces the opponents' new troops to the bases that fired them.
//!
//! A base is *armed* if it held more than the lowest threshold that its owner may have.

use itertools::Itertools;

use super::atlas::Atlas;
use super::knowledge::Knowledge;
use super::track::{Route, Routes, Track};
use crate::protocol::ShownTroop;
use crate::rules::{BaseId, Garrison, ME, Player, Point, Step, half};

/// Whether a troop that is shown came from an armed base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seen {
    No,
    /// A troop came from this base or from another.
    Perhaps,
    Yes,
}

/// The armed bases of the step before, in the order in which they fire.
#[derive(Clone, Debug, Default)]
pub struct Shots {
    pub armed: Vec<(BaseId, Seen)>,
}

impl Shots {
    pub fn arm(&mut self, garrisons: &[Garrison], known: &Knowledge) {
        let armed = garrisons.iter().positions(|&Garrison { owner, units }| {
            known.thresholds[usize::from(owner)].may_fire(units) && owner != ME
        });
        self.armed.clear();
        self.armed.extend(armed.map(|base| (base, Seen::No)));
        self.armed.sort_by_key(|&(base, _)| garrisons[base].owner);
    }

    /// The track of a `troop` that is first shown on `step`, if the script can have fired it.
    pub fn trace(
        &mut self,
        atlas: &Atlas,
        garrisons: &[Garrison],
        troop: &ShownTroop,
        step: Step,
        known: &mut Knowledge,
    ) -> Option<Track> {
        let mut routes = Routes::new();
        for &(from, seen) in &self.armed {
            let Garrison { owner, units } = garrisons[from];
            if seen != Seen::Yes && (owner, half(units)) == (troop.owner, troop.units) {
                routes.extend(routes_past(atlas, from, targets(garrisons, owner), troop.at, step));
            }
        }
        let source = routes.first()?.from;
        let sure = routes.iter().all(|route| route.from == source);
        for (base, seen) in &mut self.armed {
            if routes.iter().any(|route| route.from == *base) {
                *seen = if sure { Seen::Yes } else { Seen::Perhaps };
            }
        }
        let mut track = Track::new(troop.owner, troop.units, step - 1, routes);
        if sure {
            learn_from_shot(atlas, garrisons, &mut track, known);
        }
        Some(track)
    }

    /// The track of a `troop` that the script cannot have fired: from any base of its owner to
    /// any other, or else adrift.
    pub fn trace_off_script(
        atlas: &Atlas,
        garrisons: &[Garrison],
        troop: &ShownTroop,
        step: Step,
    ) -> Track {
        let routes: Routes = garrisons
            .iter()
            .positions(|garrison| garrison.owner == troop.owner)
            .flat_map(|from| routes_past(atlas, from, 0..garrisons.len(), troop.at, step))
            .collect();
        if routes.is_empty() {
            return Track::adrift(&atlas.map, troop, step);
        }
        Track::new(troop.owner, troop.units, step - 1, routes)
    }
}

/// The hidden shot that `from` may have fired on the step before `step`, if it has a target.
pub fn hidden_shot(
    atlas: &Atlas,
    garrisons: &[Garrison],
    from: BaseId,
    step: Step,
) -> Option<Track> {
    let Garrison { owner, units } = garrisons[from];
    let targets = atlas.neighbours(from).iter().filter(|&&to| garrisons[to].owner != owner);
    let routes: Routes = targets.map(|&to| Route { from, to, lands: step }).collect();
    (!routes.is_empty()).then(|| Track::new(owner, half(units), step - 1, routes))
}

/// Learns threshold and locality from a `track` that surely left the source of its routes.
pub fn learn_from_shot(
    atlas: &Atlas,
    garrisons: &[Garrison],
    track: &mut Track,
    known: &mut Knowledge,
) {
    let (from, player) = (track.routes()[0].from, usize::from(track.owner));
    known.thresholds[player].fired(garrisons[from].units);
    track.drawn_from(atlas.total_likelihoods(targets(garrisons, track.owner).map(|to| (from, to))));
    track.inform(atlas, &mut known.localities[player]);
}

/// The bases at which the script lets `player` fire.
pub fn targets(garrisons: &[Garrison], player: Player) -> impl Iterator<Item = BaseId> {
    garrisons.iter().positions(move |garrison| garrison.owner != player)
}

/// The routes from `from` to `targets` on which a troop is first shown at `at`, on `step`.
fn routes_past(
    atlas: &Atlas,
    from: BaseId,
    targets: impl Iterator<Item = BaseId>,
    at: Point,
    step: Step,
) -> impl Iterator<Item = Route> {
    let (map, sent) = (&atlas.map, step - 1);
    // Rounding moves a shown point by less than 2.
    let within_reach = map.points[from].squared_distance(at).isqrt() <= map.speed + 2;
    targets
        .take_while(move |_| within_reach)
        .map(move |to| Route { from, to, lands: sent + atlas.flight(from, to) })
        .filter(move |route| route.shows(map, sent, step, at))
}

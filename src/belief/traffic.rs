//! Follows the troops from one position to the next.
//!
//! Troops are listed in order of creation, so the tracks that go on keep their order, and new
//! ones come last. An *arrival* is a track that has just landed.

use itertools::Itertools;

use super::atlas::Atlas;
use super::knowledge::Knowledge;
use super::own_troops::OwnTroops;
use super::shots::Shots;
use super::track::Track;
use crate::protocol::{Position, ShownTroop};
use crate::rules::ME;

#[derive(Clone, Debug)]
pub struct Traffic {
    pub own: OwnTroops,
    /// In the order shown.
    pub tracks: Vec<Track>,
    /// In order of creation.
    pub arrivals: Vec<Track>,
    pub shots: Shots,
    /// The places of the opponents' troops among those shown.
    places: Vec<usize>,
    /// Whether all troops so far were explained, so that counting the bot's troops is enough.
    in_step: bool,
}

impl Traffic {
    pub fn new(atlas: &Atlas) -> Self {
        Self {
            own: OwnTroops::new(atlas),
            tracks: Vec::new(),
            arrivals: Vec::new(),
            shots: Shots::default(),
            places: Vec::new(),
            in_step: true,
        }
    }

    /// Moves on to `position`, and tells whether every troop in it, or gone from it, is explained.
    pub fn advance(&mut self, atlas: &Atlas, position: &Position, known: &mut Knowledge) -> bool {
        let shown = &position.troops[..];
        let mut explained = true;
        self.own.advance();
        if !(self.in_step && self.predict_places(shown)) {
            self.places.clear();
            self.places.extend(shown.iter().positions(|troop| troop.owner != ME));
            if self.places.len() + self.own.count() != shown.len() {
                self.own.realign(&atlas.map, shown);
                explained = false;
            }
        }
        explained &= self.follow(atlas, shown, known);
        self.shots.arm(self.own.garrisons(), known);
        if self.tracks.len() < self.places.len() {
            explained &= self.adopt(atlas, shown, known);
        }
        self.in_step &= explained;
        explained
    }

    /// Finds the opponents' troops without reading the bot's own, by counting how many of those
    /// are still ahead of each track. Tells whether the count came out right.
    fn predict_places(&mut self, shown: &[ShownTroop]) -> bool {
        self.places.clear();
        let (landed, mut gone) = (self.own.landed(), 0);
        for (rank, track) in self.tracks.iter().enumerate() {
            gone += landed[gone..].iter().take_while(|own| own.sent <= track.sent).count();
            let place = (track.index - rank).saturating_sub(gone) + self.places.len();
            if shown.get(place).is_some_and(|troop| troop.owner != ME) {
                self.places.push(place);
            }
        }
        let first_new = self.own.count() + self.places.len();
        self.places.extend(first_new..shown.len());
        shown.get(first_new..).is_some_and(|new| new.iter().all(|troop| troop.owner != ME))
            && self.places.is_sorted_by(|a, b| a < b)
    }

    /// Finds each track among the troops shown, or lands it. Tells whether none just vanished.
    fn follow(&mut self, atlas: &Atlas, shown: &[ShownTroop], known: &mut Knowledge) -> bool {
        let (map, step) = (&atlas.map, self.own.step());
        let mut places = &self.places[..];
        let mut explained = true;
        self.arrivals.clear();
        self.tracks.retain_mut(|track| {
            let locality = &mut known.localities[usize::from(track.owner)];
            let may_land = track.routes().iter().any(|route| route.lands == step);
            let mut ahead = places.iter().take(if may_land { 1 } else { usize::MAX });
            let Some(found) = ahead.position(|&place| track.matches(map, &shown[place], step))
            else {
                if may_land {
                    track.narrow(atlas, locality, |route| route.lands == step);
                    self.arrivals.push(track.clone());
                }
                explained &= may_land;
                return false;
            };
            let (troop, sent) = (&shown[places[found]], track.sent);
            if track.adrift {
                *track = Track::adrift(map, troop, step);
                track.sent = sent;
            }
            track.narrow(atlas, locality, |route| route.shows(map, sent, step, troop.at));
            track.index = places[found];
            places = &places[found + 1..];
            true
        });
        explained
    }

    /// Starts a track for each troop that has none. Tells whether the script explains them all.
    fn adopt(&mut self, atlas: &Atlas, shown: &[ShownTroop], known: &mut Knowledge) -> bool {
        let (step, garrisons) = (self.own.step(), self.own.garrisons());
        let mut explained = true;
        for (rank, &place) in self.places.iter().enumerate() {
            if self.tracks.get(rank).is_some_and(|track| track.index == place) {
                continue;
            }
            let troop = &shown[place];
            let scripted = self.shots.trace(atlas, garrisons, troop, step, known);
            explained &= scripted.is_some();
            let mut track =
                scripted.unwrap_or_else(|| Shots::trace_off_script(atlas, garrisons, troop, step));
            track.index = place;
            self.tracks.insert(rank, track);
        }
        explained
    }
}

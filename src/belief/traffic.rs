//! Follows the troops from one position to the next.
//!
//! Troops are listed in order of creation, so the flights that go on keep their order, and new
//! ones come last. An *arrival* is a flight that has just landed.

use itertools::Itertools;

use super::atlas::Atlas;
use super::flight::Flight;
use super::knowledge::Knowledge;
use super::own_troops::OwnTroops;
use super::shots::Shots;
use crate::protocol::{Position, ShownTroop};
use crate::rules::ME;

#[derive(Clone, Debug)]
pub struct Traffic {
    pub own: OwnTroops,
    /// In the order shown.
    pub flights: Vec<Flight>,
    /// In order of creation.
    pub arrivals: Vec<Flight>,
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
            flights: Vec::new(),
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
        if self.flights.len() < self.places.len() {
            explained &= self.adopt(atlas, shown, known);
        }
        self.in_step &= explained;
        explained
    }

    /// Finds the opponents' troops without reading the bot's own, by counting how many of those
    /// are still ahead of each flight. Tells whether the count came out right.
    fn predict_places(&mut self, shown: &[ShownTroop]) -> bool {
        self.places.clear();
        let (landed, mut gone) = (self.own.landed(), 0);
        for (rank, flight) in self.flights.iter().enumerate() {
            gone += landed[gone..].iter().take_while(|own| own.sent <= flight.sent).count();
            let place = (flight.index - rank).saturating_sub(gone) + self.places.len();
            if shown.get(place).is_some_and(|troop| troop.owner != ME) {
                self.places.push(place);
            }
        }
        let first_new = self.own.count() + self.places.len();
        self.places.extend(first_new..shown.len());
        shown.get(first_new..).is_some_and(|new| new.iter().all(|troop| troop.owner != ME))
            && self.places.is_sorted_by(|a, b| a < b)
    }

    /// Finds each flight among the troops shown, or lands it. Tells whether none just vanished.
    fn follow(&mut self, atlas: &Atlas, shown: &[ShownTroop], known: &mut Knowledge) -> bool {
        let (map, step) = (&atlas.map, self.own.step());
        let mut places = &self.places[..];
        let mut explained = true;
        self.arrivals.clear();
        self.flights.retain_mut(|flight| {
            let locality = &mut known.localities[usize::from(flight.owner)];
            let may_land = flight.routes().iter().any(|route| route.lands == step);
            let mut ahead = places.iter().take(if may_land { 1 } else { usize::MAX });
            let Some(found) = ahead.position(|&place| flight.matches(map, &shown[place], step))
            else {
                if may_land {
                    flight.narrow(atlas, locality, |route| route.lands == step);
                    self.arrivals.push(flight.clone());
                }
                explained &= may_land;
                return false;
            };
            let (troop, sent) = (&shown[places[found]], flight.sent);
            if flight.adrift {
                *flight = Flight::adrift(map, troop, step);
                flight.sent = sent;
            }
            flight.narrow(atlas, locality, |route| route.shows(map, sent, step, troop.at));
            flight.index = places[found];
            places = &places[found + 1..];
            true
        });
        explained
    }

    /// Starts a flight for each troop that has none. Tells whether the script explains them all.
    fn adopt(&mut self, atlas: &Atlas, shown: &[ShownTroop], known: &mut Knowledge) -> bool {
        let (step, garrisons) = (self.own.step(), self.own.garrisons());
        let mut explained = true;
        for (rank, &place) in self.places.iter().enumerate() {
            if self.flights.get(rank).is_some_and(|flight| flight.index == place) {
                continue;
            }
            let troop = &shown[place];
            let scripted = self.shots.trace(atlas, garrisons, troop, step, known);
            explained &= scripted.is_some();
            let mut flight =
                scripted.unwrap_or_else(|| Shots::trace_off_script(atlas, garrisons, troop, step));
            flight.index = place;
            self.flights.insert(rank, flight);
        }
        explained
    }
}

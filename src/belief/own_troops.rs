//! The bot's own troops. They are known from its orders, so a step costs time only for those that
//! start or land, however many are in flight.

use super::atlas::Atlas;
use super::track::{Route, Track};
use crate::protocol::ShownTroop;
use crate::rules::{BaseId, Garrison, ME, Map, Order, State, Step, Troop, Units};

/// How many missing troops in a row a realignment looks past.
const LOOKAHEAD: usize = 256;

/// One of the bot's troops on the step that it lands.
#[derive(Clone, Copy, Debug)]
pub struct OwnLanding {
    pub to: u32,
    pub units: Units,
    pub sent: Step,
}

impl OwnLanding {
    pub fn base(&self) -> BaseId {
        self.to as BaseId
    }
}

#[derive(Clone, Debug)]
pub struct OwnTroops {
    /// The garrisons after the bot's orders, and its troops, some that have landed included.
    ledger: State,
    /// A ring of the landings of each coming step, in order of creation.
    calendar: Vec<Vec<OwnLanding>>,
    landed: Vec<OwnLanding>,
    in_flight: usize,
}

impl OwnTroops {
    pub fn new(atlas: &Atlas) -> Self {
        let ledger = State {
            step: -1,
            garrisons: vec![],
            growth: vec![],
            troops: vec![],
            opponents: vec![],
        };
        let days = (atlas.longest_flight() as usize + 1).next_power_of_two();
        Self { ledger, calendar: vec![Vec::new(); days], landed: Vec::new(), in_flight: 0 }
    }

    /// Sets the step while no troop is in flight.
    pub fn skip_to(&mut self, step: Step) {
        self.ledger.step = step;
    }

    pub fn step(&self) -> Step {
        self.ledger.step
    }

    pub fn count(&self) -> usize {
        self.in_flight
    }

    /// The garrisons last restocked, less what the bot has sent since.
    pub fn garrisons(&self) -> &[Garrison] {
        &self.ledger.garrisons
    }

    /// The troops that landed on this step, in order of creation.
    pub fn landed(&self) -> &[OwnLanding] {
        &self.landed
    }

    /// The troops in this step's position, in order of creation.
    pub fn shown(&self) -> impl Iterator<Item = Troop> {
        let step = self.ledger.step;
        self.ledger.troops.iter().filter(move |t| t.sent < step && t.lands > step).copied()
    }

    pub fn restock(&mut self, garrisons: &[Garrison]) {
        garrisons.clone_into(&mut self.ledger.garrisons);
    }

    /// Carries out orders as the referee does, ignoring the same ones.
    pub fn send(&mut self, map: &Map, orders: &[Order]) {
        let first = self.ledger.troops.len();
        for &order in orders {
            self.ledger.send(map, ME, order).ok();
        }
        self.schedule_from(first);
    }

    /// Moves on to the next step.
    pub fn advance(&mut self) {
        self.ledger.step += 1;
        let (step, day) = (self.ledger.step, self.day(self.ledger.step));
        self.landed.clear();
        std::mem::swap(&mut self.landed, &mut self.calendar[day]);
        self.in_flight -= self.landed.len();
        if self.ledger.troops.len() > self.in_flight + self.in_flight / 2 {
            self.ledger.troops.retain(|troop| troop.lands > step);
        }
    }

    /// Makes the troops agree with those shown: forgets the missing and guesses the unknown.
    pub fn realign(&mut self, map: &Map, shown: &[ShownTroop]) {
        let step = self.ledger.step;
        let known: Vec<Troop> = self.shown().collect();
        let mut known = &known[..];
        let troops = shown.iter().filter(|shown| shown.owner == ME).map(|shown| {
            let is_shown = |&Troop { units, from, to, sent, lands, .. }: &Troop| {
                units == shown.units && Route { from, to, lands }.shows(map, sent, step, shown.at)
            };
            if let Some(found) = known.iter().take(LOOKAHEAD).position(is_shown) {
                let troop = known[found];
                known = &known[found + 1..];
                return troop;
            }
            let track = Track::adrift(map, shown, step);
            let troop = track.on(track.routes()[0]);
            Troop { lands: troop.lands.min(step + self.calendar.len() as Step), ..troop }
        });
        self.ledger.troops = troops.collect();
        self.calendar.iter_mut().for_each(Vec::clear);
        self.in_flight = 0;
        self.schedule_from(0);
    }

    fn schedule_from(&mut self, first: usize) {
        for index in first..self.ledger.troops.len() {
            let Troop { to, units, sent, lands, .. } = self.ledger.troops[index];
            let day = self.day(lands);
            self.calendar[day].push(OwnLanding { to: to as u32, units, sent });
            self.in_flight += 1;
        }
    }

    fn day(&self, step: Step) -> usize {
        step as usize & (self.calendar.len() - 1)
    }
}

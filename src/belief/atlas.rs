//! The map, with what the belief asks of each pair of bases worked out once.
//!
//! A base's *neighbours* are the bases one step's flight away.

use itertools::{Itertools, iproduct};

use super::locality::{self, Odds};
use crate::rules::{BaseId, Map, Step};

#[derive(Clone, Debug)]
pub struct Atlas {
    pub map: Map,
    flights: Vec<Step>,
    odds: Vec<Odds>,
    neighbours: Vec<Vec<BaseId>>,
}

impl Atlas {
    pub fn new(map: &Map) -> Self {
        let bases = 0..map.bases();
        let pairs = iproduct!(bases.clone(), bases.clone());
        let flights = pairs.clone().map(|(from, to)| map.flight(from, to)).collect_vec();
        let odds = pairs
            .map(|(from, to)| locality::odds(map.points[from].squared_distance(map.points[to])))
            .collect();
        let neighbours = bases
            .map(|from| {
                let row = &flights[from * map.bases()..][..map.bases()];
                row.iter().positions(|&flight| flight == 1).collect()
            })
            .collect();
        Self { map: map.clone(), flights, odds, neighbours }
    }

    pub fn flight(&self, from: BaseId, to: BaseId) -> Step {
        self.flights[from * self.map.bases() + to]
    }

    pub fn longest_flight(&self) -> Step {
        self.flights.iter().copied().max().unwrap_or(0)
    }

    /// The relative odds that a shot from `from` is aimed at `to`.
    pub fn odds(&self, from: BaseId, to: BaseId) -> &Odds {
        &self.odds[from * self.map.bases() + to]
    }

    /// The summed odds of some pairs of source and target.
    pub fn total_odds(&self, pairs: impl Iterator<Item = (BaseId, BaseId)>) -> Odds {
        pairs.fold(Odds::default(), |total, (from, to)| {
            let odds = self.odds(from, to);
            std::array::from_fn(|cell| total[cell] + odds[cell])
        })
    }

    pub fn neighbours(&self, base: BaseId) -> &[BaseId] {
        &self.neighbours[base]
    }
}

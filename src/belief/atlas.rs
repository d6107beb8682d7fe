//! The map, with what the belief asks of each pair of bases worked out once.
//!
//! A base's *neighbours* are the bases one step's flight away.

use itertools::{Itertools, iproduct};

use super::locality::{self, Likelihoods};
use crate::rules::{BaseId, Map, Step};

#[derive(Clone, Debug)]
pub struct Atlas {
    pub map: Map,
    flights: Vec<Step>,
    likelihoods: Vec<Likelihoods>,
    neighbours: Vec<Vec<BaseId>>,
}

impl Atlas {
    pub fn new(map: &Map) -> Self {
        let bases = 0..map.bases();
        let pairs = iproduct!(bases.clone(), bases.clone());
        let flights = pairs.clone().map(|(from, to)| map.flight(from, to)).collect_vec();
        let likelihoods = pairs
            .map(|(from, to)| {
                locality::likelihoods(map.points[from].squared_distance(map.points[to]))
            })
            .collect();
        let neighbours = bases
            .map(|from| {
                let row = &flights[from * map.bases()..][..map.bases()];
                row.iter().positions(|&flight| flight == 1).collect()
            })
            .collect();
        Self { map: map.clone(), flights, likelihoods, neighbours }
    }

    pub fn flight(&self, from: BaseId, to: BaseId) -> Step {
        self.flights[from * self.map.bases() + to]
    }

    pub fn longest_flight(&self) -> Step {
        self.flights.iter().copied().max().unwrap_or(0)
    }

    /// The relative likelihoods that a shot from `from` is aimed at `to`.
    pub fn likelihoods(&self, from: BaseId, to: BaseId) -> &Likelihoods {
        &self.likelihoods[from * self.map.bases() + to]
    }

    /// The summed likelihoods of some pairs of source and target.
    pub fn total_likelihoods(&self, pairs: impl Iterator<Item = (BaseId, BaseId)>) -> Likelihoods {
        pairs.fold(Likelihoods::default(), |total, (from, to)| {
            let likelihoods = self.likelihoods(from, to);
            std::array::from_fn(|cell| total[cell] + likelihoods[cell])
        })
    }

    pub fn neighbours(&self, base: BaseId) -> &[BaseId] {
        &self.neighbours[base]
    }
}

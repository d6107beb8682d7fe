//! Scripted players that exercise the belief and the forecasts.

use wargame::random::Random;
use wargame::rules::{ME, Map, Order, State, Units};

/// Each base that holds at least `reserve` units sends halves to one of the nearest bases of
/// another player, or now and then to any base.
#[derive(Clone, Copy, Debug)]
pub struct Script {
    pub name: &'static str,
    reserve: Units,
}

pub const SCRIPTS: [Script; 3] = [
    Script { name: "idle", reserve: Units::MAX },
    Script { name: "hoarder", reserve: 900 },
    Script { name: "streamer", reserve: 2 },
];

impl Script {
    /// Reads only the garrisons of `state`.
    pub fn orders(self, map: &Map, state: &State, random: &mut Random) -> Vec<Order> {
        let mut orders = Vec::new();
        for from in state.own_bases().filter(|&base| state.garrisons[base].units >= self.reserve) {
            let nearest = (0..map.bases())
                .filter(|&to| state.garrisons[to].owner != ME)
                .min_by_key(|&to| map.points[from].squared_distance(map.points[to]));
            loop {
                let to = nearest.filter(|_| random.below(4) > 0);
                orders.push(Order { from, to: to.unwrap_or_else(|| random.below(map.bases())) });
                if random.below(8) > 0 {
                    break;
                }
            }
        }
        orders.truncate(map.bases());
        orders
    }
}

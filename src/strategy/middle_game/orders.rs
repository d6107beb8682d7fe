//! The policy's sends and streams on one step, as orders for the referee.

use std::cmp::Reverse;
use std::iter::successors;

use itertools::Itertools;

use crate::rules::{Order, Units, half};

/// After its first order, a stream halves only a garrison above this.
const KEPT: Units = 3;

#[derive(Default)]
pub struct Orders {
    pub sends: Vec<Order>,
    /// Each with the garrison that it starts from.
    pub streams: Vec<(Order, Units)>,
}

impl Orders {
    /// At most `limit` orders. The smallest troops of the streams are the first to be left out.
    pub fn into_orders(self, limit: usize) -> impl Iterator<Item = Order> {
        let troops = self.streams.into_iter().flat_map(|(order, units)| {
            let halved = |&units: &Units| Some(units - half(units)).filter(|&left| left > KEPT);
            successors(Some(units), halved).map(move |units| (order, units))
        });
        let largest_first = troops.sorted_by_key(|&(_, units)| Reverse(units));
        self.sends.into_iter().chain(largest_first.map(|(order, _)| order)).take(limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_halve_their_garrisons_with_the_orders_that_sends_leave() {
        let [send, large, small] = [0, 1, 2].map(|from| Order { from, to: 9 });
        let orders = |limit| {
            let streams = vec![(small, 2), (large, 13)];
            Orders { sends: vec![send], streams }.into_orders(limit).collect_vec()
        };
        assert_eq!(orders(9), [send, large, large, large, small]);
        assert_eq!(orders(3), [send, large, large]);
    }
}

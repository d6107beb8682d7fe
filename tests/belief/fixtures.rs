//! The routes that the belief keeps open in `tests/fixtures/belief`.

use itertools::Itertools;
use wargame::belief::Belief;
use wargame::protocol::Position;
use wargame::rules::Order;

use crate::fixture::{check_all, number};

#[test]
fn routes_are_as_expected() {
    check_all("belief", |fixture, words| {
        let ["shot", from, to, "after", steps, "targets", ref targets @ ..] = *words else {
            panic!("unknown expectation");
        };
        let (map, mut state) = (&fixture.map, fixture.state.clone());
        let order = Order { from: fixture.base(from), to: fixture.base(to) };
        let mut belief = Belief::new(map);
        belief.observe(&Position::of(map, &state));
        state.send(map, state.garrisons[order.from].owner, order).unwrap();
        for _ in 0..number(steps) {
            state.advance();
            belief.observe(&Position::of(map, &state));
        }
        let likeliest = belief.estimate().troops[0].to;
        let open = belief.open_routes().into_iter().flat_map(|(_, targets)| targets);
        let found = [likeliest].into_iter().chain(open).unique().map(|base| &fixture.names[base]);
        assert_eq!(found.collect_vec(), targets);
        assert_eq!(belief.surprises(), 0);
    });
}

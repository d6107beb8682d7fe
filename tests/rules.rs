//! The worked example of docs/rules.md, read from the page and played by the rules' code.

use itertools::Itertools;
use wargame::protocol::Position;
use wargame::rules::{Garrison, ME, Map, Opponent, Order, Point, State};

const PAGE: &str = include_str!("../docs/rules.md");

/// The cells of the table whose first column is `heading`.
fn table<const COLUMNS: usize>(heading: &str) -> Vec<[&'static str; COLUMNS]> {
    let from_heading = PAGE.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |")));
    let rows = from_heading.skip(2).map_while(|line| line.strip_prefix('|')?.strip_suffix('|'));
    rows.map(|row| row.split('|').map(str::trim).collect_array().unwrap()).collect()
}

fn start() -> (Map, State) {
    let [speed, power, threshold, locality] =
        table("Speed")[0].map(|cell| cell.parse::<f64>().unwrap());
    let bases = table("Base").into_iter().map(|row| row.map(|cell| cell.parse().unwrap()));
    let (points, garrisons, growth) = bases
        .map(|[_, x, y, owner, units, growth]| {
            (Point { x, y }, Garrison { owner: owner as u8, units }, growth)
        })
        .multiunzip();
    let opponents = vec![Opponent { power, threshold: threshold as i32, locality }];
    let state = State { step: -1, garrisons, growth, troops: vec![], opponents };
    (Map { points, speed: speed as i32 }, state)
}

#[test]
fn the_worked_example_follows_the_rules() {
    let (map, mut state) = start();
    let steps = table("Step");
    assert_eq!(steps.len(), 4);
    for row @ [_, _, _, orders, _] in steps {
        state.advance();
        let Position { garrisons, troops } = Position::of(&map, &state);
        for order in orders.split_whitespace() {
            let ends = order.split('→').map(|base| base.parse().unwrap());
            let (from, to) = ends.collect_tuple().unwrap();
            state.send(&map, ME, Order { from, to }).unwrap();
        }
        let troops =
            troops.iter().map(|t| format!("{}:{} at ({}, {})", t.owner, t.units, t.at.x, t.at.y));
        let totals = state.totals();
        let played = [
            state.step.to_string(),
            garrisons.iter().map(|base| format!("{}:{}", base.owner, base.units)).join(" "),
            troops.format(", ").to_string(),
            orders.to_owned(),
            format!("{}/{}", totals[usize::from(ME)], totals.iter().sum::<i32>()),
        ];
        assert_eq!(played, row);
    }
}

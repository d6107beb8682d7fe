//! The columns that `bench` writes: the fixed ones, the player's data by name, and `player`. That
//! is last, so a row that has it is whole.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::arena::runner::{ILLEGAL_ORDERS, Outcome, PANICS};

/// The columns that every result file of `bench` starts with.
const FIRST: [&str; 10] = [
    "seed",
    "bases",
    "speed",
    "opponents",
    "score",
    "seconds",
    "ignored",
    "last_step",
    "peak_mb",
    "failure",
];
const DICE: &str = "dice";
pub(super) const PLAYER: &str = "player";

/// A row's cells by the name of their column.
pub(super) type Cells = BTreeMap<String, String>;

/// The header that has at least the columns `names`.
pub(super) fn header<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let others = names.into_iter().map(String::as_str).filter(|name| *name != PLAYER).sorted();
    let fixed = FIRST.into_iter().chain([DICE, PANICS, ILLEGAL_ORDERS]);
    fixed.chain(others).chain([PLAYER]).unique().map(str::to_owned).collect()
}

pub(super) fn is_header(names: &[String]) -> bool {
    let has = |wanted| names.iter().any(|name| name == wanted);
    FIRST.into_iter().chain([PLAYER]).all(has) && names.iter().all_unique()
}

pub(super) fn cells(outcome: &Outcome, player: &str) -> Cells {
    let first = [
        outcome.seed.to_string(),
        outcome.bases.to_string(),
        outcome.speed.to_string(),
        outcome.opponents.to_string(),
        // A game that ends with no units at all scores NaN, which no mean survives.
        if outcome.score.is_nan() { 0.0 } else { outcome.score }.to_string(),
        format!("{:.4}", outcome.time_used.as_secs_f64()),
        outcome.ignored.len().to_string(),
        outcome.last_step.to_string(),
        outcome.peak_megabytes().map(|megabytes| format!("{megabytes:.1}")).unwrap_or_default(),
        outcome.failure.clone().unwrap_or_default(),
    ];
    let own = FIRST.into_iter().zip(first);
    let own = own.chain([(DICE, outcome.dice.to_string()), (PLAYER, player.to_owned())]);
    let mut cells: Cells = own.map(|(name, cell)| (name.to_owned(), cell)).collect();
    for (name, value) in &outcome.data {
        let is_count = [PANICS, ILLEGAL_ORDERS].contains(&name.as_str());
        let is_taken = cells.contains_key(name) || is_count && value.parse::<usize>().is_err();
        cells.insert(if is_taken { format!("data_{name}") } else { name.clone() }, inert(value));
    }
    cells
}

/// `value`, after an apostrophe if a spreadsheet would take it for a formula or a reader for a header.
fn inert(value: &str) -> String {
    let is_formula = value.starts_with(['=', '+', '-', '@']) && value.parse::<f64>().is_err();
    if is_formula || value.eq_ignore_ascii_case("seed") {
        format!("'{value}")
    } else {
        value.into()
    }
}

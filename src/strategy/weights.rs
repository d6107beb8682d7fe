//! Everything that training sets, and its text format.
//!
//! After a line with the format's version, each line is a name and the numbers of one row of a
//! network. Rows are named after the feature that they read. Five decimals keep the built-in file small.

use std::collections::HashMap;
use std::fmt;
use std::slice;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::constants::Constants;
use super::network::{MoveNet, Tensor, ValueNet};

const HEADER: &str = "wargame weights 2";
const HEADER_1: &str = "wargame weights 1";
/// The constants and features that version 1 lacks.
const NEW_IN_2: &str = "first_leaning_time leaning_time leaning_depth leaning_memory leaning_rate
    appeal_nudge trunk_nudge pair_nudge stream_garrison end_few_units ripeness danger_soon
    few_units trickles interest_lost slack_left";

/// How many numbers of a row version 1 has. The others keep their defaults, which for weights are
/// zeros, so the networks compute what they did.
fn width_in_1(name: &str, width: usize) -> usize {
    let (layer, input) = name.rsplit_once('.').unwrap_or_default();
    match layer {
        _ if NEW_IN_2.split_whitespace().contains(&input) => 0,
        "value.head_pooled" if input.parse().is_ok_and(|unit: usize| unit >= 32) => 0,
        "value.game" | "value.base" => 32,
        "value.head_game" | "value.head_pooled" | "value.prospect" => 48,
        _ => width,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    pub constants: Constants,
    pub moves: MoveNet,
    pub value: ValueNet,
}

impl Weights {
    /// The weights that are built into the bot.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(
                include_str!("weights.txt").parse().expect("the embedded weights are complete"),
            )
        });
        Arc::clone(&EMBEDDED)
    }

    pub fn tensors(&mut self) -> impl Iterator<Item = Tensor<'_>> {
        self.moves.tensors().into_iter().chain(self.value.tensors())
    }

    fn rows(&mut self) -> impl Iterator<Item = (String, &mut [f32])> {
        let constants = self
            .constants
            .each()
            .map(|(name, _, value)| (format!("constant.{name}"), slice::from_mut(value)));
        let tensors = self.moves.tensors().into_iter().chain(self.value.tensors());
        constants.chain(tensors.flat_map(|Tensor { name, inputs, width, values }| {
            values.chunks_mut(width).enumerate().map(move |(index, row)| match inputs.get(index) {
                Some(input) => (format!("{name}.{input}"), row),
                None => (format!("{name}.{index}"), row),
            })
        }))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.clone()
            .rows()
            .try_for_each(|(name, row)| writeln!(f, "{name} {:.5}", row.iter().format(" ")))
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let width: fn(&str, usize) -> usize = match lines.next() {
            Some(HEADER) => |_, width| width,
            Some(HEADER_1) => width_in_1,
            _ => return Err(format!("the first line is not {HEADER:?}")),
        };
        let mut lines: HashMap<_, _> =
            lines.map(|line| line.split_once(char::is_whitespace).unwrap_or((line, ""))).collect();
        let mut weights = Self::default();
        for (name, row) in weights.rows() {
            let (row, _) = row.split_at_mut(width(&name, row.len()));
            if row.is_empty() {
                continue;
            }
            let line = lines.remove(name.as_str()).ok_or_else(|| format!("{name} is missing"))?;
            let numbers = line
                .split_whitespace()
                .map(|word| word.parse().ok().filter(|n: &f32| n.is_finite()));
            match numbers.collect::<Option<Vec<f32>>>() {
                Some(numbers) if numbers.len() == row.len() => row.copy_from_slice(&numbers),
                _ => return Err(format!("{name} is not {} numbers", row.len())),
            }
        }
        match lines.keys().min() {
            Some(name) => Err(format!("{name} is not a known name")),
            None => Ok(weights),
        }
    }
}

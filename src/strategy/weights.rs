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
use super::policy::network::{MoveNet, Tensor, ValueNet};

const HEADER: &str = "wargame weights 2";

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
        if lines.next() != Some(HEADER) {
            return Err(format!("the first line is not {HEADER:?}"));
        }
        let mut lines: HashMap<_, _> = lines
            .map(|line| line.split_once(char::is_whitespace).unwrap_or((line, "")))
            .map(|(name, numbers)| match name.strip_prefix("constant.") {
                Some(constant) => {
                    (format!("constant.{}", Constants::current_name(constant)), numbers)
                }
                None => (name.to_owned(), numbers),
            })
            .collect();
        let mut weights = Self::default();
        for (name, row) in weights.rows() {
            let Some(line) = lines.remove(&name) else {
                if name.starts_with("constant.") {
                    continue;
                }
                return Err(format!("{name} is missing"));
            };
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

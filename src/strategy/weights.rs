//! Everything that training sets, and its text format.
//!
//! After a line with the format's version, each line is a name and then a constant's value, the shape of
//! a layer or the numbers of one of its rows. Rows are named after the feature that they read.

mod read;
mod version_2;

use std::fmt;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::constants::Constants;
use super::policy::network::{MoveNet, Reranker, Tensor, ValueNet};

const HEADER: &str = "wargame weights 3";
/// What the line of a constant starts with, and that of a layer's shape.
const CONSTANT: &str = "constant.";
const SHAPE: &str = "shape.";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    pub constants: Constants,
    pub moves: MoveNet,
    pub reranker: Reranker,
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
        self.moves.tensors().into_iter().chain(self.value.tensors()).chain(self.reranker.tensors())
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut weights = self.clone();
        writeln!(f, "{HEADER}")?;
        for (name, _, value) in weights.constants.each() {
            writeln!(f, "{CONSTANT}{name} {value}")?;
        }
        for tensor in weights.tensors() {
            let [rows, width] = tensor.shape();
            writeln!(f, "{SHAPE}{} {rows} {width}", tensor.name)?;
        }
        let mut rows = weights.tensors().flat_map(Tensor::rows);
        rows.try_for_each(|(name, row)| writeln!(f, "{name} {}", row.iter().format(" ")))
    }
}

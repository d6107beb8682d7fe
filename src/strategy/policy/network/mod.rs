//! The three small neural networks, and the arithmetic that they share.

pub mod features;
mod layer;
mod moves;
mod packed;
mod reranker;
mod value;

pub use layer::Layer;
pub use moves::{EMBEDDING, MoveNet, PAIR_UNITS, Scorer, TRUNK_UNITS, floor};
pub use packed::check_range;
pub use reranker::{Finalist, Reranker, Sender};
pub use value::ValueNet;

/// A matrix of weights under its name: its rows, one after another, and their width.
pub struct Tensor<'a> {
    pub name: &'static str,
    /// The features that the rows read, or nothing where they read hidden units.
    pub inputs: &'static [&'static str],
    pub width: usize,
    /// The equal parts of a row, each with one weight for every unit.
    pub parts: usize,
    pub values: &'a mut [f32],
}

impl<'a> Tensor<'a> {
    /// The number of its rows, and their width.
    pub fn shape(&self) -> [usize; 2] {
        [self.values.len() / self.width, self.width]
    }

    /// Each row under its name.
    pub fn rows(self) -> impl Iterator<Item = (String, &'a mut [f32])> {
        let Self { name, inputs, width, values, .. } = self;
        values.chunks_mut(width).enumerate().map(move |(index, row)| match inputs.get(index) {
            Some(input) => (format!("{name}.{input}"), row),
            None => (format!("{name}.{index}"), row),
        })
    }

    /// Moves every weight a `part` of the way to its twin in `other`.
    pub fn approach(self, other: &Tensor, part: f32) {
        for (value, other) in self.values.iter_mut().zip(&*other.values) {
            *value += part * (other - *value);
        }
    }
}

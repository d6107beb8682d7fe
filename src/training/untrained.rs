//! The weights that training starts from.

use crate::random::Random;
use crate::strategy::weights::Weights;

/// Random weights, with the linear pair unit set to "hold until nearly full, then hit something
/// near". The reranker corrects nothing.
pub fn untrained(random: &mut Random) -> Weights {
    let mut weights = Weights::default();
    for tensor in weights.moves.tensors().into_iter().chain(weights.value.tensors()) {
        let [rows, _] = tensor.shape();
        let scale = if rows <= 2 { 0.1 } else { 0.7 / (rows as f32).sqrt() };
        for (index, row) in tensor.values.chunks_mut(tensor.width).enumerate() {
            row.fill_with(|| random.normal() as f32 * scale);
            match (tensor.name, tensor.inputs.get(index).copied().unwrap_or_default()) {
                ("move.score", "send") => row[0] = 1.0,
                ("move.score", "hold") => row[0] = -1.0,
                ("move.source", "constant") => row[0] = -5.5,
                ("move.source", "units" | "nearly_full") => row[0] = 1.6,
                ("move.pair", "log_distance") => row[0] = -6.0,
                ("move.pair", "hostile" | "takes") => row[0] = 2.0,
                ("move.source" | "move.pair", _) => row[0] = 0.0,
                _ => {}
            }
        }
    }
    weights
}

//! Starting the units that have only zeros, as in a layer that has been widened. They would never learn.

use crate::random::Random;
use crate::strategy::policy::network::{Reranker, Tensor};

/// Puts slight noise in place of each zero.
pub fn wake<'a>(tensors: impl Iterator<Item = Tensor<'a>>) {
    let mut random = Random::new(0);
    for weight in tensors.flat_map(|tensor| tensor.values).filter(|weight| **weight == 0.0) {
        *weight = 0.01 * random.normal() as f32;
    }
}

/// Makes twins of each two such units: with the same inputs and opposite outputs, they change no
/// correction. Their outputs are large, since the reranker's weak signal would take long to grow them.
pub fn wake_reranker(reranker: &mut Reranker) {
    let ([mut inputs @ .., outputs], mut random) = (reranker.tensors(), Random::new(0));
    for (index, twins) in outputs.values.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        if *twins == [0.0; 2] {
            *twins = [0.2, -0.2];
            for row in inputs.iter_mut().flat_map(|layer| layer.values.chunks_mut(layer.width)) {
                row[2 * index..][..2].fill(0.05 * random.normal() as f32);
            }
        }
    }
}

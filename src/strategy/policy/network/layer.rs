//! A dense layer.

use fearless_simd::prelude::*;

use super::Tensor;
use crate::lanes::{Block, Floats};

/// The weight from each of `I` inputs to each of `O` outputs.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub struct Layer<const I: usize, const O: usize>(pub [[f32; O]; I]);

impl<const I: usize, const O: usize> Default for Layer<I, O> {
    fn default() -> Self {
        Self([[0.0; O]; I])
    }
}

/// The outputs that are summed at once, each in its own register.
pub(super) const GROUP: usize = 16;

impl<const I: usize, const O: usize> Layer<I, O> {
    /// `sum` plus the outputs for one input.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, input: &[f32; I], mut sum: [f32; O]) -> [f32; O] {
        for (group, sum) in sum.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let mut total = Floats::load_array_ref(simd, sum);
            for (weights, &input) in self.0.iter().zip(input) {
                total = Floats::load_array_ref(simd, &weights.as_chunks().0[group])
                    .mul_add(input, total);
            }
            total.store_array(sum);
        }
        sum
    }

    /// The outputs for a chunk of bases, with `bias` added and no output below `floor`.
    #[inline(always)]
    pub fn apply_to_chunk<S: Simd>(
        &self,
        simd: S,
        input: &Block<I>,
        bias: &[f32; O],
        floor: f32,
        output: &mut Block<O>,
    ) {
        for (group, bias) in bias.as_chunks::<GROUP>().0.iter().enumerate() {
            let mut sums = [Floats::splat(simd, 0.0); GROUP];
            for (sum, &bias) in sums.iter_mut().zip(bias) {
                *sum = Floats::splat(simd, bias);
            }
            for (index, weights) in self.0.iter().enumerate() {
                let input = input.load(simd, index);
                for (sum, &weight) in sums.iter_mut().zip(&weights.as_chunks::<GROUP>().0[group]) {
                    *sum = input.mul_add(weight, *sum);
                }
            }
            for (index, sum) in sums.iter().enumerate() {
                output.store(group * GROUP + index, sum.max(floor));
            }
        }
    }

    pub fn tensor(&mut self, name: &'static str, inputs: &'static [&'static str]) -> Tensor<'_> {
        Tensor { name, inputs, width: O, values: self.0.as_flattened_mut() }
    }
}

#[inline(always)]
pub fn rectify<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = value.max(0.0);
    }
    values
}

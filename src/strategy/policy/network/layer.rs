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
        for (weights, &input) in self.0.iter().zip(input) {
            for (sum, weights) in
                sum.as_chunks_mut::<GROUP>().0.iter_mut().zip(weights.as_chunks().0)
            {
                let weights = Floats::load_array_ref(simd, weights);
                weights.mul_add(input, Floats::load_array_ref(simd, sum)).store_array(sum);
            }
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
        const { assert!(O.is_multiple_of(GROUP)) };
        Tensor { name, inputs, width: O, parts: 1, values: self.0.as_flattened_mut() }
    }
}

impl<const N: usize> Layer<1, N> {
    /// The output that its one row reads from rectified units with these `sums`.
    #[inline(always)]
    pub fn read_out<S: Simd>(&self, simd: S, sums: &[f32; N]) -> f32 {
        let mut total = Floats::splat(simd, 0.0);
        for (sums, weights) in sums.as_chunks::<GROUP>().0.iter().zip(self.0[0].as_chunks().0) {
            let units = Floats::load_array_ref(simd, sums).max(0.0);
            total = units.mul_add(Floats::load_array_ref(simd, weights), total);
        }
        total.reduce_sum()
    }
}

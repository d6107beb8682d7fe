//! A dense layer in 16-bit fixed point, which multiplies two inputs in one instruction.
//!
//! A *word* holds two neighbouring inputs, or their two weights. Inputs must lie within 64 and
//! weights within 16 of zero.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u32x16};

use super::layer::{GROUP, Layer};
use crate::lanes::{Block, Floats, Ints, ROUNDER};

const INPUT_SCALE: f32 = 512.0;
const WEIGHT_SCALE: f32 = 2048.0;

/// The weights from each of `W` words to each of `O` outputs.
#[repr(align(64))]
pub struct Packed<const W: usize, const O: usize>([[u32; O]; W]);

#[inline(always)]
fn words<S: Simd>(low: Floats<S>, high: Floats<S>, scale: f32) -> u32x16<S> {
    low.mul_add(scale, ROUNDER).to_bits() & 0xffff | high.mul_add(scale, ROUNDER).to_bits() << 16
}

impl<const W: usize, const O: usize> Packed<W, O> {
    #[inline(always)]
    pub fn new<S: Simd, const I: usize>(simd: S, layer: &Layer<I, O>) -> Self {
        const { assert!(W == I.div_ceil(2)) };
        let mut packed = Self([[0; O]; W]);
        for (row, pair) in packed.0.iter_mut().zip(layer.0.chunks(2)) {
            for (group, row) in row.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
                let mut weights = [Floats::splat(simd, 0.0); 2];
                for (weights, row) in weights.iter_mut().zip(pair) {
                    *weights = Floats::load_array_ref(simd, &row.as_chunks().0[group]);
                }
                words(weights[0], weights[1], WEIGHT_SCALE).store_array(row);
            }
        }
        packed
    }

    /// The words of a chunk of bases.
    #[inline(always)]
    pub fn read<S: Simd, const I: usize>(&self, simd: S, input: &Block<I>) -> [i16x32<S>; W] {
        let mut packed = [i16x32::splat(simd, 0); W];
        for (index, word) in packed.iter_mut().enumerate() {
            // An odd last input is paired with itself, under a weight of zero.
            let high = input.load(simd, (2 * index + 1).min(I - 1));
            *word = words(input.load(simd, 2 * index), high, INPUT_SCALE).bitcast();
        }
        packed
    }

    /// One `group` of the outputs, each added to its entry in `sums`.
    #[inline(always)]
    pub fn add_group<S: Simd>(
        &self,
        simd: S,
        (input, group): (&[i16x32<S>; W], usize),
        sums: &mut [Floats<S>; GROUP],
    ) {
        let mut totals = [Ints::splat(simd, 0); GROUP];
        for (input, weights) in input.iter().zip(&self.0) {
            for (total, &weights) in totals.iter_mut().zip(&weights.as_chunks::<GROUP>().0[group]) {
                let weights: i16x32<S> = u32x16::splat(simd, weights).bitcast();
                *total += input.pairwise_dot_product(weights);
            }
        }
        for (sum, total) in sums.iter_mut().zip(&totals) {
            *sum = total.to_float::<Floats<S>>().mul_add(1.0 / (INPUT_SCALE * WEIGHT_SCALE), *sum);
        }
    }

    /// The outputs for a chunk of bases, with `bias` added and no output below `floor`.
    #[inline(always)]
    pub fn apply_to_chunk<S: Simd, const I: usize>(
        &self,
        simd: S,
        input: &Block<I>,
        bias: &[f32; O],
        floor: f32,
        output: &mut Block<O>,
    ) {
        let input = self.read(simd, input);
        for (group, bias) in bias.as_chunks::<GROUP>().0.iter().enumerate() {
            let mut sums = [Floats::splat(simd, 0.0); GROUP];
            for (sum, &bias) in sums.iter_mut().zip(bias) {
                *sum = Floats::splat(simd, bias);
            }
            self.add_group(simd, (&input, group), &mut sums);
            for (index, sum) in sums.iter().enumerate() {
                output.store(group * GROUP + index, sum.max(floor));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_floats_on_every_instruction_set() {
        let mut random = Random::new(1);
        let mut draw = |limit: f64| (limit * (2.0 * random.unit() - 1.0)) as f32;
        let layer = Layer::<5, 32>(from_fn(|_| from_fn(|_| draw(3.0))));
        let (input, bias) = (Block(from_fn(|_| from_fn(|_| draw(20.0)))), from_fn(|_| draw(1.0)));
        let levels = [Level::new(), Level::fallback()];
        let words =
            levels.map(|level| dispatch!(level, simd => Packed::<3, 32>::new(simd, &layer).0));
        assert_eq!(words[0], words[1]);
        for level in levels {
            let (mut exact, mut packed) = (Block::ZERO, Block::ZERO);
            dispatch!(level, simd => {
                layer.apply_to_chunk(simd, &input, &bias, -5.0, &mut exact);
                Packed::<3, 32>::new(simd, &layer).apply_to_chunk(simd, &input, &bias, -5.0, &mut packed);
            });
            for (exact, packed) in exact.0.as_flattened().iter().zip(packed.0.as_flattened()) {
                assert!((exact - packed).abs() < 0.04, "{packed} for {exact}");
            }
        }
    }
}

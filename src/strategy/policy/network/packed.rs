//! A dense layer in 16-bit fixed point, which multiplies two inputs in one instruction.
//!
//! A *word* holds two neighbouring inputs, or their two weights. Features are far inside the range of
//! an input by their definitions. Weights and hidden units saturate at the ends of theirs, and
//! [`check_range`] refuses a layer that would come near them.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u32x16};

use super::layer::{GROUP, Layer};
use crate::lanes::{Block, Floats, Ints, ROUNDER};

const INPUT_SCALE: f32 = 512.0;
const WEIGHT_SCALE: f32 = 2048.0;
pub const LARGEST_INPUT: f32 = i16::MAX as f32 / INPUT_SCALE;
const LARGEST_WEIGHT: f32 = i16::MAX as f32 / WEIGHT_SCALE;
/// The most that the sizes of one unit's weights may add up to. Then its sum fits 32 bits for any
/// inputs. And for features of size 1 a trunk unit, which has two layers' weights, fits an input.
const LARGEST_SUM: f32 = 31.9;

/// Checks the next `row` of a layer, and adds it to the `sums` of the sizes in the rows before it.
pub fn check_range(row: &[f32], sums: &mut [f32]) -> Result<(), String> {
    for (number, (weight, sum)) in (1..).zip(row.iter().zip(sums)) {
        *sum += weight.abs();
        if weight.abs() > LARGEST_WEIGHT {
            return Err(format!(
                "number {number} is {weight}; this layer takes only sizes below 16"
            ));
        }
        if *sum > LARGEST_SUM {
            return Err(format!(
                "the sizes of number {number} in this layer's rows so far add up to {sum}; more than \
                 {LARGEST_SUM} could overflow"
            ));
        }
    }
    Ok(())
}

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
                    let exact = Floats::load_array_ref(simd, &row.as_chunks().0[group]);
                    *weights = exact.max(-LARGEST_WEIGHT).min(LARGEST_WEIGHT);
                }
                words(weights[0], weights[1], WEIGHT_SCALE).store_array(row);
            }
        }
        packed
    }

    /// The words of a chunk of bases.
    #[inline(always)]
    pub fn read<S: Simd, const I: usize>(&self, simd: S, input: &Block<I>) -> [i16x32<S>; W] {
        debug_assert!(input.0.as_flattened().iter().all(|input| input.abs() <= LARGEST_INPUT));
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

    /// The outputs for a chunk of bases, with `bias` added and within `[floor, ceiling]`.
    #[inline(always)]
    pub fn apply_to_chunk<S: Simd, const I: usize>(
        &self,
        simd: S,
        input: &Block<I>,
        bias: &[f32; O],
        [floor, ceiling]: [f32; 2],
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
                output.store(group * GROUP + index, sum.max(floor).min(ceiling));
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
                Packed::<3, 32>::new(simd, &layer).apply_to_chunk(simd, &input, &bias, [-5.0, f32::MAX], &mut packed);
            });
            for (exact, packed) in exact.0.as_flattened().iter().zip(packed.0.as_flattened()) {
                assert!((exact - packed).abs() < 0.04, "{packed} for {exact}");
            }
        }
    }

    #[test]
    fn a_weight_beyond_the_range_saturates() {
        let (layer, mut output) = (Layer([[17.0; 16], [-40.0; 16]]), Block::ZERO);
        dispatch!(Level::new(), simd => {
            let (packed, input) = (Packed::<1, 16>::new(simd, &layer), Block([[3.0; 16], [1.0; 16]]));
            packed.apply_to_chunk(simd, &input, &[0.0; 16], [f32::MIN, f32::MAX], &mut output);
        });
        assert!((output.0[0][0] - 32.0).abs() < 0.01);
    }
}

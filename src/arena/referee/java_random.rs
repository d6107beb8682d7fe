//! Java's `SecureRandom.getInstance("SHA1PRNG")`.

use sha1::{Digest, Sha1};

const BLOCK: usize = 20;

#[derive(Clone, Debug)]
pub struct JavaRandom {
    state: [u8; BLOCK],
    block: [u8; BLOCK],
    used: usize,
}

impl JavaRandom {
    /// The generator after `setSeed(seed)`.
    pub fn new(seed: i64) -> Self {
        Self { state: Sha1::digest(seed.to_le_bytes()).into(), block: [0; BLOCK], used: BLOCK }
    }

    /// Hashes the state into a block, then adds the block to the state in signed bytes.
    fn refill(&mut self) {
        self.block = Sha1::digest(self.state).into();
        self.used = 0;
        let before = self.state;
        let mut carry = 1;
        for (byte, &added) in self.state.iter_mut().zip(&self.block) {
            let sum = i32::from(*byte as i8) + i32::from(added as i8) + carry;
            *byte = sum as u8;
            carry = sum >> 8;
        }
        if self.state == before {
            self.state[0] = self.state[0].wrapping_add(1);
        }
    }

    /// The top `bits` of the next four bytes.
    fn next(&mut self, bits: u32) -> i64 {
        if self.used == BLOCK {
            self.refill();
        }
        let word = u32::from_be_bytes(std::array::from_fn(|i| self.block[self.used + i]));
        self.used += 4;
        i64::from(word >> (32 - bits))
    }

    pub fn next_int(&mut self, bound: i32) -> i32 {
        let bound = i64::from(bound);
        if bound.count_ones() == 1 {
            return ((bound * self.next(31)) >> 31) as i32;
        }
        loop {
            let drawn = self.next(31);
            if drawn - drawn % bound + (bound - 1) <= i64::from(i32::MAX) {
                return (drawn % bound) as i32;
            }
        }
    }

    pub fn next_double(&mut self) -> f64 {
        ((self.next(26) << 27) + self.next(27)) as f64 / (1u64 << 53) as f64
    }
}

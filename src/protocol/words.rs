//! A stream as *words*: runs of bytes between *blanks* (spaces, tabs and line ends).
//!
//! It never waits for more than the blank that ends a word, and never allocates after it is made.

use std::io::{self, ErrorKind, Read};
use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::WireError;

/// The size of a pipe's buffer on Linux.
const BUFFER: usize = 1 << 16;
/// Longer than any number of 64 bits.
const LONGEST_WORD: usize = 24;

pub struct Words<R> {
    source: R,
    buffer: Box<[u8]>,
    /// `buffer[next..end]` is unread.
    next: usize,
    end: usize,
}

impl<R: Read> Words<R> {
    pub fn new(source: R) -> Self {
        Self { source, buffer: vec![0; BUFFER].into(), next: 0, end: 0 }
    }

    /// Waits for the next word and returns its first byte, or `None` at the end of the stream.
    pub fn peek_word(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if byte.is_ascii_whitespace() => self.next += 1,
                other => return Ok(other),
            }
        }
    }

    /// Reads the word called `what`.
    pub fn word(&mut self, what: &'static str) -> Result<ArrayVec<u8, LONGEST_WORD>, WireError> {
        self.peek_word()?.ok_or(WireError::Ended { what })?;
        let mut word = ArrayVec::new();
        while let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
            if word.try_push(byte).is_err() {
                let text = format!("{}...", String::from_utf8_lossy(&word));
                return Err(WireError::NotANumber { what, text });
            }
            self.next += 1;
        }
        Ok(word)
    }

    /// Reads the number called `what`, which must lie in `range`.
    #[inline(always)]
    pub fn number(
        &mut self,
        what: &'static str,
        range: RangeInclusive<i32>,
    ) -> Result<i32, WireError> {
        let value = match self.buffer[self.next..self.end].first_chunk().and_then(short_line) {
            Some((value, length)) => {
                self.next += length;
                value
            }
            None => self.any_number(what)?,
        };
        WireError::check(what, value, range)
    }

    /// Reads the number called `what`, however it is laid out.
    #[cold]
    pub fn any_number(&mut self, what: &'static str) -> Result<i64, WireError> {
        let value = WireError::parse(what, &self.word(what)?)?;
        // Pass the line end, so that the next number is read as a short line again.
        self.next += self.buffer[self.next..self.end]
            .iter()
            .take_while(|byte| byte.is_ascii_whitespace())
            .count();
        Ok(value)
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        while self.next == self.end {
            match self.source.read(&mut self.buffer) {
                Ok(0) => return Ok(None),
                Ok(length) => (self.next, self.end) = (0, length),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Some(self.buffer[self.next]))
    }
}

/// The value and length of a leading line of one to four digits, which nearly every line is.
/// All bytes are handled at once in one register, so no branch depends on the number of digits.
#[inline(always)]
fn short_line(bytes: &[u8; 8]) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let text = u64::from_le_bytes(*bytes);
    let values = text ^ (EACH_BYTE * u64::from(b'0'));
    let non_digits = (values.wrapping_add(EACH_BYTE * (0x80 - 10)) | values) & (EACH_BYTE * 0x80);
    let digits = non_digits.trailing_zeros() / 8;
    if !(1..=4).contains(&digits) {
        return None;
    }
    let line_end = match ((text >> (8 * digits)) as u16).to_le_bytes() {
        [b'\n', _] => 1,
        [b'\r', b'\n'] => 2,
        _ => return None,
    };
    let padded = (values as u32) << (8 * (4 - digits));
    let pairs = (padded * 10 + (padded >> 8)) & 0x00ff_00ff;
    Some((i64::from((pairs & 0xff) * 100 + (pairs >> 16)), digits as usize + line_end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_gives_the_same_numbers() {
        for separator in ["\n", "\r\n", "\r", " ", " \t\r\n\n"] {
            let text: String = (-20..30_000).map(|n| format!("{n}{separator}")).collect();
            let mut words = Words::new(text.as_bytes());
            for expected in -20..30_000 {
                assert_eq!(words.number("n", -20..=30_000).unwrap(), expected);
            }
            assert_eq!(words.peek_word().unwrap(), None);
        }
    }

    #[test]
    fn only_digits_are_digits() {
        for byte in 0..=u8::MAX {
            let line = [b'1', byte, b'2', b'\n', 0, 0, 0, 0];
            assert_eq!(short_line(&line).is_some(), byte.is_ascii_digit() || byte == b'\n');
        }
    }
}

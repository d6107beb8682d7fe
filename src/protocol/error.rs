//! What can go wrong on the wire.

use std::ops::RangeInclusive;
use std::{fmt, io};

/// Why a message or an answer could not be read. Each prints as one line.
#[derive(Debug)]
pub enum WireError {
    Io(io::Error),
    /// The stream ended where `what` was due.
    Ended {
        what: &'static str,
    },
    NotANumber {
        what: &'static str,
        text: String,
    },
    OutOfRange {
        what: &'static str,
        value: i64,
        range: RangeInclusive<i32>,
    },
    /// The numbers do not fit together.
    Inconsistent(String),
}

impl WireError {
    /// Reads `text` as the number called `what`.
    pub(super) fn parse<T: std::str::FromStr>(what: &'static str, text: &[u8]) -> Result<T, Self> {
        let number = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
        number.ok_or_else(|| Self::NotANumber { what, text: String::from_utf8_lossy(text).into() })
    }

    /// Checks that the number called `what` lies in `range`.
    #[inline(always)]
    pub(super) fn check(
        what: &'static str,
        value: i64,
        range: RangeInclusive<i32>,
    ) -> Result<i32, Self> {
        match i32::try_from(value) {
            Ok(value) if range.contains(&value) => Ok(value),
            _ => Err(Self::OutOfRange { what, value, range }),
        }
    }

    /// The number of items in the list of `length` values called `what`, at `width` values each.
    pub(super) fn items(what: &'static str, length: i32, width: i32) -> Result<usize, Self> {
        if length % width != 0 {
            return Err(Self::Inconsistent(format!(
                "{what} is {length}, not a multiple of {width}"
            )));
        }
        Ok((length / width) as usize)
    }
}

impl fmt::Display for WireError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Ended { what } => write!(f, "the stream ended before {what}"),
            Self::NotANumber { what, text } => write!(f, "expected {what}, found {text:?}"),
            Self::OutOfRange { what, value, range } if range.start() == range.end() => {
                write!(f, "{what} is {value}, but must be {}", range.start())
            }
            Self::OutOfRange { what, value, range } => {
                write!(f, "{what} is {value}, but must be {} to {}", range.start(), range.end())
            }
            Self::Inconsistent(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for WireError {}

impl From<io::Error> for WireError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

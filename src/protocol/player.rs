//! The player's end of the wire: it reads messages and writes answers.
//!
//! Any blanks may separate the numbers. Before any message there may be one line
//! `time <milliseconds left>`, which has no answer. The limits are wider than the game's, so that
//! a position is refused only if no tester could have sent it.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use super::words::Words;
use super::{Position, ShownTroop, WireError};
use crate::rules::{Garrison, MAX_BASES, MAX_PLAYERS, Map, Order, Player, Point, SIDE, Units};

/// The fewest bases that a player accepts.
pub const MIN_BASES: usize = 2;
/// The highest speed that it accepts.
pub const MAX_SPEED: i32 = 1000;
/// The most troops in a position: all that can be sent during the longest flight.
pub const MAX_TROOPS: usize = 200_000;
/// The most units in one base or troop.
pub const MAX_UNITS: Units = 100_000;
/// The most units in a position, so that any sum of them fits [`Units`].
pub const MAX_TOTAL_UNITS: Units = 10_000_000;

/// The start of a message.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// When its first byte came.
    pub at: Instant,
    /// What its `time` line said.
    pub time_left: Option<Duration>,
}

/// Reads the tester's messages.
pub struct Reader<R> {
    words: Words<R>,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self { words: Words::new(source) }
    }

    /// Waits for the next message. `None` means that the input ended between messages.
    pub fn wait(&mut self) -> Result<Option<Arrival>, WireError> {
        let Some(first) = self.words.peek_word()? else { return Ok(None) };
        let at = Instant::now();
        let time_left = (first == b't').then(|| self.time_left()).transpose()?;
        Ok(self.words.peek_word()?.map(|_| Arrival { at, time_left }))
    }

    fn time_left(&mut self) -> Result<Duration, WireError> {
        let what = "a list's length or \"time\"";
        let word = self.words.word(what)?;
        if *word != *b"time" {
            return Err(WireError::NotANumber {
                what,
                text: String::from_utf8_lossy(&word).into(),
            });
        }
        // A server that is already out of time reports a negative number.
        let milliseconds = self.words.any_number("the milliseconds left")?;
        Ok(Duration::from_millis(milliseconds.clamp(0, i32::MAX.into()) as u64))
    }

    /// Reads the first message.
    pub fn map(&mut self) -> Result<Map, WireError> {
        let bases = self.list("the length of the map's list", 2, MIN_BASES, MAX_BASES)?;
        let mut points = Vec::with_capacity(bases);
        for _ in 0..bases {
            let point @ Point { x, y } = self.point()?;
            if points.contains(&point) {
                return Err(WireError::Inconsistent(format!("two bases stand at ({x}, {y})")));
            }
            points.push(point);
        }
        Ok(Map { points, speed: self.words.number("the speed", 1..=MAX_SPEED)? })
    }

    /// Reads a step's message into `position`, whose memory it reuses.
    pub fn position(&mut self, bases: usize, position: &mut Position) -> Result<(), WireError> {
        let mut total = 0;
        position.garrisons.clear();
        for _ in 0..self.list("the length of the list of bases", 2, bases, bases)? {
            let garrison = Garrison { owner: self.owner()?, units: self.units()? };
            total += i64::from(garrison.units);
            position.garrisons.push(garrison);
        }
        position.troops.clear();
        for _ in 0..self.list("the length of the list of troops", 4, 0, MAX_TROOPS)? {
            let troop =
                ShownTroop { owner: self.owner()?, units: self.units()?, at: self.point()? };
            total += i64::from(troop.units);
            position.troops.push(troop);
        }
        WireError::check("the sum of all units", total, 0..=MAX_TOTAL_UNITS).map(drop)
    }

    /// Reads the length of a list of `fewest` to `most` items, and returns their number.
    fn list(
        &mut self,
        what: &'static str,
        width: i32,
        fewest: usize,
        most: usize,
    ) -> Result<usize, WireError> {
        let length = self.words.number(what, fewest as i32 * width..=most as i32 * width)?;
        WireError::items(what, length, width)
    }

    #[inline(always)]
    fn owner(&mut self) -> Result<Player, WireError> {
        Ok(self.words.number("an owner", 0..=MAX_PLAYERS as i32 - 1)? as Player)
    }

    #[inline(always)]
    fn units(&mut self) -> Result<Units, WireError> {
        self.words.number("a number of units", 0..=MAX_UNITS)
    }

    #[inline(always)]
    fn point(&mut self) -> Result<Point, WireError> {
        let x = self.words.number("an x coordinate", 0..=SIDE - 1)?;
        Ok(Point { x, y: self.words.number("a y coordinate", 0..=SIDE - 1)? })
    }
}

/// Writes and flushes an answer. With no orders it also answers the map.
pub fn write_orders(sink: &mut impl Write, orders: &[Order]) -> io::Result<()> {
    writeln!(sink, "{}", 2 * orders.len())?;
    for Order { from, to } in orders {
        writeln!(sink, "{from}\n{to}")?;
    }
    sink.flush()
}

//! The tester's end of the wire: it writes messages and reads answers.
//!
//! It is as strict as the official tester, so that a player that passes here passes there: one
//! number a line, with no padding and no blank lines.

use core::fmt::NumBuffer;
use std::io::{BufRead, Read};

use super::{Position, WireError};
use crate::rules::{BaseId, MAX_BASES, Map, Order};

/// The longest line of an answer, in bytes.
const LONGEST_LINE: u64 = 1 << 20;
/// How much of an unreadable line an error quotes.
const QUOTED: usize = 60;

/// The first message.
pub fn map_message(map: &Map) -> Vec<u8> {
    let mut message = Vec::new();
    push_list(&mut message, map.points.iter().map(|point| [point.x, point.y]));
    push_number(&mut message, map.speed);
    message
}

/// A step's message.
pub fn position_message(position: &Position) -> Vec<u8> {
    let Position { garrisons, troops } = position;
    let mut message = Vec::with_capacity(16 * (garrisons.len() + troops.len()));
    push_list(&mut message, garrisons.iter().map(|base| [base.owner.into(), base.units]));
    push_list(&mut message, troops.iter().map(|t| [t.owner.into(), t.units, t.at.x, t.at.y]));
    message
}

fn push_list<const WIDTH: usize>(
    message: &mut Vec<u8>,
    items: impl ExactSizeIterator<Item = [i32; WIDTH]>,
) {
    push_number(message, (items.len() * WIDTH) as i32);
    items.flatten().for_each(|number| push_number(message, number));
}

fn push_number(message: &mut Vec<u8>, number: i32) {
    message.extend_from_slice(number.format_into(&mut NumBuffer::new()).as_bytes());
    message.push(b'\n');
}

/// Reads the answer to the map, which is any one line.
pub fn read_greeting(source: &mut impl BufRead) -> Result<(), WireError> {
    read_line(source, "the answer to the map").map(drop)
}

/// Reads the answer to a position: at most one order for each of `bases`.
pub fn read_orders(source: &mut impl BufRead, bases: usize) -> Result<Vec<Order>, WireError> {
    let what = "the length of the list of orders";
    let length = WireError::check(what, read_number(source, what)?.into(), 0..=2 * bases as i32)?;
    (0..WireError::items(what, length, 2)?)
        .map(|_| Ok(Order { from: read_base(source)?, to: read_base(source)? }))
        .collect()
}

/// An index that no map has reads as [`MAX_BASES`], so the referee ignores its order.
fn read_base(source: &mut impl BufRead) -> Result<BaseId, WireError> {
    let index = read_number(source, "a base's index")?;
    Ok(BaseId::try_from(index).map_or(MAX_BASES, |index| index.min(MAX_BASES)))
}

fn read_number(source: &mut impl BufRead, what: &'static str) -> Result<i32, WireError> {
    let line = read_line(source, what)?;
    WireError::parse(what, &line[..line.len().min(QUOTED)])
}

fn read_line(source: &mut impl BufRead, what: &'static str) -> Result<Vec<u8>, WireError> {
    let mut line = Vec::new();
    match source.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
        0 => return Err(WireError::Ended { what }),
        LONGEST_LINE => return Err(WireError::Inconsistent(format!("{what} is an endless line"))),
        _ => {}
    }
    line.pop_if(|byte| *byte == b'\n');
    line.pop_if(|byte| *byte == b'\r');
    Ok(line)
}

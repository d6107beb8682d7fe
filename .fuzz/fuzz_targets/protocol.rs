//! No bytes make either end of the wire panic, and the player reads the same game however the bytes
//! are cut into reads, and again after the tester has written that game out.

#![no_main]

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use wargame::protocol::player::Reader;
use wargame::protocol::{Position, WireError, tester};
use wargame::rules::{MAX_BASES, Map};

/// Gives one byte a read, which keeps the reader off its fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn read_game(source: impl Read) -> Result<(Map, Vec<Position>), WireError> {
    let mut reader = Reader::new(source);
    reader.wait()?;
    let (map, mut positions) = (reader.map()?, Vec::new());
    while reader.wait()?.is_some() {
        let mut position = Position::default();
        reader.position(map.bases(), &mut position)?;
        positions.push(position);
    }
    Ok((map, positions))
}

fuzz_target!(|bytes: &[u8]| {
    // The second start takes the fuzzer straight to the positions.
    for start in ["", "4\n1\n1\n9\n9\n5\n4\n0\n7\n1\n3\n"] {
        let bytes = [start.as_bytes(), bytes].concat();
        let game = read_game(&bytes[..]).map_err(|error| error.to_string());
        assert_eq!(game, read_game(Trickle(&bytes)).map_err(|error| error.to_string()));
        match game {
            Err(message) => assert_eq!(message.lines().count(), 1),
            Ok((map, positions)) => {
                let mut written = tester::map_message(&map);
                written.extend(positions.iter().flat_map(tester::position_message));
                assert_eq!(read_game(&written[..]).unwrap(), (map, positions));
            }
        }
    }
    if let Ok(orders) = tester::read_orders(&mut &bytes[..], MAX_BASES) {
        assert!(orders.len() <= MAX_BASES);
    }
});

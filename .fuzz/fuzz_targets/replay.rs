//! No bytes make the replay reader or the playback panic, and what was read is stored unchanged.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wargame::arena::replay::{Parting, Playback, Replay};

/// What stands before and after the bytes, to take the fuzzer to the header, the steps and a thought.
const SURROUNDINGS: [(&str, &str); 3] = [
    ("", ""),
    (
        r#"{"format":"wargame-replay","version":1,"seed":"1","player":"","forfeit":"","steps":[{"orders":[["#,
        "]]}]}",
    ),
    (
        r#"{"format":"wargame-replay","version":1,"seed":"1","player":"","forfeit":"","steps":[{"orders":[],"thought":{"objective":"","milliseconds":0,"opponents":[],"doubts":[],"schedule":[["#,
        "]]}}]}",
    ),
];

fuzz_target!(|bytes: &[u8]| {
    let _ = Replay::read(bytes);
    // Random bytes never pass gzip's checksum, so they are also read as what it unpacks to.
    for (before, after) in SURROUNDINGS {
        let json = [before.as_bytes(), bytes, after.as_bytes()].concat();
        let Ok(replay) = Replay::from_json(&json) else { continue };
        assert_eq!(Replay::read(&replay.to_bytes().unwrap()[..]).unwrap(), replay);
        if let Ok(playback) = Playback::of(&replay) {
            let last = *playback.steps().end();
            playback.state_on(last);
            playback.orders(last);
            assert_eq!(Parting::of([&playback; 2]).unwrap(), None);
        }
    }
});

//! Several games on one map.

use itertools::Itertools;

use super::{bench, column, resume, with_bot};
use crate::{IDLE_ON_1, assert_has};

#[test]
fn each_number_of_dice_is_a_game_of_its_own() {
    let folder = with_bot("");
    folder.output(&bench("1 --repeat 2"));
    assert_has(&folder.output(&resume("1 --dice 1 --repeat 2")), "2 (1 from an earlier run)");
    assert_eq!(column(&folder, "dice"), ["0", "1", "2"]);
    let scores = column(&folder, "score");
    assert!(scores[0] == IDLE_ON_1 && scores.iter().all_unique(), "{scores:?}");
    let played = folder.output("play --exec 'sh bot.sh' --dice 2");
    assert_has(&played, &format!("Score = {}", scores[2]));
}

#[test]
fn each_has_a_replay_of_its_own() {
    let folder = with_bot("");
    folder.output(&bench("1 --repeat 2 --replays"));
    for name in ["seed-1", "seed-1-dice-1"] {
        folder.output(&format!("view out.csv.replays/{name}.replay --html {name}.html"));
    }
}

#[test]
fn too_many_dice_are_refused() {
    let folder = with_bot("");
    for options in ["1-9 --repeat 4000000000", "1 --dice 4294967295 --repeat 2"] {
        assert_has(&folder.error(&bench(options)), "more than 10000000 games, or dice beyond");
    }
}

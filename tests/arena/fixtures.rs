//! `fixture` and `play --position`.

use wargame::arena::fixture::Fixture;
use wargame::arena::replay::{Moment, Playback};

use crate::{Folder, IDLE, assert_has};

const SMALL: &str = "speed 10
step 100
score 40.5
opponent 1 power 1.2 threshold 900 locality 2
base home at 100 100 owner me units 50 growth 2
base rival at 300 100 owner 1 units 300 growth 1
troop owner 1 units 100 from rival to home lands 101
troop owner me units 1 from home to rival lands 102
";

#[test]
fn a_saved_step_is_the_same_state_and_plays_on() {
    let folder = Folder::new();
    folder.write("lost", include_bytes!("../fixtures/lost.replay"));
    folder.output("fixture --from lost --step 400 --out saved");
    let saved = Fixture::load(&folder.path("saved")).unwrap();
    assert_eq!(
        saved,
        Fixture::of(Moment::load(&folder.path("lost"), 400, None).unwrap().referee())
    );
    assert!(!saved.state.troops.is_empty());

    let output = folder.output("play --position saved --work 5 --dice 2 --replay game");
    assert!(!output.contains("Panics") && !output.contains("Ignored"), "{output}");
    assert_eq!(Playback::load(&folder.path("game")).unwrap().1.state_on(400), saved.state);
    folder.output("view lost game --html page");
    assert_has(&folder.output("play --from game --step 410 --work 1"), "Position from step 410");
}

#[test]
fn a_position_scores_by_the_rules() {
    let folder = Folder::new();
    folder.write("small", SMALL);
    folder.write("bot.sh", IDLE);
    let output = folder.output("play --position small --exec 'sh bot.sh'");
    // Home falls on step 101 and leaves 100 - 52 / 1.2 there; our last unit dies on step 102.
    let score = 40.5 + 51.0 / 451.0 + 1.0 / (1.0 + 56.0 + 304.0);
    assert_has(&output, "Ended at step 102");
    assert_has(&output, &format!("Score = {score:?}"));
}

#[test]
fn the_order_and_the_ends_of_lines_do_not_matter() {
    let clean: Fixture = SMALL.parse().unwrap();
    assert_eq!(clean.to_string(), SMALL);
    let lines: Vec<_> = SMALL.lines().collect();
    let shuffled = [7, 6, 4, 2, 5, 3, 1, 0].map(|line| format!("\t{} # note", lines[line]));
    for end in ["\n\n", "\r\n", "\r"] {
        assert_eq!(shuffled.join(end).parse::<Fixture>().unwrap(), clean);
    }
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (right, wrong, cause) in [
        ("speed 10", "", "no line `speed N`"),
        ("speed 10", "Speed 10", "line 1 starts with none of speed, step"),
        ("step 100", "speed 3", "line 2: a second speed"),
        ("step 100", "step 2000", "line 2: step must be from 0 to 1999"),
        ("40.5", "101", "line 3: score must be from 0 to 100"),
        ("1.2", "1,2", "line 4: power must be from 1 to 1.2, not \"1,2\""),
        ("1.2", "NaN", "line 4: power must be"),
        ("opponent 1", "opponent 2", "line 4: opponents are numbered from 1"),
        (" growth 2", "", "line 5: expected `base NAME at X Y"),
        ("base rival", "base home", "line 6: another base is named \"home\""),
        ("300 100", "100 100", "line 6: another base is at 100 100"),
        ("owner 1 units 300", "owner 2 units 300", "line 6: no line gives opponent 2"),
        ("to home", "to hom", "line 7: no base is named \"hom\""),
        ("to home", "to rival", "line 7: no troop is on that way"),
        ("lands 102", "lands 120", "line 8: the landing of a flight of 20 steps"),
    ] {
        let error = SMALL.replace(right, wrong).parse::<Fixture>().unwrap_err();
        assert_has(&format!("{error:#}"), cause);
    }
}

//! `play --from` and `explain`.

use wargame::arena::referee::Dice;
use wargame::arena::replay::{Moment, Parting, Playback, Replay};
use wargame::bot::{Bot, Effort};
use wargame::strategy::weights::Weights;

use crate::{Folder, IDLE, IDLE_ON_1, assert_has};

/// A folder with `idle`, the replay of doing nothing on seed 1, and `lost`, one of the built-in bot.
fn with_games() -> Folder {
    let folder = Folder::new();
    folder.write("bot.sh", IDLE);
    folder.write("lost", include_bytes!("../fixtures/lost.replay"));
    folder.output("play --exec 'sh bot.sh' --replay idle --transcript whole");
    folder
}

fn load(folder: &Folder, name: &str) -> (Replay, Playback) {
    Playback::load(&folder.path(name)).unwrap()
}

#[test]
fn a_program_is_sent_the_whole_game_and_plays_on_to_the_same_end() {
    let folder = with_games();
    let output = folder.output("play --from idle --step 300 --exec 'sh bot.sh' --transcript rest");
    assert_has(&output, "Seed 1 from step 300:");
    assert_has(&output, IDLE_ON_1);
    assert!(folder.read("rest.in") == folder.read("whole.in"));
}

#[test]
fn a_programs_earlier_answers_are_dropped_but_it_can_forfeit_on_them() {
    let folder = with_games();
    folder.output("play --from lost --step 200 --exec 'sh bot.sh' --replay rest");
    let (stored, rest) = (load(&folder, "lost").0, load(&folder, "rest").0);
    assert_eq!(rest.steps[..200], stored.steps[..200]);
    assert!(rest.steps[200..].iter().all(|answer| answer.orders.is_empty()));
    assert_has(&rest.player, "--work 100, then from step 200 exec");

    folder.write("bad.sh", "printf '0\\n0\\n0\\nno\\n'; cat >/dev/null");
    let output = folder.output("play --from lost --step 200 --exec 'sh bad.sh' --replay bad");
    assert_has(&output, "when shown the earlier step 2, bad answer");
    assert_eq!(load(&folder, "bad").1.steps(), 0..=200);
}

#[test]
fn other_dice_start_on_the_step_and_last_through_a_second_takeover() {
    let folder = with_games();
    let play = |options: &str| folder.output(&format!("play --exec 'sh bot.sh' {options}"));
    play("--from idle --step 300 --dice 4 --replay other");
    let (other, playback) = load(&folder, "other");
    assert_eq!(other.steps[300].dice, Some(Dice(4)));
    assert!(Parting::of([&load(&folder, "idle").1, &playback]).unwrap().unwrap().step >= 300);
    for step in [300, 350] {
        let score = format!("Score = {:?}", other.score.unwrap());
        assert_has(&play(&format!("--from other --step {step}")), &score);
    }
    assert_has(&play("--from other --step 299"), IDLE_ON_1);
}

#[test]
fn the_bot_that_follows_a_game_believes_what_its_player_did() {
    let folder = with_games();
    let moment = Moment::load(&folder.path("lost"), 400, None).unwrap();
    let (map, weights) = (moment.referee().map().clone(), Weights::embedded());
    let mut bot = Bot::entering(map, Effort::Work(1), weights, moment.entrance());
    moment.past().for_each(|(position, orders)| bot.follow(&position, &orders));
    let position = moment.referee().position();
    bot.follow(&position, &[]);
    let (situation, truth) = (bot.situation(&position), moment.referee().state());
    assert!(moment.entrance().in_middle_game);
    assert!(!Moment::load(&folder.path("lost"), 20, None).unwrap().entrance().in_middle_game);
    assert_eq!((situation.step, situation.belief.surprises()), (400, 0));
    assert_eq!(situation.belief.estimate().growth, truth.growth);
    assert!((f64::from(situation.loss) + moment.referee().score() - 400.0).abs() < 0.01);
}

#[test]
fn the_bot_takes_over_a_replay_of_version_1() {
    let folder = Folder::new();
    folder.write("old", include_bytes!("../fixtures/version-1.replay"));
    let output = folder.output("play --from old --step 10 --work 5 --replay new");
    assert!(!output.contains("Panics") && !output.contains("Ignored"), "{output}");
    let (old, new) = (load(&folder, "old").0, load(&folder, "new").0);
    assert_eq!((&new.steps[..10], new.forfeit), (&old.steps[..10], None));
    assert_ne!(new.steps[10].thought.as_ref().unwrap().objective, "scout");

    let score = |options: &str| {
        folder.output(&format!("play --work 5 {options}")).lines().last().unwrap().to_owned()
    };
    assert_eq!(score("--from old --step 0"), score("--seed 3"));
}

/// Two steps are left, and whatever is ordered, each scores about 1001 / 1901.
const LAST_CHANCE: &str = "speed 10
step 1998
score 1000
opponent 1 power 1 threshold 999 locality 2
base full at 100 100 owner me units 1000 growth 3
base friend at 105 100 owner me units 1 growth 1
base rival at 500 500 owner 1 units 900 growth 1";

#[test]
fn explain_gives_exact_scores_where_the_end_is_in_sight() {
    let folder = Folder::new();
    folder.write("end", LAST_CHANCE);
    let output = folder.output("explain --position end --work 1 --rollouts 10");
    assert_has(&output, "The bot's orders: ");
    let rows = output.lines().skip_while(|line| !line.starts_with("Expected")).skip(1);
    assert!(rows.clone().count() >= 3, "{output}");
    assert!(rows.into_iter().all(|row| row.trim_start().starts_with("1001.1 ")), "{output}");
}

#[test]
fn explain_pairs_its_rollouts_and_repeats() {
    let folder = with_games();
    let command = "explain --from idle --step 300 --work 5 --rollouts 10 --depth 20 --moves 1";
    let output = folder.output(command);
    assert_has(&output, "The replay's orders: none");
    let numbers = |choice| output.lines().find_map(|line| line.strip_suffix(choice)).unwrap();
    assert_eq!(numbers("  the replay's orders"), numbers("  every base holds"));
    assert_eq!(output, folder.output(command));
}

#[test]
fn a_moment_that_makes_no_sense_is_refused() {
    let folder = with_games();
    for (command, cause) in [
        ("play --from idle", "--step"),
        ("play --step 3", "--from"),
        ("play --from idle --step 3 --seed 2", "cannot be used with"),
        ("play --from idle --step 3 --position p", "cannot be used with"),
        ("play --from idle --step -1", "the game has no step -1, only 0 to"),
        ("play --from idle --step 3 --transcript t", "a transcript cannot repeat"),
        ("explain", "give --from"),
        ("explain --from idle --step 2000", "the game has no step 2000"),
        ("explain --position bot.sh", "bot.sh is not a fixture: line 1"),
        ("fixture --from idle --step 3 --out lost", "lost exists"),
    ] {
        assert_has(&folder.error(command), cause);
    }
}

//! `duel`: the error rates of its test, and its files.

use std::collections::HashMap;
use std::fs;
use std::num::NonZero;
use std::path::Path;

use itertools::Itertools;
use wargame::arena::compare::{Comparison, Scores};
use wargame::arena::duel::{Decision, Question, SequentialTest, Standing};
use wargame::arena::referee::{Dice, GameId};
use wargame::arena::results::Results;
use wargame::arena::seeds;
use wargame::random::Random;

use crate::{Folder, IDLE, assert_has};

const QUESTION: Question = Question { margin: 0.05, alpha: 0.05, beta: 0.05 };
const DUELS: usize = 500;

/// The pair in which B has `b` points, and A gains `gain`.
fn gaining(gain: f64, b: f64) -> Scores {
    let odds = gain.exp() * b / (2000.0 - b);
    Scores { a: 2000.0 * odds / (1.0 + odds), b }
}

/// The share of duels that end in each decision, when they look after every pair that `draw` gives.
fn rates(
    question: Question,
    mut draw: impl FnMut(&mut Random) -> Scores,
) -> impl Fn(Decision) -> f64 {
    let mut random = Random::new(1);
    let duel = |_| {
        let mut test = SequentialTest::new(question);
        (0..2000).find_map(|_| {
            test.add(vec![draw(&mut random)]);
            test.decision()
        })
    };
    let counts: HashMap<_, _> = (0..DUELS).filter_map(duel).counts();
    move |decision| counts.get(&decision).map_or(0.0, |&count| count as f64 / DUELS as f64)
}

#[test]
fn equal_players_seldom_get_a_false_verdict() {
    // The pairs of a real duel, each with its sides swapped on the toss of a coin.
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/arena/recorded_duel");
    let [a, b] = ["a.csv", "b.csv"].map(|name| Results::read(&recorded.join(name)).unwrap());
    let pairs = Comparison::of(&a, &b).unwrap().pairs;
    // Under the small margin nothing but a false verdict ends a duel, so it looks 2000 times.
    for (margin, least_inside) in [(Question::default().margin, 0.9), (0.001, 0.0)] {
        let question = Question { margin, ..Question::default() };
        let rate = rates(question, |random| {
            let Scores { a, b } = pairs[random.below(pairs.len())].scores;
            if random.unit() < 0.5 { Scores { a, b } } else { Scores { a: b, b: a } }
        });
        let wrong = rate(Decision::Stronger) + rate(Decision::Weaker);
        println!("margin {margin}: {wrong:.3} of {DUELS} duels give a false verdict");
        assert!(wrong <= question.alpha && rate(Decision::InsideMargin) >= least_inside);
    }
}

#[test]
fn a_gain_as_large_as_the_margin_is_found() {
    for (sign, right) in [(1.0, Decision::Stronger), (-1.0, Decision::Weaker)] {
        let rate = rates(QUESTION, |random| {
            gaining(sign * QUESTION.margin + 0.5 * (random.unit() - 0.5), 1700.0)
        });
        assert!(rate(right) >= 1.0 - QUESTION.beta, "{}", rate(right));
    }
}

#[test]
fn small_gains_do_not_buy_lost_games() {
    // A gains 0.03 in 97% of the games and throws the others away. Its typical gain is +0.02.
    let rate =
        rates(QUESTION, |random| gaining(if random.unit() < 0.03 { -3.0 } else { 0.03 }, 1700.0));
    assert!(rate(Decision::Stronger) <= QUESTION.alpha / 2.0);

    // These losses are no flips, so only the plain odds ratio sees their size.
    let mut test = SequentialTest::new(QUESTION);
    for gain in [-3.0, 0.2, 0.2, 0.2, 0.2, 0.2].repeat(50) {
        test.add(vec![gaining(gain, 1950.0)]);
    }
    assert!(test.interval().0 > 0.0);
    assert_eq!(test.decision(), None);
}

#[test]
fn maps_are_taken_in_order_and_count_once_however_often_they_are_played() {
    let maps_needed = |repeat: u32, backwards: bool| {
        let seeds = seeds::list("1-100").unwrap();
        let games = GameId::each(&seeds, Dice(1), NonZero::new(repeat).unwrap()).unwrap();
        let mut standing = Standing::new(&games, QUESTION, true);
        let finished: Vec<_> =
            if backwards { games.iter().rev().collect() } else { games.iter().collect() };
        for &id in finished {
            let Scores { a, b } = gaining(if id.seed.number() <= 50 { 0.3 } else { -0.3 }, 1700.0);
            standing.add(0, id, a);
            standing.add(1, id, b);
        }
        assert_eq!(standing.decision(), Some(Decision::Stronger));
        standing.test().tally().unwrap().seeds
    };
    assert_eq!([maps_needed(1, true), maps_needed(5, false)], [maps_needed(1, false); 2]);
}

/// A folder whose players note their starts in `a` and `b`. A crashes at once, and B plays idle.
fn with_bots() -> Folder {
    let folder = Folder::new();
    folder.write("a.sh", "echo >>a; exit 1");
    folder.write("b.sh", format!("echo >>b; {IDLE}"));
    folder
}

/// A duel on small maps, with errors so likely that it is short.
fn duel(options: &str) -> String {
    let players = r#"--a "--exec 'sh a.sh'" --b "--exec 'sh b.sh' --name idle""#;
    format!("duel {players} --bases 20-25 --speed 10 --alpha 0.5 --jobs 1 {options}")
}

/// The lines of a report that do not depend on where or when it was played.
fn figures(report: &str) -> Vec<&str> {
    report.lines().skip(3).filter(|line| !line.starts_with("Seeds")).collect()
}

#[test]
fn it_stops_at_a_verdict_resumes_and_lends_its_baseline() {
    let folder = with_bots();
    let starts = || (folder.read("a").len(), folder.read("b").len());
    let report = folder.output(&duel("--out one --seeds fresh:2"));
    assert_has(&report, "the seeds ran out, so give more with --seeds (forfeits: A 2, B 0)");
    assert_has(&folder.error(&duel("--out one --seeds fresh:30")), "--resume");

    let report = folder.output(&duel("--out one --seeds fresh:30 --resume"));
    let (games, _) = starts();
    assert_has(&report, &format!("A is weaker than B (forfeits: A {games}, B 0)"));
    assert!(games < 30 && starts() == (games, games));
    assert_has(&folder.output("compare one/a.csv one/b.csv"), &format!("Seeds:        {games}\n"));

    let again = folder.output(&duel("--out two --seeds fresh:30 --baseline one/b.csv --force"));
    assert_eq!((figures(&again), starts()), (figures(&report), (2 * games, games)));
}

#[test]
fn joined_shards_give_the_verdict_of_the_whole() {
    let folder = with_bots();
    for shard in 1..=2 {
        let options = format!("--seeds fresh:14 --shard {shard}/2 --out {shard}");
        assert_has(&folder.output(&duel(&options)), "none from a shard");
    }
    fs::create_dir(folder.path("all")).unwrap();
    for name in ["a.csv", "b.csv"] {
        let joined = [1, 2].map(|shard| folder.read(&format!("{shard}/{name}"))).concat();
        folder.write(&format!("all/{name}"), joined);
    }
    let joined = folder.output(&duel("--seeds fresh:14 --out all --resume"));
    assert_has(&joined, "games played now: 0");
    assert_has(&joined, "A is weaker than B");
    assert_eq!(figures(&joined), figures(&folder.output(&duel("--seeds fresh:14 --out whole"))));
}

#[test]
fn bad_options_name_the_side_and_the_cause() {
    let folder = Folder::new();
    for (options, causes) in [
        ("--a '--wrok 7' --b ''", ["--a <OPTIONS>", "'--wrok'"]),
        ("--a '' --b \"--exec 'bot\"", ["--b <OPTIONS>", "a quote is not closed"]),
        ("--a '' --b '' --margin 3", ["--margin", "at most 0.5"]),
    ] {
        let error = folder.error(&format!("duel --out out {options}"));
        causes.iter().for_each(|cause| assert_has(&error, cause));
    }
    assert!(!folder.path("out").exists());
}

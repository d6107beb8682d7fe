//! `compare`: its statistics on the reference tables and on cases worked out separately.

use std::path::Path;

use wargame::arena::compare::{Comparison, Ranking, Verdict};
use wargame::arena::results::Results;

use crate::{Folder, assert_has};

/// A result file with `scores` on seeds 1 and up.
fn table(scores: &[f64]) -> String {
    let rows = scores.iter().zip(1..).map(|(score, seed)| format!("{seed},{score}\n"));
    format!("seed,score\n{}", rows.collect::<String>())
}

fn results(name: &str, scores: &[f64]) -> Results {
    Results::parse(Path::new(name), &table(scores)).unwrap()
}

#[test]
fn the_reference_tables_give_their_known_figures() {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds");
    let read = |name| Results::read(&seeds.join(name)).unwrap();
    let (prototype, public) = (read("prototype.csv"), read("best-public.csv"));
    let comparison = Comparison::of(&prototype, &public).unwrap();
    let all = comparison.overall();
    assert_eq!(
        format!("{:.2} {:.0} {:.0}", all.odds_ratio, all.mean_a, all.mean_b),
        "1.69 1707 1582"
    );
    assert_eq!((all.wins, all.verdict()), (186, Verdict::Stronger));
    let bands = comparison.by_difficulty().into_iter();
    let bands: Vec<_> =
        bands.map(|b| format!("{} {:.2}", b.tally.seeds, b.tally.odds_ratio)).collect();
    assert_eq!(bands, ["49 1.22", "46 1.66", "79 1.39", "26 5.92"]);
    assert_eq!(comparison.worst(1)[0].seed.number(), 135);
    assert_eq!(Comparison::of(&public, &prototype).unwrap().overall().verdict(), Verdict::Weaker);
}

#[test]
fn the_interval_is_students() {
    // Odds of 1, 3 and 9 against 1: the logs have mean and deviation ln 3, and t(2) is 4.302653.
    let (a, b) = (results("a", &[1000.0, 1500.0, 1800.0]), results("b", &[1000.0; 3]));
    let tally = Comparison::of(&a, &b).unwrap().overall();
    let ((low, high), margin) = (tally.interval.unwrap(), 4.302653 / 3f64.sqrt());
    for (found, power) in [(tally.odds_ratio, 1.0), (low, 1.0 - margin), (high, 1.0 + margin)] {
        assert!((found.log(3.0) - power).abs() < 1e-4, "{found}");
    }
    assert_eq!((tally.wins, tally.ties, tally.verdict()), (2, 1, Verdict::Unclear));
}

#[test]
fn the_ranking_gives_half_for_a_tie_and_nothing_for_a_forfeit() {
    let files =
        [results("x", &[5.0, -1.0]), results("y", &[5.0, -1.0]), results("z", &[4.0, 0.0, 9.0])];
    let ranking = Ranking::of(&files).unwrap();
    let places: Vec<_> = ranking.places.iter().map(|p| (p.name.as_str(), p.points)).collect();
    assert_eq!(places, [("z", 500_000.0), ("x", 375_000.0), ("y", 375_000.0)]);
    assert_eq!(ranking.seeds, 2);
}

#[test]
fn the_report_says_what_it_left_out() {
    let folder = Folder::new();
    folder.write("a.csv", table(&[1500.0, 7.0, 8.0]));
    folder.write("b.csv", table(&[1000.0]));
    folder.write("c.csv", "seed,score\n9,1\n");
    let report = folder.output("compare a.csv b.csv");
    assert_has(&report, "A: a.csv; unpaired seeds left out: 2");
    assert_has(&report, "Odds ratio:  3.000 (95% interval: none)");
    assert_has(&folder.output("compare a.csv b.csv b.csv"), "1000000.00");
    assert_has(&folder.error("compare a.csv c.csv"), "no seed in common");
    assert_has(&folder.error("compare a.csv d.csv"), "cannot read d.csv");
}

//! `compare`: its statistics on the reference tables and on cases worked out separately.

use std::path::Path;

use wargame::arena::compare::{Comparison, Counts, Ranking, Tally, Verdict};
use wargame::arena::results::Results;
use wargame::arena::table::Table;

use crate::{Folder, assert_has, assert_has_row};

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
        format!("{:.2} {:.0} {:.0}", all.odds_ratio(), all.mean_a, all.mean_b),
        "1.69 1707 1582"
    );
    assert_eq!((all.wins.a, all.verdict()), (186, Verdict::Stronger));
    let bands = comparison.groups(&comparison.groupings[0]).into_iter();
    let bands: Vec<_> =
        bands.map(|b| format!("{} {:.2}", b.tally.seeds, b.tally.odds_ratio())).collect();
    assert_eq!(bands, ["49 1.22", "46 1.66", "79 1.39", "26 5.92"]);
    assert_eq!(comparison.worst(1)[0].id.seed.number(), 135);
    assert_eq!(Comparison::of(&public, &prototype).unwrap().overall().verdict(), Verdict::Weaker);
}

#[test]
fn the_interval_is_students() {
    // Odds of 1, 3 and 9 against 1: the logs have mean and deviation ln 3, and t(2) is 4.302653.
    let (a, b) = (results("a", &[1000.0, 1500.0, 1800.0]), results("b", &[1000.0; 3]));
    let tally = Comparison::of(&a, &b).unwrap().overall();
    let ((low, high), margin) = (tally.interval().unwrap(), 4.302653 / 3f64.sqrt());
    for (found, power) in [(tally.odds_ratio(), 1.0), (low, 1.0 - margin), (high, 1.0 + margin)] {
        assert!((found.log(3.0) - power).abs() < 1e-4, "{found}");
    }
    // A mean of one deviation needs (1.96 + 0.84)² seeds, which is 8.
    assert_eq!((tally.wins.a, tally.ties(), tally.verdict()), (2, 1, Verdict::Unclear(Some(5))));
}

#[test]
fn the_ranking_gives_half_for_a_tie_and_nothing_for_a_forfeit() {
    let files =
        [results("x", &[5.0, -1.0]), results("y", &[5.0, -1.0]), results("z", &[4.0, 0.0, 9.0])];
    let ranking = Ranking::of(&files.each_ref()).unwrap();
    let places: Vec<_> = ranking.places.iter().map(|p| (p.name.as_str(), p.points)).collect();
    assert_eq!(places, [("z", 500_000.0), ("x", 375_000.0), ("y", 375_000.0)]);
    assert_eq!(ranking.games, 2);
}

#[test]
fn the_report_says_what_it_left_out() {
    let folder = Folder::new();
    folder.write("a.csv", table(&[1500.0, 7.0, 8.0]));
    folder.write("b.csv", table(&[1000.0]));
    folder.write("c.csv", "seed,score\n9,1\n");
    let report = folder.output("compare a.csv b.csv");
    assert_has(&report, "A: a.csv; unpaired seeds left out: 2");
    assert_has(&report, "Odds ratio:   3.000 (95% interval: none)");
    assert_has(&folder.output("compare a.csv b.csv b.csv"), "1000000.00");
    assert_has(&folder.error("compare a.csv c.csv"), "no seed in common");
    assert_has(&folder.error("compare a.csv d.csv"), "cannot read d.csv");
}

#[test]
fn a_wild_game_counts_little_in_the_typical_gain_and_a_flip_more_in_the_net_gain() {
    // The gains are ln 3, -ln 81 in a flip, and 0.
    let tally = Tally::of_scores(&[1800.0, 200.0, 500.0], &[1500.0, 1800.0, 500.0]);
    let means = [tally.gain, tally.typical_gain, tally.net_gain].map(|gain| 3.0 * gain.mean);
    assert_eq!(format!("{means:.3?}"), "[-3.296, 0.000, -0.700]");
    assert_eq!((tally.flips, tally.lost), (Counts { a: 0, b: 1 }, Counts { a: 2, b: 1 }));
}

#[test]
fn repeats_of_a_map_are_one_sample() {
    let repeated = |scores: [f64; 3]| {
        let rows = (1..=30).map(|dice| format!("{},{dice},{}\n", 1 + dice % 3, scores[dice % 3]));
        let text = format!("seed,dice,score\n{}", rows.collect::<String>());
        Results::parse(Path::new("repeated"), &text).unwrap()
    };
    let (a, b) = ([1000.0, 1500.0, 1800.0], [1000.0; 3]);
    let tally = Comparison::of(&repeated(a), &repeated(b)).unwrap().overall();
    assert_eq!((tally.seeds, tally.pairs), (3, 30));
    assert_eq!(tally.gain.to_string(), Tally::of_scores(&a, &b).gain.to_string());
}

#[test]
fn forfeits_stand_beside_the_verdict_and_in_the_table_of_many() {
    let folder = Folder::new();
    for (name, scores) in
        [("a.csv", [1500.0, -1.0]), ("b.csv", [1000.0; 2]), ("c.csv", [1500.0; 2])]
    {
        folder.write(name, table(&scores));
    }
    let report = folder.output("compare a.csv b.csv");
    assert_has(&report, "more seeds (forfeits: A 1, B 0)");
    assert_has_row(&report, "2 100 10 4 forfeit 1000.00 0.000");
    let report = folder.output("compare a.csv b.csv c.csv");
    assert_has_row(&report, "1 875000.00 1500.0 3.000 3.000 to 3.000 +0.300 +0 -0 0 c.csv");
    assert_has(&report, "+0 -1         1  a.csv");
    assert_has_row(&report, "3 250000.00 1000.0 baseline 0 b.csv");
}

#[test]
fn one_file_is_broken_down_by_any_column() {
    let folder = Folder::new();
    let row =
        |seed: usize| format!("{seed},1500,{},{}\n", 10 * seed, ["rush", "wait", ""][seed % 3]);
    let rows: String = (1..=20).map(row).collect();
    folder.write("a.csv", format!("seed,score,depth,style\n{rows}21,-1,,\n"));
    let report = folder.output("compare a.csv");
    assert_has_row(&report, "1000-1800 20 1500.0 3.00 0 0");
    assert_has_row(&report, "under 1000 1 -1.0 0.00 1 1");
    let report = folder.output("compare a.csv --by depth --by style");
    assert_has_row(&report, "90 to 120 4 1500.0 3.00 0 0");
    assert_has_row(&report, "wait 7 1500.0 3.00 0 0");
    assert_has_row(&report, "none 1 -1.0 0.00 1 1");

    folder.write("b.csv", table(&[1000.0; 20]));
    assert_has(
        &folder.output("compare b.csv a.csv --by style"),
        "\nrush                          6",
    );
    assert_has(&folder.error("compare a.csv --by stile"), "there are seed, score, depth, style");
}

#[test]
fn the_results_of_other_runners_are_read() {
    let folder = Folder::new();
    for text in [
        "{\"id\": 1, \"score\": 1701.5, \"time\": 0.2}\r\n{\"id\": 2, \"score\": NaN, \"n\": 3}\r\n",
        "scores by seed\n  seed   score\n     1  1701.5\n     2       0\n",
        "# one row for each seed\n#,seed,score\n1,1,1701.5\n2,2,NaN\nTotal,,1701.5\n",
    ] {
        folder.write("r", text);
        assert_has_row(&folder.output("compare r"), "All 2 850.8 0.05 1 0");
    }
    for (text, cause) in [
        ("Seed = 1, Score = 1701.5\nSeed = 2, Score = 1650.25\n", "r is not a result file"),
        ("seed,bases\n1,20\n", "the columns `seed` and `score`"),
        ("seed,score\n", "r holds no games"),
        ("{\"id\": 1, \"score\": 5}\n{\"id\": 2, \"sco", "line 2"),
        ("seed time score\n1 2 3\n2 1700\n", "line 3: 2 cells stand under a header of 3"),
    ] {
        folder.write("r", text);
        assert_has(&folder.error("compare r"), cause);
    }
}

#[test]
fn control_codes_do_not_reach_the_terminal() {
    let folder = Folder::new();
    folder.write("\x07.csv", "seed,score,style,player\n1,5,\x1b[2J,evil\x1b]0;x\x07\u{9b}\n");
    for files in 1..=3 {
        let by = if files < 3 { "--by style" } else { "" };
        let report = folder.output(&format!("compare {} {by}", "\x07.csv ".repeat(files)));
        assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "{report:?}");
    }
}

#[test]
fn a_table_with_another_key_is_read_alike() {
    let table =
        Table::with_key("Army\nName;Cost\nSpearman;13\nGuard;30\nTotal;43\n", "cost").unwrap();
    let names = table.read(|row| Ok(table.text(row, "name")?.map(str::to_owned))).unwrap();
    assert_eq!(names, [Some("Spearman".into()), Some("Guard".into())]);
}

//! Seed lists and result files that went through Windows, a spreadsheet or a pair of hands.

use wargame::arena::results::Results;
use wargame::arena::seeds;

use crate::{Folder, assert_has};

const CLEAN: &str = "seed,bases,speed,opponents,score\n1,20,1,1,1709.7841\n-5,63,3,3,-1\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn read(contents: impl AsRef<[u8]>) -> Result<Results, String> {
    let folder = Folder::new();
    folder.write("r.csv", contents);
    Results::read(&folder.path("r.csv")).map_err(|error| format!("{error:#}"))
}

fn list(source: &str) -> Result<Vec<i64>, String> {
    let seeds = seeds::list(source).map_err(|error| format!("{error:#}"))?;
    Ok(seeds.into_iter().map(|seed| seed.number()).collect())
}

fn list_file(contents: impl AsRef<[u8]>) -> Result<Vec<i64>, String> {
    let folder = Folder::new();
    folder.write("seeds.txt", contents);
    list(folder.path("seeds.txt").to_str().unwrap())
}

#[test]
fn saved_again_a_result_file_reads_the_same() {
    let expected = read(CLEAN).unwrap().games;
    assert_eq!(expected.values().map(|game| game.score).collect::<Vec<_>>(), [-1.0, 1709.7841]);
    assert_eq!(read(utf16(&CLEAN.replace(',', "\t"))).unwrap().games, expected);
    for variant in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace('\n', ",,\n,,,\n"),
        CLEAN.replace(",20,", ",20.0,").replace("-5", "-5.0"),
        format!("My run\n\n{}", CLEAN.to_uppercase().replace(',', " , ")),
        format!("{CLEAN}\u{feff}{CLEAN}"),
        "note,score,seed\n\"a, b\",\"1709.7841\",1\n,-1,-5".into(),
    ] {
        assert_eq!(read(&variant).unwrap().games, expected, "{variant:?}");
    }
}

#[test]
fn a_doubtful_result_file_fails_with_the_line_and_the_cause() {
    for (text, cause) in [
        ("", "no header"),
        ("seed,points\n1,5\n", "line 2: it has no `score`"),
        ("seed,score,score\n1,5,6\n", "two columns are called score"),
        ("seed;score\r\n\r\n1;1,709\r\n", "line 3: score: \"1,709\" is ambiguous"),
        ("seed,score\n1,1709,78", "line 2: 3 cells stand under a header of 2"),
        ("seed,score\n1,inf\n", "the score inf"),
        ("seed,dice,score\n1,x,5\n", "line 2: dice \"x\""),
        ("seed,score\n1,17097841\n", "the score 17097841"),
        ("seed,score\n1.45333E+09,5\n", "seed \"1.45333E+09\" is not a whole number"),
        ("seed,score\n#REF!,5\n", "seed \"#REF!\""),
        ("-1,5\nseed,score\n1,5\n", "line 1 is data above the header"),
        ("seed,score\n1,5\nscore,seed\n5,2\n", "line 3: this header differs"),
        ("seed,score\n1,5\n1,6\n", "line 3: seed 1 scores 6, but 5"),
        ("seed,score,player\n1,5,old\n2,5,new\n", "line 3: played by [new]"),
        ("seed,score,player\n1,5,old\n2,17", "line 3: the row is cut short"),
    ] {
        assert_has(&read(text).unwrap_err(), cause);
    }
}

#[test]
fn a_score_of_nan_is_zero() {
    assert_eq!(read("seed,score\n1,NaN\n").unwrap().games, read("seed,score\n1,0").unwrap().games);
}

#[test]
fn a_players_control_codes_are_not_read() {
    let results = read("seed,score,player\n1,5,a\x1b[2J\u{9b}b\n").unwrap();
    assert_eq!(results.player.unwrap(), "a [2J b");
}

#[test]
fn seeds_come_as_ranges_lists_or_tables() {
    assert_eq!(list("3-5, -2--1,4,9").unwrap(), [3, 4, 5, -2, -1, 9]);
    assert_eq!(list_file(utf16("# slow\r\n7 # lost\r\n\r\n-5,,\r\n1-2")).unwrap(), [7, -5, 1, 2]);
    assert_eq!(list_file(CLEAN.replace(',', ";")).unwrap(), [1, -5]);
}

#[test]
fn bad_seed_lists_fail_with_the_cause() {
    for (source, cause) in [
        ("0-9", "seed 0 is refused"),
        ("-1-1", "seed 0 is refused"),
        ("9-1", "runs backwards"),
        ("1-99999999999", "more than 10000000 seeds"),
        ("1..9", "ranges such as 1-200"),
    ] {
        assert_has(&list(source).unwrap_err(), cause);
    }
    assert_has(&list_file("1\n1,453\n").unwrap_err(), "line 2");
    assert_has(&list_file("\n").unwrap_err(), "no seeds");
}

//! `--weights`, `--set` and `--name`.

use itertools::Itertools;
use wargame::arena::results::Results;
use wargame::strategy::weights::Weights;

use crate::{Folder, assert_has};

/// Weights with each constant at the top of its range, and the options that do the same.
fn highest() -> (Weights, String) {
    let mut weights = Weights::clone(&Weights::embedded());
    let mut options = weights.constants.each().map(|(name, [_, high], value)| {
        *value = high;
        format!("--set {name}={high}")
    });
    let text = options.join(" ");
    drop(options);
    (weights, text)
}

#[test]
fn a_file_and_settings_change_the_game_alike() {
    let (folder, (weights, settings)) = (Folder::new(), highest());
    folder.write("w.txt", format!("\u{feff}{weights}").replace('\n', "\r\n"));
    let score = |options: &str| {
        let stdout = folder.output(&format!("play --seed 3 --work 5 {options}"));
        stdout.lines().last().unwrap().to_owned()
    };
    let varied = score("--weights w.txt");
    assert_eq!(score(&settings), varied);
    assert_ne!(score(""), varied);
}

#[test]
fn the_content_of_the_weights_is_part_of_the_player() {
    let folder = Folder::new();
    let bench = "bench --seeds 4359 --work 0 --weights w.txt --name 'try 2' --out out.csv";
    folder.write("w.txt", Weights::embedded().to_string());
    folder.output(bench);
    assert_has(&folder.output(bench), "1 from an earlier run");
    assert_eq!(Results::read(&folder.path("out.csv")).unwrap().name(), Some("try 2"));
    folder.write("w.txt", highest().0.to_string());
    assert_has(&folder.error(bench), "choose another --out");
}

#[test]
fn a_bad_option_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.write("notes", "hello");
    let mut constants = Weights::default().constants;
    let (name, [low, high], _) = constants.each().next().unwrap();
    for (options, cause) in [
        ("--set nonsense=1".into(), format!("\n  {name}=")),
        (format!("--set {name}={}", high + 1.0), format!("must be from {low} to {high}")),
        (format!("--set {name}=NaN"), "must be from".into()),
        (format!("--set {name}"), "NUMBER".into()),
        (format!("--set {name}={low} --exec true"), "cannot be used with".into()),
        ("--weights notes".into(), "notes is not a weights file: ".into()),
        ("--weights missing".into(), "cannot read missing".into()),
        ("--name 'a\x1b[2J'".into(), "no control codes".into()),
    ] {
        assert_has(&folder.error(&format!("play {options}")), &cause);
    }
}

//! `tune`.

use wargame::strategy::weights::Weights;

use crate::Folder;

const BRIEFLY: &str = "--seconds 0.05 --validation-games 2 --jobs 2";

fn weights(folder: &Folder) -> Weights {
    folder.read("run/weights.txt").parse().unwrap()
}

#[test]
fn a_run_resumes_and_each_part_keeps_the_others() {
    let folder = Folder::new();
    folder.run(&format!("tune --out run --untrained {BRIEFLY}"), true);
    let first = weights(&folder);
    assert!(first.moves != Weights::embedded().moves);

    folder.run(&format!("tune --out run --constants --work 20 {BRIEFLY}"), true);
    assert!(weights(&folder).moves == first.moves);
    let second = weights(&folder);

    folder.run(&format!("tune --out run --policy {BRIEFLY}"), true);
    let third = weights(&folder);
    assert!(
        third.moves != second.moves && Weights { moves: third.moves.clone(), ..second } == third
    );
    let curve = folder.read("run/curve.csv");
    let parts: Vec<_> = curve.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(
        parts,
        ["part", "networks", "networks", "constants", "constants", "policy", "policy"]
    );

    let (_, error) = folder.run(&format!("tune --out run --untrained {BRIEFLY}"), false);
    assert!(error.contains("already holds weights"), "{error}");
}

#[test]
fn other_files_are_refused_and_kept() {
    let folder = Folder::new();
    folder.write("weights.txt", "mine");
    let (_, error) = folder.run("tune --out .", false);
    assert!(error.contains("holds other files"), "{error}");
    let (_, error) = folder.run("tune --out run --from weights.txt", false);
    assert!(error.contains("weights.txt is not a weights file"), "{error}");
    assert_eq!(folder.read("weights.txt"), "mine");
}

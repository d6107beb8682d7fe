//! Choosing games: fresh seeds, filters, and the words that people put in a list.

use itertools::Itertools;
use wargame::arena::referee::{Referee, Seed};
use wargame::arena::seeds::{self, Filter};

use crate::{Folder, assert_has};

fn contested() -> Filter {
    Filter { contested: true, ..Filter::default() }
}

#[test]
fn comments_and_headings_may_say_seed() {
    let folder = Folder::new();
    for text in [
        "# bases, speed, seed\n5\n7\n",
        "seed\n5 # slow\n# 6\n7\n",
        "5 # a bad map, seed\n7#lost\n",
        "Seed # the hard ones\n\"# one, two\"\n5\n7\n",
        "My hard seeds\n5\n7\n",
        "worst seed\n5\n7\n",
        "name,seed\n\"run #2\",5\nrun #3,7\n",
    ] {
        folder.write("list", text);
        let seeds = seeds::list(folder.path("list").to_str().unwrap()).unwrap();
        assert_eq!(seeds.iter().join(" "), "5 7", "{text:?}");
    }
}

#[test]
fn a_longer_list_of_fresh_seeds_starts_with_the_shorter() {
    let fresh = |source| seeds::filtered(source, &contested()).unwrap();
    assert_eq!(fresh("fresh:30")[..10], fresh("fresh:10"));
    assert!(fresh("fresh:30:1").iter().all(|seed| !fresh("fresh:30").contains(seed)));
    // Stored baselines count on these very numbers.
    assert_eq!(seeds::list("fresh:2").unwrap().iter().join(" "), "10000000000 10000000001");
}

#[test]
fn filters_keep_only_their_maps() {
    let filter = Filter {
        bases: "20-40".parse().ok(),
        speed: "1,9-10".parse().ok(),
        opponents: "2".parse().ok(),
        contested: false,
    };
    let fits = |seed: &Seed| {
        let (map, state) = Referee::generated(*seed);
        map.bases() <= 40 && [1, 9, 10].contains(&map.speed) && state.opponents.len() == 2
    };
    let expected = seeds::list("1-500").unwrap().into_iter().filter(fits).collect_vec();
    assert_eq!(seeds::filtered("1-500", &filter).unwrap(), expected);
    assert_eq!(seeds::filtered("fresh:7", &filter).unwrap().into_iter().filter(fits).count(), 7);
}

#[test]
fn contested_keeps_the_contested_list_and_drops_the_rushes() {
    let kept = |name: &str| {
        let path = format!("{}/seeds/{name}.csv", env!("CARGO_MANIFEST_DIR"));
        seeds::filtered(&path, &contested()).map_or(0, |seeds| seeds.len())
    };
    assert_eq!((kept("contested"), kept("targets")), (292, 0));
}

#[test]
fn a_choice_of_no_games_is_an_error() {
    let folder = Folder::new();
    for (games, cause) in [
        ("fresh:0", "expected fresh:N"),
        ("fresh:5:900", "BATCH below 900"),
        ("fresh:5 --bases 5-30", "from 20 to 100"),
        ("fresh:5 --speed 7-3", "runs backwards"),
        ("1 --opponents 2", "no seed of 1 passes the filters"),
    ] {
        assert_has(&folder.error(&format!("bound --seeds {games}")), cause);
    }
}

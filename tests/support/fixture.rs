//! Fixture files: a small game and what is expected of it. `tests/fixtures/README.md` gives the
//! format. Each test file checks one directory, and gives the `expect` lines their meaning.

use std::fmt::Debug;
use std::fs;
use std::path::Path;
use std::str::FromStr;

use wargame::rules::{BaseId, Garrison, ME, Map, Opponent, Player, Point, State, Troop};

pub struct Fixture {
    pub map: Map,
    pub state: State,
    /// By base.
    pub names: Vec<String>,
}

/// Calls `check` with the words after each `expect` in `tests/fixtures/<directory>`. A panic
/// follows the file and line that caused it in the test's output.
pub fn check_all(directory: &str, mut check: impl FnMut(&Fixture, &[&str])) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(directory);
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let mut fixture = Fixture::empty();
        let mut checked = false;
        for (number, line) in (1..).zip(text.lines()) {
            println!("{}:{number}: {line}", path.display());
            match line.split('#').next().unwrap().split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["expect", ref words @ ..] => {
                    check(&fixture, words);
                    checked = true;
                }
                ref words => fixture.read(words),
            }
        }
        assert!(checked, "{} expects nothing", path.display());
    }
}

pub fn number<T: FromStr<Err: Debug>>(word: &str) -> T {
    word.parse().unwrap_or_else(|error| panic!("{word:?} is not a number: {error:?}"))
}

/// `me`, or an opponent's number.
pub fn player(word: &str) -> Player {
    if word == "me" { ME } else { number(word) }
}

impl Fixture {
    pub fn base(&self, name: &str) -> BaseId {
        let base = self.names.iter().position(|known| known == name);
        base.unwrap_or_else(|| panic!("no base is named {name:?}"))
    }

    fn empty() -> Self {
        let state =
            State { step: 0, garrisons: vec![], growth: vec![], troops: vec![], opponents: vec![] };
        Self { map: Map { points: vec![], speed: 1 }, state, names: vec![] }
    }

    fn read(&mut self, words: &[&str]) {
        match *words {
            ["speed", speed] => self.map.speed = number(speed),
            ["step", step] => self.state.step = number(step),
            ["opponent", id, "power", power, "threshold", threshold, "locality", locality] => {
                let [power, locality] = [power, locality].map(number);
                let opponents = &mut self.state.opponents;
                opponents.push(Opponent { power, threshold: number(threshold), locality });
                assert_eq!(
                    opponents.len(),
                    number::<usize>(id),
                    "opponents are numbered from 1, in order"
                );
            }
            ["base", name, "at", x, y, "owner", owner, "units", units, "growth", growth] => {
                self.names.push(name.to_owned());
                self.map.points.push(Point { x: number(x), y: number(y) });
                self.state.garrisons.push(Garrison { owner: player(owner), units: number(units) });
                self.state.growth.push(number(growth));
            }
            ["troop", "owner", owner, "units", units, "from", from, "to", to, "lands", lands] => {
                let (from, to, lands) = (self.base(from), self.base(to), number(lands));
                let (owner, units) = (player(owner), number(units));
                let sent = lands - self.map.flight(from, to);
                assert!(sent < self.state.step && self.state.step < lands, "it is not in flight");
                let in_order = self.state.troops.last().is_none_or(|last| last.sent <= sent);
                assert!(in_order, "troops are listed in order of creation");
                self.state.troops.push(Troop { owner, units, from, to, sent, lands });
            }
            _ => panic!("unknown line {words:?}"),
        }
    }
}

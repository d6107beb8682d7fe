//! Checks a directory of fixtures. Each test file gives the `expect` lines of one their meaning.

use std::fmt::Debug;
use std::fs;
use std::ops::Deref;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use wargame::arena::fixture;
use wargame::rules::{BaseId, Player};

/// The arena's fixture, with look-ups that panic.
pub struct Fixture(fixture::Fixture);

impl Deref for Fixture {
    type Target = fixture::Fixture;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Fixture {
    pub fn base(&self, name: &str) -> BaseId {
        self.0.base(name).unwrap()
    }
}

/// Calls `check` with the words after each `expect` in `tests/fixtures/<directory>`. A panic
/// follows the file and line that caused it in the test's output.
pub fn check_all(directory: &str, mut check: impl FnMut(&Fixture, &[&str])) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(directory);
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        let fixture = Fixture(fixture::Fixture::load(&path).unwrap());
        assert!(!fixture.expectations.is_empty(), "{} expects nothing", path.display());
        for (line, words) in &fixture.expectations {
            println!("{}:{line}: {}", path.display(), words.join(" "));
            check(&fixture, &words.iter().map(String::as_str).collect_vec());
        }
    }
}

pub fn number<T: FromStr<Err: Debug>>(word: &str) -> T {
    word.parse().unwrap_or_else(|error| panic!("{word:?} is not a number: {error:?}"))
}

#[allow(dead_code, reason = "not every directory's expectations name a player")]
pub fn player(word: &str) -> Player {
    fixture::player(word).unwrap()
}

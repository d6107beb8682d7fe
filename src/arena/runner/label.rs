//! A contestant's *label*: its options in one line, as result files and replays hold them. In a
//! result file its build follows in brackets.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};

use super::Contestant;
use crate::arena::table::printable;
use crate::bot::Effort;

const LONGEST_NAME: usize = 40;

/// What the user calls a contestant.
#[derive(Clone, Debug)]
pub struct Name(String);

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim();
        ensure!(
            (1..=LONGEST_NAME).contains(&name.chars().count()),
            "a name has 1 to {LONGEST_NAME} characters"
        );
        ensure!(
            !name.contains(char::is_control) && !name.contains("--"),
            "a name has no control codes and no \"--\""
        );
        Ok(Self(name.to_owned()))
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.time_limit().as_secs_f64();
        f.write_str(&printable(&match self {
            Self::BuiltIn(Effort::Budget(_)) => format!("built-in --budget {seconds}"),
            Self::BuiltIn(Effort::Work(work)) => format!("built-in --work {work}"),
            Self::Varied(effort, variation) => format!("{}{variation}", Self::BuiltIn(*effort)),
            Self::Exec { program, .. } => format!("exec {program} --time-limit {seconds}"),
            Self::Named(Name(name), contestant) => format!("{contestant} --name {name}"),
        }))
    }
}

/// The options in `label` apart from the name, and the name.
fn split_name(label: &str) -> (&str, Option<&str>) {
    let label = label.rsplit_once(" (build ").map_or(label, |(label, _)| label);
    match label.rsplit_once(" --name ") {
        Some((options, name)) if !name.contains("--") => (options, Some(name)),
        _ => (label, None),
    }
}

/// The `--name` in `label`.
pub fn name_of(label: &str) -> Option<&str> {
    split_name(label).1
}

/// The arguments that choose the contestant of `label`.
pub fn arguments_of(label: &str) -> Option<Vec<&str>> {
    let (options, _) = split_name(label);
    if let Some(options) = options.strip_prefix("built-in ") {
        let mut parts = options.splitn(2, " --weights ");
        let mut words: Vec<_> = parts.next()?.split(' ').collect();
        let is_known = |pair: &[&str]| matches!(pair, ["--budget" | "--work" | "--set", _]);
        let all_known = words.chunks(2).all(is_known);
        words.extend(parts.flat_map(|path| ["--weights", path]));
        return all_known.then_some(words);
    }
    let (command, rest) = options.strip_prefix("exec ")?.rsplit_once(" --time-limit ")?;
    Some(vec!["--exec", command, "--time-limit", rest.split(' ').next()?])
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::arena::runner::{Variation, WeightsFile};
    use crate::strategy::weights::Weights;

    #[test]
    fn a_label_gives_back_its_arguments_and_its_name() {
        let (command, time_limit) =
            ("'my bot' --time-limit 3 --name x", Duration::from_millis(2500));
        let exec = Contestant::Exec { program: command.parse().unwrap(), time_limit };
        let file = Some(WeightsFile { path: "my w.txt".into(), weights: Weights::embedded() });
        let varied = Contestant::Varied(Effort::Work(7), Variation { file, settings: vec![] });
        for (contestant, arguments) in [
            (Contestant::BuiltIn(Effort::Work(7)), vec!["--work", "7"]),
            (Contestant::BuiltIn(Effort::Budget(time_limit)), vec!["--budget", "2.5"]),
            (varied, vec!["--work", "7", "--weights", "my w.txt"]),
            (exec, vec!["--exec", command, "--time-limit", "2.5"]),
        ] {
            let named = Contestant::Named("new one".parse().unwrap(), contestant.clone().into());
            for (contestant, name) in [(contestant, None), (named, Some("new one"))] {
                let label = format!("{contestant} (build 0a)");
                assert_eq!(arguments_of(&label).as_ref(), Some(&arguments));
                assert_eq!(name_of(&label), name);
            }
        }
        assert_eq!(arguments_of("someone else"), None);
    }
}

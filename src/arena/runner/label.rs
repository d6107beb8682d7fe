//! A contestant's *label*: its settings in one line, as result files and replays name it.

use std::fmt;

use super::Contestant;
use crate::bot::Effort;

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.time_limit().as_secs_f64();
        match self {
            Self::BuiltIn(Effort::Budget(_)) => write!(f, "built-in --budget {seconds}"),
            Self::BuiltIn(Effort::Work(work)) => write!(f, "built-in --work {work}"),
            Self::Exec { program, .. } => {
                let command = program.to_string().replace(char::is_control, " ");
                write!(f, "exec {command} --time-limit {seconds}")
            }
        }
    }
}

/// The arguments that choose the contestant of `label`, which may have more words after it.
pub fn arguments_of(label: &str) -> Option<Vec<&str>> {
    if let Some(settings) = label.strip_prefix("built-in ") {
        let words: Vec<_> = settings.split(' ').take(2).collect();
        return matches!(words[..], ["--budget" | "--work", _]).then_some(words);
    }
    let (command, rest) = label.strip_prefix("exec ")?.rsplit_once(" --time-limit ")?;
    Some(vec!["--exec", command, "--time-limit", rest.split(' ').next()?])
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_label_gives_back_its_arguments() {
        let (command, time_limit) = ("'my bot' --time-limit 3", Duration::from_millis(2500));
        let exec = Contestant::Exec { program: command.parse().unwrap(), time_limit };
        for (contestant, arguments) in [
            (Contestant::BuiltIn(Effort::Work(7)), vec!["--work", "7"]),
            (Contestant::BuiltIn(Effort::Budget(time_limit)), vec!["--budget", "2.5"]),
            (exec, vec!["--exec", command, "--time-limit", "2.5"]),
        ] {
            assert_eq!(arguments_of(&format!("{contestant} (build 0a)")), Some(arguments));
        }
        assert_eq!(arguments_of("someone else"), None);
    }
}

//! The `wargame` program: its arguments, and the loop that puts a [`Bot`] on the wire.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crate::bot::{Bot, Effort, Faults};
use crate::clock::Harness;
use crate::protocol::player::{Reader, write_orders};
use crate::protocol::{Position, WireError};

/// The contest's limit for one game.
pub const CONTEST_BUDGET: Duration = Duration::from_secs(15);
const LONGEST_BUDGET_SECONDS: f64 = 1e6;
const MOST_WORK: u64 = 1_000_000_000;
/// The exit status for a mistake in how the program was started.
const MISUSE: u8 = 2;

const HELP: &str = "\
wargame plays AbstractWars (Topcoder TCO17 Marathon Round 2). A tester starts it and
talks to it on standard input and output.

Usage: wargame [--budget SECONDS | --work N]

Options:
  --budget SECONDS  The time limit for the whole game, as a referee measures it [default: 15]
  --work N          A fixed amount of search in place of the clock, so that a game repeats
                    exactly; one unit is about a millisecond
  -h, --help        Print this help
  -V, --version     Print the version

Examples:
  wargame-arena play --seed 3 --exec \"wargame --budget 1\"
  java -jar tester.jar -exec wargame -seed 3 -novis";

/// Runs the program on this process's arguments and streams.
pub fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into()).collect();
    let words: Vec<&str> = arguments.iter().flat_map(|argument| argument.splitn(2, '=')).collect();
    let effort = match words[..] {
        ["-h" | "--help"] => return finish(io::stdout(), HELP, 0),
        ["-V" | "--version"] => {
            return finish(io::stdout(), concat!("wargame ", env!("CARGO_PKG_VERSION")), 0);
        }
        [] => Ok(Effort::Budget(CONTEST_BUDGET)),
        ["--budget", seconds] => parse_seconds(seconds).map(Effort::Budget),
        ["--work", amount] => parse_work(amount).map(Effort::Work),
        _ => Err(format!("expected --budget SECONDS, --work N or --help, found {arguments:?}")),
    };
    match effort {
        Err(reason) => finish(io::stderr(), &format!("wargame: {reason}"), MISUSE),
        Ok(_) if io::stdin().is_terminal() => finish(io::stderr(), HELP, MISUSE),
        Ok(effort) => match serve(io::stdin().lock(), io::stdout().lock(), effort) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => finish(io::stderr(), &format!("wargame: {error}"), 1),
        },
    }
}

fn finish(mut sink: impl Write, last_words: &str, status: u8) -> ExitCode {
    // With nobody listening, the status is all that is left to say.
    let _ = writeln!(sink, "{last_words}");
    status.into()
}

/// Reads a time limit.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|s| (0.001..=LONGEST_BUDGET_SECONDS).contains(s));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        format!("expected 0.001 to {LONGEST_BUDGET_SECONDS} seconds, such as 0.5, found {text:?}")
    })
}

/// Reads an amount of work.
pub fn parse_work(text: &str) -> Result<u64, String> {
    let amount = text.parse().ok().filter(|&amount| amount <= MOST_WORK);
    amount.ok_or_else(|| format!("expected 0 to {MOST_WORK} units of work, found {text:?}"))
}

/// Plays one game: answers every message of `input` until it ends.
pub fn serve(input: impl Read, output: impl Write, effort: Effort) -> Result<(), WireError> {
    let (mut reader, mut output) = (Reader::new(input), BufWriter::new(output));
    let Some(arrival) = reader.wait()? else { return Ok(()) };
    let map = reader.map()?;
    let bases = map.bases();
    let budget = match effort {
        Effort::Budget(budget) => Some(budget.min(arrival.time_left.unwrap_or(budget))),
        Effort::Work(_) => None,
    };
    let mut bot = Bot::new(map, budget.map_or(effort, Effort::Budget));
    let mut harness = budget.map(|budget| Harness::new(budget, arrival.at));
    write_orders(&mut output, &[])?;

    let mut position = Position::default();
    loop {
        if let Some(harness) = &mut harness {
            harness.answered(Instant::now());
        }
        let Some(arrival) = reader.wait()? else { return Ok(()) };
        reader.position(bases, &mut position)?;
        if let Some(harness) = &mut harness {
            bot.set_time_left(harness.arrived(arrival.at, arrival.time_left));
        }
        let faults = bot.faults();
        let orders = bot.play(&position, arrival.at);
        // Before the answer, after which a tester may end the process.
        report(&mut io::stderr(), faults, bot.faults());
        write_orders(&mut output, &orders)?;
        bot.answered();
    }
}

/// Writes each count that has risen, in the form that contest runners collect.
fn report(sink: &mut impl Write, before: Faults, now: Faults) {
    for (name, before, now) in [
        ("panics", before.panics, now.panics),
        ("illegal_orders", before.illegal_orders, now.illegal_orders),
    ] {
        if now > before {
            // The game goes on even if nobody listens.
            let _ = writeln!(sink, "[DATA] {name} = {now}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_reported_when_it_rises() {
        let counts = [(0, 0), (1, 0), (1, 0), (2, 3)]
            .map(|(panics, illegal_orders)| Faults { panics, illegal_orders });
        let mut text = Vec::new();
        counts.array_windows().for_each(|&[before, after]| report(&mut text, before, after));
        assert_eq!(text, b"[DATA] panics = 1\n[DATA] panics = 2\n[DATA] illegal_orders = 3\n");
    }
}

//! The workbench's command line. Each subcommand's arguments live in a file of its own.

mod bench;
mod bound;
mod compare;
mod contestant;
mod duel;
mod explain;
mod fixture;
mod games;
mod moment;
mod play;
mod signature;
mod tune;
mod view;
mod watch;

use std::io::{self, Write};
use std::panic;
use std::process::{self, ExitCode};

use clap::{Parser, Subcommand};

/// A workbench for AbstractWars players: run games, compare results, see what happened.
#[derive(Parser)]
#[command(name = "wargame-arena", version)]
#[command(after_help = "Example:\n  wargame-arena play --seed 3 --budget 1")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Bench(bench::Arguments),
    Compare(compare::Arguments),
    Duel(duel::Arguments),
    Tune(tune::Arguments),
    View(view::Arguments),
    Watch(watch::Arguments),
    Explain(explain::Arguments),
    Fixture(fixture::Arguments),
    Bound(bound::Arguments),
    Signature(signature::Arguments),
}

/// The status of a program that SIGPIPE ends.
const CUT_OFF: i32 = 141;

fn main() -> ExitCode {
    end_quietly_when_output_closes();
    let result = match Arguments::parse().command {
        Command::Play(arguments) => arguments.run(),
        Command::Bench(arguments) => arguments.run(),
        Command::Compare(arguments) => arguments.run(),
        Command::Duel(arguments) => arguments.run(),
        Command::Tune(arguments) => arguments.run(),
        Command::View(arguments) => arguments.run(),
        Command::Watch(arguments) => arguments.run(),
        Command::Explain(arguments) => arguments.run(),
        Command::Fixture(arguments) => arguments.run(),
        Command::Bound(arguments) => arguments.run(),
        Command::Signature(arguments) => arguments.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whether the output went to a reader that had seen enough, such as `head`.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Turns the panic of `println!` or `eprintln!` on a closed pipe into an exit. SIGPIPE cannot do
/// that here, since a player that closes its input would raise it too.
fn end_quietly_when_output_closes() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload().downcast_ref::<String>() {
        Some(text) if text.starts_with("failed printing to") && text.contains("Broken pipe") => {
            process::exit(CUT_OFF)
        }
        _ => report(panic),
    }));
}

//! The submission: a player of AbstractWars on standard input and output.

fn main() -> std::process::ExitCode {
    wargame::submission::main()
}

//! The `wargame` program on clean, untidy, broken and surprising input.

use std::assert_matches;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use wargame::bot::Effort;
use wargame::protocol::WireError;
use wargame::protocol::player::Reader;
use wargame::submission::serve;

const MAP: &str = "6 10 10 200 20 30 300 5 ";
const STEP_0: &str = "6 0 9 1 4 0 7 0 ";
const STEP_1: &str = "6 0 10 1 6 0 9 0 ";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn wargame(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wargame"));
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str], input: &[u8]) -> Run {
    let mut child = wargame(arguments).stdin(Stdio::piped()).spawn().unwrap();
    // It may stop reading at the first fault.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Plays `input`, whose spaces stand for line ends.
fn play(input: &str) -> Run {
    run(&["--work", "1"], input.replace(' ', "\n").as_bytes())
}

/// The number of answers in `output`, that to the map included.
fn answers(output: &str) -> usize {
    let mut numbers = output.lines().map(|line| line.parse::<usize>().unwrap());
    let mut count = 0;
    while let Some(length) = numbers.next() {
        assert_eq!(numbers.by_ref().take(length).count(), length);
        count += 1;
    }
    count
}

#[test]
fn input_may_end_between_any_messages() {
    let messages = [MAP, STEP_0, STEP_1];
    for count in 0..=messages.len() {
        let Run { status, stdout, stderr } = play(&messages[..count].concat());
        assert_eq!((status, answers(&stdout), stderr.as_str()), (0, count, ""));
    }
}

#[test]
fn input_that_ends_inside_a_message_is_an_error() {
    let input = [MAP, STEP_0].concat();
    for end in (1..input.len() - 1).filter(|end| !(MAP.len() - 1..=MAP.len()).contains(end)) {
        let result = serve(&input.as_bytes()[..end], Vec::new(), Effort::Work(1));
        assert_matches!(result, Err(WireError::Ended { .. }), "{:?}", &input[..end]);
    }
}

#[test]
fn line_ends_and_blanks_do_not_matter() {
    let input = [MAP, STEP_0, STEP_1].concat();
    let clean = play(&input).stdout;
    for separator in ["\r\n", " ", " \t\r\n\r\n  "] {
        let untidy = run(&["--work=1"], format!(" {input}").replace(' ', separator).as_bytes());
        assert_eq!((untidy.status, &untidy.stdout), (0, &clean), "{separator:?}");
    }
}

#[test]
fn a_time_line_has_no_answer() {
    let timed = play(&format!("time 900 {MAP}time 800 {STEP_0}time -5 {STEP_1}time 1 "));
    assert_eq!((timed.status, answers(&timed.stdout)), (0, 3));

    let input = format!("time 1500\n{MAP}{STEP_0}");
    let mut reader = Reader::new(input.as_bytes());
    assert_eq!(reader.wait().unwrap().unwrap().time_left, Some(Duration::from_millis(1500)));
    reader.map().unwrap();
    assert_eq!(reader.wait().unwrap().unwrap().time_left, None);
}

#[test]
fn bad_input_gets_one_line_that_names_the_fault() {
    let crowd = format!("{MAP}6 0 9 1 4 0 7 404 {}", "1 100000 5 5 ".repeat(101));
    for (input, fault) in [
        ("hello".to_owned(), "found \"hello\""),
        ("two".into(), "found \"two\""),
        ("time soon".into(), "milliseconds"),
        ("-4".into(), "is -4, but must be 4 to 200"),
        ("2000000000".into(), "is 2000000000"),
        ("9".repeat(100_000), "999..."),
        ("\u{1b}\0".into(), r"\u{1b}\0"),
        ("5 1 1 2 2 3".into(), "not a multiple of 2"),
        ("4 1 1 600 2 3".into(), "x coordinate is 600"),
        ("4 7 7 7 7 3".into(), "two bases stand at (7, 7)"),
        ("4 1 1 2 2 0".into(), "speed is 0"),
        (format!("{MAP}4 0 9 1 4 0"), "list of bases is 4, but must be 6"),
        (format!("{MAP}6 5 9"), "owner is 5"),
        (format!("{MAP}6 0 -1"), "units is -1"),
        (format!("{MAP}6 0 1.5"), "found \"1.5\""),
        (format!("{MAP}6 0 9 1 4 0 7 3"), "not a multiple of 4"),
        (format!("{MAP}6 0 9 1 4 0 7 4000000000"), "list of troops is 4000000000"),
        (format!("{MAP}6 0 9"), "ended before an owner"),
        (crowd, "sum of all units"),
    ] {
        let Run { status, stderr, .. } = play(&input);
        assert_eq!((status, stderr.lines().count()), (1, 1), "{stderr}");
        assert!(stderr.contains(fault), "{stderr} lacks {fault}");
    }
}

#[test]
fn surprising_positions_are_answered() {
    let positions = [
        STEP_0,
        "6 0 1700 1 100000 0 7 0 ",
        "6 0 9 1 4 0 7 12 0 50 599 599 4 100000 0 0 1 0 10 10 ",
        "6 4 0 3 0 2 0 0 ",
        STEP_1,
    ];
    let Run { status, stdout, stderr } = play(&format!("{MAP}{}", positions.concat()));
    assert_eq!((status, answers(&stdout), stderr.as_str()), (0, 1 + positions.len(), ""));
}

#[test]
fn a_game_may_go_on_past_its_last_step() {
    let (input, mut output) = (format!("{MAP}{}", STEP_0.repeat(2010)), Vec::new());
    serve(input.as_bytes(), &mut output, Effort::Work(1)).unwrap();
    assert_eq!(answers(str::from_utf8(&output).unwrap()), 2011);
}

#[test]
fn bad_arguments_are_named() {
    let cases: [&[&str]; 6] = [
        &["--fast"],
        &["--budget"],
        &["--budget", "NaN"],
        &["--budget", "0,5"],
        &["--work", "-1"],
        &["--budget", "1", "--work", "7"],
    ];
    for arguments in cases {
        let Run { status, stderr, .. } = run(arguments, b"");
        assert_eq!((status, stderr.lines().count()), (2, 1));
        assert!(stderr.contains(&format!("{:?}", arguments.last().unwrap())), "{stderr}");
    }
    assert!(run(&["--help"], b"").stdout.contains("--budget SECONDS"));
}

#[test]
#[cfg(target_os = "linux")]
fn at_a_terminal_it_says_how_to_play() {
    let terminal = std::fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
    let output = wargame(&[]).stdin(terminal).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("wargame-arena play"));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_submission_for_newer_cpus_alone_is_refused() {
    let script = concat!(env!("CARGO_TARGET_TMPDIR"), "/build-script");
    let rustc = Command::new("rustc").args(["--edition=2024", "build.rs", "-o", script]).status();
    assert!(rustc.unwrap().success());
    let verdict = |features: &str, variable: &str| {
        let output = Command::new(script)
            .envs([("RUSTC", "rustc"), ("TARGET", "x86_64-unknown-linux-gnu")])
            .envs([("CARGO_CFG_TARGET_FEATURE", features), (variable, "1")])
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert!(verdict("avx2,bmi2,sse2", "WARGAME_SUBMISSION").contains("require avx2, bmi2."));
    assert!(!verdict("crt-static,fxsr,sse,sse2", "WARGAME_SUBMISSION").contains("error"));
    assert!(!verdict("avx2,bmi2,sse2", "ANY_OTHER_BUILD").contains("error"));
}

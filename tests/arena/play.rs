//! `play`, and how the runner treats programs that misbehave.

mod commands;
mod debugging;
mod variations;

use wargame::arena::referee::{Referee, Seed};
use wargame::protocol::player::write_orders;
use wargame::protocol::tester::position_message;
use wargame::rules::Order;

use crate::{Folder, IDLE, IDLE_ON_1, assert_has};

const PIPE_BUFFER: usize = 1 << 16;

/// The standard output and error of seed 1, played by a shell script.
fn play_script(script: &str, options: &str) -> (String, String) {
    let folder = Folder::new();
    folder.write("bot.sh", script);
    folder.run(&format!("play --exec 'sh bot.sh' {options}"), true)
}

#[test]
fn a_program_gets_the_official_score() {
    let (stdout, stderr) = play_script(&format!("echo '[DATA] x = 1' >&2; {IDLE}"), "");
    assert_eq!(stdout.lines().last(), Some(format!("Score = {IDLE_ON_1}").as_str()));
    assert_eq!(stderr, "[DATA] x = 1\n");
    assert_eq!(stdout.contains("Peak memory"), cfg!(target_os = "linux"));
    assert_has(&play_script("yes '0\r' & cat >/dev/null", "").0, IDLE_ON_1);
}

#[test]
fn a_game_without_a_base_scores_nothing() {
    assert_has(&Folder::new().output("play --seed 4359 --work 1"), "Score = 0.0\n");
}

#[test]
fn bad_seeds_are_refused_by_name() {
    let folder = Folder::new();
    for seed in ["0", "922337203685477581", "-922337203685477581", "99999999999999999999"] {
        let error = folder.error(&format!("play --seed {seed}")).replace('"', "");
        assert_has(&error, &format!("seed {seed} is"));
    }
    assert_has(&folder.output("play --seed -5 --work 0"), "Seed -5: bases 63");
}

#[test]
fn a_failing_program_forfeits_with_the_reason() {
    let answer = |lines: &str| format!("printf '0\\n{lines}'; cat >/dev/null");
    for (script, reason) in [
        ("exit 3".to_owned(), "stopped before the answer to the map (exit status: 3)"),
        ("echo 0; echo 0; kill -TERM $$".into(), "step 1: stopped before"),
        (answer("ready\\n"), "found \"ready\""),
        (answer(" 0\\n"), "found \" 0\""),
        (answer("\\n"), "found \"\""),
        (answer("-2\\n"), "is -2"),
        (answer("3\\n"), "not a multiple of 2"),
        (answer("42\\n"), "is 42, but must be 0 to 40"),
        (answer("2000000000\\n"), "is 2000000000"),
        ("cat /dev/zero".into(), "endless line"),
        ("yes >&2; true".into(), "flooded stderr"),
    ] {
        let (stdout, _) = play_script(&script, "--time-limit 600");
        assert_has(&stdout, reason);
        assert_has(&stdout, "Score = -1.0");
    }
}

#[test]
fn a_program_that_stops_answering_or_reading_runs_out_of_time() {
    for script in ["sleep 600", "yes 0", "echo 0; while sleep 0.1; do echo 0; done"] {
        assert_has(&play_script(script, "--time-limit 0.3").0, "ran out of time");
    }
}

#[test]
fn a_crash_behind_a_wrapper_is_no_timeout() {
    let crash = "sh -c 'read -r _; echo 0; exit 139'";
    let (stdout, _) = play_script(&format!("sleep 600 & exec {crash}"), "--time-limit 600");
    assert_has(&stdout, "stopped before its answer (exit status: 139)");
    let (stdout, _) = play_script(&format!("{crash}; cat >/dev/null; exit 139"), "--time-limit 1");
    assert_has(&stdout, "crashed behind a wrapper");
    assert_has(&stdout, "(exit status: 139)");
}

#[test]
fn illegal_orders_are_counted_and_the_game_goes_on() {
    let (stdout, _) = play_script(&format!("printf '0\\n4\\n-1\\n0\\n0\\n0\\n'; {IDLE}"), "");
    assert_has(&stdout, "Ignored orders: 2, first at step 0: a base index is out of range");
    assert_has(&stdout, IDLE_ON_1);
}

#[test]
fn messages_may_be_larger_than_a_pipe_buffer() {
    let mut referee = Referee::new(Seed::new(18).unwrap());
    let (mut answers, mut largest) = (b"0\n".to_vec(), 0);
    while !referee.is_over() {
        let (map, state) = (referee.map(), referee.state());
        let farthest = |from| (0..map.bases()).max_by_key(|&to| map.flight(from, to)).unwrap();
        let senders = state.own_bases().filter(|_| state.step < 350);
        let orders: Vec<_> = senders.map(|from| Order { from, to: farthest(from) }).collect();
        if state.step == 350 {
            largest = position_message(&referee.position()).len();
        }
        write_orders(&mut answers, &orders).unwrap();
        referee.play(&orders);
    }
    assert!(largest > PIPE_BUFFER, "{largest}");
    let folder = Folder::new();
    folder.write("answers", answers);
    let stdout = folder.output("play --seed 18 --exec \"sh -c 'cat answers & cat >/dev/null'\"");
    assert_has(&stdout, &format!("Score = {}", referee.score()));
}

#[cfg(target_os = "linux")]
mod leftovers {
    use procfs::process::Process;
    use rustix::process::{Pid, Signal, kill_process};

    use crate::{Folder, IDLE, eventually};

    /// Starts two children that ignore their input, one of them in a process group of its own.
    const WRAPPER: &str = "
        sleep 600 & echo $! >>children
        timeout 600 sh -c 'echo $$ >>children; exec sleep 600' &
        until [ $(wc -l <children) = 2 ]; do sleep 0.01; done
    ";

    fn living_children(folder: &Folder) -> usize {
        let lives = |id: &&str| {
            let stat = Process::new(id.parse().unwrap()).and_then(|process| process.stat());
            stat.is_ok_and(|stat| stat.state != 'Z')
        };
        folder.read("children").lines().filter(lives).count()
    }

    #[test]
    fn no_process_outlives_its_game() {
        let folder = Folder::new();
        folder.write("bot.sh", format!("{WRAPPER}{IDLE}"));
        folder.output("play --exec 'sh bot.sh'");
        assert_eq!(folder.read("children").lines().count(), 2);
        eventually(|| living_children(&folder) == 0);
    }

    #[test]
    fn no_process_outlives_an_interrupted_arena() {
        for signal in [Signal::INT, Signal::KILL] {
            let folder = Folder::new();
            folder.write("bot.sh", format!("{WRAPPER}wait"));
            let mut arena = folder.command("play --exec 'sh bot.sh'").spawn().unwrap();
            eventually(|| living_children(&folder) == 2);
            kill_process(Pid::from_child(&arena), signal).unwrap();
            arena.wait().unwrap();
            eventually(|| living_children(&folder) == 0);
        }
    }
}

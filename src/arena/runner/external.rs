//! Another program as a contestant.
//!
//! One thread talks to the program and another drains its standard error, so the game's own thread
//! never blocks on a pipe and can stop waiting when the time is up.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::Signal;

use super::family::Family;
use super::{Answer, Failure, Outcome, Program, Seat};
use crate::protocol::{Position, WireError, tester};
use crate::rules::{Map, Order};

/// More standard error than this in one game is a flood.
const STDERR_LIMIT_MIB: u64 = 16;
/// How long to wait for the end of standard error, which only a daemon keeps open after the game.
const STDERR_PATIENCE: Duration = Duration::from_secs(2);
/// The program's clock stops at its answer; this allows for the hand-over between our threads.
const HAND_OVER: Duration = Duration::from_millis(100);

type Reply = Answer<Vec<Order>>;

pub(super) struct External {
    family: Family,
    messages: Sender<Vec<u8>>,
    replies: Receiver<Reply>,
    stderr: Receiver<Vec<u8>>,
}

impl External {
    pub fn start(program: &Program, bases: usize) -> Result<Self> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(command)
            .with_context(|| format!("cannot start {:?}", program.words()[0]))?;
        let stdin = family.leader.stdin.take().expect("piped");
        let stdout = family.leader.stdout.take().expect("piped");
        let errors = family.leader.stderr.take().expect("piped");

        let (messages, to_send) = channel();
        let (reply, replies) = channel();
        let (keep, stderr) = channel();
        let alarm = reply.clone();
        thread::spawn(move || talk(stdin, stdout, bases, to_send, reply));
        thread::spawn(move || keep.send(drain(errors, alarm)));
        Ok(Self { family, messages, replies, stderr })
    }

    fn exchange(&mut self, message: Vec<u8>, time_left: Duration) -> Reply {
        let start = Instant::now();
        self.messages.send(message).expect("the talking thread lives as long as its channel");
        let reply = self.replies.recv_timeout(time_left + HAND_OVER);
        reply.unwrap_or_else(|_| Err(Failure::OutOfTime(start.elapsed())))
    }

    /// Ends the program, and adds what is known of it to `outcome`.
    pub fn leave(mut self, outcome: &mut Outcome) {
        outcome.peak_memory = self.family.peak_memory();
        let status = self.family.end().ok();
        let own_end = status.filter(|status| status.signal() != Some(Signal::KILL.as_raw()));
        if let (Some(reason), Some(status)) = (&mut outcome.failure, own_end) {
            *reason = format!("{reason} ({status})");
        }
        outcome.stderr = self.stderr.recv_timeout(STDERR_PATIENCE).unwrap_or_default();
    }
}

impl Seat for External {
    fn greet(&mut self, map: &Map, time_left: Duration) -> Answer<()> {
        self.exchange(tester::map_message(map), time_left).map(|(_, time)| ((), time))
    }

    fn ask(&mut self, position: &Position, time_left: Duration) -> Reply {
        self.exchange(tester::position_message(position), time_left)
    }
}

/// Sends each message, the first of which is the map, and passes on its timed answer.
fn talk(
    mut stdin: ChildStdin,
    stdout: ChildStdout,
    bases: usize,
    messages: Receiver<Vec<u8>>,
    replies: Sender<Reply>,
) {
    let mut stdout = BufReader::new(stdout);
    for (index, message) in messages.into_iter().enumerate() {
        let start = Instant::now();
        let answer = match stdin.write_all(&message) {
            // After a broken pipe, the program's last output says more about what went wrong.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ if index == 0 => tester::read_greeting(&mut stdout).map(|()| Vec::new()),
            _ => tester::read_orders(&mut stdout, bases),
        };
        let reply = answer.map(|orders| (orders, start.elapsed())).map_err(|error| {
            Failure::Other(match error {
                WireError::Ended { what } => format!("stopped before {what}"),
                _ => format!("bad answer: {error}"),
            })
        });
        let _ = replies.send(reply);
    }
}

/// Collects standard error until it ends or becomes a flood.
fn drain(mut stderr: ChildStderr, alarm: Sender<Reply>) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut allowed = stderr.by_ref().take(STDERR_LIMIT_MIB << 20);
    if allowed.read_to_end(&mut kept).is_ok() && allowed.limit() == 0 {
        let reason = format!("flooded stderr with {STDERR_LIMIT_MIB} MiB");
        let _ = alarm.send(Err(Failure::Other(reason)));
        let _ = io::copy(&mut stderr, &mut io::sink());
    }
    kept
}

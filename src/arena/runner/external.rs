//! Another program as a contestant. A *wrapper* is a script that starts the real player.

use std::process::{ChildStdin, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::family::Family;
use super::pipes::{self, News, Reply, Request};
use super::{Answer, Failure, Outcome, Program, Seat, data};
use crate::arena::table::printable;
use crate::protocol::{Position, WireError, tester};
use crate::rules::{Map, Order};

/// How long a program has to exit once its input is closed, and to write a profile or the like.
const GRACE: Duration = Duration::from_secs(1);
/// How long to wait for the end of standard error, which only a daemon keeps open after the game.
const STDERR_PATIENCE: Duration = Duration::from_secs(2);
/// The program's clock stops at its answer; this allows for the hand-over between our threads.
const HAND_OVER: Duration = Duration::from_millis(100);
/// A shell's exit statuses for a command that cannot be run, and for one that is not found.
const NOT_STARTED: [i32; 2] = [126, 127];

pub(super) struct External<'a> {
    program: &'a Program,
    family: Family,
    stdin: Arc<ChildStdin>,
    requests: Sender<Request>,
    news: Receiver<News>,
    stderr: Receiver<Vec<u8>>,
    answers: Vec<u8>,
    /// Why the last message got no answer.
    silence: Option<Silence>,
}

#[derive(Clone, Copy, PartialEq)]
enum Silence {
    Stopped,
    OutOfTime,
}

impl<'a> External<'a> {
    pub fn start(program: &'a Program, bases: usize) -> Result<Self> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(command).map_err(|error| program.cannot_start(error))?;
        let stdin = Arc::new(family.leader.stdin.take().expect("piped"));
        let stdout = family.leader.stdout.take().expect("piped");
        let errors = family.leader.stderr.take().expect("piped");

        let (requests, to_send) = channel();
        let (tell, news) = channel();
        let (keep, stderr) = channel();
        let (alarm, shown) = (tell.clone(), program.shows_stderr);
        thread::spawn(move || pipes::talk(stdout, bases, to_send, tell));
        thread::spawn(move || keep.send(pipes::drain(errors, shown, alarm)));
        Ok(Self { program, family, stdin, requests, news, stderr, answers: vec![], silence: None })
    }

    fn exchange(&mut self, message: Vec<u8>, time_left: Duration) -> Answer<Vec<Order>> {
        let start = Instant::now();
        let request = (message, Arc::clone(&self.stdin));
        self.requests.send(request).expect("the talking thread lives as long as its channel");
        let (silence, failure) = match self.listen(start + time_left + HAND_OVER) {
            Some(News::Flood(reason)) => (None, Failure::Other(reason)),
            Some(News::Reply(Reply { orders, time, bytes })) => {
                self.answers.extend(bytes);
                match orders {
                    Ok(orders) => return Ok((orders, time)),
                    Err(WireError::Ended { what }) => {
                        (Some(Silence::Stopped), Failure::Other(format!("stopped before {what}")))
                    }
                    Err(error) => (None, Failure::Other(format!("bad answer: {error}"))),
                }
            }
            None if self.family.leader_failed() => {
                (Some(Silence::Stopped), Failure::Other("stopped before its answer".into()))
            }
            None => (Some(Silence::OutOfTime), Failure::OutOfTime(start.elapsed())),
        };
        self.silence = silence;
        Err(failure)
    }

    /// Waits for news until `deadline`, or until the program has failed: a child that it leaves
    /// behind may hold its output open.
    fn listen(&self, deadline: Instant) -> Option<News> {
        loop {
            let (failed, left) = (self.family.leader_failed(), deadline - Instant::now());
            let news = self.news.recv_timeout(left.min(GRACE)).ok();
            if news.is_some() || failed || left <= GRACE {
                return news;
            }
        }
    }
}

impl Seat for External<'_> {
    fn greet(&mut self, map: &Map, time_left: Duration) -> Answer<()> {
        self.exchange(tester::map_message(map), time_left).map(|(_, time)| ((), time))
    }

    /// The protocol cannot tell of the orders, so the program is asked and its answer is dropped.
    fn show(&mut self, position: &Position, _: &[Order], time_left: Duration) -> Answer<()> {
        self.ask(position, time_left).map(|(_, time)| ((), time))
    }

    fn ask(&mut self, position: &Position, time_left: Duration) -> Answer<Vec<Order>> {
        self.exchange(tester::position_message(position), time_left)
    }

    fn leave(mut self, outcome: &mut Outcome) -> Result<()> {
        outcome.peak_memory = self.family.peak_memory();
        drop(self.stdin);
        let status = self.family.end_within(GRACE)?;
        outcome.stderr = self.stderr.recv_timeout(STDERR_PATIENCE).unwrap_or_default();
        outcome.data = data::of_stderr(&outcome.stderr);
        outcome.answers = self.answers;

        let (Some(silence), Some(status)) = (self.silence, status) else { return Ok(()) };
        if outcome.answers.is_empty() && status.code().is_some_and(|c| NOT_STARTED.contains(&c)) {
            let stderr = String::from_utf8_lossy(&outcome.stderr);
            let last_words = printable(stderr.lines().last().unwrap_or_default());
            let cause = format!("a command is missing or cannot be run ({status}) {last_words}");
            return Err(self.program.cannot_start(cause.trim_end()));
        }
        let ended_without_answer = || {
            let late = self.news.recv_timeout(GRACE);
            matches!(late, Ok(News::Reply(Reply { orders: Err(WireError::Ended { .. }), .. })))
        };
        let reason = match silence {
            Silence::Stopped => outcome.failure.as_deref().unwrap_or_default(),
            Silence::OutOfTime if ended_without_answer() => {
                "crashed behind a wrapper or waited for more input: it gave no answer, and ended \
                 when its input was closed"
            }
            Silence::OutOfTime => return Ok(()),
        };
        outcome.failure = Some(format!("{reason} ({status})"));
        Ok(())
    }
}

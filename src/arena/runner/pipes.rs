//! The threads at a program's pipes. The game's own thread never blocks on a pipe, so it can stop
//! waiting when the time is up.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use crate::protocol::{WireError, tester};
use crate::rules::Order;

/// More standard error than this in one game is a flood.
const STDERR_LIMIT_MIB: u64 = 16;

/// A message, and the pipe for it. The pipe is only lent, so that it can be closed during a read.
pub(super) type Request = (Vec<u8>, Arc<ChildStdin>);

pub(super) struct Reply {
    pub orders: Result<Vec<Order>, WireError>,
    pub time: Duration,
    /// What was read, byte for byte.
    pub bytes: Vec<u8>,
}

pub(super) enum News {
    Reply(Reply),
    Flood(String),
}

/// A reader that copies all that it reads to a writer.
struct Tee<R, W>(R, W);

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        // The game goes on if nobody reads the copy.
        let _ = self.1.write_all(&buffer[..length]);
        Ok(length)
    }
}

/// Sends each message, the first of which is the map, and passes on its timed answer.
pub(super) fn talk(
    stdout: ChildStdout,
    bases: usize,
    requests: Receiver<Request>,
    news: Sender<News>,
) {
    let mut stdout = BufReader::new(Tee(stdout, Vec::new()));
    for (index, (message, stdin)) in requests.into_iter().enumerate() {
        let start = Instant::now();
        let written = (&*stdin).write_all(&message);
        drop(stdin);
        let orders = match written {
            // After a broken pipe, the program's last output says more about what went wrong.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ if index == 0 => tester::read_greeting(&mut stdout).map(|()| Vec::new()),
            _ => tester::read_orders(&mut stdout, bases),
        };
        let (time, unread) = (start.elapsed(), stdout.buffer().len());
        let Tee(_, copy) = stdout.get_mut();
        let bytes = copy.drain(..copy.len() - unread).collect();
        let _ = news.send(News::Reply(Reply { orders, time, bytes }));
    }
}

/// Collects standard error until it ends or becomes a flood. If it is `shown`, it also goes to ours.
pub(super) fn drain(mut stderr: ChildStderr, shown: bool, news: Sender<News>) -> Vec<u8> {
    let mut kept = Vec::new();
    let screen: Box<dyn Write> = if shown { Box::new(io::stderr()) } else { Box::new(io::sink()) };
    let mut allowed = Tee(&mut stderr, screen).take(STDERR_LIMIT_MIB << 20);
    if allowed.read_to_end(&mut kept).is_ok() && allowed.limit() == 0 {
        let _ = news.send(News::Flood(format!("flooded stderr with {STDERR_LIMIT_MIB} MiB")));
        let _ = io::copy(&mut stderr, &mut io::sink());
    }
    kept
}

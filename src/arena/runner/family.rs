//! A program's *family*: its process and all that it starts. None of them outlives the game.
//!
//! The family is one Unix session. A *guard* process waits on a pipe from the arena and kills the
//! session when the pipe closes, which it does however the arena ends, SIGKILL included.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, WaitId, WaitIdOptions, WaitIdStatus, waitid};

/// `pkill` reaches the members that have left the process group, as `timeout` does. That of macOS has
/// no `-s`.
const GUARD: &str = r#"
    read -r leader || exit
    read -r _
    kill -s KILL -- "-$leader"
    pkill -KILL -s "$leader"
"#;

pub(super) struct Family {
    pub leader: Child,
    guard: Child,
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        // SAFETY: `setsid` is one system call, which may be made between fork and exec.
        unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        let leader = command.spawn().inspect_err(|_| drop(guard.wait()))?;
        let family = Self { leader, guard };
        writeln!(family.guard.stdin.as_ref().expect("piped"), "{}", family.leader.id())?;
        Ok(family)
    }

    /// The sum of the living members' peak resident bytes.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> Option<u64> {
        let session = self.leader.id() as i32;
        procfs::process::all_processes()
            .ok()?
            .flatten()
            .filter(|process| process.stat().is_ok_and(|stat| stat.session == session))
            .filter_map(|process| Some(process.status().ok()?.vmhwm? * 1024))
            .reduce(|sum, bytes| sum + bytes)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn peak_memory(&self) -> Option<u64> {
        None
    }

    /// How the leader has ended, if it has. It is not reaped.
    fn leader_status(&self) -> Option<WaitIdStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::Pid(Pid::from_child(&self.leader)), options).ok()?
    }

    /// Whether the leader has ended, and not with success.
    pub fn leader_failed(&self) -> bool {
        self.leader_status().is_some_and(|status| status.exit_status() != Some(0))
    }

    /// Gives the leader some time to end, and kills the family. Returns how the leader ended, if it
    /// did so by itself.
    pub fn end_within(&mut self, grace: Duration) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        while self.leader_status().is_none() {
            if start.elapsed() > grace {
                return self.end().map(|_| None);
            }
            thread::sleep(Duration::from_millis(1));
        }
        self.end().map(Some)
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        // Waiting closes the guard's pipe. The leader is reaped last, so its id is not reused.
        self.guard.wait()?;
        self.leader.kill()?;
        self.leader.wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

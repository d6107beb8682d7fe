//! Notices a *pause* of this process: Ctrl-Z, SIGSTOP, a frozen container or a machine asleep.
//!
//! A stop ends with SIGCONT. The others show as a gap between two heartbeats on the wall clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, SystemTime};

use signal_hook::consts::SIGCONT;

const HEARTBEAT: Duration = Duration::from_millis(100);
/// No load keeps a thread waiting for this long.
const GAP: Duration = Duration::from_secs(1);

struct Watch {
    continued: Arc<AtomicBool>,
    last_beat: SystemTime,
    pauses: u64,
}

static WATCH: LazyLock<Mutex<Watch>> = LazyLock::new(|| {
    let continued = Arc::default();
    signal_hook::flag::register(SIGCONT, Arc::clone(&continued)).expect("SIGCONT can be caught");
    thread::spawn(|| {
        loop {
            thread::sleep(HEARTBEAT);
            pauses();
        }
    });
    Mutex::new(Watch { continued, last_beat: SystemTime::now(), pauses: 0 })
});

/// A count that differs between two calls if the process was paused between them.
pub fn pauses() -> u64 {
    let mut watch = WATCH.lock().expect("no holder panics");
    let now = SystemTime::now();
    let slept = now.duration_since(watch.last_beat).is_ok_and(|gap| gap > GAP);
    watch.pauses += u64::from(watch.continued.swap(false, Ordering::Relaxed) || slept);
    watch.last_beat = now;
    watch.pauses
}

//! The terminal, borrowed: it is given back on a return, an error, a panic or a signal.

use std::io::{self, IsTerminal};
use std::{panic, thread};

use anyhow::{Context, Result, ensure};
use ratatui::DefaultTerminal;
use ratatui::crossterm::{cursor, execute};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

pub(super) struct Screen {
    pub terminal: DefaultTerminal,
}

impl Screen {
    pub fn open() -> Result<Self> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "watch needs a terminal, and its input or output is not one; \
             `view REPLAY --html FILE` writes a page instead"
        );
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        thread::spawn(move || {
            for signal in &mut signals {
                let _no_more_drawing = io::stdout().lock();
                restore();
                let _ = emulate_default_handler(signal);
            }
        });
        let terminal = ratatui::try_init().inspect_err(|_| restore());
        let screen = Self { terminal: terminal.context("cannot set up the terminal")? };

        // Ratatui's hook restores the terminal, but a panic of the bot does not end the show.
        let (restoring_hook, owner) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == owner {
                restoring_hook(panic);
            }
        }));
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if !thread::panicking() {
            restore();
        }
    }
}

/// Errors are dropped: they mean that the terminal is gone.
fn restore() {
    let _ = ratatui::try_restore();
    let _ = execute!(io::stdout(), cursor::Show);
}

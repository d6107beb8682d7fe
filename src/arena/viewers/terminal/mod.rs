//! A game in the terminal: a replay, or a *live* game that another thread plays meanwhile.

mod heat_map;
mod layout;
mod players;
mod screen;
mod transport;

use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use screen::Screen;
use transport::Transport;

use crate::arena::referee::Seed;
use crate::arena::replay::{Answer, Playback, Replay};
use crate::arena::runner::{self, Contestant, Outcome};

/// The time between two pictures.
const TICK: Duration = Duration::from_millis(40);

/// What the thread of a live game reports.
enum News {
    Step(Answer),
    End(Result<Outcome>),
}

/// A game, as far as it is known.
struct Show {
    seed: String,
    player: String,
    playback: Playback,
    /// How it ended; `None` while it is live.
    result: Option<String>,
}

/// Shows `replay`, whose playback is `playback`, until the user quits.
pub fn watch_replay(replay: &Replay, playback: Playback) -> Result<()> {
    let result = Some(result(replay.score.unwrap_or(f64::NAN), replay.forfeit.as_deref()));
    let show = Show { seed: replay.seed.clone(), player: replay.player.clone(), playback, result };
    watch(Screen::open()?, show, channel().1)
}

/// Shows the game of `seed` while it is played, until the user quits. A game that is not over by
/// then runs on until the process exits.
pub fn watch_live(seed: Seed, contestant: Contestant) -> Result<()> {
    let screen = Screen::open()?;
    let (player, playback) = (contestant.to_string(), Playback::new(seed));
    let (report, news) = channel();
    thread::spawn(move || {
        let observe = |turn: runner::Turn<'_>| drop(report.send(News::Step(turn.into())));
        drop(report.send(News::End(runner::play_observed(seed, &contestant, observe))));
    });
    watch(screen, Show { seed: seed.to_string(), player, playback, result: None }, news)
}

fn result(score: f64, forfeit: Option<&str>) -> String {
    forfeit.map_or_else(|| format!("score {score:.2}"), |reason| format!("forfeit: {reason}"))
}

fn watch(mut screen: Screen, mut show: Show, news: Receiver<News>) -> Result<()> {
    let mut transport = Transport::default();
    let mut clock = Instant::now();
    let mut drawn = None;
    loop {
        for item in news.try_iter() {
            match item {
                News::Step(answer) => show.playback.push(answer)?,
                News::End(outcome) => {
                    let Outcome { score, failure, .. } = outcome?;
                    show.result = Some(result(score, failure.as_deref()));
                }
            }
        }
        let (last_step, is_live) = (show.playback.frames().len() - 1, show.result.is_none());
        let now = Instant::now();
        transport.pass(now - clock, last_step, is_live);
        clock = now;

        let wanted = Some((transport.step(), last_step, is_live, transport.status()));
        if drawn != wanted {
            screen.terminal.draw(|frame| layout::draw(frame, &show, &transport))?;
            drawn = wanted;
        }

        let mut patience = TICK;
        while event::poll(patience)? {
            match event::read()? {
                Event::Key(key) if quits(key) => return Ok(()),
                Event::Key(key) => transport.press(key, last_step, is_live),
                _ => drawn = None,
            }
            patience = Duration::ZERO;
        }
    }
}

fn quits(key: KeyEvent) -> bool {
    matches!(
        (key.code, key.modifiers),
        (KeyCode::Char('q') | KeyCode::Esc, _) | (KeyCode::Char('c'), KeyModifiers::CONTROL)
    )
}

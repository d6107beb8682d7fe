//! A game in the terminal: a replay, or a *live* game that another thread plays meanwhile.

mod focus;
mod heat_map;
mod layout;
mod panel;
mod players;
mod screen;
mod transport;

use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use focus::Focus;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use screen::Screen;
use transport::Transport;

use crate::arena::referee::{GameId, Referee};
use crate::arena::replay::{Answer, Ending, Playback, Replay};
use crate::arena::runner::{self, Contestant, Outcome};
use crate::rules::Step;

/// The time between two pictures.
const TICK: Duration = Duration::from_millis(40);

/// What the thread of a live game reports.
enum News {
    Step(Answer),
    End(Result<Outcome>),
}

/// A game, as far as it is known.
struct Show {
    title: String,
    player: String,
    playback: Playback,
    /// How it ended; `None` while it is live.
    result: Option<String>,
}

/// Shows `replay`, whose playback is `playback`, until the user quits. It starts paused on `step`,
/// if one is given.
pub fn watch_replay(replay: &Replay, playback: Playback, step: Option<Step>) -> Result<()> {
    step.map(|step| playback.check(step)).transpose()?;
    let first = *playback.steps().start();
    let result =
        Some(result(&playback, replay.score.unwrap_or(f64::NAN), replay.forfeit.as_deref()));
    let show = Show { title: replay.title(first), player: replay.player.clone(), playback, result };
    watch(Screen::open()?, show, channel().1, step)
}

/// Shows the game `id` while it is played, until the user quits. A game that is not over by
/// then runs on until the process exits. The show pauses on `step`, if one is given.
pub fn watch_live(id: GameId, contestant: Contestant, step: Option<Step>) -> Result<()> {
    let screen = Screen::open()?;
    let (game, playback) =
        (Replay::unplayed(id.seed.into(), id.dice), Playback::new(Referee::of(id)));
    let show =
        Show { title: game.title(0), player: contestant.to_string(), playback, result: None };
    let (report, news) = channel();
    thread::spawn(move || {
        let observe = |turn: runner::Turn<'_>| drop(report.send(News::Step(turn.into())));
        drop(report.send(News::End(runner::play_observed(id, &contestant, observe))));
    });
    watch(screen, show, news, step)
}

fn result(playback: &Playback, score: f64, forfeit: Option<&str>) -> String {
    let ending = Ending::of(playback, forfeit.is_some());
    match forfeit {
        Some(reason) => format!("{ending}: {reason}"),
        None => format!("score {score:.2}, {ending}"),
    }
}

fn watch(
    mut screen: Screen,
    mut show: Show,
    news: Receiver<News>,
    step: Option<Step>,
) -> Result<()> {
    let mut transport = Transport::new(*show.playback.steps().start(), step);
    let mut focus = Focus::default();
    let mut clock = Instant::now();
    let mut drawn = None;
    loop {
        for item in news.try_iter() {
            match item {
                News::Step(answer) => show.playback.push(answer)?,
                News::End(outcome) => {
                    let Outcome { score, failure, .. } = outcome?;
                    show.result = Some(result(&show.playback, score, failure.as_deref()));
                }
            }
        }
        let (last_step, is_live) = (*show.playback.steps().end(), show.result.is_none());
        let now = Instant::now();
        transport.pass(now - clock, last_step, is_live);
        clock = now;

        let wanted = Some((transport.step(), last_step, is_live, transport.status()));
        if drawn != wanted {
            screen.terminal.draw(|frame| layout::draw(frame, &show, &transport, focus))?;
            drawn = wanted;
        }

        let mut patience = TICK;
        while event::poll(patience)? {
            match event::read()? {
                Event::Key(key) if quits(key) => return Ok(()),
                Event::Key(key) => {
                    transport.press(key, show.playback.steps(), is_live);
                    focus.press(key.code, show.playback.map().bases());
                }
                _ => {}
            }
            drawn = None;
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

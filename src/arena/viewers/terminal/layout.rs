//! One picture: a title, the largest square map that fits, a panel beside it if there is room, a
//! progress bar and the keys.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::{LineGauge, Sparkline};

use super::Show;
use super::heat_map::{HeatMap, RAMP};
use super::players::{look, name};
use super::transport::{KEYS, Transport};
use crate::arena::replay::{self, Playback};
use crate::arena::viewers::overlays::FULL_DANGER;
use crate::rules::{ME, Player};

const PANEL_WIDTH: u16 = 36;
const FAINT: Color = Color::Indexed(245);

pub(super) fn draw(frame: &mut Frame, show: &Show, transport: &Transport) {
    let (playback, step) = (&show.playback, transport.step());
    let [title, middle, progress, keys] =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(frame.area());
    let side = middle.width.min(2 * middle.height);
    let panel_width = if middle.width >= side + PANEL_WIDTH { PANEL_WIDTH } else { 0 };
    let [map, panel] =
        Layout::horizontal([Length(side), Length(panel_width)]).flex(Flex::Center).areas(middle);

    let result = show.result.as_deref().unwrap_or("live");
    let heading = Line::from(vec![
        format!("Seed {} · {result} ", show.seed).bold(),
        format!("· {}", show.player).fg(FAINT),
    ]);
    frame.render_widget(heading, title);
    let heat_map = HeatMap { map: playback.map(), state: &playback.state(step) };
    frame.render_widget(heat_map, map.centered_vertically(Length(side / 2)));
    draw_panel(frame, panel.inner(Margin::new(1, 1)), playback, step);

    let last_step = playback.frames().len() - 1;
    let own = 100.0 * share(&playback.frames()[step], ME);
    let gauge = LineGauge::default()
        .label(format!("step {step:>4}/{last_step}  {:<13} {own:5.1}%", transport.status()))
        .ratio(step as f64 / last_step.max(1) as f64)
        .filled_symbol("━")
        .filled_style(look(ME).colour)
        .unfilled_style(FAINT);
    frame.render_widget(gauge, progress);
    frame.render_widget(KEYS.fg(FAINT), keys);
}

fn draw_panel(frame: &mut Frame, area: Rect, playback: &Playback, step: usize) {
    let now = &playback.frames()[step];
    let mut lines = vec![Line::from("              share    units bases").fg(FAINT)];
    for player in 0..=playback.latest().opponents.len() as Player {
        let (look, name, share) = (look(player), name(player), 100.0 * share(now, player));
        let units = now.totals[usize::from(player)];
        let bases = now.garrisons.iter().filter(|garrison| garrison.owner == player).count();
        lines.push(Line::from(vec![
            format!("{} {name:<10}", look.shape).fg(look.colour),
            format!("{share:6.1}% {units:>8} {bases:>5}").into(),
        ]));
    }
    let ramp = RAMP.iter().map(|&shade| "█".fg(Color::Indexed(shade)));
    let top = format!(" {FULL_DANGER} units a step").fg(FAINT);
    lines.push(Line::default());
    lines.push(["danger ".fg(FAINT)].into_iter().chain(ramp).chain([top]).collect());
    if let Some(thought) = &now.thought {
        let seconds = thought.milliseconds as f64 / 1000.0;
        let fact = |label: &'static str, value| Line::from(vec![label.fg(FAINT), Span::raw(value)]);
        lines.push(Line::default());
        lines.push(fact("objective  ", thought.objective.clone()));
        lines.push(fact("time used  ", format!("{seconds:.2} s")));
        lines.push(fact("to capture ", thought.schedule.len().to_string()));
    }
    lines.extend([Line::default(), Line::from("your share so far").fg(FAINT)]);

    let [text, chart] = Layout::vertical([Length(lines.len() as u16), Length(6)]).areas(area);
    frame.render_widget(Text::from(lines), text);
    let (frames, columns) = (playback.frames(), usize::from(chart.width));
    let sampled = (0..columns).map(|column| column * frames.len() / columns);
    let shares =
        sampled.filter(|&at| at <= step).map(|at| (1000.0 * share(&frames[at], ME)) as u64);
    frame.render_widget(Sparkline::default().data(shares).max(1000).fg(look(ME).colour), chart);
}

fn share(frame: &replay::Frame, player: Player) -> f64 {
    f64::from(frame.totals[usize::from(player)])
        / f64::from(frame.totals.iter().sum::<i32>().max(1))
}

#[cfg(test)]
mod tests {
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::arena::referee::Seed;

    fn picture(player: &str, width: u16, height: u16) -> String {
        let playback = Playback::new(Seed::new(2).unwrap());
        let show = Show { seed: "2".into(), player: player.into(), playback, result: None };
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let drawn = terminal.draw(|frame| draw(frame, &show, &Transport::default())).unwrap();
        drawn.buffer.content().iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn fits_any_terminal() {
        for (width, height) in itertools::iproduct!([0, 1, 2, 35, 80, 200], [0, 1, 4, 5, 24, 60]) {
            let has_map = picture("", width, height).contains('▀');
            assert!(has_map || width < 35 || height < 24, "no map at {width} by {height}");
        }
        assert!(picture("", 80, 24).contains("Opponent 4"));
    }

    #[test]
    fn a_players_name_cannot_command_the_terminal() {
        let picture = picture("a\x1b[2Jb\x07", 80, 24);
        assert!(picture.starts_with("Seed 2 · live · a") && !picture.contains(char::is_control));
    }
}

//! One picture: a title, the largest square map that fits, a panel beside it if there is room, a
//! progress bar and the keys.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::LineGauge;

use super::Show;
use super::focus::Focus;
use super::heat_map::HeatMap;
use super::panel::{FAINT, Panel};
use super::players::look;
use super::transport::Transport;
use crate::arena::runner::name_of;
use crate::rules::ME;

const PANEL_WIDTH: u16 = 36;
const KEYS: &str =
    "q quit  space pause  ← → step  - + speed  [ ] 0-9 base  n numbers  home end jump";

pub(super) fn draw(frame: &mut Frame, show: &Show, transport: &Transport, focus: Focus) {
    let (playback, step) = (&show.playback, transport.step());
    let [title, middle, progress, keys] =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(frame.area());
    let side = middle.width.min(2 * middle.height);
    let panel_width = if middle.width >= side + PANEL_WIDTH { PANEL_WIDTH } else { 0 };
    let [map, panel] =
        Layout::horizontal([Length(side), Length(panel_width)]).flex(Flex::Center).areas(middle);

    let result = show.result.as_deref().unwrap_or("live");
    let heading = Line::from(vec![
        format!("{} · {result} ", show.title).bold(),
        format!("· {}", name_of(&show.player).unwrap_or(&show.player)).fg(FAINT),
    ]);
    frame.render_widget(heading, title);
    let state = &playback.state_on(step);
    let heat_map = HeatMap { map: playback.map(), state, focus };
    frame.render_widget(heat_map, map.centered_vertically(Length(side / 2)));
    frame
        .render_widget(Panel { playback, state, base: focus.base }, panel.inner(Margin::new(1, 0)));

    let last_step = *playback.steps().end();
    let own = 100.0 * playback.frame(step).share(ME);
    let gauge = LineGauge::default()
        .label(format!("step {step:>4}/{last_step}  {:<13} {own:5.1}%", transport.status()))
        .ratio(f64::from(step) / f64::from(last_step.max(1)))
        .filled_symbol("━")
        .filled_style(look(ME).colour)
        .unfilled_style(FAINT);
    frame.render_widget(gauge, progress);
    frame.render_widget(KEYS.fg(FAINT), keys);
}

#[cfg(test)]
mod tests {
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::arena::referee::{Referee, Seed};
    use crate::arena::replay::Playback;

    fn picture(player: &str, width: u16, height: u16) -> String {
        let playback = Playback::new(Referee::new(Seed::new(2).unwrap()));
        let show = Show { title: "Seed 2".into(), player: player.into(), playback, result: None };
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut focus = Focus::default();
        focus.base = Some(7);
        let drawn =
            terminal.draw(|frame| draw(frame, &show, &Transport::new(0, None), focus)).unwrap();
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

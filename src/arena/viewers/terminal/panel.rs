//! The text beside the map: the players, the selected base, the step's orders and the bot's mind.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Sparkline;

use super::heat_map::RAMP;
use super::players::{look, name};
use crate::arena::replay::{Playback, Thought};
use crate::arena::viewers::overlays::FULL_DANGER;
use crate::rules::{BaseId, ME, Player, State};

pub(super) const FAINT: Color = Color::Indexed(245);
/// The rows of the chart with its heading, and the height of a panel with room for it.
const CHART_ROWS: u16 = 7;
const TALL: u16 = 34;

pub(super) struct Panel<'a> {
    pub playback: &'a Playback,
    pub state: &'a State,
    pub base: Option<BaseId>,
}

impl Widget for Panel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let chart_rows = if area.height >= TALL { CHART_ROWS } else { 0 };
        let [text, chart] = Layout::vertical([Fill(1), Length(chart_rows)]).areas(area);
        let mut lines = self.players();
        lines.extend(self.playback.frame(self.state.step).thought.iter().flat_map(mind));

        // The orders give way to the base, down to their heading and one line.
        let room = usize::from(text.height).saturating_sub(lines.len());
        let mut lists = self.base.map_or(vec![], |base| self.base_lines(base));
        let orders = self.orders();
        shorten(&mut lists, room.saturating_sub(orders.len().min(3.max(room / 2))));
        lists.extend(orders);
        shorten(&mut lists, room);
        lines.extend(lists);
        Text::from(lines).render(text, buffer);
        self.chart(chart, buffer);
    }
}

impl Panel<'_> {
    fn players(&self) -> Vec<Line<'static>> {
        let now = self.playback.frame(self.state.step);
        let mut lines = vec![Line::from("              share    units bases").fg(FAINT)];
        for player in 0..=self.state.opponents.len() as Player {
            let (look, name, share) = (look(player), name(player), 100.0 * now.share(player));
            let units = now.totals[usize::from(player)];
            let bases = now.garrisons.iter().filter(|garrison| garrison.owner == player).count();
            lines.push(Line::from(vec![
                format!("{} {name:<10}", look.shape).fg(look.colour),
                format!("{share:6.1}% {units:>8} {bases:>5}").into(),
            ]));
        }
        let ramp = RAMP.iter().map(|&shade| "█".fg(Color::Indexed(shade)));
        let top = format!(" {FULL_DANGER} units a step").fg(FAINT);
        lines.push(["danger ".fg(FAINT)].into_iter().chain(ramp).chain([top]).collect());
        lines
    }

    /// Its garrison, and its inbound troops in order of landing.
    fn base_lines(&self, base: BaseId) -> Vec<Line<'static>> {
        let (garrison, growth) = (self.state.garrisons[base], self.state.growth[base]);
        let facts = format!("base {base}: {} units, growth {growth}", garrison.units);
        let inbound = self.state.troops.iter().filter(|troop| troop.to == base);
        let inbound = inbound.sorted_by_key(|troop| troop.lands).map(|troop| {
            let text =
                format!("{:>4} from {:>2} lands on {}", troop.units, troop.from, troop.lands);
            marked(troop.owner, text)
        });
        [Line::default(), marked(garrison.owner, facts).bold()].into_iter().chain(inbound).collect()
    }

    /// Those that touch the selected base come first.
    fn orders(&self) -> Vec<Line<'static>> {
        let mut orders = self.playback.orders(self.state.step);
        orders.sort_by_key(|(order, _)| ![Some(order.from), Some(order.to)].contains(&self.base));
        let heading = fact("orders", orders.len().to_string());
        let lines = orders.into_iter().map(|(order, troop)| {
            let route = format!("{:>2} → {:<2} ", order.from, order.to);
            let effect = troop.map_or("ignored".fg(FAINT), |troop| {
                format!("{:>3} units, lands on {}", troop.units, troop.lands).into()
            });
            Line::from(vec![route.into(), effect])
        });
        [Line::default(), heading].into_iter().chain(lines).collect()
    }

    fn chart(&self, area: Rect, buffer: &mut Buffer) {
        let [heading, chart] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        "your share so far".fg(FAINT).render(heading, buffer);
        let (frames, columns) = (self.playback.frames(), usize::from(chart.width));
        let now = (self.state.step - self.playback.steps().start()) as usize;
        let sampled = (0..columns).map(|column| column * frames.len() / columns);
        let shares =
            sampled.filter(|&at| at <= now).map(|at| (1000.0 * frames[at].share(ME)) as u64);
        Sparkline::default().data(shares).max(1000).fg(look(ME).colour).render(chart, buffer);
    }
}

fn mind(thought: &Thought) -> Vec<Line<'static>> {
    let objective = format!("{}, {} to take", thought.objective, thought.schedule.len());
    let seconds = format!("{:.2} s", thought.milliseconds as f64 / 1000.0);
    let mut lines = vec![fact("objective", objective), fact("time used", seconds)];
    lines.extend(thought.expected_score.map(|score| fact("expects", format!("{score:.0} points"))));
    lines
}

fn fact(label: &str, value: String) -> Line<'static> {
    Line::from(vec![format!("{label:<10}").fg(FAINT), value.into()])
}

fn marked(player: Player, text: String) -> Line<'static> {
    let look = look(player);
    Line::from(vec![format!("{} ", look.shape).fg(look.colour), text.into()])
}

/// Cuts `lines` down to `room`, and says how many are left out.
fn shorten(lines: &mut Vec<Line<'_>>, room: usize) {
    if lines.len() > room {
        let left_out = lines.drain(room.saturating_sub(1)..).count();
        lines.push(Line::from(format!("… {left_out} more")).fg(FAINT));
    }
}

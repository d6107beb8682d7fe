//! The map: troops and bases over the danger field.
//!
//! A cell of the terminal is two square *pixels*, drawn as an upper half block with two colours.

use itertools::Itertools;
use ratatui::prelude::*;

use super::focus::Focus;
use super::players::look;
use crate::arena::viewers::overlays::Overlays;
use crate::protocol::Position;
use crate::rules::{Map, Point, SIDE, State, Units};

/// From no danger to the top of the scale, in the 256-colour palette.
pub(super) const RAMP: [u8; 7] = [233, 234, 235, 236, 52, 88, 124];
/// A troop of this size is drawn larger.
const LARGE: Units = 50;
/// With this many cells for each base, there is room for the garrisons' sizes. Base numbers
/// are shown wherever they fit.
const CELLS_FOR_A_LABEL: usize = 14;

pub(super) struct HeatMap<'a> {
    pub map: &'a Map,
    pub state: &'a State,
    pub focus: Focus,
}

impl Widget for HeatMap<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.is_empty() {
            return;
        }
        self.paint_danger(area, buffer);
        let cell = |point: Point| {
            let scaled = |along: i32, cells: u16| (along * i32::from(cells) / SIDE) as u16;
            (area.x + scaled(point.x, area.width), area.y + scaled(point.y, area.height))
        };

        let mut troops = Position::of(self.map, self.state).troops;
        troops.sort_by_key(|troop| troop.units >= LARGE);
        for troop in troops {
            let dot = if troop.units >= LARGE { '•' } else { '·' };
            buffer[cell(troop.at)].set_char(dot).set_fg(look(troop.owner).colour);
        }

        // Of the bases in one cell, only the selected or the largest is shown.
        let Focus { base: selected, numbers, .. } = self.focus;
        let bases = (self.map.points.iter().map(|&point| cell(point)).zip(0..))
            .sorted_by_key(|&(_, base)| (Some(base) != selected, -self.state.garrisons[base].units))
            .unique_by(|&(cell, _)| cell)
            .collect_vec();
        let mut taken = bases.iter().map(|&(cell, _)| cell).collect_vec();
        let has_room = area.area() as usize >= CELLS_FOR_A_LABEL * self.map.bases();
        for ((x, y), base) in bases {
            let (garrison, is_selected) = (self.state.garrisons[base], Some(base) == selected);
            let look = look(garrison.owner);
            let shape = if garrison.units > 0 { look.shape } else { look.hollow };
            let style = Style::new().fg(look.colour).bg(Color::Indexed(RAMP[0]));
            let style = if is_selected { style.reversed() } else { style };
            buffer[(x, y)].set_char(shape).set_style(style);

            // A label that something covered in part would read as another number.
            let label = if numbers { base.to_string() } else { garrison.units.to_string() };
            let cells = (x + 1..=x + label.len() as u16).map(|x| (x, y));
            let fits = cells.clone().all(|cell| cell.0 < area.right() && !taken.contains(&cell));
            if fits && (numbers || has_room && garrison.units > 0) {
                buffer.set_string(x + 1, y, &label, style);
                taken.extend(cells);
            }
        }
    }
}

impl HeatMap<'_> {
    fn paint_danger(&self, area: Rect, buffer: &mut Buffer) {
        let heats = Overlays::of(self.map, self.state).danger;
        let colour = |column: u16, pixel_row: u16| {
            let centre = |pixel: u16, pixels: u16| {
                (2 * i32::from(pixel) + 1) * SIDE / (2 * i32::from(pixels))
            };
            let at = Point { x: centre(column, area.width), y: centre(pixel_row, 2 * area.height) };
            let shade = spread(&self.map.points, &heats, at) * (RAMP.len() - 1) as f32;
            Color::Indexed(RAMP[shade.round() as usize])
        };
        for cell in area.positions() {
            let (column, row) = (cell.x - area.x, cell.y - area.y);
            let (upper, lower) = (colour(column, 2 * row), colour(column, 2 * row + 1));
            buffer[cell].set_char('▀').set_fg(upper).set_bg(lower);
        }
    }
}

/// The value at `at` of a field that is known at `points`, by inverse-distance weighting.
fn spread(points: &[Point], values: &[f32], at: Point) -> f32 {
    let (mut sum, mut weights) = (0.0, 0.0);
    for (point, value) in points.iter().zip(values) {
        let weight = ((point.squared_distance(at) + 900) as f32).powi(-3);
        sum += weight * value;
        weights += weight;
    }
    sum / weights
}

//! How each player looks: the page's shape, and the nearest of 256 colours to the page's colour.

use ratatui::style::Color;

use crate::rules::{MAX_PLAYERS, ME, Player};

pub(super) struct Look {
    pub colour: Color,
    pub shape: char,
    /// For an empty base.
    pub hollow: char,
}

const LOOKS: [(u8, char, char); MAX_PLAYERS] =
    [(81, '●', '○'), (214, '■', '□'), (175, '◆', '◇'), (227, '▲', '△'), (36, '▼', '▽')];

pub(super) fn look(player: Player) -> Look {
    let (colour, shape, hollow) = LOOKS[usize::from(player)];
    Look { colour: Color::Indexed(colour), shape, hollow }
}

pub(super) fn name(player: Player) -> String {
    if player == ME { "You".to_owned() } else { format!("Opponent {player}") }
}

//! Ways to look at games and results: pages for a browser, and a view in the terminal.

mod comparison_page;
mod game_data;
mod game_page;
mod overlays;
mod page;
pub mod terminal;

pub use comparison_page::comparison_page;
pub use game_page::{game_page, pair_page};

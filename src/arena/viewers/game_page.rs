//! The page of one game, or of two games of one map side by side.

use anyhow::Result;
use serde::Serialize;

use super::game_data::Game;
use super::page::{Page, modules};
use crate::arena::replay::{Parting, Playback, Replay};
use crate::rules::{BaseId, Player, Step, Troop, Units};

const PAGE: Page = Page {
    body: include_str!("web/game/body.html"),
    style: concat!(include_str!("web/game/layout.css"), include_str!("web/game/style.css")),
    modules: modules![
        "web/game/main.js",
        "web/game/address.js",
        "web/game/canvas.js",
        "web/game/charts.js",
        "web/game/controls.js",
        "web/game/data.js",
        "web/game/expectation.js",
        "web/game/header.js",
        "web/game/legend.js",
        "web/game/map.js",
        "web/game/mind.js",
        "web/game/overlay.js",
        "web/game/pane.js",
        "web/game/panels.js",
        "web/game/players.js",
        "web/game/view.js",
    ],
};

#[derive(Serialize)]
struct Data<'a> {
    games: Vec<Game<'a>>,
    parting: Option<PartingData>,
}

#[derive(Serialize)]
struct PartingData {
    step: Step,
    only: [Vec<(Player, Units, BaseId, BaseId)>; 2],
}

/// The HTML that shows `replay`, whose playback is `playback`.
pub fn game_page(replay: &Replay, playback: &Playback) -> Result<String> {
    PAGE.with_data(&Data { games: vec![Game::of(replay, playback)], parting: None })
}

/// The HTML that shows two games of one map, and the step on which they part.
pub fn pair_page(games: [(&Replay, &Playback); 2]) -> Result<String> {
    let row = |troop: &Troop| (troop.owner, troop.units, troop.from, troop.to);
    let parting =
        Parting::of(games.map(|(_, playback)| playback))?.map(|Parting { step, only }| {
            PartingData { step, only: only.map(|troops| troops.iter().map(row).collect()) }
        });
    let games = games.map(|(replay, playback)| Game::of(replay, playback)).into();
    PAGE.with_data(&Data { games, parting })
}

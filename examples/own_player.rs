//! Plays a player of a dozen lines, and then the built-in bot, on the same game.
//!
//! `cargo run --release --example own_player`

use anyhow::Result;
use wargame::arena::referee::{Referee, Seed};
use wargame::arena::runner::{self, Contestant};
use wargame::bot::Effort;
use wargame::protocol::Position;
use wargame::rules::{ME, Map, Order};

/// Every base sends half of its units to the nearest base of another player.
fn attack_the_nearest(map: &Map, position: &Position) -> Vec<Order> {
    let (own, others): (Vec<_>, Vec<_>) =
        (0..map.bases()).partition(|&base| position.garrisons[base].owner == ME);
    own.into_iter()
        .filter(|&from| position.garrisons[from].units >= 2)
        .filter_map(|from| {
            let &to = others.iter().min_by_key(|&&to| map.flight(from, to))?;
            Some(Order { from, to })
        })
        .collect()
}

fn main() -> Result<()> {
    let seed = Seed::new(3)?;

    let mut referee = Referee::new(seed);
    while !referee.is_over() {
        referee.play(&attack_the_nearest(referee.map(), &referee.position()));
    }
    println!("attack the nearest: {:.2}", referee.score());

    let outcome = runner::play(seed, &Contestant::BuiltIn(Effort::Work(200)))?;
    println!("the built-in bot:   {:.2}", outcome.score);
    Ok(())
}

//! What is inferred: growth rates, troop routes, powers, thresholds and localities.
//!
//! A *track* is an opponent's troop with every *route* that it may be on. A *shot* is an
//! opponent's order; it is *hidden* if its flight takes one step, because then it is never shown.
//! The *audit* replays each base from one position to the next and keeps the hidden values that
//! fit. A *surprise* is a step that the rules and the opponents' script cannot explain: the belief
//! then takes the position as shown and drops only what it contradicts.

mod atlas;
mod audit;
mod growth;
mod knowledge;
mod locality;
mod own_troops;
mod power;
mod shots;
mod threshold;
mod track;
mod traffic;

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::protocol::Position;
use crate::random::Random;
use crate::rules::{
    BaseId, Garrison, MAX_PLAYERS, ME, Map, Opponent, Order, Player, State, Step, Troop, Units,
};
use atlas::Atlas;
use audit::Audit;
use growth::Growth;
use knowledge::Knowledge;
use track::{Route, Track};
use traffic::Traffic;

/// All that the positions so far say about the hidden state of one game.
#[derive(Clone, Debug)]
pub struct Belief {
    atlas: Atlas,
    step: Step,
    shown: Vec<Garrison>,
    /// The highest player seen.
    opponents: Player,
    knowledge: Knowledge,
    traffic: Traffic,
    audit: Audit,
    surprises: u32,
}

impl Belief {
    /// The belief before step 0.
    pub fn new(map: &Map) -> Self {
        let atlas = Atlas::new(map);
        Self {
            step: -1,
            shown: Vec::new(),
            opponents: 0,
            knowledge: Knowledge::default(),
            traffic: Traffic::new(&atlas),
            audit: Audit::new(map.bases()),
            surprises: 0,
            atlas,
        }
    }

    /// A belief that knows nothing, in a game whose last position was that of `step`.
    pub fn resume(map: &Map, step: Step) -> Self {
        let mut belief = Self { step, ..Self::new(map) };
        belief.traffic.own.skip_to(step);
        belief
    }

    pub fn map(&self) -> &Map {
        &self.atlas.map
    }

    /// Takes in the next position. Call it once a step, from step 0.
    pub fn observe(&mut self, position: &Position) {
        self.step += 1;
        let Self { atlas, knowledge, traffic, audit, .. } = self;
        let mut explained = traffic.advance(atlas, position, knowledge);
        if self.shown.is_empty() {
            let possible =
                |garrison| if self.step == 0 { Growth::at_start(garrison) } else { Growth::ANY };
            knowledge.growth = position.garrisons.iter().map(possible).collect();
        } else {
            explained &= audit.run(atlas, traffic, &position.garrisons, knowledge, explained);
        }
        self.surprises += u32::from(!explained);

        traffic.own.restock(&position.garrisons);
        self.shown.clone_from(&position.garrisons);
        let owners = self.shown.iter().map(|garrison| garrison.owner);
        let flying = traffic.tracks.iter().map(|track| track.owner);
        self.opponents = owners.chain(flying).fold(self.opponents, Player::max);
    }

    /// Takes note of the bot's answer to the position last observed.
    pub fn record(&mut self, orders: &[Order]) {
        if !self.shown.is_empty() {
            self.traffic.own.send(&self.atlas.map, orders);
        }
    }

    /// The best guess at the position last observed: each troop, in the order shown, on its
    /// likeliest route, and each hidden number in the middle of what is still possible.
    pub fn estimate(&self) -> State {
        let known = &self.knowledge;
        let opponents = (1..=self.opponents).map(usize::from).map(|player| Opponent {
            power: known.powers.middle(player),
            threshold: known.thresholds[player].middle(),
            locality: known.localities[player].mean(),
        });
        let growth = known.growth.iter().map(|growth| growth.middle()).collect();
        self.state(growth, opponents.collect(), |track| track.likeliest(&self.atlas))
    }

    /// One of the states that fit all that was seen, drawn by its probability.
    pub fn sample(&self, random: &mut Random) -> State {
        let (opponents, cells) = self.draw_opponents(random);
        let growth = self.knowledge.growth.iter().map(|growth| growth.sample(random)).collect();
        self.state(growth, opponents, |track| {
            track.sample(&self.atlas, cells[usize::from(track.owner)], random)
        })
    }

    /// The opponents of such a draw.
    pub fn sample_opponents(&self, random: &mut Random) -> Vec<Opponent> {
        self.draw_opponents(random).0
    }

    /// The opponents, and each player's cell of the locality grid.
    fn draw_opponents(&self, random: &mut Random) -> (Vec<Opponent>, [usize; MAX_PLAYERS]) {
        let known = &self.knowledge;
        let powers = known.powers.sample(random);
        let cells = known.localities.each_ref().map(|locality| locality.sample_cell(random));
        let opponents = (1..=self.opponents).map(usize::from).map(|player| Opponent {
            power: powers[player],
            threshold: known.thresholds[player].sample(random),
            locality: locality::within(cells[player], random.unit()),
        });
        (opponents.collect(), cells)
    }

    fn state(
        &self,
        growth: Vec<Units>,
        opponents: Vec<Opponent>,
        mut route: impl FnMut(&Track) -> Route,
    ) -> State {
        let Traffic { own, tracks, .. } = &self.traffic;
        let mut troops: Vec<Troop> = Vec::with_capacity(own.count() + tracks.len());
        let mut own = own.shown();
        for track in tracks {
            troops.extend(own.by_ref().take(track.index - troops.len()));
            troops.push(track.on(route(track)));
        }
        troops.extend(own);
        State { step: self.step, garrisons: self.shown.clone(), growth, troops, opponents }
    }

    /// For each troop whose route is still open: its index as shown, and its possible targets.
    pub fn open_routes(&self) -> Vec<(usize, Vec<BaseId>)> {
        let open = self.traffic.tracks.iter().filter(|track| track.routes().len() > 1);
        open.map(|track| (track.index, track.targets().collect_vec())).collect()
    }

    /// The powers that `player` may still have.
    pub fn power_range(&self, player: Player) -> RangeInclusive<f64> {
        self.knowledge.powers.ratio(usize::from(player), usize::from(ME))
    }

    /// The thresholds that opponent `player` may still have.
    pub fn threshold_range(&self, player: Player) -> RangeInclusive<Units> {
        self.knowledge.thresholds[usize::from(player)].range()
    }

    /// The number of steps on which it had to resynchronise.
    pub fn surprises(&self) -> u32 {
        self.surprises
    }
}

/// Draws an index with a chance in proportion to `weights`.
fn draw(weights: impl Iterator<Item = f64> + Clone, random: &mut Random) -> usize {
    let mut left = random.unit() * weights.clone().sum::<f64>();
    let passed = weights.take_while_inclusive(|weight| {
        left -= weight;
        left > 0.0
    });
    passed.count() - 1
}

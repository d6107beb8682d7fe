//! An opponent's troop and the routes that it may be on.
//!
//! A troop is *adrift* if no route explains where it is shown. It is then taken to be about to
//! land on the nearest base.

use itertools::Itertools;
use smallvec::SmallVec;

use super::atlas::Atlas;
use super::draw;
use super::locality::{Likelihoods, Locality};
use crate::protocol::ShownTroop;
use crate::random::Random;
use crate::rules::{BaseId, Map, Player, Point, Step, Troop, Units};

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub from: BaseId,
    pub to: BaseId,
    pub lands: Step,
}

pub type Routes = SmallVec<Route, 2>;

impl Route {
    /// The guess for a troop adrift at `at` on `step`.
    pub fn adrift(map: &Map, at: Point, step: Step) -> Self {
        let distance = |base: &BaseId| map.points[*base].squared_distance(at);
        let to = (0..map.bases()).min_by_key(distance).unwrap_or(0);
        let from = (0..map.bases()).filter(|&base| base != to).min_by_key(distance).unwrap_or(0);
        let steps = f64::from(distance(&to)).sqrt() / f64::from(map.speed);
        Self { from, to, lands: step + (steps.ceil() as Step).max(1) }
    }

    /// Whether a troop that was sent this way on step `sent` is shown at `at` on `step`.
    pub fn shows(&self, map: &Map, sent: Step, step: Step, at: Point) -> bool {
        self.lands > step && map.shown_at(self.from, self.to, step - sent, self.lands - sent) == at
    }
}

#[derive(Clone, Debug)]
pub struct Track {
    pub owner: Player,
    pub units: Units,
    pub sent: Step,
    /// Its place among the troops last shown.
    pub index: usize,
    pub adrift: bool,
    /// Never empty.
    routes: Routes,
    /// While its target still says something about locality: the total likelihoods of the targets that
    /// the posterior takes to be possible.
    likelihoods: Option<Likelihoods>,
}

impl Track {
    pub fn new(owner: Player, units: Units, sent: Step, routes: Routes) -> Self {
        Self { owner, units, sent, index: 0, adrift: false, routes, likelihoods: None }
    }

    pub fn adrift(map: &Map, shown: &ShownTroop, step: Step) -> Self {
        let routes = Routes::from([Route::adrift(map, shown.at, step)]);
        Self { adrift: true, ..Self::new(shown.owner, shown.units, step - 1, routes) }
    }

    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    pub fn targets(&self) -> impl Iterator<Item = BaseId> {
        let mut targets: SmallVec<BaseId, 4> = self.routes.iter().map(|route| route.to).collect();
        targets.sort_unstable();
        targets.into_iter().dedup()
    }

    /// Whether this can be the troop `shown` on `step`.
    pub fn matches(&self, map: &Map, shown: &ShownTroop, step: Step) -> bool {
        (self.owner, self.units) == (shown.owner, shown.units)
            && (self.adrift || self.routes.iter().any(|r| r.shows(map, self.sent, step, shown.at)))
    }

    /// Makes its target count towards locality: the script drew it from targets of total `likelihoods`.
    pub fn drawn_from(&mut self, likelihoods: Likelihoods) {
        self.likelihoods = Some(likelihoods);
    }

    /// Keeps the routes that are still `possible`, of which there must be one.
    pub fn narrow(
        &mut self,
        atlas: &Atlas,
        locality: &mut Locality,
        possible: impl Fn(&Route) -> bool,
    ) {
        let before = self.routes.len();
        if before > 1 {
            self.routes.retain(|route| possible(route));
        }
        if self.routes.len() < before {
            self.inform(atlas, locality);
        }
    }

    /// Brings `locality` up to date with the routes that are left.
    pub fn inform(&mut self, atlas: &Atlas, locality: &mut Locality) {
        if let Some(likelihoods) = &mut self.likelihoods {
            let left =
                atlas.total_likelihoods(self.routes.iter().map(|route| (route.from, route.to)));
            locality.narrow(likelihoods, &left);
            *likelihoods = left;
        }
    }

    /// The shortest route, which is the likeliest at any locality.
    pub fn likeliest(&self, atlas: &Atlas) -> Route {
        let points = &atlas.map.points;
        let length = |route: &&Route| points[route.from].squared_distance(points[route.to]);
        *self.routes.iter().min_by_key(length).expect("a track has a route")
    }

    /// Draws a route, given the cell of the owner's locality.
    pub fn sample(&self, atlas: &Atlas, cell: usize, random: &mut Random) -> Route {
        if let [only] = self.routes[..] {
            return only;
        }
        let weights = self.routes.iter().map(|r| f64::from(atlas.likelihoods(r.from, r.to)[cell]));
        self.routes[draw(weights, random)]
    }

    /// The troop that this is if it is on `route`.
    pub fn on(&self, Route { from, to, lands }: Route) -> Troop {
        Troop { owner: self.owner, units: self.units, from, to, sent: self.sent, lands }
    }
}

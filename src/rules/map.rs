//! Where the bases are, and how troops travel between them.

use super::{BaseId, Step};

/// A place on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn squared_distance(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }
}

/// All that a player is told before the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub points: Vec<Point>,
    /// The distance that a troop covers in a step.
    pub speed: i32,
}

impl Map {
    /// The number of bases, which is also the most orders in a step.
    pub fn bases(&self) -> usize {
        self.points.len()
    }

    /// The steps from an order to its landing.
    pub fn flight(&self, from: BaseId, to: BaseId) -> Step {
        let distance = f64::from(self.points[from].squared_distance(self.points[to])).sqrt();
        (distance / f64::from(self.speed)).ceil() as Step
    }

    /// Where a troop is shown `flown` steps into a flight of `flight` steps.
    pub fn shown_at(&self, from: BaseId, to: BaseId, flown: Step, flight: Step) -> Point {
        let (from, to) = (self.points[from], self.points[to]);
        let part = f64::from(flown) / f64::from(flight);
        let along =
            |start: i32, end: i32| (f64::from(start) + f64::from(end - start) * part) as i32;
        Point { x: along(from.x, to.x), y: along(from.y, to.y) }
    }
}

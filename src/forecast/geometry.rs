//! Tables over pairs of bases, made once for a map.
//!
//! The *spacing* is the side of the square that each base would have to itself.

use fearless_simd::Level;

use crate::lanes::{LANES, Row};
use crate::maths::{exp, ln};
use crate::rules::{BaseId, Map, Point, SIDE, Step};

/// How the influence field measures distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Euclidean,
    Manhattan,
}

impl Metric {
    fn squared(self, a: Point, b: Point) -> i32 {
        match self {
            Self::Euclidean => a.squared_distance(b),
            Self::Manhattan => ((a.x - b.x).abs() + (a.y - b.y).abs()).pow(2),
        }
    }
}

/// The weight of each base in each other base's surroundings.
pub struct Kernel {
    pub weights: Vec<Row>,
    /// The sum of the weights around each base.
    pub mass: Row,
}

impl Kernel {
    /// A Gaussian whose standard deviation is `spread`, in map units.
    pub fn gaussian(map: &Map, spread: f32, metric: Metric) -> Self {
        let weights = table(map, |from, to| {
            let squared = metric.squared(map.points[from], map.points[to]) as f32;
            let exponent = -squared / (2.0 * spread * spread);
            if from == to || exponent < -20.0 { 0.0 } else { exp(exponent) }
        });
        let mass = Row::from_fn(map.bases(), |base| weights[base].iter().sum());
        Self { weights, mass }
    }
}

/// The spreads of the two influence fields, in spacings.
const SPREADS: [f32; 2] = [0.8, 1.9];
/// The localities that are tabled: 1, 1.5 and so on to 3.
const LOCALITIES: usize = 5;
/// The distance of a base from itself, by any measure: too far to be picked.
const OUT_OF_REACH: f32 = 1000.0;

pub struct Geometry {
    /// The instruction set of every kernel that works on this map.
    pub level: Level,
    pub bases: usize,
    pub chunks: usize,
    /// The steps that it takes to fly one spacing.
    pub hop: f32,
    pub flights: Vec<Row<Step>>,
    /// The same, with each base out of its own reach.
    pub flights_to_others: Vec<Row>,
    /// The logarithm of the squared distance, in spacings.
    pub log_distances: Vec<Row>,
    /// An opponent's weights for its targets, by tabled locality.
    pub target_weights: [Vec<Row>; LOCALITIES],
    /// The near and the wide surroundings.
    pub kernels: [Kernel; 2],
    /// One for a base, zero for padding.
    pub present: Row,
    /// The distance from the centre of the map, in half sides.
    pub remoteness: Row,
}

impl Geometry {
    pub fn new(map: &Map) -> Self {
        let bases = map.bases();
        let spacing = SIDE as f32 / (bases as f32).sqrt();
        let centre = Point { x: SIDE / 2, y: SIDE / 2 };
        let log_distances = table(map, |from, to| {
            let squared = map.points[from].squared_distance(map.points[to]).max(1) as f32;
            if from == to { OUT_OF_REACH } else { ln(squared / (spacing * spacing)) }
        });
        Self {
            level: Level::new(),
            bases,
            chunks: bases.div_ceil(LANES),
            hop: spacing / map.speed as f32,
            flights: table(map, |from, to| map.flight(from, to).max(1)),
            flights_to_others: table(map, |from, to| {
                if from == to { OUT_OF_REACH } else { map.flight(from, to) as f32 }
            }),
            target_weights: std::array::from_fn(|cell| {
                let locality = tabled_locality(cell);
                table(map, |from, to| exp((-locality * log_distances[from][to]).max(-30.0)))
            }),
            log_distances,
            kernels: SPREADS
                .map(|spread| Kernel::gaussian(map, spread * spacing, Metric::Euclidean)),
            present: Row::from_fn(bases, |_| 1.0),
            remoteness: Row::from_fn(bases, |base| {
                (map.points[base].squared_distance(centre) as f32).sqrt() / centre.x as f32
            }),
        }
    }

    /// The nearest tabled `locality`, and the weights with which an opponent of it picks its targets.
    #[inline(always)]
    pub fn target_weights(&self, from: BaseId, locality: f32) -> (f32, &Row) {
        let cell = (((locality - 1.0) * 2.0 + 0.5) as usize).min(LOCALITIES - 1);
        (tabled_locality(cell), &self.target_weights[cell][from])
    }

    /// A *beat*: about the steps in which a move shows its effect on this map.
    pub fn beat(&self) -> f32 {
        self.hop + 30.0
    }
}

fn tabled_locality(cell: usize) -> f32 {
    1.0 + 0.5 * cell as f32
}

fn table<T: Copy + Default>(map: &Map, value: impl Fn(BaseId, BaseId) -> T) -> Vec<Row<T>> {
    (0..map.bases()).map(|from| Row::from_fn(map.bases(), |to| value(from, to))).collect()
}

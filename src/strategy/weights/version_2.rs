//! How a file of version 2 differs from today's.

pub const HEADER: &str = "wargame weights 2";

/// The shape of a layer, which it does not state. It has no reranker.
pub fn shape(layer: &str) -> [usize; 2] {
    match layer {
        "move.game" => [18, 48],
        "move.base" => [35, 48],
        "move.embed" => [48, 32],
        "move.source" => [13, 16],
        "move.pair" => [12, 16],
        "move.score" => [2, 16],
        "value.game" | "value.head_game" => [18, 64],
        "value.base" => [35, 64],
        "value.head_pooled" => [64, 64],
        "value.prospect" => [1, 64],
        _ => [0, 0],
    }
}

/// Its constants that have no use today. They set the depths and times of two separate searches.
pub const RETIRED: [&str; 6] = [
    "constant.search_depth",
    "constant.survival_depth",
    "constant.losing_prospect",
    "constant.finishing_prospect",
    "constant.leaning_time",
    "constant.leaning_depth",
];

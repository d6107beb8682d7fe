//! The networks in candle, which differentiates them. The bot has its own vector inference.

use std::collections::HashMap;

use candle_core::{Device, Result, Tensor, Var};

use super::batch::{Finalists, Moves, Positions};
use crate::strategy::policy::network::{PAIR_UNITS, floor};
use crate::strategy::weights::Weights;

/// The layers by name, each from its inputs to its units.
pub struct Model(HashMap<&'static str, Var>);

/// A matrix with these rows.
fn matrix<const N: usize>(rows: &[[f32; N]]) -> Result<Tensor> {
    Tensor::from_slice(rows.as_flattened(), (rows.len(), N), &Device::Cpu)
}

fn indices(indices: &[u32]) -> Result<Tensor> {
    Tensor::new(indices, &Device::Cpu)
}

impl Model {
    pub fn new(weights: &Weights) -> Result<Self> {
        let mut layers = HashMap::new();
        for tensor in weights.clone().tensors() {
            let shape = tensor.shape().to_vec();
            layers.insert(tensor.name, Var::from_slice(tensor.values, shape, &Device::Cpu)?);
        }
        Ok(Self(layers))
    }

    /// The rectified units of some `layers`, whose inputs stand side by side in `inputs`.
    fn hidden<const N: usize>(&self, inputs: &Tensor, layers: [&str; N]) -> Result<Tensor> {
        inputs.matmul(&Tensor::cat(&layers.map(|name| self.0[name].as_tensor()), 0)?)?.relu()
    }

    /// Each move's score less that of holding, in a column.
    pub fn scores(&self, moves: &Moves) -> Result<Tensor> {
        let embed = |bases, half| {
            let layer = self.0["move.embed"].narrow(1, half * PAIR_UNITS, PAIR_UNITS)?;
            self.hidden(&matrix(bases)?, ["move.game", "move.base"])?.matmul(&layer)
        };
        let floors = matrix::<PAIR_UNITS>(&[std::array::from_fn(floor)])?;
        let score = |sums: &Tensor, row| {
            sums.broadcast_maximum(&floors)?.matmul(&self.0["move.score"].narrow(0, row, 1)?.t()?)
        };
        let sources = matrix(&moves.source_features)?.matmul(&self.0["move.source"])?;
        let sources = (sources + embed(&moves.sources, 0)?)?;
        let (draws, pairs) = (indices(&moves.draws)?, matrix(&moves.pairs)?);
        let sums = sources.index_select(&draws, 0)? + embed(&moves.targets, 1)?;
        let sums = (sums? + pairs.matmul(&self.0["move.pair"])?)?;
        score(&sums, 0)? - score(&sources, 1)?.index_select(&draws, 0)?
    }

    /// Each position's prospect, in a column.
    pub fn prospects(&self, positions: &Positions) -> Result<Tensor> {
        let bases = self.hidden(&matrix(&positions.bases)?, ["value.game", "value.base"])?;
        let games = matrix(&positions.games)?;
        let means = bases.reshape((games.dim(0)?, (), bases.dim(1)?))?.mean(1)?;
        let head = Tensor::cat(&[games, means], 1)?;
        let head = self.hidden(&head, ["value.head_game", "value.head_pooled"])?;
        head.matmul(&self.0["value.prospect"].t()?)
    }

    /// The correction of each finalist's score, in a column.
    pub fn corrections(&self, finalists: &Finalists) -> Result<Tensor> {
        let inputs =
            Tensor::from_slice(&finalists.inputs, (finalists.weights.len(), ()), &Device::Cpu)?;
        self.hidden(&inputs, Finalists::LAYERS)?.matmul(&self.0["rerank.correction"].t()?)
    }

    /// Adds to `total` the gradient of the sum of a column of `outputs`, each times its weight.
    pub fn add_gradient(
        &self,
        total: &mut Weights,
        weights: &[f32],
        outputs: impl FnOnce() -> Result<Tensor>,
    ) -> Result<()> {
        if weights.is_empty() {
            return Ok(());
        }
        let gradients =
            Tensor::new(weights, &Device::Cpu)?.dot(&outputs()?.squeeze(1)?)?.backward()?;
        for tensor in total.tensors() {
            if let Some(gradient) = gradients.get(&self.0[tensor.name]) {
                let gradient = gradient.flatten_all()?.to_vec1::<f32>()?;
                tensor.values.iter_mut().zip(gradient).for_each(|(sum, part)| *sum += part);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::arena::referee::{Referee, Seed};
    use crate::forecast::geometry::Geometry;
    use crate::forecast::world::World;
    use crate::strategy::policy::network::features::View;
    use crate::strategy::policy::network::{Finalist, Sender};
    use crate::strategy::policy::{Decision, Observer, Policy};
    use crate::training::actor_critic::trajectory::Trajectory;

    /// Records a game, and what the bot's own inference made of the recorded moves.
    struct Witness<'a> {
        weights: &'a Weights,
        level: Level,
        trajectory: Trajectory<'a>,
        scores: Vec<f32>,
        corrections: Vec<f32>,
    }

    impl Observer for Witness<'_> {
        fn round(&mut self, geometry: &Geometry, world: &World, view: &View) {
            self.trajectory.round(geometry, world, view);
        }

        fn finalist(&mut self, sender: &Sender, finalist: &Finalist) {
            self.trajectory.finalist(sender, finalist);
            let net = &self.weights.reranker;
            self.corrections.push(dispatch!(self.level, simd => net.correction(simd, net.sender_sums(simd, sender), finalist)));
        }

        fn decision(&mut self, geometry: &Geometry, decision: &Decision) {
            self.trajectory.decision(geometry, decision);
            let (recorded, scores) = (&self.trajectory.moves[self.scores.len()..], decision.scores);
            self.scores.extend(recorded.iter().map(|m| scores[m.target] - scores[decision.source]));
        }
    }

    #[test]
    fn the_bot_infers_what_the_library_does() -> Result<()> {
        let (referee, weights) = (Referee::new(Seed::new(4).unwrap()), &*Weights::embedded());
        let (geometry, world) = (Geometry::new(referee.map()), World::new(referee.state(), 0.0));
        let play = |reranker| {
            let trajectory = Trajectory::new(&weights.value, 1.0);
            let mut bot = Witness {
                weights,
                level: geometry.level,
                trajectory,
                scores: vec![],
                corrections: vec![],
            };
            let mut policy = Policy::new(&weights.moves, &weights.constants, 1.0);
            policy.reranker = reranker;
            policy.play(&geometry, &mut world.clone(), 300, 3, &mut bot);
            bot
        };
        let (plain, reranked) = (play(None), play(Some(&weights.reranker)));

        let (mut moves, mut finalists, mut positions) =
            (Moves::default(), Finalists::default(), Positions::default());
        for round in &plain.trajectory.rounds {
            moves.add(&plain.trajectory, round, |_| 1.0);
            positions.add(&plain.trajectory, round, geometry.bases, 1.0);
        }
        for round in &reranked.trajectory.rounds {
            finalists.add(&reranked.trajectory, round, 1.0);
        }
        let prospects = plain.trajectory.rounds.iter().map(|round| round.prospect).collect();
        let model = Model::new(weights)?;
        // The bot's move network has 16-bit layers.
        for (library, bot, tolerance) in [
            (model.scores(&moves)?, plain.scores, 0.06),
            (model.corrections(&finalists)?, reranked.corrections, 1e-4),
            (model.prospects(&positions)?, prospects, 1e-4),
        ] {
            assert!(bot.len() > 30);
            for (library, bot) in itertools::zip_eq(library.squeeze(1)?.to_vec1::<f32>()?, bot) {
                assert!((library - bot).abs() < tolerance, "{library} against {bot}");
            }
        }
        Ok(())
    }
}

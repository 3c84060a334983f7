//! Answers for games on one heap.

use grundy_base::Ticker;
use grundy_core::{Detail, Flow, Recipient, Stop};
use grundy_engine::Positions;
use grundy_heaps::{HeapGame, Nim};

use super::{Method, Theorem, integers};
use crate::{Answer, Error, GameMove, Position, Winner, Worth};

pub(super) struct Heaps<G>(pub G);

fn is_move(game: &impl HeapGame, from: u64, to: &[Position]) -> bool {
    let mut leaves: Vec<u64> = to.iter().map(|heap| integers(heap)[0]).filter(|&heap| heap > 0).collect();
    leaves.sort_unstable();
    game.allows(from, &leaves)
}

impl<G: HeapGame> Theorem for Heaps<G> {
    #[inline]
    fn value(&mut self, position: &[u64]) -> Result<u64, Stop> {
        self.0.value(position[0])
    }

    fn known(&self, position: &[u64]) -> Option<u64> {
        self.0.computed_value(position[0])
    }

    fn moves_to(&mut self, position: &[u64], target: u64, visit: &mut dyn FnMut(GameMove) -> Flow) -> Flow {
        self.0.moves_to(position[0], target, &mut |leaves| {
            visit(GameMove::new(leaves.iter().map(|&heap| heap.into()).collect()))
        })
    }

    fn is_move(&mut self, from: &[u64], to: &[Position]) -> Result<bool, Stop> {
        Ok(is_move(&self.0, from[0], to))
    }

    fn last_rare(&self, last: u64) -> Option<u64> {
        self.0.last_rare(last)
    }
}

pub(super) struct MisereNim(pub Ticker);

impl Method for MisereNim {
    fn worths(&mut self, positions: Positions, recipient: &mut dyn Recipient) -> Result<(), Error> {
        drop(self.0.meter().lease(positions.count())?);
        positions.try_for_each(|heap| {
            recipient.take(Worth::Outcome(Winner::of(Nim::misere(heap).0)));
            Ok(self.0.spend(5)?)
        })
    }

    fn solve(&mut self, parts: &[Position], limit: Option<usize>, _: Detail) -> Result<Answer, Error> {
        let heaps: Vec<u64> = parts.iter().map(|part| integers(part)[0]).collect();
        let (wins, all) = Nim::misere(&heaps);
        let mut all = all.map(|(part, left)| GameMove::new(vec![left.into()]).in_part(part));
        let moves = all.by_ref().take(limit.unwrap_or(1)).collect();
        Ok(Answer {
            moves,
            truncated: limit.is_some() && all.next().is_some(),
            ..Answer::won_by(Winner::of(wins))
        })
    }

    fn is_move(&mut self, from: &Position, to: &[Position]) -> Result<bool, Error> {
        Ok(is_move(&Nim, integers(from)[0], to))
    }
}

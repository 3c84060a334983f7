//! Wins and losses that lie close to a position, found breadth first.
//!
//! A depth-first search never comes back from a move into endless play, though the next move may win at once.
//! So a search that has gone deep also looks here, at a little more each time that its depth has doubled.
//!
//! ```text
//! list positions in order of distance, until so many moves have been seen
//! work back from those without moves: one lost option makes a win, and all options won make a loss
//! ```

use std::hash::Hash;

use grundy_base::{Exhausted, Meter};
use indexmap::IndexSet;

use crate::{Convention, ImpartialGame, SolveError, Stop, each_move};

/// The depth of a search at its first look.
pub(crate) const FIRST_DEPTH: usize = 16;
/// The moves that a look sees at the least.
const FEWEST_MOVES: usize = 256;
/// About what a move takes in the lists below, beside its position.
const BYTES_A_MOVE: usize = 128;

/// Who wins a position.
pub(crate) enum Verdict<P> {
    Lost,
    /// By a move to this position.
    WonBy(P),
}

#[derive(Default)]
struct Node {
    predecessors: Vec<usize>,
    /// The options that are not yet known to be won. `None` unless all have been listed.
    undecided: Option<usize>,
    wins: Option<bool>,
}

/// The verdict on `root`, which has a move, if it follows from the moves that a search of this depth may look at.
pub(crate) fn verdict<G: ImpartialGame>(
    game: &G,
    root: &G::Position,
    convention: Convention,
    depth: usize,
    meter: &Meter,
) -> Result<Option<Verdict<G::Position>>, Exhausted> {
    let moves = FEWEST_MOVES.max(depth / 4);
    let _lease = meter.lease((moves * (BYTES_A_MOVE + size_of::<G::Position>())) as u64)?;
    let mut graph = Graph { positions: IndexSet::from([root.clone()]), nodes: vec![Node::default()] };
    graph.explore(game, moves, meter)?;
    Ok(graph.work_back(convention))
}

/// The positions that have been met, the root first.
struct Graph<P> {
    positions: IndexSet<P>,
    nodes: Vec<Node>,
}

impl<P: Clone + Eq + Hash> Graph<P> {
    fn explore(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        moves: usize,
        meter: &Meter,
    ) -> Result<(), Exhausted> {
        let mut moves_left = moves;
        let mut from = 0;
        while moves_left > 0 && from < self.nodes.len() {
            // One position with endless moves must leave room for the others.
            let most = moves_left.div_ceil(4);
            let mut options = Vec::new();
            let mut is_whole = true;
            let mut seen = 0;
            let listed = each_move(game, &self.positions[from], meter, |to| {
                match to {
                    [only] => options.push(only.clone()),
                    _ => is_whole = false,
                }
                seen += 1;
                is_whole &= seen < most;
                if seen < most { Ok(()) } else { Err(Stop::Enough) }
            });
            moves_left -= seen.max(1);
            match listed {
                Ok(()) => self.link(from, options, is_whole),
                Err(SolveError::Exhausted(stopped)) => return Err(stopped),
                // The search may never come here. If it does, it reports the failure itself.
                Err(SolveError::Cycle(_) | SolveError::Failed(_)) => {}
            }
            from += 1;
        }
        Ok(())
    }

    fn link(&mut self, from: usize, options: Vec<P>, is_whole: bool) {
        if is_whole {
            self.nodes[from].undecided = Some(options.len());
        }
        for option in options {
            let (to, _) = self.positions.insert_full(option);
            self.nodes.resize_with(self.positions.len(), Node::default);
            self.nodes[to].predecessors.push(from);
        }
    }

    fn work_back(mut self, convention: Convention) -> Option<Verdict<P>> {
        let mut queue: Vec<usize> =
            (0..self.nodes.len()).filter(|&node| self.nodes[node].undecided == Some(0)).collect();
        for &end in &queue {
            self.nodes[end].wins = Some(convention == Convention::Misere);
        }
        let mut done = 0;
        while let Some(&to) = queue.get(done) {
            let is_lost = self.nodes[to].wins == Some(false);
            for from in std::mem::take(&mut self.nodes[to].predecessors) {
                let node = &mut self.nodes[from];
                node.undecided = node.undecided.map(|options| options - 1);
                if node.wins.is_some() || !(is_lost || node.undecided == Some(0)) {
                    continue;
                }
                if from == 0 {
                    return Some(if is_lost {
                        Verdict::WonBy(self.positions[to].clone())
                    } else {
                        Verdict::Lost
                    });
                }
                node.wins = Some(is_lost);
                queue.push(from);
            }
            done += 1;
        }
        None
    }
}

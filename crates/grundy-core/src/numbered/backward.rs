//! Games with cycles, by backward analysis.
//!
//! A position is won if some option is lost, and lost once all its options are won. Working back from
//! the ends in order of distance gives the fastest win and the longest defence. What is never reached is
//! a draw.

use std::cmp::Reverse;

use grundy_base::{Lease, Meter, Pages, Ticker, prefetch};

use super::{Id, Numbered, Solved};
use crate::{Convention, Flow, Moves, SolveError, Winner, each_move};

/// What it costs to list a position, and to handle a move in any of the three passes.
const POSITION_STEPS: u64 = 30;
const MOVE_STEPS: u64 = 8;
/// How far ahead in its queue the analysis fetches what it will need.
const LOOKAHEAD: usize = 16;

/// How a position ends under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who wins.
    pub winner: Winner,
    /// The moves until then, of both players. It is 0 for a draw.
    pub length: u32,
}

/// Every move of a game.
struct Graph {
    /// Where each move leads: first those of position 0, then those of position 1, and so on.
    targets: Vec<Id>,
    /// How many moves each position has.
    option_counts: Vec<u32>,
    /// How many positions have numbers.
    count: usize,
    lease: Lease,
    ticker: Ticker,
}

impl Graph {
    /// Lists the positions numbered below `count`, and those that get their numbers meanwhile.
    fn explore(game: &impl Numbered, count: usize, meter: &Meter) -> Solved<Self> {
        let lease = meter.empty_lease();
        let ticker = Ticker::new(meter);
        let mut graph = Self { targets: Vec::new(), option_counts: Vec::new(), count, lease, ticker };
        graph.lease.reserve(&mut graph.option_counts, count)?;
        while graph.option_counts.len() < graph.count {
            let from = graph.option_counts.len() as Id;
            let earlier = graph.targets.len();
            SolveError::from_flow(game.moves(&from, &mut graph))?;
            let options = graph.targets.len() - earlier;
            let options = options.try_into().map_err(|_| meter.out_of_memory(u64::MAX))?;
            graph.lease.reserve(&mut graph.option_counts, 1)?;
            graph.option_counts.push(options);
            graph.ticker.advance(1);
            graph.ticker.spend(POSITION_STEPS + MOVE_STEPS * u64::from(options))?;
        }
        Ok(graph)
    }
}

impl Moves<Id> for Graph {
    #[inline(always)]
    fn part(&mut self, to: Id) -> Flow {
        self.lease.reserve(&mut self.targets, 1)?;
        self.targets.push(to);
        self.count = self.count.max(to as usize + 1);
        Ok(())
    }

    #[inline(always)]
    fn end_sum(&mut self) -> Flow {
        Ok(())
    }

    #[inline(always)]
    fn work(&mut self, steps: u64) -> Flow {
        Ok(self.ticker.spend(steps)?)
    }
}

/// The moves of a [`Graph`], reversed.
struct Predecessors {
    /// Where the moves to each position start in `sources`, and where the last ones end.
    starts: Pages<usize>,
    sources: Pages<Id>,
}

impl Predecessors {
    /// A counting sort of the moves by their targets.
    fn of(graph: &Graph, ticker: &mut Ticker) -> Solved<Self> {
        let mut predecessors = Self {
            starts: Pages::zeroed(graph.count + 1, ticker.meter())?,
            sources: Pages::zeroed(graph.targets.len(), ticker.meter())?,
        };
        let starts = &mut *predecessors.starts;
        let sources = &mut *predecessors.sources;
        for &to in &graph.targets {
            starts[to as usize] += 1;
        }
        for id in 1..=graph.count {
            starts[id] += starts[id - 1];
        }
        let mut targets = graph.targets.iter();
        for (from, &options) in (0..).zip(&graph.option_counts) {
            ticker.spend(1 + MOVE_STEPS * u64::from(options))?;
            for &to in targets.by_ref().take(options as usize) {
                starts[to as usize] -= 1;
                sources[starts[to as usize]] = from;
            }
        }
        Ok(predecessors)
    }
}

/// The endings of the positions of one game, each of whose moves has one part.
#[derive(Debug)]
pub struct Backward {
    convention: Convention,
    /// For each position: the moves until the end plus one, or 0 for a draw. The players take turns, so the
    /// length tells who wins.
    distances: Pages<u32>,
    meter: Meter,
}

impl Backward {
    /// Solves the positions numbered below `count`, and all that they lead to. No others have numbers yet.
    pub fn new(game: &impl Numbered, count: usize, convention: Convention, meter: &Meter) -> Solved<Self> {
        let mut ticker = Ticker::new(meter);
        let graph = Graph::explore(game, count, meter)?;
        let predecessors = Predecessors::of(&graph, &mut ticker)?;
        let starts = &*predecessors.starts;
        let sources = &*predecessors.sources;
        // For each position, how many more of its options must end before it does. It is 0 once it has.
        let Graph { option_counts: mut waiting, count, mut lease, targets, .. } = graph;
        drop(targets);
        lease.resize(size_of_val(&*waiting) as u64)?;

        let mut all = Self { convention, distances: Pages::zeroed(count, meter)?, meter: meter.clone() };
        let distances = &mut *all.distances;
        let mut queue = Vec::new();
        lease.reserve(&mut queue, count)?;
        queue.extend((0..count as Id).filter(|&id| waiting[id as usize] == 0));
        queue.iter().for_each(|&id| distances[id as usize] = 1);

        let mut done = 0;
        while let Some(&to) = queue.get(done) {
            if let Some(&[soon, .., later]) = queue.get(done + LOOKAHEAD / 2..done + LOOKAHEAD) {
                prefetch(&starts[later as usize]);
                prefetch(&distances[later as usize]);
                prefetch(&waiting[soon as usize]);
                prefetch(sources.as_ptr().wrapping_add(starts[soon as usize]));
            }
            let distance = distances[to as usize];
            let is_lost = winner(distance, convention) == Winner::Second;
            let leading_here = &sources[starts[to as usize]..starts[to as usize + 1]];
            ticker.spend(1 + MOVE_STEPS * leading_here.len() as u64)?;
            for &from in leading_here {
                match &mut waiting[from as usize] {
                    0 => {}
                    options if is_lost || *options == 1 => {
                        *options = 0;
                        distances[from as usize] = distance + 1;
                        queue.push(from);
                    }
                    options => *options -= 1,
                }
            }
            done += 1;
        }
        Ok(all)
    }

    /// How a position ends.
    #[inline]
    pub fn ending(&self, id: Id) -> Ending {
        let distance = self.distances[id as usize];
        Ending { winner: winner(distance, self.convention), length: distance.saturating_sub(1) }
    }

    /// The options that keep the outcome of a position: the fastest win first, or the longest defence.
    pub fn best(&self, game: &impl Numbered, id: Id) -> Solved<Vec<Id>> {
        let mut options = Vec::new();
        let mut lease = self.meter.empty_lease();
        each_move(game, &id, &self.meter, |to| {
            lease.reserve(&mut options, 1)?;
            options.push(to[0]);
            Ok(())
        })?;
        match self.ending(id).winner {
            Winner::First => {
                options.retain(|&to| self.ending(to).winner == Winner::Second);
                options.sort_by_key(|&to| self.ending(to).length);
            }
            Winner::Second => options.sort_by_key(|&to| Reverse(self.ending(to).length)),
            Winner::Draw => options.retain(|&to| self.ending(to).winner == Winner::Draw),
        }
        Ok(options)
    }
}

#[inline(always)]
fn winner(distance: u32, convention: Convention) -> Winner {
    if distance == 0 {
        return Winner::Draw;
    }
    let moves_last = distance.is_multiple_of(2);
    Winner::of(moves_last == (convention == Convention::Normal))
}

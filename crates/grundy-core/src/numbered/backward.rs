//! Games with cycles, by backward analysis.
//!
//! A position is won if some option is lost, and lost once all its options are won. Working back from
//! the ends in order of distance gives the fastest win and the longest defence. What is never reached is
//! a draw.

use std::cmp::Reverse;

use grundy_base::{Meter, Ticker};

use super::{Id, Lists, Numbered, Solved};
use crate::{Convention, Winner};

/// How a position ends under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who wins.
    pub winner: Winner,
    /// The moves until then, of both players. It is 0 for a draw.
    pub length: u32,
}

const DRAW: Ending = Ending { winner: Winner::Draw, length: 0 };

/// Every move of a game.
struct Graph {
    /// Where each move leads: first those of position 0, then those of position 1, and so on.
    targets: Vec<Id>,
    /// How many moves each position has.
    option_counts: Vec<u32>,
}

impl Graph {
    /// Lists the positions numbered below `count`, and those that get their numbers meanwhile.
    fn explore(game: &impl Numbered, mut count: usize, lists: &mut Lists) -> Solved<Self> {
        let mut targets = Vec::new();
        let mut option_counts = Vec::new();
        while option_counts.len() < count {
            lists.list_all(game, option_counts.len() as Id)?;
            // A move is two words: its one part, and `END`.
            let options = lists.words.iter().step_by(2);
            lists.lease.reserve(&mut targets, options.len())?;
            lists.lease.reserve(&mut option_counts, 1)?;
            targets.extend(options.clone());
            option_counts.push(options.len() as u32);
            count = options.fold(count, |count, &to| count.max(to as usize + 1));
            lists.truncate(0);
        }
        Ok(Self { targets, option_counts })
    }
}

/// The moves of a [`Graph`], reversed.
struct Predecessors {
    /// Where the moves to each position start in `sources`, and where the last ones end.
    starts: Vec<usize>,
    sources: Vec<Id>,
}

impl Predecessors {
    /// A counting sort of the moves by their targets.
    fn of(graph: &Graph, ticker: &mut Ticker) -> Solved<Self> {
        let count = graph.option_counts.len();
        let mut starts = vec![0usize; count + 1];
        let mut sources = vec![0; graph.targets.len()];
        for &to in &graph.targets {
            starts[to as usize] += 1;
        }
        for id in 1..=count {
            starts[id] += starts[id - 1];
        }
        let froms = (0..)
            .zip(&graph.option_counts)
            .flat_map(|(from, &options)| std::iter::repeat_n(from, options as usize));
        for (from, &to) in froms.zip(&graph.targets) {
            ticker.spend(10)?;
            starts[to as usize] -= 1;
            sources[starts[to as usize]] = from;
        }
        Ok(Self { starts, sources })
    }

    #[inline]
    fn leading_to(&self, to: Id) -> &[Id] {
        &self.sources[self.starts[to as usize]..self.starts[to as usize + 1]]
    }
}

/// The endings of the positions of one game, each of whose moves has one part.
#[derive(Debug)]
pub struct Backward {
    endings: Vec<Ending>,
    lists: Lists,
}

impl Backward {
    /// Solves the positions numbered below `count`, and all that they lead to. No others have numbers yet.
    pub fn new(game: &impl Numbered, count: usize, convention: Convention, meter: &Meter) -> Solved<Self> {
        let mut lists = Lists::new(meter);
        let graph = Graph::explore(game, count, &mut lists)?;
        let count = graph.option_counts.len();
        let _lease = meter.lease((4 * graph.targets.len() + 12 * count) as u64)?;
        let predecessors = Predecessors::of(&graph, &mut lists.ticker)?;
        // For each position, how many of its options have no ending yet.
        let mut undecided = graph.option_counts;

        let mut endings = Vec::new();
        lists.lease.reserve(&mut endings, count)?;
        let stuck = Ending { winner: Winner::of(convention == Convention::Misere), length: 0 };
        endings.extend(undecided.iter().map(|&options| if options == 0 { stuck } else { DRAW }));

        let mut queue: Vec<Id> = (0..count as Id).filter(|&id| undecided[id as usize] == 0).collect();
        let mut done = 0;
        while let Some(&to) = queue.get(done) {
            let option = endings[to as usize];
            let option_is_lost = option.winner == Winner::Second;
            for &from in predecessors.leading_to(to) {
                lists.ticker.spend(10)?;
                undecided[from as usize] -= 1;
                if endings[from as usize] == DRAW && (option_is_lost || undecided[from as usize] == 0) {
                    endings[from as usize] =
                        Ending { winner: Winner::of(option_is_lost), length: option.length + 1 };
                    queue.push(from);
                }
            }
            done += 1;
        }
        Ok(Self { endings, lists })
    }

    /// How a position ends.
    pub fn ending(&self, id: Id) -> Ending {
        self.endings[id as usize]
    }

    /// The options that keep the outcome of a position: the fastest win first, or the longest defence.
    pub fn best(&mut self, game: &impl Numbered, id: Id) -> Solved<Vec<Id>> {
        self.lists.list_all(game, id)?;
        let mut options: Vec<Id> = self.lists.words.iter().copied().step_by(2).collect();
        self.lists.truncate(0);
        match self.ending(id).winner {
            Winner::First => {
                options.retain(|&to| self.ending(to).winner == Winner::Second);
                options.sort_by_key(|&to| self.ending(to).length);
            }
            Winner::Second => options.sort_by_key(|&to| Reverse(self.ending(to).length)),
            Winner::Draw => options.retain(|&to| self.ending(to) == DRAW),
        }
        Ok(options)
    }
}

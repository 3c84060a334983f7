//! Games with cycles, by backward analysis.
//!
//! A position is won if some option is lost, and lost once all its options are won. Working back from
//! the ends in order of distance gives the fastest win and the longest defence. What is never reached is
//! a draw.

use std::cmp::Reverse;

use grundy_base::Meter;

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

/// The endings of the positions of one game, each of whose moves has one part.
#[derive(Debug)]
pub struct Backward {
    endings: Vec<Ending>,
    lists: Lists,
}

impl Backward {
    /// Solves the positions numbered below `count`, and all that they lead to. No others have numbers yet.
    pub fn new(game: &impl Numbered, count: usize, convention: Convention, meter: &Meter) -> Solved<Self> {
        let (mut lists, mut count) = (Lists::new(meter), count);
        // Where each move leads, and for each position how many of its options are undecided.
        let (mut moves, mut undecided) = (Vec::<Id>::new(), Vec::<u32>::new());
        while undecided.len() < count {
            lists.list_all(game, undecided.len() as Id)?;
            let options = lists.words.len() / 2;
            lists.lease.reserve(&mut moves, options)?;
            lists.lease.reserve(&mut undecided, 1)?;
            moves.extend(lists.words.iter().step_by(2));
            count = lists.words.iter().step_by(2).fold(count, |count, &to| count.max(to as usize + 1));
            undecided.push(options as u32);
            lists.truncate(0);
        }

        let _lease = meter.lease((4 * moves.len() + 12 * count) as u64)?;
        let (mut starts, mut sources) = (vec![0usize; count + 1], vec![0; moves.len()]);
        moves.iter().for_each(|&to| starts[to as usize] += 1);
        (1..=count).for_each(|id| starts[id] += starts[id - 1]);
        let froms =
            (0..).zip(&undecided).flat_map(|(from, &options)| std::iter::repeat_n(from, options as usize));
        for (from, &to) in froms.zip(&moves) {
            lists.ticker.spend(10)?;
            starts[to as usize] -= 1;
            sources[starts[to as usize]] = from;
        }

        let (mut endings, mut done) = (Vec::new(), 0);
        lists.lease.reserve(&mut endings, count)?;
        let stuck = Ending { winner: Winner::of(convention == Convention::Misere), length: 0 };
        endings.extend(undecided.iter().map(|&options| if options == 0 { stuck } else { DRAW }));
        let mut queue: Vec<Id> = (0..count as Id).filter(|&id| undecided[id as usize] == 0).collect();
        while let Some(&to) = queue.get(done) {
            let (Ending { winner, length }, to) = (endings[to as usize], to as usize);
            for &from in &sources[starts[to]..starts[to + 1]] {
                lists.ticker.spend(10)?;
                undecided[from as usize] -= 1;
                if endings[from as usize] == DRAW
                    && (winner == Winner::Second || undecided[from as usize] == 0)
                {
                    let winner = Winner::of(winner == Winner::Second);
                    endings[from as usize] = Ending { winner, length: length + 1 };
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

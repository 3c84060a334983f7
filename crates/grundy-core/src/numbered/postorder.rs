//! Grundy values and scores: each position is finished after all its options.

use grundy_base::Meter;

use super::{END, Id, Lists, Numbered, Solved, cycle};
use crate::{Mex, Nimber, SolveError};

const UNKNOWN: i64 = i64::MIN;
const OPEN: i64 = i64::MIN + 1;

#[derive(Debug)]
struct Frame {
    id: Id,
    /// Where its moves start in the lists, and the first word that may be unsolved.
    start: usize,
    next: usize,
}

/// After a failure it must not be used again.
#[derive(Debug)]
struct Postorder {
    results: Vec<i64>,
    stack: Vec<Frame>,
    lists: Lists,
}

impl Postorder {
    fn new(meter: &Meter) -> Self {
        Self { results: Vec::new(), stack: Vec::new(), lists: Lists::new(meter) }
    }

    /// `finish` gets the lists, the start of one position's moves in them, and the results so far.
    fn solve(
        &mut self,
        game: &impl Numbered,
        root: Id,
        mut finish: impl FnMut(&Lists, usize, &[i64]) -> Solved<i64>,
    ) -> Solved<i64> {
        let Self { results, stack, lists } = self;
        let mut wanted = Some(root);
        loop {
            if let Some(id) = wanted {
                match lists.entry(results, id, UNKNOWN)? {
                    result @ &mut UNKNOWN => *result = OPEN,
                    &mut OPEN => return Err(cycle(stack.iter().map(|frame| frame.id), id)),
                    &mut result => return Ok(result),
                }
                lists.lease.reserve(stack, 1)?;
                stack.push(Frame { id, start: lists.words.len(), next: lists.words.len() });
                lists.list_all(game, id)?;
            }
            let Some(top) = stack.last_mut() else { return Ok(results[root as usize]) };
            let is_done =
                |&&word: &&Id| word == END || results.get(word as usize).is_some_and(|&result| result > OPEN);
            top.next += lists.words[top.next..].iter().take_while(is_done).count();
            wanted = lists.words.get(top.next).copied();
            if wanted.is_none() {
                results[top.id as usize] = finish(lists, top.start, results)?;
                lists.truncate(top.start);
                stack.pop();
            }
        }
    }
}

/// The Grundy values of one game.
#[derive(Debug)]
pub struct Values(Postorder, Mex);

impl Values {
    /// It knows nothing yet.
    pub fn new(meter: &Meter) -> Self {
        Self(Postorder::new(meter), Mex::default())
    }

    /// The value of a sum.
    pub fn of(&mut self, game: &impl Numbered, parts: &[Id]) -> Solved<Nimber> {
        let Self(postorder, seen) = self;
        let mut mex = |lists: &Lists, start: usize, values: &[i64]| {
            seen.clear();
            lists.words[start..].iter().fold(0, |sum, &word| match word {
                END => {
                    seen.insert(sum as usize);
                    0
                }
                _ => sum ^ values[word as usize],
            });
            Ok(seen.value() as i64)
        };
        parts
            .iter()
            .map(|&part| postorder.solve(game, part, &mut mex).map(|value| Nimber(value as u64)))
            .sum()
    }
}

/// The scores of one game: the mover's points less the opponent's, under best play. Each of its moves has
/// a gain and one part.
#[derive(Debug)]
pub struct Scores(Postorder);

impl Scores {
    /// It knows nothing yet.
    pub fn new(meter: &Meter) -> Self {
        Self(Postorder::new(meter))
    }

    /// The score of a position.
    pub fn of(&mut self, game: &impl Numbered, id: Id) -> Solved<i64> {
        self.0.solve(game, id, |lists, start, scores| {
            let mut options = lists.gains.iter().rev().take_while(|&&(place, _)| place >= start);
            let best = options.try_fold(None, |best, &(place, gain)| {
                let score =
                    gain.checked_sub(scores[lists.words[place] as usize]).filter(|&score| score > OPEN)?;
                Some(best.max(Some(score)))
            });
            Ok(best
                .ok_or_else(|| SolveError::Failed("overflow: a score needs more than 64 bits".into()))?
                .unwrap_or(0))
        })
    }

    /// Where each of the best moves of a position leads.
    pub fn best(&mut self, game: &impl Numbered, id: Id) -> Solved<Vec<Id>> {
        let score = self.of(game, id)?;
        let Postorder { results, lists, .. } = &mut self.0;
        lists.list_all(game, id)?;
        let options = lists.gains.iter().map(|&(place, gain)| (lists.words[place], gain));
        let best =
            options.filter(|&(to, gain)| gain - results[to as usize] == score).map(|(to, _)| to).collect();
        lists.truncate(0);
        Ok(best)
    }
}

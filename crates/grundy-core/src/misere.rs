//! Misère outcomes of sums. No value of the parts decides them, so the search runs over whole sums:
//! sorted lists of numbered parts, without those that have no move.

use std::hash::Hash;
use std::ops::Range;

use grundy_base::{Lease, Meter, Ticker};
use hashbrown::HashMap;

use crate::{ImpartialGame, Solution, SolveError, Stop, Winner, WinningMoves, each_move};

type Id = u32;
type Sum = Box<[Id]>;

/// What the allocator keeps beside each small allocation.
const ALLOCATION_BYTES: usize = 24;

#[derive(Debug)]
struct Part<P> {
    position: P,
    /// The part's range of `MisereSearch::options`, once they have been listed.
    options: Option<Range<usize>>,
    /// Whether every play from the part is known to end.
    finite: bool,
    on_path: bool,
}

/// A sum whose options are being tried in turn.
struct Frame {
    sum: Sum,
    part: usize,
    option: usize,
}

/// A search for misère outcomes that keeps what it learns from one question to the next.
#[derive(Debug)]
pub struct MisereSearch<P> {
    ids: HashMap<P, Id>,
    parts: Vec<Part<P>>,
    /// Each option is a range of `pieces`.
    options: Vec<Range<usize>>,
    pieces: Vec<Id>,
    wins: HashMap<Sum, bool>,
    lease: Lease,
    ticker: Ticker,
}

impl<P: Clone + Eq + Hash> MisereSearch<P> {
    /// A search with no sum decided.
    pub fn new(meter: &Meter) -> Self {
        Self {
            ids: HashMap::new(),
            parts: Vec::new(),
            options: Vec::new(),
            pieces: Vec::new(),
            wins: HashMap::new(),
            lease: meter.empty_lease(),
            ticker: Ticker::new(meter),
        }
    }

    /// Whether the player to move wins the sum of `parts` when the last mover loses.
    pub fn wins(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        parts: &[P],
    ) -> Result<bool, SolveError<P>> {
        let ids = parts.iter().map(|part| self.explore(game, part)).collect::<Result<Vec<_>, _>>()?;
        self.decide(self.sum_of(ids))
    }

    /// Solves the sum of `parts`, with at most `limit` winning moves.
    pub fn solve(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        parts: &[P],
        limit: usize,
    ) -> Result<Solution<P>, SolveError<P>> {
        let wins = self.wins(game, parts)?;
        let ids: Vec<Id> = parts.iter().map(|part| self.ids[part]).collect();
        let mut found = WinningMoves::new(limit, self.ticker.meter());
        for part in 0..ids.len() {
            for option in self.options_of(ids[part]) {
                if wins && !found.is_full() && !self.decide(self.after(&ids, part, option))? {
                    let pieces = &self.pieces[self.options[option].clone()];
                    let to: Vec<P> =
                        pieces.iter().map(|&id| self.parts[id as usize].position.clone()).collect();
                    SolveError::from_flow(found.add(part, &to))?;
                }
            }
        }
        Ok(found.into_solution(Winner::of(wins)))
    }

    fn id(&mut self, position: &P) -> Result<Id, grundy_base::Exhausted> {
        if let Some(&id) = self.ids.get(position) {
            return Ok(id);
        }
        let id = Id::try_from(self.parts.len()).map_err(|_| self.ticker.meter().out_of_memory(0))?;
        self.lease.reserve_entry(&mut self.ids)?;
        self.lease.reserve(&mut self.parts, 1)?;
        self.ids.insert(position.clone(), id);
        self.parts.push(Part { position: position.clone(), options: None, finite: false, on_path: false });
        Ok(id)
    }

    fn options_of(&self, id: Id) -> Range<usize> {
        self.parts[id as usize].options.clone().unwrap_or_default()
    }

    /// Lists the options of a part if that has not been done. Returns the range of all their pieces.
    fn list(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        id: Id,
    ) -> Result<Range<usize>, SolveError<P>> {
        if self.parts[id as usize].options.is_none() {
            let first = self.options.len();
            let position = self.parts[id as usize].position.clone();
            self.ticker.advance(1);
            each_move(game, &position, &self.ticker.meter().clone(), |to| {
                let start = self.pieces.len();
                self.lease.reserve(&mut self.pieces, to.len())?;
                self.lease.reserve(&mut self.options, 1)?;
                for piece in to {
                    let id = self.id(piece)?;
                    self.pieces.push(id);
                }
                self.options.push(start..self.pieces.len());
                self.ticker.spend(40).map_err(Stop::from)
            })?;
            self.parts[id as usize].options = Some(first..self.options.len());
        }
        Ok(match &self.options[self.options_of(id)] {
            [] => 0..0,
            [only] => only.clone(),
            [first, .., last] => first.start..last.end,
        })
    }

    /// Lists every part that play can reach from `position`. Doing so first means that a cycle or a
    /// failure is reported whichever moves the search for the winner happens to try.
    fn explore(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
    ) -> Result<Id, SolveError<P>> {
        let root = self.id(position)?;
        let mut path = Vec::new();
        let walked = self.walk(game, root, &mut path);
        for (id, _) in path {
            self.parts[id as usize].on_path = false;
        }
        walked.map(|()| root)
    }

    /// The depth-first walk of [`Self::explore`]. `path` has each open part, with its pieces still to visit.
    fn walk(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        root: Id,
        path: &mut Vec<(Id, Range<usize>)>,
    ) -> Result<(), SolveError<P>> {
        let mut lease = self.ticker.meter().empty_lease();
        let mut next = Some(root);
        loop {
            if let Some(id) = next
                && !self.parts[id as usize].finite
            {
                if self.parts[id as usize].on_path {
                    let cycle = path.iter().skip_while(|step| step.0 != id);
                    let cycle = cycle.map(|step| self.parts[step.0 as usize].position.clone());
                    return Err(SolveError::Cycle(cycle.collect()));
                }
                lease.reserve(path, 1)?;
                path.push((id, self.list(game, id)?));
                self.parts[id as usize].on_path = true;
            }
            let Some((id, pieces)) = path.last_mut() else { return Ok(()) };
            next = pieces.next().map(|piece| self.pieces[piece]);
            if next.is_none() {
                self.parts[*id as usize].finite = true;
                path.pop();
            }
        }
    }

    /// The one form of a sum: sorted, and without the parts that have no move.
    fn sum_of(&self, mut ids: Vec<Id>) -> Sum {
        ids.retain(|&id| !self.options_of(id).is_empty());
        ids.sort_unstable();
        ids.into()
    }

    /// The sum that is left when one part is replaced by one of its options.
    fn after(&self, sum: &[Id], part: usize, option: usize) -> Sum {
        let pieces = &self.pieces[self.options[option].clone()];
        self.sum_of([&sum[..part], pieces, &sum[part + 1..]].concat())
    }

    /// Whether the player to move wins a sum of explored parts. The search stops at the first lost option.
    fn decide(&mut self, root: Sum) -> Result<bool, SolveError<P>> {
        if let Some(&wins) = self.wins.get(&root) {
            return Ok(wins);
        }
        let mut lease = self.ticker.meter().empty_lease();
        let mut stack = Vec::new();
        let mut top = self.open(root)?;
        loop {
            self.ticker.spend(50 + top.sum.len() as u64)?;
            let wins = match self.next_option(&mut top) {
                // Every option is won. If there were none, the opponent moved last and has lost.
                None => top.sum.is_empty(),
                Some(option) => match self.wins.get(&option) {
                    Some(false) => true,
                    Some(true) => {
                        top.option += 1;
                        continue;
                    }
                    None => {
                        lease.reserve(&mut stack, 1)?;
                        stack.push(std::mem::replace(&mut top, self.open(option)?));
                        continue;
                    }
                },
            };
            self.lease.reserve_entry(&mut self.wins)?;
            self.wins.insert(top.sum, wins);
            match stack.pop() {
                Some(below) => top = below,
                None => return Ok(wins),
            }
        }
    }

    fn open(&mut self, sum: Sum) -> Result<Frame, grundy_base::Exhausted> {
        self.ticker.advance(1);
        self.lease.resize(self.lease.bytes() + (size_of_val(&*sum) + ALLOCATION_BYTES) as u64)?;
        Ok(Frame { sum, part: 0, option: 0 })
    }

    /// The option that the frame has got to. Equal parts have equal options, so only one is tried.
    fn next_option(&self, frame: &mut Frame) -> Option<Sum> {
        loop {
            let id = *frame.sum.get(frame.part)?;
            if let Some(option) = self.options_of(id).nth(frame.option) {
                return Some(self.after(&frame.sum, frame.part, option));
            }
            frame.part = frame.sum.partition_point(|&other| other <= id);
            frame.option = 0;
        }
    }
}

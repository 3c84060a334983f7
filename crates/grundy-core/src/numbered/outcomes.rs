//! The winner alone. One move to a lost position decides, so most of a game is never seen.

use grundy_base::Meter;

use super::{END, Id, Lists, Numbered, Solved, Values, cycle};
use crate::{Convention, MisereSearch};

/// The moves that are listed at first. Each further batch is four times all those before it.
const FIRST_BATCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Unknown,
    Open,
    Lost,
    Won,
}

#[derive(Debug)]
struct Frame {
    id: Id,
    /// Where its batch starts in the lists, and the next move of it to try.
    start: usize,
    next: usize,
    /// How many moves have been listed, and whether those are all.
    listed: usize,
    is_complete: bool,
}

/// The outcomes of one game. After a failure it must not be used again.
#[derive(Debug)]
pub struct Outcomes {
    convention: Convention,
    states: Vec<State>,
    stack: Vec<Frame>,
    lists: Lists,
    /// The outcomes of its parts do not decide a sum, so these do.
    values: Values,
    misere: MisereSearch<Id>,
}

impl Outcomes {
    /// It knows nothing yet.
    pub fn new(convention: Convention, meter: &Meter) -> Self {
        let (lists, values, misere) = (Lists::new(meter), Values::new(meter), MisereSearch::new(meter));
        Self { convention, states: Vec::new(), stack: Vec::new(), lists, values, misere }
    }

    /// Whether the player to move wins a sum.
    pub fn wins(&mut self, game: &impl Numbered, parts: &[Id]) -> Solved<bool> {
        match (parts, self.convention) {
            (&[id], _) => match self.state(id) {
                State::Lost => Ok(false),
                State::Won => Ok(true),
                _ => self.winning_move(game, id).map(|_| self.state(id) == State::Won),
            },
            (_, Convention::Normal) => self.values.of(game, parts).map(|value| !value.is_zero()),
            (_, Convention::Misere) => self.misere.wins(game, parts),
        }
    }

    fn state(&self, id: Id) -> State {
        self.states.get(id as usize).copied().unwrap_or(State::Unknown)
    }

    fn open(&mut self, id: Id) -> Solved<()> {
        *self.lists.entry(&mut self.states, id, State::Unknown)? = State::Open;
        self.lists.lease.reserve(&mut self.stack, 1)?;
        let start = self.lists.words.len();
        self.stack.push(Frame { id, start, next: start, listed: 0, is_complete: false });
        Ok(())
    }

    /// The parts that a winning move leaves, if there is one.
    pub fn winning_move(&mut self, game: &impl Numbered, root: Id) -> Solved<Option<Vec<Id>>> {
        self.open(root)?;
        loop {
            let depth = self.stack.len() - 1;
            let top = &mut self.stack[depth];
            let (start, next) = (top.start, top.next);
            let (state, winning) = match self.lists.words[next..].iter().position(|&word| word == END) {
                None if top.is_complete => (State::Lost, None),
                None => {
                    let batch = FIRST_BATCH.max(4 * top.listed);
                    self.lists.truncate(start);
                    top.is_complete = self.lists.list(game, top.id, top.listed, batch)?;
                    let has_no_move = top.listed == 0 && self.lists.words.len() == start;
                    (top.next, top.listed) = (start, top.listed + batch);
                    // An option that is known to be lost spares the search of those before it.
                    match self
                        .lists
                        .moves(start)
                        .find(|to| matches!(to, &&[id] if self.state(id) == State::Lost))
                    {
                        Some(to) => (State::Won, (depth == 0).then(|| to.to_vec())),
                        None if has_no_move && self.convention == Convention::Misere => (State::Won, None),
                        None => continue,
                    }
                }
                Some(parts) => {
                    let wins = match self.lists.words[next..next + parts] {
                        [id] if self.state(id) == State::Unknown => {
                            self.open(id)?;
                            continue;
                        }
                        [id] if self.state(id) == State::Open => {
                            return Err(cycle(self.stack.iter().map(|frame| frame.id), id));
                        }
                        [id] => self.state(id) == State::Won,
                        ref sum => self.wins(game, &Vec::from(sum))?,
                    };
                    if wins {
                        self.stack[depth].next += parts + 1;
                        continue;
                    }
                    (State::Won, (depth == 0).then(|| self.lists.words[next..next + parts].to_vec()))
                }
            };
            self.states[self.stack[depth].id as usize] = state;
            self.lists.truncate(start);
            self.stack.pop();
            if depth == 0 {
                return Ok(winning);
            }
        }
    }
}

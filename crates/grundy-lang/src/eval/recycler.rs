//! Most containers die young, and making one anew costs more than all that is then done with it. So the evaluator
//! keeps a hold on the last few that it made, and uses again each one that nothing else holds by its next turn.

use std::rc::Rc;

/// The largest capacity of a container that is used again.
pub(super) const MOST_ROOM: usize = 64;

pub(super) struct Recycler<T, const TURNS: usize> {
    recent: [Option<Rc<T>>; TURNS],
    turn: usize,
}

impl<T, const TURNS: usize> Recycler<T, TURNS> {
    pub fn new() -> Self {
        Self { recent: [const { None }; TURNS], turn: 0 }
    }

    /// Takes the next turn. Gives its container, if nothing else holds that and `renew` makes it ready.
    #[inline(always)]
    pub fn reuse(&mut self, renew: impl FnOnce(&mut T) -> bool) -> Option<Rc<T>> {
        self.turn = (self.turn + 1) % TURNS;
        let held = self.recent[self.turn].as_mut()?;
        if renew(Rc::get_mut(held)?) { Some(held.clone()) } else { None }
    }

    /// Shares a new container, which gets the present turn.
    pub fn adopt(&mut self, container: T) -> Rc<T> {
        self.recent[self.turn].insert(Rc::new(container)).clone()
    }

    /// Lets go of them all, so that none that is dead counts against the budget.
    pub fn clear(&mut self) {
        self.recent.fill(None);
    }
}

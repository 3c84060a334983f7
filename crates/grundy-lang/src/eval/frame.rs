//! Variables. One that an inner function or a generator expression uses is moved to a cell that both share,
//! so that each sees what the other assigns later.

use std::cell::RefCell;
use std::rc::Rc;

use super::value::Value;
use crate::tree::{Comprehension, Function};

pub(super) type Locals<'m> = Vec<RefCell<Value<'m>>>;

/// The locals of one call, or of one generator expression.
pub(crate) struct Frame<'m> {
    pub function: &'m Function,
    locals: Locals<'m>,
}

impl<'m> Frame<'m> {
    pub fn new(function: &'m Function, arguments: impl IntoIterator<Item = Value<'m>>) -> Self {
        let mut locals = Vec::with_capacity(function.locals.len());
        locals.extend(arguments.into_iter().map(RefCell::new));
        locals.resize_with(function.locals.len(), RefCell::default);
        Self { function, locals }
    }

    /// A frame with no arguments yet, in the room of an earlier one.
    #[inline]
    pub(super) fn in_room(function: &'m Function, mut locals: Locals<'m>) -> Self {
        locals.resize_with(function.locals.len(), RefCell::default);
        Self { function, locals }
    }

    /// Drops the locals, and gives their room.
    #[inline]
    pub(super) fn vacate(&mut self) -> Locals<'m> {
        while let Some(local) = self.locals.pop() {
            local.into_inner().discard();
        }
        std::mem::take(&mut self.locals)
    }

    pub fn for_comprehension(&self, comprehension: &Comprehension) -> Self {
        let frame = Self::new(self.function, []);
        for &local in &comprehension.shared {
            frame.set(local, self.share(local));
        }
        for &local in &comprehension.copied {
            frame.set(local, self.get(local));
        }
        frame
    }

    /// The value of a local, if that is an integer of the frame's own.
    #[inline(always)]
    pub fn integer(&self, local: usize) -> Option<i64> {
        if let Value::Int(value) = *self.locals[local].borrow() { Some(value) } else { None }
    }

    #[inline(always)]
    pub fn get(&self, local: usize) -> Value<'m> {
        match &*self.locals[local].borrow() {
            Value::Int(value) => Value::Int(*value),
            Value::Sequence(sequence) => Value::Sequence(sequence.clone()),
            other => other.content(),
        }
    }

    #[inline(always)]
    pub fn set(&self, local: usize, value: Value<'m>) {
        let old = match &mut *self.locals[local].borrow_mut() {
            Value::Cell(cell) => cell.replace(value),
            own => std::mem::replace(own, value),
        };
        old.discard();
    }

    /// Makes a local a new variable, with no value.
    pub fn reset(&self, local: usize) {
        self.locals[local].take().discard();
    }

    /// The cell of a local.
    pub fn share(&self, local: usize) -> Value<'m> {
        let mut own = self.locals[local].borrow_mut();
        if !matches!(*own, Value::Cell(_)) {
            *own = Value::Cell(Rc::new(std::mem::take(&mut *own).into()));
        }
        own.clone()
    }

    /// Drops the generators in the call's own cells. One that shares its cell would keep itself alive.
    pub fn release_generators(&mut self) {
        for local in self.locals.iter_mut().skip(self.function.captured) {
            if let Value::Cell(cell) = local.get_mut()
                && matches!(*cell.borrow(), Value::Generator(_))
            {
                cell.take();
            }
        }
    }
}

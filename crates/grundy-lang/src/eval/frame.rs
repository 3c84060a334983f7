//! Variables. One that an inner function or a generator expression uses is moved to a cell that both share,
//! so that each sees what the other assigns later.

use std::cell::RefCell;
use std::rc::Rc;

use super::value::Value;
use crate::tree::{Comprehension, Function};

/// The locals of one call, or of one generator expression.
pub(super) struct Frame<'m> {
    pub function: &'m Function,
    locals: Vec<RefCell<Value<'m>>>,
}

impl<'m> Frame<'m> {
    pub fn new(function: &'m Function, arguments: Vec<Value<'m>>) -> Self {
        let mut locals = Vec::with_capacity(function.locals.len());
        locals.extend(arguments.into_iter().map(RefCell::new));
        locals.resize_with(function.locals.len(), RefCell::default);
        Self { function, locals }
    }

    pub fn for_comprehension(&self, comprehension: &Comprehension) -> Self {
        let frame = Self::new(self.function, Vec::new());
        for &local in &comprehension.shared {
            frame.set(local, self.share(local));
        }
        for &local in &comprehension.copied {
            frame.set(local, self.get(local));
        }
        frame
    }

    #[inline]
    pub fn get(&self, local: usize) -> Value<'m> {
        self.locals[local].borrow().content()
    }

    #[inline]
    pub fn set(&self, local: usize, value: Value<'m>) {
        match &mut *self.locals[local].borrow_mut() {
            Value::Cell(cell) => drop(cell.replace(value)),
            own => *own = value,
        }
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
        for local in &mut self.locals[self.function.captured..] {
            if let Value::Cell(cell) = local.get_mut()
                && matches!(*cell.borrow(), Value::Generator(_))
            {
                cell.take();
            }
        }
    }
}

//! The locals of a call. Every assignment writes the local's storage, but straight code reads the
//! assigned value directly, so that constants and affine forms are not lost.

use grundy_lang::kind::Kind;
use grundy_lang::source::Span;

use super::shape::{Shape, Val};
use super::storage::{StorageKey, key};
use super::{Lowered, Lowerer};
use crate::Operand::Const;
use crate::{Slot, Stmt};

/// What lowering knows of a local at some point of the code.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum State {
    /// The local's flag says whether it has been assigned.
    Unsure,
    /// The local's storage has its value.
    Assigned,
    Known(Val),
}

impl State {
    /// What is left of this once the variable may have been assigned again.
    fn weakened(&self) -> Self {
        if *self == Self::Unsure { Self::Unsure } else { Self::Assigned }
    }

    pub fn join(&self, other: &Self) -> Self {
        match other {
            _ if self == other => self.clone(),
            Self::Unsure => Self::Unsure,
            _ => self.weakened(),
        }
    }
}

/// One inlined or outlined call.
pub(super) struct Frame {
    pub function: usize,
    /// The frame that this one is inlined in.
    pub caller: Option<usize>,
    pub key: StorageKey,
    pub called_at: Span,
    pub states: Vec<State>,
    /// For each local, its storage and its flag.
    places: Vec<(usize, Slot)>,
}

impl Lowerer<'_> {
    /// Starts a call, whose frame is the last one until [`Vec::pop`] ends it.
    pub(super) fn enter(
        &mut self,
        function: usize,
        arguments: Vec<Val>,
        caller: Option<usize>,
        name: StorageKey,
    ) -> Lowered<usize> {
        let locals = self.function(function).locals.len();
        let mut places = Vec::new();
        for local in 0..locals {
            let flag = self.code.slot();
            self.code.push(Stmt::Set(flag, Const(0)));
            places.push((self.storage(key((name, local))), flag));
        }
        self.frames.push(Frame {
            function,
            caller,
            key: name,
            called_at: self.span,
            states: vec![State::Unsure; locals],
            places,
        });
        let frame = self.frames.len() - 1;
        arguments
            .into_iter()
            .enumerate()
            .try_for_each(|(local, value)| self.set_local(frame, local, value))?;
        Ok(frame)
    }

    /// Gives a local new storage, where no later code can see its earlier values. So it may change its kind, as in
    /// `cells = set(cells)`.
    pub(super) fn start_afresh(&mut self, frame: usize, local: usize) {
        self.frames[frame].places[local].0 = self.storage(key((self.frames[frame].key, local, self.span)));
    }

    /// Whether a local may hold something that can be changed in place.
    pub(super) fn may_be_changeable(&self, frame: usize, local: usize) -> bool {
        let shape = match &self.frames[frame].states[local] {
            State::Known(value) => Some(value.shape()),
            _ => self.shape_so_far(self.frames[frame].places[local].0),
        };
        let kind = match shape {
            Some(Shape::Optional(value)) => value.kind(),
            shape => shape.and_then(|shape| shape.kind()),
        };
        kind.is_some_and(|kind| kind.is_mutable() || matches!(kind, Kind::Set | Kind::Dict))
    }

    pub(super) fn set_local(&mut self, frame: usize, local: usize, value: Val) -> Lowered<()> {
        let (storage, flag) = self.frames[frame].places[local];
        self.store(storage, &value)?;
        if self.frames[frame].states[local] == State::Unsure {
            self.code.push(Stmt::Set(flag, Const(1)));
        }
        self.frames[frame].states[local] = State::Known(value);
        Ok(())
    }

    pub(super) fn local(&mut self, frame: usize, local: usize) -> Lowered<Val> {
        let (storage, flag) = self.frames[frame].places[local];
        match &self.frames[frame].states[local] {
            State::Known(value) => return Ok(value.clone()),
            State::Assigned => {}
            State::Unsure => {
                let assigned = self.code.get(flag);
                self.code.require(assigned);
            }
        }
        self.load(storage)
    }

    /// Forgets the values of the locals that a loop assigns. Returns what holds for them at the start
    /// of every turn and after the loop.
    pub(super) fn forget(&mut self, frame: usize, locals: &[usize]) -> Vec<(usize, State)> {
        let states: Vec<_> =
            locals.iter().map(|&local| (local, self.frames[frame].states[local].weakened())).collect();
        self.restore(frame, &states);
        states
    }

    pub(super) fn restore(&mut self, frame: usize, states: &[(usize, State)]) {
        for (local, state) in states {
            self.frames[frame].states[*local] = state.clone();
        }
    }
}

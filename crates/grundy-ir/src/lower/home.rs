//! Variables. Each has a *home* of slots that every assignment writes, and straight code reads the
//! assigned value directly, so that constants and affine forms are not lost.

use std::hash::{DefaultHasher, Hash, Hasher};

use grundy_lang::source::Span;

use super::shape::{Shape, Val};
use super::{Dynamic, Lowered, Lowerer};
use crate::Operand::{self, Const};
use crate::{Slot, Stmt};

/// Names a home from one attempt to the next.
pub(super) type HomeKey = u64;

pub(super) fn key(parts: impl Hash) -> HomeKey {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// A place for values of one shape.
pub(super) struct Home {
    key: HomeKey,
    shape: Option<Shape>,
    slots: Vec<Slot>,
    /// Whether any code depends on its shape.
    read: bool,
    /// If its shape has proved wrong: where, and the shape that it should have had, if there is one.
    misfit: Option<(Span, Option<Shape>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum State {
    /// Its flag says whether it has been assigned.
    Unsure,
    /// Its home has its value.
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
    pub key: HomeKey,
    pub called_at: Span,
    pub states: Vec<State>,
    /// For each local, its home and its flag.
    places: Vec<(usize, Slot)>,
}

impl Lowerer<'_> {
    pub(super) fn home(&mut self, key: HomeKey) -> usize {
        self.homes.push(Home {
            key,
            shape: self.hints.get(&key).cloned(),
            slots: Vec::new(),
            read: false,
            misfit: None,
        });
        self.homes.len() - 1
    }

    /// The shape that code may expect of a home, if anything is known to go there.
    pub(super) fn shape_of(&mut self, home: usize) -> Option<Shape> {
        self.homes[home].read = true;
        self.homes[home].shape.clone()
    }

    /// Whether values of this shape go to a home as they are.
    pub(super) fn expects(&mut self, home: usize, shape: &Shape) -> bool {
        let Home { shape: held, read, .. } = &mut self.homes[home];
        (held.is_some() || !*read) && held.get_or_insert_with(|| shape.clone()) == shape
    }

    /// Flattens a value to the shape of a home. A value that does not fit has no words, and if the
    /// home is read then lowering will start again.
    pub(super) fn fit(&mut self, home: usize, value: &Val) -> Lowered<Vec<Operand>> {
        let shape = value.shape();
        self.spend(shape.extent().0)?;
        let place = self.place();
        let Home { shape: held, read, misfit, .. } = &mut self.homes[home];
        match held {
            None if !*read => *held = Some(shape),
            Some(held) if held.join(&shape).as_ref() == Some(held) => {}
            _ => {
                let before = misfit
                    .take()
                    .map_or_else(|| Some(held.clone().unwrap_or(Shape::Never)), |misfit| misfit.1);
                *misfit = Some((place, before.and_then(|before| before.join(&shape))));
                return Ok(Vec::new());
            }
        }
        let shape = held.clone().unwrap_or(Shape::Never);
        self.flatten(value, &shape)
    }

    /// Notes the shapes that homes should have had. Returns whether to start again with them.
    pub(super) fn learn_shapes(&mut self) -> Result<bool, Dynamic> {
        let mut again = false;
        for home in self.homes.iter().filter(|home| home.read) {
            if let Some((span, wanted)) = &home.misfit {
                let hint = self.hints.entry(home.key).or_insert(Shape::Never);
                *hint = wanted.as_ref().and_then(|wanted| wanted.join(hint)).ok_or(Dynamic {
                    span: *span,
                    reason: "this is not the same kind of value as the others that go to the same place",
                })?;
                again = true;
            }
        }
        Ok(again)
    }

    fn slots(&mut self, home: usize, count: usize) -> Vec<Slot> {
        while self.homes[home].slots.len() < count {
            self.homes[home].slots.push(self.code.slot());
        }
        self.homes[home].slots[..count].to_vec()
    }

    pub(super) fn store(&mut self, home: usize, value: &Val) -> Lowered<()> {
        let words = self.fit(home, value)?;
        for (slot, word) in self.slots(home, words.len()).into_iter().zip(words) {
            self.code.push(Stmt::Set(slot, word));
        }
        Ok(())
    }

    pub(super) fn load(&mut self, home: usize) -> Lowered<Val> {
        let Some(shape) = self.shape_of(home) else { return self.give_up() };
        let slots = self.slots(home, shape.words());
        Ok(shape.assemble_from(slots.into_iter().map(|slot| self.code.get(slot))))
    }

    /// Starts a call, whose frame is the last one until [`Vec::pop`] ends it.
    pub(super) fn enter(
        &mut self,
        function: usize,
        arguments: Vec<Val>,
        caller: Option<usize>,
        name: HomeKey,
    ) -> Lowered<usize> {
        let locals = self.function(function).locals.len();
        let mut places = Vec::new();
        for local in 0..locals {
            let flag = self.code.slot();
            self.code.push(Stmt::Set(flag, Const(0)));
            places.push((self.home(key((name, local))), flag));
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

    pub(super) fn set_local(&mut self, frame: usize, local: usize, value: Val) -> Lowered<()> {
        let (home, flag) = self.frames[frame].places[local];
        self.store(home, &value)?;
        if self.frames[frame].states[local] == State::Unsure {
            self.code.push(Stmt::Set(flag, Const(1)));
        }
        self.frames[frame].states[local] = State::Known(value);
        Ok(())
    }

    pub(super) fn local(&mut self, frame: usize, local: usize) -> Lowered<Val> {
        let (home, flag) = self.frames[frame].places[local];
        match &self.frames[frame].states[local] {
            State::Known(value) => return Ok(value.clone()),
            State::Assigned => {}
            State::Unsure => {
                let assigned = self.code.get(flag);
                self.code.require(assigned);
            }
        }
        self.load(home)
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

//! Storage: the slots that hold values of one shape, for a variable, a result or a running total.
//! Storage that proves too narrow gets a wider shape in the next attempt.

use std::hash::{DefaultHasher, Hash, Hasher};

use grundy_lang::source::Span;

use super::shape::{Shape, Val};
use super::{Dynamic, Lowered, Lowerer};
use crate::{Operand, Slot, Stmt};

/// Names a storage from one attempt to the next.
pub(super) type StorageKey = u64;

pub(super) fn key(parts: impl Hash) -> StorageKey {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// A place for values of one shape.
pub(super) struct Storage {
    key: StorageKey,
    shape: Option<Shape>,
    slots: Vec<Slot>,
    /// Whether any code depends on its shape.
    read: bool,
    /// If its shape has proved wrong: where, and the shape that it should have had, if there is one.
    misfit: Option<(Span, Option<Shape>)>,
}

impl Lowerer<'_> {
    pub(super) fn storage(&mut self, key: StorageKey) -> usize {
        self.storages.push(Storage {
            key,
            shape: self.hints.get(&key).cloned(),
            slots: Vec::new(),
            read: false,
            misfit: None,
        });
        self.storages.len() - 1
    }

    /// The shape that code may expect of a storage, if anything is known to go there.
    pub(super) fn shape_of(&mut self, storage: usize) -> Option<Shape> {
        self.storages[storage].read = true;
        self.storages[storage].shape.clone()
    }

    /// The shape of a storage, for a decision that writes no code.
    pub(super) fn shape_so_far(&self, storage: usize) -> Option<Shape> {
        self.storages[storage].shape.clone()
    }

    /// Whether values of this shape go to a storage as they are.
    pub(super) fn expects(&mut self, storage: usize, shape: &Shape) -> bool {
        let Storage { shape: held, read, .. } = &mut self.storages[storage];
        if held.is_none() && *read {
            return false;
        }
        held.get_or_insert_with(|| shape.clone()) == shape
    }

    /// Flattens a value to the shape of a storage. A value that does not fit has no words, and if the
    /// storage is read then lowering will start again.
    pub(super) fn fit(&mut self, storage: usize, value: &Val) -> Lowered<Vec<Operand>> {
        let shape = value.shape();
        self.spend(shape.extent().0)?;
        let place = self.place();
        let Storage { shape: held, read, misfit, .. } = &mut self.storages[storage];
        match held {
            None if !*read => *held = Some(shape),
            Some(held) if held.join(&shape).as_ref() == Some(held) => {}
            _ => {
                let before = match misfit.take() {
                    Some((_, wanted)) => wanted,
                    None => Some(held.clone().unwrap_or(Shape::Never)),
                };
                *misfit = Some((place, before.and_then(|before| before.join(&shape))));
                return Ok(Vec::new());
            }
        }
        let shape = held.clone().unwrap_or(Shape::Never);
        self.flatten(value, &shape)
    }

    /// Notes the shapes that storages should have had. Returns whether to start again with them.
    pub(super) fn learn_shapes(&mut self) -> Result<bool, Dynamic> {
        let mut again = false;
        for storage in self.storages.iter().filter(|storage| storage.read) {
            if let Some((span, wanted)) = &storage.misfit {
                let hint = self.hints.entry(storage.key).or_insert(Shape::Never);
                *hint = wanted.as_ref().and_then(|wanted| wanted.join(hint)).ok_or(Dynamic {
                    span: *span,
                    reason: "this is not the same kind of value as the others that go to the same place",
                })?;
                again = true;
            }
        }
        Ok(again)
    }

    fn slots(&mut self, storage: usize, count: usize) -> Vec<Slot> {
        while self.storages[storage].slots.len() < count {
            self.storages[storage].slots.push(self.code.slot());
        }
        self.storages[storage].slots[..count].to_vec()
    }

    pub(super) fn store(&mut self, storage: usize, value: &Val) -> Lowered<()> {
        let words = self.fit(storage, value)?;
        for (slot, word) in self.slots(storage, words.len()).into_iter().zip(words) {
            self.code.push(Stmt::Set(slot, word));
        }
        Ok(())
    }

    pub(super) fn load(&mut self, storage: usize) -> Lowered<Val> {
        let Some(shape) = self.shape_of(storage) else { return self.give_up() };
        let slots = self.slots(storage, shape.words());
        Ok(shape.assemble_from(slots.into_iter().map(|slot| self.code.get(slot))))
    }
}

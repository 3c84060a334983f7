//! Sequences in the heap: constants, and lists whose length is not known in advance.

use grundy_lang::arith::{Binary, Comparison};
use grundy_lang::constant::Constant;
use grundy_lang::kind::{Flavour, Kind, Part};

use super::numbers::float_constant;
use super::shape::{Shape, Val};
use super::storage::key;
use super::{Body, Lowered, Lowerer};
use crate::Operand::{self, Const};
use crate::{Op, Slot, Stmt};

/// Longer sequences are kept in the heap if their items allow it.
const LONGEST_FIXED: usize = 32;
const MOST_NODES: usize = 1_000;
const DEEPEST_SHAPE: usize = 16;

/// A sequence that is being built: the storage of its items, and the slots of its address and its length.
#[derive(Clone, Copy)]
pub(super) struct Collection {
    storage: usize,
    at: Slot,
    len: Slot,
}

impl<'m> Lowerer<'m> {
    /// A sequence of these items.
    pub(super) fn sequence(&mut self, kind: Kind, items: Vec<Val>) -> Lowered<Val> {
        let value = match Shape::join_all(items.iter().map(Val::shape)) {
            Some(item) if items.len() > LONGEST_FIXED => self.spill(kind, &items, item)?,
            _ => Val::Fixed(kind, items.into()),
        };
        self.bounded(value)
    }

    fn bounded(&mut self, value: Val) -> Lowered<Val> {
        let (nodes, depth) = value.shape().extent();
        if nodes > MOST_NODES || depth > DEEPEST_SHAPE {
            return self.dynamic("this value has too many different parts");
        }
        self.spend(nodes / LONGEST_FIXED)?;
        Ok(value)
    }

    pub(super) fn global(&mut self, global: usize) -> Lowered<Val> {
        if !self.globals.contains_key(&global) {
            let value = match &self.constants[global] {
                Constant::None => Val::None,
                constant => self.constant(constant)?,
            };
            self.globals.insert(global, value);
        }
        Ok(self.globals[&global].clone())
    }

    /// Writes no code, so the value can be used anywhere.
    pub(super) fn constant(&mut self, constant: &Constant) -> Lowered<Val> {
        match constant {
            Constant::Missing | Constant::None => self.dynamic("this is not made of integers"),
            Constant::Bool(truth) => Ok(Val::Int(Const((*truth).into()))),
            Constant::Text(text) => self
                .sequence(Kind::Text, text.chars().map(|c| Val::Int(Const(u32::from(c).into()))).collect()),
            Constant::SetOrDict(flavour, entries) => self.set_or_dict(*flavour, entries),
            Constant::View(part, dict) => {
                let Constant::SetOrDict(_, entries) = &**dict else { unreachable!("a view is of a dict") };
                let shown = entries.iter().cloned().map(|(key, value)| match part {
                    Part::Keys => key,
                    Part::Values => value,
                    Part::Items => Constant::Sequence(Kind::Tuple, [key, value].into()),
                });
                self.constant(&Constant::Sequence(Kind::View, shown.collect()))
            }
            Constant::Int(value) => Ok(Val::Int(Const(*value))),
            Constant::Float(value) => Ok(float_constant(*value)),
            Constant::Range(range) => {
                match i64::try_from(u128::from(range.len) * u128::from(range.step.unsigned_abs())) {
                    Ok(_) => Ok(Val::Range {
                        start: Const(range.start),
                        step: Const(range.step),
                        count: Const(range.len as i64),
                    }),
                    Err(_) => self.dynamic("this range is too long"),
                }
            }
            Constant::Sequence(kind, items) => {
                let items = items.iter().map(|item| self.constant(item)).collect::<Lowered<_>>()?;
                self.sequence(*kind, items)
            }
        }
    }

    fn set_or_dict(&mut self, flavour: Flavour, entries: &[(Constant, Constant)]) -> Lowered<Val> {
        let (keys, values): (Vec<_>, Vec<_>) = entries.iter().cloned().unzip();
        let mut order: Vec<_> = (0..keys.len() as i64).collect();
        order.sort_by_cached_key(|&at| keys[at as usize].key());
        let keys = self.constant(&Constant::Sequence(Kind::List, keys.into()))?;
        match flavour {
            _ if !keys.shape().has_ordered_keys() => self.dynamic("this has sets or floats as keys"),
            Flavour::Set => Ok(keys.as_kind(Kind::Set)),
            Flavour::FrozenSet => Ok(keys.as_kind(Kind::FrozenSet)),
            _ => {
                let [values, order] = [values, order.into_iter().map(Constant::Int).collect()]
                    .map(|items| self.constant(&Constant::Sequence(Kind::List, items.into())));
                // The prelude tells the kinds of dict apart by this length, which is known before the code runs.
                let marks = match flavour {
                    Flavour::Counter => 1,
                    Flavour::Integers => 2,
                    _ => 0,
                };
                let marks = Val::Fixed(Kind::Tuple, vec![Val::Int(Const(0)); marks].into());
                Ok(Val::Fixed(Kind::Dict, [keys, values?, order?, marks].into()))
            }
        }
    }

    /// The integers of a value, as a value of `shape`, which must be able to hold it.
    pub(super) fn flatten(&mut self, value: &Val, shape: &Shape) -> Lowered<Vec<Operand>> {
        Ok(match (value, shape) {
            (Val::None, _) => vec![Const(0); shape.words()],
            (Val::Optional { is_some, value }, Shape::Optional(inner)) => {
                [vec![*is_some], self.flatten(value, inner)?].concat()
            }
            (_, Shape::Optional(inner)) => [vec![Const(1)], self.flatten(value, inner)?].concat(),
            (Val::Int(word), Shape::Number) => vec![Const(0), *word],
            (Val::Float(word), Shape::Number) => vec![Const(1), *word],
            (Val::Number { is_float, word }, _) => vec![*is_float, *word],
            (Val::Int(word) | Val::Float(word), _) => vec![*word],
            (Val::Range { start, step, count }, _) => vec![*start, *step, *count],
            (Val::Fixed(_, items), Shape::Fixed(_, shapes)) => {
                let words = items.iter().zip(shapes).map(|(item, shape)| self.flatten(item, shape));
                words.collect::<Lowered<Vec<_>>>()?.concat()
            }
            (Val::Fixed(kind, items), Shape::Stored(_, item)) => {
                let stored = self.spill(*kind, items, (**item).clone())?;
                return self.flatten(&stored, shape);
            }
            (Val::Stored { item, at, len, .. }, Shape::Stored(_, wanted))
                if item == &**wanted || *item == Shape::Never =>
            {
                vec![*at, *len]
            }
            (&Val::Stored { len, .. }, Shape::Stored(_, wanted)) => {
                let start = self.code.slot();
                let stride = Const(wanted.words() as i64);
                self.code.push(Stmt::Set(start, Const(0)));
                self.counted([Const(0), Const(1), len], |lowerer, offset| {
                    let words =
                        lowerer.item(value, offset).and_then(|item| lowerer.flatten(&item, wanted))?;
                    let at = lowerer.code.get(start);
                    let written = lowerer.code.binary(Binary::Mul, offset, stride);
                    let at = lowerer.push_words(at, written, &words);
                    lowerer.code.push(Stmt::Set(start, at));
                    Ok(())
                })?;
                vec![self.code.get(start), len]
            }
            _ => return self.dynamic("the items of this sequence differ in shape from those of another"),
        })
    }

    /// The shape of the items of a sequence, and their address.
    pub(super) fn in_heap(&mut self, items: &Val) -> Lowered<(Shape, Operand)> {
        match items {
            Val::Stored { item, at, .. } => Ok((item.clone(), *at)),
            Val::Fixed(kind, items) => {
                let item = self.common_shape(items)?;
                let stored = self.spill(*kind, items, item)?;
                self.in_heap(&stored)
            }
            _ => self.give_up(),
        }
    }

    fn spill(&mut self, kind: Kind, items: &[Val], item: Shape) -> Lowered<Val> {
        let mut words = Vec::new();
        for value in items {
            words.extend(self.flatten(value, &item)?);
        }
        let constants = words.iter().map(|word| if let Const(value) = word { Some(*value) } else { None });
        let at = match constants.collect::<Option<Vec<i64>>>() {
            Some(constants) => {
                self.data.extend(&constants);
                Const((self.data.len() - constants.len()) as i64)
            }
            None => self.push_words(Const(0), Const(0), &words),
        };
        Ok(Val::Stored { kind, item, at, len: Const(items.len() as i64) })
    }

    fn push_words(&mut self, at: Operand, len: Operand, words: &[Operand]) -> Operand {
        words.iter().zip(0..).fold(at, |at, (&word, index)| {
            let len = self.code.binary(Binary::Add, len, Const(index));
            self.code.op(Op::Push { at, len, word })
        })
    }

    /// A list or tuple of the items that `produce` gives to its argument.
    pub(super) fn collect(
        &mut self,
        kind: Kind,
        frame: usize,
        produce: impl FnOnce(&mut Self, Body<'_, 'm>) -> Lowered<()>,
    ) -> Lowered<Val> {
        let collection = self.start_collection(frame);
        produce(self, &|lowerer, item| lowerer.add_item(collection, &item))?;
        self.finish_collection(collection, kind)
    }

    pub(super) fn start_collection(&mut self, frame: usize) -> Collection {
        let storage = self.storage(key((self.frames[frame].key, self.span, "items")));
        let at = self.code.slot();
        let len = self.code.slot();
        self.code.extend(vec![Stmt::Set(at, Const(0)), Stmt::Set(len, Const(0))]);
        Collection { storage, at, len }
    }

    /// `write` gets the address and the number of the words so far, and gives the new address.
    fn grow(
        &mut self,
        to: Collection,
        stride: usize,
        items: Operand,
        write: impl FnOnce(&mut Self, Operand, Operand) -> Operand,
    ) {
        let at = self.code.get(to.at);
        let len = self.code.get(to.len);
        let written = self.code.binary(Binary::Mul, len, Const(stride as i64));
        let at = write(self, at, written);
        let len = self.code.binary(Binary::Add, len, items);
        self.code.extend(vec![Stmt::Set(to.at, at), Stmt::Set(to.len, len)]);
    }

    pub(super) fn add_item(&mut self, to: Collection, item: &Val) -> Lowered<()> {
        let words = self.fit(to.storage, item)?;
        self.grow(to, words.len(), Const(1), |lowerer, at, written| lowerer.push_words(at, written, &words));
        Ok(())
    }

    /// Adds stored items in one go, if they have the collection's shape. Returns whether they have.
    pub(super) fn add_run(&mut self, to: Collection, item: &Shape, from: Operand, items: Operand) -> bool {
        let fits = self.expects(to.storage, item);
        if fits {
            let count = self.code.binary(Binary::Mul, items, Const(item.words() as i64));
            self.grow(to, item.words(), items, |lowerer, at, len| {
                lowerer.code.op(Op::Extend { at, len, from, count })
            });
        }
        fits
    }

    pub(super) fn finish_collection(&mut self, collection: Collection, kind: Kind) -> Lowered<Val> {
        let item = self.shape_of(collection.storage).unwrap_or(Shape::Never);
        let value =
            Val::Stored { kind, item, at: self.code.get(collection.at), len: self.code.get(collection.len) };
        self.bounded(value)
    }

    pub(super) fn length(&mut self, items: &Val) -> Lowered<Operand> {
        match items {
            Val::Fixed(Kind::Dict, columns) => self.length(&columns[0]),
            Val::Fixed(_, items) => Ok(Const(items.len() as i64)),
            Val::Stored { len, .. } => Ok(*len),
            Val::Range { count, .. } => Ok(self.code.binary(Binary::Max, *count, Const(0))),
            _ => self.give_up(),
        }
    }

    /// `items[index]`, as in Python.
    pub(super) fn index(&mut self, items: &Val, index: Operand) -> Lowered<Val> {
        let len = self.length(items)?;
        let offset = self.counted_from_start(index, len);
        for (comparison, limit) in [(Comparison::Ge, Const(0)), (Comparison::Lt, len)] {
            let inside = self.code.compare(comparison, offset, limit);
            self.code.require(inside);
        }
        self.element(items, offset)
    }

    /// What iteration gives at an offset that the code has made sure of.
    pub(super) fn element(&mut self, items: &Val, offset: Operand) -> Lowered<Val> {
        match items {
            Val::Fixed(Kind::Dict, columns) => self.item(&columns[0], offset),
            _ if items.kind() == Some(Kind::Text) => {
                Ok(Val::Fixed(Kind::Text, [self.item(items, offset)?].into()))
            }
            _ => self.item(items, offset),
        }
    }

    /// Like [`element`](Self::element), but the number of a character in place of its string.
    pub(super) fn item(&mut self, items: &Val, offset: Operand) -> Lowered<Val> {
        match (items, offset) {
            (Val::Stored { item: Shape::Never, .. }, _) => self.give_up(),
            (Val::Range { start, step, .. }, _) => Ok(Val::Int(self.code.advance(*start, *step, offset))),
            (Val::Stored { item, at, .. }, _) => {
                let at = self.code.advance(*at, Const(item.words() as i64), offset);
                Ok(item.assemble_from((0..).map(|word| {
                    let address = self.code.binary(Binary::Add, at, Const(word));
                    self.code.op(Op::Load(address))
                })))
            }
            (Val::Fixed(_, items), Const(offset)) => match items.get(offset as usize) {
                Some(item) => Ok(item.clone()),
                None => self.give_up(),
            },
            (Val::Fixed(_, items), _) if items.is_empty() => self.give_up(),
            (Val::Fixed(_, items), _) => self.choose_item(items, offset),
            _ => self.give_up(),
        }
    }

    fn choose_item(&mut self, items: &[Val], offset: Operand) -> Lowered<Val> {
        let shape = self.common_shape(items)?;
        let rows = items.iter().map(|item| self.flatten(item, &shape)).collect::<Lowered<Vec<_>>>()?;
        if rows.iter().flatten().all(|word| matches!(word, Const(_))) {
            let stored = self.spill(Kind::Tuple, items, shape)?;
            return self.item(&stored, offset);
        }
        let mut chosen = rows[0].clone();
        for (row, index) in rows.iter().zip(0..).skip(1) {
            let is_this = self.code.compare(Comparison::Eq, offset, Const(index));
            chosen
                .iter_mut()
                .zip(row)
                .for_each(|(word, &this)| *word = self.code.select(is_this, this, *word));
        }
        Ok(shape.assemble_from(chosen))
    }

    fn common_shape(&self, items: &[Val]) -> Lowered<Shape> {
        Shape::join_all(items.iter().map(Val::shape))
            .map_or_else(|| self.dynamic("these items are different kinds of value"), Ok)
    }
}

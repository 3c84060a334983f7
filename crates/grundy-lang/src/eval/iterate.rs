//! Iteration. As in Python, an item is computed only when it is asked for, and reads things as they are then.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::frame::Frame;
use super::statement::Activation;
use super::value::{Charge, Sequence, Value, View};
use super::{Eval, Evaluator, fail, with_stack};
use crate::arith::Progression;
use crate::kind::{Kind, Part};
use crate::source::Span;
use crate::tree::{Builtin, Comprehension, Expr, ExprKind};

/// What a generator takes besides its variables.
const GENERATOR_BYTES: usize = 2 * size_of::<Generator>();

/// A place in the items of something.
pub(crate) struct Iter<'m> {
    cursor: Cursor<'m>,
    /// Where the last item came from.
    pub span: Span,
}

#[repr(u8)]
enum Cursor<'m> {
    /// What is left of a range.
    Range(Progression),
    /// A sequence, and the offset of its next item.
    Forward(Rc<Sequence<'m>>, usize),
    /// A range or a sequence, and the number of its items that are left.
    Backward(Value<'m>, u64),
    /// A set or a dict, which must keep its `len`, the number of entries that are left, and the
    /// removals that it had when the last item was read.
    Entries {
        view: View<'m>,
        len: usize,
        left: usize,
        removals: u64,
        direction: Direction,
    },
    Generator(Rc<Generator<'m>>),
    Finished,
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}

/// Gives the next item of one of the library's iterators.
pub(crate) type Producer<'m> = Box<dyn FnMut(&mut Evaluator<'m>) -> Eval<Option<Value<'m>>> + 'm>;

/// Any iterator that is a value. All who hold it share its progress.
pub(crate) struct Generator<'m> {
    /// The state is borrowed while the generator runs.
    state: RefCell<State<'m>>,
    _charge: Charge,
}

pub(super) enum State<'m> {
    Call(Activation<'m>),
    Expression(Clauses<'m>),
    Native(Producer<'m>),
    Finished,
}

/// A generator expression that is under way.
pub(super) struct Clauses<'m> {
    comprehension: &'m Comprehension,
    frame: Frame<'m>,
    first: Iter<'m>,
    /// One for each further clause that has been entered.
    inner: Vec<Iter<'m>>,
}

/// Generators may hold each other to any depth, and dropping them recurses.
impl Drop for Generator<'_> {
    fn drop(&mut self) {
        if !matches!(self.state.get_mut(), State::Finished) {
            with_stack(|| *self.state.get_mut() = State::Finished);
        }
    }
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Generator")
    }
}

fn entries(view: View<'_>, direction: Direction) -> Cursor<'_> {
    view.container.put_in_order();
    let len = view.container.len();
    let removals = view.container.removals.get();
    Cursor::Entries { view, len, removals, left: len, direction }
}

impl<'m> Iter<'m> {
    /// Python's `iter`.
    #[inline]
    pub fn new(iterable: Value<'m>, span: Span) -> Eval<Self> {
        let cursor = match iterable {
            Value::Range(range) => Cursor::Range(*range),
            Value::Sequence(sequence) => Cursor::Forward(sequence, 0),
            Value::SetOrDict(container) => entries(View { container, part: Part::Keys }, Direction::Forward),
            Value::View(view) => entries(View::clone(&view), Direction::Forward),
            Value::Generator(generator) => Cursor::Generator(generator),
            Value::Int(count) => {
                return fail(
                    span,
                    format!("{count} has no items"),
                    format!("to count, write `range({count})`"),
                );
            }
            _ => {
                return fail(span, format!("{iterable} has no items"), "does a helper end without `return`?");
            }
        };
        Ok(Self { cursor, span })
    }

    /// Python's `reversed`, of something with `len` items.
    pub(super) fn reversed(items: Value<'m>, len: u64, span: Span) -> Eval<Self> {
        let cursor = match items {
            _ if items.set().is_some() => {
                return fail(span, format!("{items} cannot be reversed"), "use `sorted(..., reverse=True)`");
            }
            Value::SetOrDict(container) => entries(View { container, part: Part::Keys }, Direction::Backward),
            Value::View(view) => entries(View::clone(&view), Direction::Backward),
            _ => Cursor::Backward(items, len),
        };
        Ok(Self { cursor, span })
    }
}

impl<'m> Evaluator<'m> {
    pub(super) fn generator(&mut self, state: State<'m>) -> Eval<Value<'m>> {
        let variables = match &state {
            State::Call(activation) => activation.frame.function.locals.len(),
            State::Expression(clauses) => clauses.frame.function.locals.len(),
            State::Native(_) | State::Finished => 0,
        };
        let charge = self.charge((GENERATOR_BYTES + variables * size_of::<Frame>()) as u64)?;
        Ok(Value::Generator(Rc::new(Generator { state: state.into(), _charge: charge })))
    }

    /// One of the library's iterators, as a value.
    pub fn produced_by(&mut self, producer: Producer<'m>) -> Eval<Value<'m>> {
        self.generator(State::Native(producer))
    }

    /// Starts a generator expression. Only its first iterable is computed now.
    pub(super) fn comprehension(
        &mut self,
        comprehension: &'m Comprehension,
        outer: &Frame<'m>,
    ) -> Eval<Value<'m>> {
        let frame = outer.for_comprehension(comprehension);
        if let Some((local, receiver)) = &comprehension.receiver {
            frame.set(*local, self.expression(receiver, outer)?);
        }
        let items = &comprehension.clauses[0].items;
        let first = self.items_of(items, outer)?;
        self.generator(State::Expression(Clauses { comprehension, frame, first, inner: Vec::new() }))
    }

    /// A place at the start of the items of an expression.
    #[inline]
    pub(super) fn items_of(&mut self, items: &'m Expr, frame: &Frame<'m>) -> Eval<Iter<'m>> {
        let span = items.span;
        let ExprKind::Builtin(Builtin::Range, bounds) = &items.kind else {
            return Iter::new(self.operand(items, frame)?, span);
        };
        let start = self.operand(&bounds[0], frame)?;
        let stop = self.operand(&bounds[1], frame)?;
        let step = self.operand(&bounds[2], frame)?;
        let cursor = Cursor::Range(super::builtin::range(&start, &stop, &step, span)?);
        [start, stop, step].into_iter().for_each(Value::discard);
        Ok(Iter { cursor, span })
    }

    /// Gives `each` all the items of `iterable`.
    pub fn for_each(
        &mut self,
        iterable: &Value<'m>,
        span: Span,
        mut each: impl FnMut(&mut Self, Value<'m>) -> Eval<()>,
    ) -> Eval<()> {
        let mut items = Iter::new(iterable.clone(), span)?;
        while let Some(item) = self.advance(&mut items)? {
            each(self, item)?;
        }
        Ok(())
    }

    /// Whether an item of `iterable` passes `test`. No item after that one is read.
    pub fn any(
        &mut self,
        iterable: &Value<'m>,
        span: Span,
        mut test: impl FnMut(&mut Self, Value<'m>) -> Eval<bool>,
    ) -> Eval<bool> {
        let mut items = Iter::new(iterable.clone(), span)?;
        while let Some(item) = self.advance(&mut items)? {
            if test(self, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next item.
    #[inline(always)]
    pub fn advance(&mut self, items: &mut Iter<'m>) -> Eval<Option<Value<'m>>> {
        let item = match &mut items.cursor {
            Cursor::Range(Progression { len: 0, .. }) => return Ok(None),
            Cursor::Range(left) => {
                let item = left.start;
                left.start = item.wrapping_add(left.step);
                left.len -= 1;
                Value::Int(item)
            }
            Cursor::Forward(sequence, offset) if let Some(item) = sequence.get(*offset) => {
                *offset += 1;
                match item {
                    Value::Int(code) if sequence.kind == Kind::Text => self.character(code)?,
                    item => item,
                }
            }
            _ => return self.advance_others(items),
        };
        self.tick()?;
        Ok(Some(item))
    }

    /// The next item of anything but a range or a sequence that has one.
    fn advance_others(&mut self, items: &mut Iter<'m>) -> Eval<Option<Value<'m>>> {
        let item = match &mut items.cursor {
            Cursor::Generator(generator) => return self.resume(generator, &mut items.span),
            Cursor::Range(_) | Cursor::Forward(..) => None,
            Cursor::Entries { view, len, .. } if view.container.len() != *len => {
                let message = "this changed size while a loop went over it";
                return fail(items.span, message, "loop over a copy, `list(...)`");
            }
            Cursor::Finished | Cursor::Backward(_, 0) | Cursor::Entries { left: 0, .. } => None,
            Cursor::Backward(sequence, left) => {
                *left -= 1;
                self.at(sequence, *left)?
            }
            Cursor::Entries { view, len, left, removals, direction } => {
                if *removals != view.container.removals.get() {
                    // What Python does with a dict then depends on how much room it has.
                    if !view.container.flavour.is_set() {
                        let message = "this dict lost a key while a loop went over it";
                        return fail(items.span, message, "loop over a copy, `list(...)`");
                    }
                    view.container.put_in_order();
                    *removals = view.container.removals.get();
                }
                *left -= 1;
                let place = match direction {
                    Direction::Forward => *len - 1 - *left,
                    Direction::Backward => *left,
                };
                self.viewed(view, place)?
            }
        };
        match item {
            Some(_) => self.tick()?,
            // An iterator that has ended stays so, even if its list grows.
            None => items.cursor = Cursor::Finished,
        }
        Ok(item)
    }

    /// Runs a generator up to its next item, and sets `span` to the place that gave it.
    fn resume(&mut self, generator: &Generator<'m>, span: &mut Span) -> Eval<Option<Value<'m>>> {
        let Ok(mut state) = generator.state.try_borrow_mut() else {
            return fail(*span, "this generator reads itself", "give the two generators different names");
        };
        let item = match &mut *state {
            State::Call(activation) => {
                let item = self.run(activation, *span)?;
                activation.yielded_at.take().map(|place| {
                    *span = place;
                    item
                })
            }
            State::Expression(clauses) => {
                *span = clauses.comprehension.element.span;
                with_stack(|| self.next_element(clauses))?
            }
            State::Native(producer) => with_stack(|| producer(self))?,
            State::Finished => None,
        };
        // The library's iterators have no end of their own: a `zip` that has ended still reads its first input.
        let has_end = match &*state {
            State::Call(_) => true,
            State::Expression(clauses) => !clauses.comprehension.is_adapter,
            State::Native(_) | State::Finished => false,
        };
        if item.is_none() && has_end {
            *state = State::Finished;
        }
        Ok(item)
    }

    fn next_element(&mut self, clauses: &mut Clauses<'m>) -> Eval<Option<Value<'m>>> {
        let Clauses { comprehension, frame, first, inner } = clauses;
        'items: loop {
            let Some(item) = self.advance(inner.last_mut().unwrap_or(first))? else {
                if inner.pop().is_none() {
                    return Ok(None);
                }
                continue;
            };
            let clause = &comprehension.clauses[inner.len()];
            self.assign(&clause.target, item, frame)?;
            for condition in &clause.conditions {
                if !self.condition(condition, frame)? {
                    continue 'items;
                }
            }
            match comprehension.clauses.get(inner.len() + 1) {
                Some(next) => inner.push(self.items_of(&next.items, frame)?),
                None => return self.expression(&comprehension.element, frame).map(Some),
            }
        }
    }
}

//! Iteration. As in Python, an item is computed only when it is asked for, and reads things as they are then.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::frame::Frame;
use super::statement::{Activation, Pause};
use super::value::{Charge, Value, View};
use super::{Eval, Evaluator, fail, with_stack};
use crate::kind::Part;
use crate::source::Span;
use crate::tree::Comprehension;

/// What a generator takes besides its variables.
const GENERATOR_BYTES: usize = 2 * size_of::<Generator>();

/// A place in the items of something.
pub(crate) struct Iter<'m> {
    cursor: Cursor<'m>,
    /// Where the last item came from.
    pub span: Span,
}

enum Cursor<'m> {
    /// A range or a sequence, and the offset of its next item.
    Forward(Value<'m>, u64),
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
    charge: Charge,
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
    pub fn new(iterable: Value<'m>, span: Span) -> Eval<Self> {
        let cursor = match iterable {
            Value::Range(_) | Value::Sequence(_) => Cursor::Forward(iterable, 0),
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
        let generator = Generator { state: state.into(), charge: self.charge() };
        self.recharge(&generator.charge, (GENERATOR_BYTES + variables * size_of::<Frame>()) as u64)?;
        Ok(Value::Generator(Rc::new(generator)))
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
        let first = Iter::new(self.expression(items, outer)?, items.span)?;
        self.generator(State::Expression(Clauses { comprehension, frame, first, inner: Vec::new() }))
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
    pub fn advance(&mut self, items: &mut Iter<'m>) -> Eval<Option<Value<'m>>> {
        let item = match &mut items.cursor {
            Cursor::Generator(generator) => return with_stack(|| self.resume(generator, &mut items.span)),
            Cursor::Forward(sequence, offset) => {
                *offset += 1;
                self.at(sequence, *offset - 1)?
            }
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
            State::Call(activation) => match self.run(activation, *span)? {
                Pause::Yield(item, place) => {
                    *span = place;
                    Some(item)
                }
                Pause::Return(_) => None,
            },
            State::Expression(clauses) => {
                *span = clauses.comprehension.element.span;
                self.next_element(clauses)?
            }
            State::Native(producer) => producer(self)?,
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
                if !self.expression(condition, frame)?.is_true() {
                    continue 'items;
                }
            }
            match comprehension.clauses.get(inner.len() + 1) {
                Some(next) => inner.push(Iter::new(self.expression(&next.items, frame)?, next.items.span)?),
                None => return self.expression(&comprehension.element, frame).map(Some),
            }
        }
    }
}

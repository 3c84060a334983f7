//! Comprehensions that are read at once, as in `sum(... for ...)`. No one else can see such a generator, so it
//! runs as plain loops in the frame around it.

use std::ops::ControlFlow;

use super::frame::Frame;
use super::{Eval, Evaluator, Value};
use crate::kind::{Flavour, Kind};
use crate::source::Span;
use crate::tree::{Clause, Comprehension, Expr, ExprKind, Target, Variable};

/// Takes each item in turn, and says whether it wants more.
pub(super) type Reader<'r, 'm> = &'r mut dyn FnMut(&mut Evaluator<'m>, Value<'m>) -> Eval<ControlFlow<()>>;

/// Where a function gets its items from.
#[derive(Clone, Copy)]
pub(super) enum Source<'s, 'm> {
    Value(&'s Value<'m>),
    Loops(&'m Comprehension, &'s Frame<'m>),
}

impl<'s, 'm> Source<'s, 'm> {
    /// The loops of an expression, if it is a generator. With a `:=` its variables could outlive it.
    #[inline]
    pub fn loops(expr: &'m Expr, frame: &'s Frame<'m>) -> Option<Self> {
        match &expr.kind {
            ExprKind::Generator(comprehension) if !comprehension.binds => {
                Some(Self::Loops(comprehension, frame))
            }
            _ => None,
        }
    }
}

fn reset(target: &Target, frame: &Frame) {
    match target {
        Target::Name(Variable::Local(local)) => frame.reset(*local),
        Target::Unpack(targets, ..) => targets.iter().for_each(|target| reset(target, frame)),
        Target::Name(Variable::Global(_)) | Target::Item(..) => {}
    }
}

impl<'m> Evaluator<'m> {
    /// Gives `reader` the items of a source, until it has had enough.
    pub(super) fn read_items(
        &mut self,
        source: Source<'_, 'm>,
        span: Span,
        reader: Reader<'_, 'm>,
    ) -> Eval<()> {
        let (comprehension, frame) = match source {
            Source::Loops(comprehension, frame) => (comprehension, frame),
            Source::Value(items) => {
                return self
                    .any(items, span, |evaluator, item| Ok(reader(evaluator, item)?.is_break()))
                    .map(drop);
            }
        };
        if let Some((local, receiver)) = &comprehension.receiver {
            frame.set(*local, self.expression(receiver, frame)?);
        }
        let _ = self.loops(&comprehension.clauses, &comprehension.element, frame, reader)?;
        for clause in &comprehension.clauses {
            reset(&clause.target, frame);
        }
        Ok(())
    }

    fn loops(
        &mut self,
        clauses: &'m [Clause],
        element: &'m Expr,
        frame: &Frame<'m>,
        reader: Reader<'_, 'm>,
    ) -> Eval<ControlFlow<()>> {
        let clause = &clauses[0];
        let mut items = self.items_of(&clause.items, frame)?;
        'items: while let Some(item) = self.advance(&mut items)? {
            self.assign(&clause.target, item, frame)?;
            for condition in &clause.conditions {
                if !self.condition(condition, frame)? {
                    continue 'items;
                }
            }
            let flow = if clauses.len() > 1 {
                self.loops(&clauses[1..], element, frame, reader)?
            } else {
                let value = self.operand(element, frame)?;
                reader(self, value)?
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// A new tuple or list of the items.
    pub(super) fn sequence_from(
        &mut self,
        kind: Kind,
        source: Source<'_, 'm>,
        span: Span,
    ) -> Eval<Value<'m>> {
        if let Source::Value(items) = source {
            return self.collected(kind, items, span).map(Value::Sequence);
        }
        let sequence = self.empty(kind, 0)?;
        self.read_items(source, span, &mut |evaluator, item| {
            evaluator.push(&sequence, item, span).map(ControlFlow::Continue)
        })?;
        Ok(Value::Sequence(sequence))
    }

    /// A new set of the items.
    pub(super) fn set_from(
        &mut self,
        flavour: Flavour,
        source: Source<'_, 'm>,
        span: Span,
    ) -> Eval<Value<'m>> {
        let set = self.empty_set_or_dict(flavour)?;
        self.read_items(source, span, &mut |evaluator, item| {
            evaluator.insert(&set, item, Value::None, span).map(ControlFlow::Continue)
        })?;
        Ok(Value::SetOrDict(set))
    }
}

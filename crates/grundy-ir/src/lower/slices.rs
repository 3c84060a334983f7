//! Slices and concatenations. A slice of step 1 shares the words of its sequence.

use grundy_lang::arith::{Binary, Comparison};
use grundy_lang::kind::Kind;
use grundy_lang::tree::{Expr, ExprKind};

use super::shape::{Shape, Val};
use super::{Consumer, Lowered, Lowerer, Scope};
use crate::Operand::{self, Const};

impl<'m> Lowerer<'m> {
    pub(super) fn slice(&mut self, parts: &'m [Expr; 4], scope: Scope<'_, 'm>) -> Lowered<Val> {
        let span = self.span;
        let items = self.expression(&parts[0], scope)?;
        let mut bounds = [None; 3];
        for (bound, part) in
            bounds.iter_mut().zip(&parts[1..]).filter(|(_, part)| !matches!(part.kind, ExprKind::None))
        {
            let value = self.expression(part, scope)?;
            *bound = Some(self.integer(&value)?);
        }
        self.span = span;
        let kind = match items.kind() {
            Some(kind @ (Kind::Tuple | Kind::List | Kind::Text | Kind::Bytes | Kind::ByteArray)) => kind,
            _ if items.is_number() => return self.give_up(),
            _ => {
                return self
                    .dynamic("this slice is of a range, or of something else that has no compiled slices");
            }
        };
        let step = bounds[2].unwrap_or(Const(1));
        // A step that is not known is taken to be positive.
        let is_forward = !matches!(step, Const(..0));
        if is_forward {
            let rises = self.code.compare(Comparison::Gt, step, Const(0));
            self.code.require(rises);
        }
        let len = self.length(&items)?;
        let (low, high) = if is_forward {
            (Const(0), len)
        } else {
            (Const(-1), self.code.binary(Binary::Sub, len, Const(1)))
        };
        let (first, last) = if is_forward { (low, high) } else { (high, low) };
        let [start, stop] = [(bounds[0], first), (bounds[1], last)].map(|(bound, end)| {
            bound.map_or(end, |bound| {
                let offset = self.counted_from_start(bound, len);
                let offset = self.code.binary(Binary::Max, offset, low);
                self.code.binary(Binary::Min, offset, high)
            })
        });
        let offsets = self.range(start, stop, step);
        let count = self.length(&offsets)?;
        match (&items, start, count, step) {
            (Val::Fixed(_, items), Const(start), Const(count), Const(step)) if step != 0 => Ok(Val::Fixed(
                kind,
                (0..count).map(|at| items[(start + at * step) as usize].clone()).collect(),
            )),
            _ if step == Const(1) => {
                let (item, at) = self.in_heap(&items)?;
                Ok(Val::Stored {
                    kind,
                    at: self.code.advance(at, Const(item.words() as i64), start),
                    item,
                    len: count,
                })
            }
            _ => self.collect(kind, scope.frame, |lowerer, body| {
                lowerer.counted([start, step, count], |lowerer, offset| {
                    lowerer.item(&items, offset).and_then(|item| body(lowerer, item))
                })
            }),
        }
    }

    /// An index that may count from the end, as one from the start.
    pub(super) fn counted_from_start(&mut self, index: Operand, len: Operand) -> Operand {
        let from_end = self.code.compare(Comparison::Lt, index, Const(0));
        let origin = self.code.select(from_end, len, Const(0));
        self.code.binary(Binary::Add, origin, index)
    }

    /// A sequence of the items of each run in turn. The runs of a string are strings.
    pub(super) fn concatenation(&mut self, kind: Kind, runs: &[Val], frame: usize) -> Lowered<Val> {
        let runs: Vec<_> = runs
            .iter()
            .map(|run| if kind == Kind::Text { run.as_kind(Kind::Tuple) } else { run.clone() })
            .collect();
        let fixed = |run: &Val| match run {
            Val::Fixed(Kind::Tuple | Kind::List | Kind::View, items) => Some(items.to_vec()),
            _ => None,
        };
        if let Some(items) = runs.iter().map(fixed).collect::<Option<Vec<_>>>() {
            return self.sequence(kind, items.concat());
        }
        let collection = self.start_collection(frame);
        for run in &runs {
            match run {
                Val::Stored { item: Shape::Never, .. } => {}
                Val::Stored { kind, item, at, len }
                    if *kind != Kind::Text && self.add_run(collection, item, *at, *len) => {}
                _ => {
                    self.each_item(run, Consumer::Body(&|lowerer, item| lowerer.add_item(collection, &item)))?
                }
            }
        }
        self.finish_collection(collection, kind)
    }

    /// `a + b + ...`. Sequences are joined in one go.
    pub(super) fn sum_of_terms(&mut self, sum: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        let mut first = sum;
        let mut terms = Vec::new();
        while let ExprKind::Binary(Binary::Add, pair) = &first.kind {
            terms.push(&pair[1]);
            first = &pair[0];
        }
        let mut values = vec![self.expression(first, scope)?];
        for term in terms.into_iter().rev() {
            let value = self.expression(term, scope)?;
            match &values[..] {
                [total] if total.is_number() && value.is_number() => {
                    values[0] = self.arithmetic(Binary::Add, total, &value)?
                }
                _ => values.push(value),
            }
        }
        self.span = sum.span;
        if values.len() == 1 { Ok(values.remove(0)) } else { self.joined(&values, scope.frame) }
    }

    /// The `+` of sequences.
    pub(super) fn joined(&mut self, runs: &[Val], frame: usize) -> Lowered<Val> {
        match runs[0].kind() {
            Some(kind @ (Kind::Tuple | Kind::List | Kind::Text | Kind::Bytes | Kind::ByteArray))
                if runs.iter().all(|run| run.kind() == Some(kind)) =>
            {
                self.concatenation(kind, runs, frame)
            }
            _ => self.give_up(),
        }
    }
}

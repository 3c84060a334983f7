//! The `keys`, `values` and `items` of a dict. They follow its changes, and `keys` and `items` act as sets.

use super::value::{Value, View};
use super::{Eval, Evaluator};
use crate::arith::Binary;
use crate::kind::{Flavour, Kind, Part};
use crate::source::Span;

impl<'m> Evaluator<'m> {
    /// What a view shows of the entry at a place.
    #[inline]
    pub(super) fn viewed(&mut self, view: &View<'m>, place: usize) -> Eval<Option<Value<'m>>> {
        let entries = view.container.entries.borrow();
        let Some((_, (key, value))) = entries.get_index(place) else { return Ok(None) };
        Ok(Some(match view.part {
            Part::Keys => key.clone(),
            Part::Values => value.clone(),
            Part::Items => {
                let pair = self.empty(Kind::Tuple, 2)?;
                pair.items.borrow_mut().push(key.clone());
                pair.items.borrow_mut().push(value.clone());
                Value::Sequence(pair)
            }
        }))
    }

    /// Whether a dict has this pair of a key and a value.
    pub(super) fn has_item(&mut self, view: &View<'m>, pair: &Value<'m>, span: Span) -> Eval<bool> {
        let Some(pair) = pair.sequence(Kind::Tuple) else { return Ok(false) };
        let [key, value] = &pair.items.borrow()[..] else { return Ok(false) };
        match self.lookup(&view.container, key, span)? {
            Some(held) => self.equal(&held, value, span),
            None => Ok(false),
        }
    }

    /// `|`, `&`, `-` or `^` of a view and anything that has items.
    pub(super) fn combined_with_view(
        &mut self,
        operator: Binary,
        left: &Value<'m>,
        right: &Value<'m>,
        span: Span,
    ) -> Eval<Value<'m>> {
        let left = self.set_of(Flavour::Set, left, span)?;
        let right = self.set_of(Flavour::Set, right, span)?;
        self.combined(operator, &left, &right).map(Value::SetOrDict)
    }

    /// Whether each item of one set or view is in another. The values of a dict need not be hashable.
    pub(super) fn is_within(&mut self, small: &Value<'m>, large: &Value<'m>, span: Span) -> Eval<bool> {
        if let Some(small) = small.set()
            && let Some(large) = large.set()
        {
            return self.is_subset(small, large);
        }
        Ok(!self.any(small, span, |evaluator, item| Ok(!evaluator.contains(large, &item, span)?))?)
    }
}

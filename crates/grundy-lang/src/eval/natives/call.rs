//! The arguments of a native, read as what the native needs.

use std::rc::Rc;

use crate::eval::{self, Eval, Evaluator, Items, Iter, Sequence, Value, fail};
use crate::kind::Kind;
use crate::source::Span;

/// One call of a native, which has an argument for each parameter.
pub(crate) struct Call<'a, 'm> {
    pub evaluator: &'a mut Evaluator<'m>,
    /// What messages call the native.
    pub name: &'static str,
    pub arguments: &'a [Value<'m>],
    pub span: Span,
}

impl<'a, 'm> Call<'a, 'm> {
    pub(super) fn argument(&self, index: usize) -> &'a Value<'m> {
        &self.arguments[index]
    }

    pub(super) fn optional(&self, index: usize) -> Option<&'a Value<'m>> {
        match self.argument(index) {
            Value::None => None,
            given => Some(given),
        }
    }

    /// What a `*` parameter took.
    pub(super) fn rest(&self, index: usize) -> Items<'m> {
        self.argument(index).sequence(Kind::Tuple).map(|rest| rest.items.borrow().clone()).unwrap_or_default()
    }

    pub(super) fn integer(&self, index: usize) -> Eval<i64> {
        eval::integer(self.argument(index), self.span)
    }

    pub(super) fn count(&self, index: usize) -> Eval<usize> {
        match self.integer(index)? {
            ..0 => self.refuse(self.argument(index), "a number from 0"),
            count => Ok(count as usize),
        }
    }

    pub(super) fn text_of(&mut self, value: &Value<'m>) -> Eval<String> {
        match value.sequence(Kind::Text) {
            Some(text) => self.evaluator.read_text(text),
            None => self.refuse(value, "a string"),
        }
    }

    pub(super) fn text(&mut self, index: usize) -> Eval<String> {
        self.text_of(self.argument(index))
    }

    /// The items of an argument, as a new list.
    pub(super) fn items(&mut self, index: usize) -> Eval<Rc<Sequence<'m>>> {
        self.evaluator.collected(Kind::List, self.argument(index), self.span)
    }

    /// A place at the start of an argument's items.
    pub(super) fn iter(&self, index: usize) -> Eval<Iter<'m>> {
        Iter::new(self.argument(index).clone(), self.span)
    }

    pub(super) fn refuse<T>(&self, value: &Value, wanted: &str) -> Eval<T> {
        fail(self.span, format!("`{}` cannot work on {value}", self.name), format!("it needs {wanted}"))
    }
}

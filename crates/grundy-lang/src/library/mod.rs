//! The functions and methods of Python's library that rules may use, as the evaluator runs them.
//!
//! To add one, write its function and its line in one of the lists below. To have it compiled too, add a
//! function of the same name to `lower/prelude.py`.

mod characters;
mod combinatorics;
mod dicts;
mod iterators;
mod lists;
mod numbers;
mod strings;

use std::rc::Rc;

pub(crate) use strings::read_integer;

use crate::eval::{self, Eval, Evaluator, Iter, Producer, Sequence, Value, fail};
use crate::kind::Kind;
use crate::source::Span;

pub(crate) type Eager = for<'m> fn(&mut Call<'_, 'm>) -> Eval<Value<'m>>;
/// Makes an iterator, and does at once what Python does when that is made.
pub(crate) type Lazy = for<'m> fn(&mut Call<'_, 'm>) -> Eval<Producer<'m>>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Body {
    Eager(Eager),
    Lazy(Lazy),
}

/// How rules come to a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// With no import.
    Builtin,
    /// From the module of this name.
    Module(&'static str),
    /// As a method that changes nothing.
    Method,
    /// A method that changes its first argument.
    Change,
    /// Only the resolver writes calls of it, for a piece of syntax.
    Hidden,
}

/// A function or method of the library.
#[derive(Debug)]
pub struct Native {
    /// How rules come to the function.
    pub home: Home,
    /// What rules call the function.
    pub name: &'static str,
    /// With spaces between them. `name=0` and `name=None` have defaults. `*name` takes the rest as a tuple,
    /// and those after it or after a bare `*` are given by name.
    pub parameters: &'static str,
    pub(crate) body: Body,
}

impl Native {
    /// Whether it makes an iterator, which does its work as it is read.
    pub fn is_lazy(&self) -> bool {
        matches!(self.body, Body::Lazy(_))
    }
}

const fn eager(home: Home, name: &'static str, parameters: &'static str, run: Eager) -> Native {
    Native { home, name, parameters, body: Body::Eager(run) }
}

const fn lazy(home: Home, name: &'static str, parameters: &'static str, run: Lazy) -> Native {
    Native { home, name, parameters, body: Body::Lazy(run) }
}

pub(crate) fn all() -> impl Iterator<Item = &'static Native> {
    [combinatorics::ALL, iterators::ALL, lists::ALL, numbers::ALL, strings::ALL, dicts::ALL]
        .into_iter()
        .flatten()
}

pub(crate) fn find(name: &str, is_at: impl Fn(Home) -> bool) -> Option<&'static Native> {
    all().find(|native| native.name == name && is_at(native.home))
}

/// One call of a native, which has an argument for each parameter.
pub(crate) struct Call<'a, 'm> {
    pub evaluator: &'a mut Evaluator<'m>,
    pub name: &'static str,
    pub arguments: &'a [Value<'m>],
    pub span: Span,
}

impl<'a, 'm> Call<'a, 'm> {
    fn argument(&self, index: usize) -> &'a Value<'m> {
        &self.arguments[index]
    }

    fn optional(&self, index: usize) -> Option<&'a Value<'m>> {
        Some(self.argument(index)).filter(|value| !matches!(value, Value::None))
    }

    /// What a `*` parameter took.
    fn rest(&self, index: usize) -> Vec<Value<'m>> {
        self.argument(index).sequence(Kind::Tuple).map(|rest| rest.items.borrow().clone()).unwrap_or_default()
    }

    fn integer(&self, index: usize) -> Eval<i64> {
        eval::integer(self.argument(index), self.span)
    }

    fn count(&self, index: usize) -> Eval<usize> {
        match self.integer(index)? {
            ..0 => self.refuse(self.argument(index), "a number from 0"),
            count => Ok(count as usize),
        }
    }

    fn text_of(&mut self, value: &Value<'m>) -> Eval<String> {
        match value.sequence(Kind::Text) {
            Some(text) => self.evaluator.read_text(text),
            None => self.refuse(value, "a string"),
        }
    }

    fn text(&mut self, index: usize) -> Eval<String> {
        self.text_of(self.argument(index))
    }

    /// The items of an argument, as a new list.
    fn items(&mut self, index: usize) -> Eval<Rc<Sequence<'m>>> {
        self.evaluator.collected(Kind::List, self.argument(index), self.span)
    }

    /// A place at the start of an argument's items.
    fn iter(&self, index: usize) -> Eval<Iter<'m>> {
        Iter::new(self.argument(index).clone(), self.span)
    }

    fn refuse<T>(&self, value: &Value, wanted: &str) -> Eval<T> {
        fail(self.span, format!("`{}` cannot work on {value}", self.name), format!("it needs {wanted}"))
    }
}

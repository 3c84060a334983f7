//! What the resolver and the compiler know of a native.

use super::Parameter;

/// How a native is called, and what becomes of a call in compiled code.
#[derive(Debug)]
pub struct Declaration {
    /// A call in the tree has an argument for each of these.
    pub parameters: &'static [Parameter],
    /// What a call does.
    pub effect: Effect,
    /// The form in compiled code.
    pub compiled: Compiled,
}

/// What a call of a native does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Computes a value at once, and changes nothing.
    Value,
    /// Makes an iterator, which does its work as it is read.
    Iterator,
    /// Changes the first argument in place.
    Change,
}

/// The form of a native in compiled code.
#[derive(Clone, Copy, Debug)]
pub enum Compiled {
    /// Rules that call the native are left to the evaluator.
    None,
    /// The compiler writes the code itself.
    Intrinsic(Intrinsic),
    /// The one of these functions that takes as many arguments as the call has, not counting those at the end
    /// that are None. Any other call is left to the evaluator.
    Prelude(&'static [PreludeForm]),
}

/// A native that no function of the prelude could stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `enumerate`, which reads its input only as far as it is read itself.
    Enumerate,
    /// `next`, which stops a generator at its first item.
    Next,
    /// `pop`, which both changes a list and has a value.
    Pop,
    /// `popleft`, likewise.
    PopLeft,
    /// `heappop`, likewise.
    HeapPop,
}

/// A function of the compiler's prelude that stands for a native.
#[derive(Clone, Copy, Debug)]
pub struct PreludeForm {
    /// The name of the function in the prelude.
    pub function: &'static str,
    /// How many of the native's first parameters the function has.
    pub arguments: usize,
}

pub(super) const fn form(function: &'static str, arguments: usize) -> PreludeForm {
    PreludeForm { function, arguments }
}

/// A native of these parameters that computes a value, and is not compiled.
pub(super) const fn takes(parameters: &'static [Parameter]) -> Declaration {
    Declaration { parameters, effect: Effect::Value, compiled: Compiled::None }
}

impl Declaration {
    pub(super) const fn lazy(self) -> Self {
        Self { effect: Effect::Iterator, ..self }
    }

    pub(super) const fn changing(self) -> Self {
        Self { effect: Effect::Change, ..self }
    }

    pub(super) const fn in_prelude(self, forms: &'static [PreludeForm]) -> Self {
        Self { compiled: Compiled::Prelude(forms), ..self }
    }

    pub(super) const fn intrinsic(self, intrinsic: Intrinsic) -> Self {
        Self { compiled: Compiled::Intrinsic(intrinsic), ..self }
    }
}

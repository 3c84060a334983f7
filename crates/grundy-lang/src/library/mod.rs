//! The functions and methods of Python's library that rules may use, as declarations. Nothing here can run one.
//!
//! To add a function, declare it in `natives.rs`. The compiler then asks for its line in `eval/natives/mod.rs`,
//! which says how the evaluator runs it. To have it compiled too, write it in the prelude of `grundy-ir`, and
//! name that function in the declaration.

mod declaration;
mod natives;
mod parameter;

pub use declaration::{Compiled, Declaration, Effect, Intrinsic, PreludeForm};
pub use natives::Native;
pub use parameter::{Parameter, Passing, Reading};

/// No native has more parameters.
pub(crate) const MOST_ARGUMENTS: usize = 5;

/// Where rules find the name of a native.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    Builtins,
    Module(&'static str),
    Methods,
    /// Nowhere: only the resolver writes calls of these, each for a piece of syntax.
    Syntax,
}

impl Namespace {
    pub(crate) fn natives(self) -> impl Iterator<Item = Native> {
        Native::ALL.iter().copied().filter(move |native| native.namespace() == self)
    }
}

impl Native {
    /// The built-in function of this name, or that of a module. No two have the same name.
    pub(crate) fn function(name: &str) -> Option<Self> {
        let is_function =
            |native: Self| matches!(native.namespace(), Namespace::Builtins | Namespace::Module(_));
        Self::ALL.iter().copied().find(|&native| native.name() == name && is_function(native))
    }

    pub(crate) fn method(name: &str) -> Option<Self> {
        Namespace::Methods.natives().find(|native| native.name() == name)
    }

    /// Whether a call has the effect [`Effect::Iterator`].
    pub fn is_lazy(self) -> bool {
        self.declaration().effect == Effect::Iterator
    }

    /// Whether a call has the effect [`Effect::Change`].
    pub fn changes_receiver(self) -> bool {
        self.declaration().effect == Effect::Change
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_finds_its_own_native() {
        for &native in Native::ALL {
            match native.namespace() {
                Namespace::Builtins | Namespace::Module(_) => {
                    assert_eq!(Native::function(native.name()), Some(native))
                }
                Namespace::Methods => assert_eq!(Native::method(native.name()), Some(native)),
                Namespace::Syntax => {}
            }
        }
    }

    #[test]
    fn parameters_come_in_an_order_that_python_allows() {
        let rank = |parameter: &Parameter| match parameter.passing {
            Passing::Receiver => 0,
            Passing::Required => 1,
            Passing::OrNone | Passing::OrInteger(_) => 2,
            Passing::Rest => 3,
            Passing::Keyword(_) => 4,
        };
        for &native in Native::ALL {
            let parameters = native.declaration().parameters;
            assert!(parameters.len() <= MOST_ARGUMENTS, "{native:?}");
            assert!(parameters.is_sorted_by_key(rank), "{native:?}");
            let needs_receiver = native.namespace() == Namespace::Methods || native.changes_receiver();
            assert_eq!(parameters[0].passing == Passing::Receiver, needs_receiver, "{native:?}");
        }
    }
}

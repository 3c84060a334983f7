//! The parameters of natives.

/// One parameter of a native.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The keyword by which a call may give the argument.
    pub name: &'static str,
    /// How a call gives the argument.
    pub passing: Passing,
    /// What compiled code makes of the argument.
    pub reading: Reading,
}

/// How a call gives the argument of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// As the value that a method is called on.
    Receiver,
    /// By position or by name.
    Required,
    /// By position or by name, or else the argument is None.
    OrNone,
    /// By position or by name, or else the argument is this integer.
    OrInteger(i64),
    /// `*name`: the argument is a tuple of those that are left.
    Rest,
    /// By name only, or else the argument is this integer.
    Keyword(i64),
}

/// What compiled code makes of an argument before the prelude gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The argument is passed as it is, but a number must be an integer.
    Value,
    /// The argument is passed as it is, and may be a float: it is only held or compared.
    Item,
    /// The items are read once and to their end, so a generator may become a list.
    Items,
    /// The start of a slice, where None means the first item.
    SliceStart,
    /// The stop of a slice, where None means past the last item.
    SliceStop,
}

impl Parameter {
    const fn new(name: &'static str, passing: Passing) -> Self {
        Self { name, passing, reading: Reading::Value }
    }

    pub(super) const fn read_as(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }
}

pub(super) const SELF: Parameter = Parameter::new("self", Passing::Receiver);

pub(super) const fn required(name: &'static str) -> Parameter {
    Parameter::new(name, Passing::Required)
}

pub(super) const fn optional(name: &'static str) -> Parameter {
    Parameter::new(name, Passing::OrNone)
}

pub(super) const fn integer(name: &'static str, default: i64) -> Parameter {
    Parameter::new(name, Passing::OrInteger(default))
}

pub(super) const fn rest(name: &'static str) -> Parameter {
    Parameter::new(name, Passing::Rest)
}

pub(super) const fn keyword(name: &'static str, default: i64) -> Parameter {
    Parameter::new(name, Passing::Keyword(default))
}

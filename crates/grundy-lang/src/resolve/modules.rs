//! The functions that rules can name, and the modules that they come from.

use grundy_base::nearest;

use super::refusal;
use crate::arith::Binary;
use crate::library::{self, Home};
use crate::source::Origin;
use crate::tree::Primitive;

/// The built-in functions and methods that are not in the library, since the resolver rewrites them or
/// the compiler knows them.
pub(super) const CORE: [&str; 19] = [
    "range",
    "min",
    "max",
    "abs",
    "sum",
    "any",
    "all",
    "len",
    "pow",
    "divmod",
    "list",
    "tuple",
    "reversed",
    "int",
    "bool",
    "map",
    "filter",
    "bit_length",
    "bit_count",
];

/// The same for modules.
const MODULES: [(&str, &[&str]); 8] = [
    ("bisect", &[]),
    ("collections", &["defaultdict"]),
    ("copy", &[]),
    ("functools", &["reduce", "cache", "lru_cache"]),
    ("itertools", &[]),
    ("math", &["gcd", "isqrt", "sqrt"]),
    ("operator", &["add", "sub", "mul", "and_", "or_", "xor"]),
    ("sys", &["setrecursionlimit"]),
];

pub(super) const OPERATORS: [(&str, Binary); 6] = [
    ("add", Binary::Add),
    ("sub", Binary::Sub),
    ("mul", Binary::Mul),
    ("and_", Binary::And),
    ("or_", Binary::Or),
    ("xor", Binary::Xor),
];

/// What is wrong, and what to do.
type Refusal = (String, String);

pub(super) fn builtins() -> impl Iterator<Item = &'static str> {
    let natives = library::all().filter(|native| native.home == Home::Builtin).map(|native| native.name);
    CORE.into_iter().filter(|name| !name.starts_with("bit_")).chain(natives)
}

fn members(module: &'static str) -> impl Iterator<Item = &'static str> {
    let own =
        MODULES.iter().filter(move |&&(name, _)| name == module).flat_map(|(_, members)| *members).copied();
    own.chain(
        library::all().filter(move |native| native.home == Home::Module(module)).map(|native| native.name),
    )
}

pub(super) fn module(name: &str) -> Result<&'static str, Refusal> {
    let names = MODULES.map(|(name, _)| name);
    let found = names.into_iter().find(|&other| other == name);
    found.ok_or_else(|| {
        (format!("`{name}` cannot be imported"), format!("rules can import from {}", names.join(", ")))
    })
}

pub(super) fn member(module: &'static str, name: &str) -> Result<&'static str, Refusal> {
    members(module).find(|&other| other == name).ok_or_else(|| {
        let offered = || format!("`{module}` offers {}", members(module).collect::<Vec<_>>().join(", "));
        let help = match nearest(name, members(module)) {
            _ if module == "math" && !refusal::instead_of_math(name).is_empty() => {
                refusal::instead_of_math(name).to_owned()
            }
            Some(near) => format!("did you mean `{near}`?"),
            None => offered(),
        };
        (format!("`{module}.{name}` is not supported"), help)
    })
}

/// The module that has a function of this name.
pub(super) fn home_of(name: &str) -> Option<&'static str> {
    MODULES.into_iter().map(|(module, _)| module).find(|module| members(module).any(|member| member == name))
}

/// Whether a function can be called with no import. An expression on the command line has no room for one.
pub(super) fn is_visible(name: &str, origin: Origin) -> bool {
    builtins().any(|builtin| builtin == name)
        || origin != Origin::File && home_of(name).is_some()
        || origin == Origin::Prelude && Primitive::named(name).is_some()
}

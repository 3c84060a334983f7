//! The functions that rules can name, and the modules that they come from.

use grundy_base::nearest;

use super::refusal;
use crate::arith::Binary;
use crate::library::{Namespace, Native};
use crate::source::Origin;
use crate::tree::Primitive;

/// The built-in functions that are not in the library, since the resolver rewrites them or
/// the compiler knows them.
const CORE: [&str; 17] = [
    "range", "min", "max", "abs", "sum", "any", "all", "len", "pow", "divmod", "list", "tuple", "reversed",
    "int", "bool", "map", "filter",
];

/// The methods that the compiler knows itself.
pub(super) const CORE_METHODS: [&str; 2] = ["bit_length", "bit_count"];

/// The modules, each with its functions that are not in the library.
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
    CORE.into_iter().chain(Namespace::Builtins.natives().map(Native::name))
}

fn members(module: &'static str) -> impl Iterator<Item = &'static str> {
    let own =
        MODULES.iter().filter(move |&&(name, _)| name == module).flat_map(|(_, members)| *members).copied();
    own.chain(Namespace::Module(module).natives().map(Native::name))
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
            _ if module == "math"
                && let Some(advice) = refusal::instead_of_math(name) =>
            {
                advice.to_owned()
            }
            Some(near) => format!("did you mean `{near}`?"),
            None => offered(),
        };
        (format!("`{module}.{name}` is not supported"), help)
    })
}

/// The module that has a function of this name.
pub(super) fn module_with(name: &str) -> Option<&'static str> {
    MODULES.into_iter().map(|(module, _)| module).find(|module| members(module).any(|member| member == name))
}

/// Whether a function can be called with no import. An expression on the command line has no room for one.
pub(super) fn is_visible(name: &str, origin: Origin) -> bool {
    builtins().any(|builtin| builtin == name)
        || origin != Origin::File && module_with(name).is_some()
        || origin == Origin::Prelude && Primitive::named(name).is_some()
}

//! The functions that rules can name, and the modules that they come from.

use grundy_base::nearest;

use crate::arith::Binary;
use crate::constant::Constant;
use crate::library::{Namespace, Native};
use crate::source::Origin;
use crate::tree::Primitive;

/// The built-in functions that are not in the library, since the resolver rewrites them or
/// the compiler knows them.
const CORE: [&str; 21] = [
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
    "float",
    "round",
    "isinstance",
    "print",
];

/// The methods that the compiler knows itself.
pub(super) const CORE_METHODS: [&str; 3] = ["bit_length", "bit_count", "is_integer"];

/// The modules, each with its functions and constants that are not in the library.
const MODULES: [(&str, &[&str]); 10] = [
    ("bisect", &[]),
    ("collections", &["defaultdict"]),
    ("copy", &[]),
    ("functools", &["reduce", "cache", "lru_cache"]),
    ("heapq", &["nlargest", "nsmallest"]),
    ("itertools", &[]),
    (
        "math",
        &[
            "gcd", "isqrt", "sqrt", "floor", "ceil", "trunc", "log", "log2", "log10", "exp", "hypot", "fabs",
            "pow", "isinf", "inf", "pi", "e",
        ],
    ),
    ("operator", &["add", "sub", "mul", "and_", "or_", "xor", "itemgetter"]),
    ("string", &["ascii_lowercase", "ascii_uppercase", "ascii_letters", "digits"]),
    ("sys", &["setrecursionlimit", "maxsize"]),
];

pub(super) const OPERATORS: [(&str, Binary); 6] = [
    ("add", Binary::Add),
    ("sub", Binary::Sub),
    ("mul", Binary::Mul),
    ("and_", Binary::And),
    ("or_", Binary::Or),
    ("xor", Binary::Xor),
];

/// What the resolver calls the `pow` of `math`, which gives a float.
pub(super) const MATH_POW: &str = "math.pow";

/// The value of a module's constant of this name.
pub(super) fn constant(name: &str) -> Option<Constant> {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    Some(match name {
        "inf" => Constant::Float(f64::INFINITY),
        "pi" => Constant::Float(std::f64::consts::PI),
        "e" => Constant::Float(std::f64::consts::E),
        "ascii_lowercase" => Constant::Text(LETTERS[..26].into()),
        "ascii_uppercase" => Constant::Text(LETTERS[26..].into()),
        "ascii_letters" => Constant::Text(LETTERS.into()),
        "digits" => Constant::Text("0123456789".into()),
        "maxsize" => Constant::Int(i64::MAX),
        _ => return None,
    })
}

/// What is wrong, and what to do.
type Refusal = (String, String);

pub(super) fn builtins() -> impl Iterator<Item = &'static str> {
    CORE.into_iter().chain(Namespace::Builtins.natives().map(Native::name))
}

pub(super) fn members(module: &'static str) -> impl Iterator<Item = &'static str> {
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
    if (module, name) == ("math", "pow") {
        return Ok(MATH_POW);
    }
    members(module).find(|&other| other == name).ok_or_else(|| {
        let offered = || format!("`{module}` offers {}", members(module).collect::<Vec<_>>().join(", "));
        let help = match nearest(name, members(module)) {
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
        || origin != Origin::File && module_with(name).is_some() && constant(name).is_none()
        || origin == Origin::Prelude && Primitive::named(name).is_some()
}

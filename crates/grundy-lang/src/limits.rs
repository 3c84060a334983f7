//! The limits of the rules language. docs/rules.md states them to users.

/// The size of a rules file, in bytes.
pub const FILE_BYTES: usize = 256 << 10;
/// How deep blocks and expressions may nest, together. Each operator of a chain is a level.
pub const NESTING: usize = 200;
/// How deep lists and tuples may lie inside each other at run time.
pub const VALUE_NESTING: u8 = 100;
/// The parameters of `moves`. One with a star takes any number of coordinates.
pub const COORDINATES: usize = 32;
/// How deep calls may nest at run time.
pub const RECURSION: usize = 10_000;
/// The items in all the constants of a file.
pub(crate) const CONSTANT_ITEMS: usize = 10_000_000;

/// The advice for a set of bits that does not fit in an integer.
pub(crate) const WIDE_MASK: &str =
    "a bit mask holds 63 cells; keep more in a frozenset or a tuple, or in a mask for each row";

//! The built-in games that are rules files. To add one, put it in `games/` and name it below.

macro_rules! games {
    ($($name:literal),* $(,)?) => {
        /// The name and the text of each.
        pub const GAMES: &[(&str, &str)] = &[$(($name, include_str!(concat!("../games/", $name, ".py")))),*];
    };
}

/// The game of the contest problem No More Nails.
pub const NAILS: &str = include_str!("../games/nails.py");

games![
    "aliquot",
    "bachet",
    "chocolate",
    "chomp",
    "cram",
    "euclid",
    "fibonacci-nim",
    "maximum-nim",
    "moore-nim",
    "nails",
    "nim",
    "silver-dollar",
    "staircase",
    "subtract-a-square",
    "white-knight",
    "wythoff",
];

//! The built-in games that are rules files. To add one, put it in `games/` and name it below.

macro_rules! games {
    ($($name:literal),* $(,)?) => {
        /// The name and the text of each.
        pub const GAMES: &[(&str, &str)] = &[$(($name, include_str!(concat!("../games/", $name, ".py")))),*];
    };
}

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

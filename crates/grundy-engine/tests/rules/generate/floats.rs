//! Rules of two integers that compute with floats.

use super::fill;

/// `$x` is any number, `$i` an integer and `$t` a test.
fn templates(letter: char) -> [&'static str; 2] {
    match letter {
        'x' => [
            "a¦b¦a¦b¦(a / 7)¦0.1¦2.5¦3¦1e9¦low¦total¦(b - 6.0)¦(b / (a + 1))",
            "($x + $x)¦($x - $x)¦($x * $x)¦($x / $x)¦($x // $x)¦($x % $x)¦(-$x)¦abs($x)¦sqrt(abs($x))¦(abs($x) ** 0.5)\
             ¦($x ** 2)¦log(abs($x) + 1)¦log2($x)¦log10(a + 1)¦hypot($x, $x)¦min($x, $x)¦max($x, $x, $x)¦float($x)\
             ¦($x if $t else $x)¦$i¦exp($x % 9)¦($x or $x)¦($x + $x + $x)",
        ],
        'i' => ["int($x)¦floor($x)¦ceil($x)¦round($x)", "int(sqrt(abs($x)))¦int($x * 1e6)¦round($x / 2)"],
        _ => [
            "$x < $x¦$x <= $x¦$x == $x¦$x != $x¦$x > $x¦$x >= $x",
            "$x < $x <= $x¦not $x¦$x in ($x, $x)¦$x < inf",
        ],
    }
}

/// The last move has all the bits of a number.
pub fn floats(seed: u64) -> String {
    let template = "
from math import ceil, exp, floor, hypot, inf, log, log2, log10, sqrt
def moves(a, b):
    low, total = b, 0
    least = inf
    for k in range(a % 3 + 1):
        least = min(least, $x)
        total += $x
    low = least
    yield abs($i), int($t)
    x = abs($x)
    yield int(x % 2**40), int(x % 1 * 2**60)
";
    fill(&mut fastrand::Rng::with_seed(seed), templates, template, 4)
}

//! The walker's version: each arrival on a cell presses it.
//!
//! Stepping to a neighbour and back presses two cells, and going round a triangle presses three, so
//! wherever a king can walk a triangle he can make any presses. A corridor has no triangle. There every
//! walk from end to end has the same alternating sum of presses, and he can make all that have it.

use grundy_base::{Exhausted, Ticker};

use crate::Board;
use crate::linear::{Modulus, System};

/// The largest board whose route is listed.
pub(super) const MOST_CELLS: usize = 10_000;

/// The last digit, less the one before, plus the one before that, and so on.
pub(super) fn alternating_sum(modulus: Modulus, presses: &[u8]) -> u8 {
    presses.iter().fold(0, |sum, &times| modulus.reduce(times + modulus.negate(sum)))
}

/// How often to add each quiet pattern to a solution of a corridor, for a walk to make it. They are given
/// by their alternating sums.
pub(super) fn balance(
    modulus: Modulus,
    length: u64,
    solution: u8,
    quiet: &[u8],
    ticker: &mut Ticker,
) -> Result<Option<Vec<u8>>, Exhausted> {
    let mut system = System::new(modulus, 1, quiet.len(), ticker)?;
    quiet.iter().try_for_each(|&sum| system.add(&[sum], ticker))?;
    let of_straight_walk = ((length - 1) % 2) as u8;
    Ok(system.solve(&[modulus.reduce(solution + modulus.negate(of_straight_walk))]))
}

/// A walk that makes these presses. In a corridor they must be balanced.
pub(super) fn route(modulus: Modulus, presses: &Board) -> Vec<[usize; 2]> {
    let rows = presses.rows().len();
    let cols = presses.cols;
    let end = rows * cols - 1;
    let snake = |at: usize| if (at / cols).is_multiple_of(2) { at } else { at + cols - 1 - 2 * (at % cols) };
    let mut tour: Vec<_> = (0..=end).map(snake).collect();
    tour.extend(tour[end] + 1..=end);

    // The presses that the tour alone leaves owing are pushed along it, to the last cell.
    let mut owed = presses.cells.clone();
    let pay = |owed: &mut [u8], cell: usize| owed[cell] = modulus.reduce(owed[cell] + modulus.get() - 1);
    tour[1..].iter().for_each(|&cell| pay(&mut owed, cell));
    let mut route = vec![0];
    for &[here, next] in tour.array_windows() {
        while owed[here] != 0 {
            route.extend([next, here]);
            [next, here].into_iter().for_each(|cell| pay(&mut owed, cell));
        }
        route.push(next);
    }
    for _ in 0..owed[end] {
        (0..modulus.get()).for_each(|_| route.extend([end - 1, end - cols]));
        route.push(end);
    }
    route.into_iter().map(|cell| [cell / cols, cell % cols]).collect()
}

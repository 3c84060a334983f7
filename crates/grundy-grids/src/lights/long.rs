//! Narrow boards of any length, with the usual stencil.
//!
//! Chasing one row is a linear map of the last two rows of presses, so its repeated squares jump over
//! the rows between two lit cells. For a quiet pattern `q`, and the presses `x` chased from a start of
//! zeros, Green's identity gives the weighted sum of the lights: `q[n] x[n-1] - q[n-1] x[n]`.

use grundy_base::{Exhausted, Ticker};

use super::chase::Row;
use super::stencil::Shape;
use super::{Goal, Lights, Puzzle, Reason, Verdict, walk};
use crate::board::transposed;
use crate::linear::{Matrix, Modulus, System, Vector};
use crate::{Board, Size};

const WIDEST: u64 = 1_000;
/// Up to this many cells, presses are worth listing.
const MOST_CELLS_TO_LIST: u128 = 10_000_000;

pub(super) fn suits(rules: &Lights, size: Size, goal: Goal) -> bool {
    let (width, length) = size.width_and_length();
    let cheaper = || goal == Goal::Verdict && length > 10 * width * width;
    rules.stencil.0 == Shape::Cross && width <= WIDEST && (size.cells() > MOST_CELLS_TO_LIST || cheaper())
}

/// The state of a chase is the presses of this row, those of the row above, the alternating sum of the
/// presses of a corridor, and the state of every light that is not listed.
struct Jumps {
    /// By 1, 2, 4, ... rows.
    powers: Vec<Matrix>,
}

impl Jumps {
    fn new(row: Row, length: u64, ticker: &mut Ticker) -> Result<Self, Exhausted> {
        let Row { modulus, width, .. } = row;
        let step = |unit: usize| {
            let mut state = vec![0; 2 * width + 2];
            state[unit] = 1;
            let here = &state[..width];
            let sum = state[2 * width];
            let background = state[2 * width + 1];
            let mut next = state[width..2 * width].to_vec();
            row.force(&mut next, here, &vec![background; width]);
            next.extend(here);
            next.extend([modulus.reduce(here[0] + modulus.negate(sum)), background]);
            Vector::new(modulus, &next)
        };
        let mut powers = vec![Matrix::new((0..2 * width + 2).map(step).collect())];
        ticker.meter().restart_count(Some(length.ilog2().into()));
        for power in 0..length.ilog2() as usize {
            powers.push(powers[power].squared(ticker)?);
            ticker.advance(1);
        }
        Ok(Self { powers })
    }

    fn jump(&self, mut state: Vector, mut rows: u64, ticker: &mut Ticker) -> Result<Vector, Exhausted> {
        let mut next = state.clone();
        while rows != 0 {
            let power = &self.powers[rows.trailing_zeros() as usize];
            ticker.spend(power.cost())?;
            power.apply(&state, &mut next);
            std::mem::swap(&mut state, &mut next);
            rows &= rows - 1;
        }
        Ok(state)
    }
}

pub(super) fn solve(
    rules: &Lights,
    modulus: Modulus,
    puzzle: &Puzzle,
    ticker: &mut Ticker,
) -> Result<Verdict, Exhausted> {
    let (size, background, listed) = match puzzle {
        Puzzle::Listed(size, cells) => (*size, 0, &cells[..]),
        Puzzle::AllLit(size) => (*size, 1, &[][..]),
        _ => unreachable!("only a list can describe a long board"),
    };
    let turned = size.cols() > size.rows();
    let (width, length) = size.width_and_length();
    let width = width as usize;
    let len = 2 * width + 2;
    let _lease = ticker.meter().lease(
        u64::from(length.ilog2() + 1) * (Matrix::BYTES * len * Vector::words_for(modulus, len)) as u64,
    )?;
    let jumps = Jumps::new(Row::new(modulus, width, rules.torus), length, ticker)?;
    let through = |start: &[u8], ticker: &mut Ticker| {
        jumps.jump(Vector::padded(modulus, start, len), length, ticker).map(|end| end.all_digits())
    };

    let unknowns = if rules.torus { 2 * width } else { width };
    let mut system = System::new(modulus, unknowns, unknowns, ticker)?;
    for unknown in 0..unknowns {
        let mut start = vec![0; unknowns];
        start[unknown] = 1;
        let mut left = through(&start, ticker)?;
        modulus.add(&mut left, &start, if rules.torus { modulus.get() - 1 } else { 0 });
        system.add(&left[..unknowns], ticker)?;
    }
    let verdict = |solvable, reason| Verdict { reason, ..Verdict::new(solvable, modulus, system.freedom()) };
    let is_corridor = rules.walk && width == 1;
    if system.freedom() == 0 && !is_corridor {
        return Ok(verdict(true, None));
    }

    let mut lit: Vec<_> =
        listed.iter().map(|&(r, c, state)| if turned { (c, r, state) } else { (r, c, state) }).collect();
    lit.sort_unstable();
    let mut state = Vector::zero(modulus, len);
    let mut done = 0;
    state.add_at(len - 1, background);
    for (row, col, light) in lit {
        state = jumps.jump(state, row + 1 - done, ticker)?;
        state.add_at(col as usize, modulus.negate(light));
        done = row + 1;
    }
    let end = jumps.jump(state, length - done, ticker)?.all_digits();

    if let Some(start) = system.solve(&end[..unknowns]) {
        if !is_corridor {
            return Ok(verdict(true, None));
        }
        let sum = modulus.reduce(end[2] + through(&start, ticker)?[2]);
        let quiet = system.kernel().map(|quiet| Ok(through(&quiet.vector, ticker)?[2]));
        let quiet = quiet.collect::<Result<Vec<_>, Exhausted>>()?;
        let walkable = walk::balance(modulus, length, sum, &quiet, ticker)?.is_some();
        return Ok(verdict(walkable, (!walkable).then_some(Reason::Parity)));
    }
    for quiet in system.kernel() {
        let last = through(&quiet.vector, ticker)?;
        let sum = modulus.dot(&last[..width], &end[width..])
            + modulus.negate(modulus.dot(&last[width..2 * width], &end));
        if let sum @ 1.. = modulus.reduce(sum) {
            let second = jumps.jump(Vector::padded(modulus, &quiet.vector, len), 1, ticker)?.digits(0..width);
            let rows = [&quiet.vector[..width], &second].concat();
            let weights =
                if turned { Board::of(2, transposed(&rows, width)) } else { Board::of(width, rows) };
            return Ok(verdict(false, Some(Reason::FirstWeights { weights, sum })));
        }
    }
    unreachable!("lights that every quiet pattern allows can be darkened")
}

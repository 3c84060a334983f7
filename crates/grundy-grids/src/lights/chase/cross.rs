//! The usual stencil. Only the cell below a light can still darken it, so the first row of presses
//! forces the rest. On a torus the row above the first is chosen too.

use std::borrow::Cow;

use grundy_base::{Exhausted, Ticker};
use multiversion::multiversion;

use super::{Chase, Chased, Column};
use crate::board::transposed;
use crate::linear::Modulus;

/// The rows of a board, which run along its shorter side.
#[derive(Clone, Copy)]
pub(in crate::lights) struct Row {
    pub modulus: Modulus,
    pub width: usize,
    /// A press reaches no cell twice, so a row of one or two cells never wraps.
    wraps: bool,
}

impl Row {
    pub fn new(modulus: Modulus, width: usize, torus: bool) -> Self {
        Self { modulus, width, wraps: torus && width > 2 }
    }

    /// Turns the presses of the row above into those that darken this row from below.
    pub fn force(self, above: &mut [u8], here: &[u8], lit: &[u8]) {
        force(self, above, here, lit);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn force(row: Row, above: &mut [u8], here: &[u8], lit: &[u8]) {
    above[1..].iter_mut().zip(here).for_each(|(sum, left)| *sum += left);
    above.iter_mut().zip(&here[1..]).for_each(|(sum, right)| *sum += right);
    if row.wraps {
        above[0] += here[row.width - 1];
        above[row.width - 1] += here[0];
    }
    for ((sum, here), lit) in above.iter_mut().zip(here).zip(lit) {
        *sum = row.modulus.negate(*sum + here + lit);
    }
}

pub(in crate::lights) struct Cross {
    row: Row,
    length: usize,
    wraps: bool,
    /// Whether the rows of the chase are the columns of the board.
    turned: bool,
}

impl Cross {
    pub fn new(modulus: Modulus, rows: usize, cols: usize, torus: bool) -> Self {
        let width = rows.min(cols);
        let length = rows.max(cols);
        Self { row: Row::new(modulus, width, torus), length, wraps: torus && length > 2, turned: cols > rows }
    }

    /// Gives `press` each row of presses, and returns what is left.
    fn chase<'a>(
        &self,
        start: &[u8],
        lit: impl Iterator<Item = &'a [u8]>,
        mut press: impl FnMut(&[u8]),
        ticker: &mut Ticker,
    ) -> Result<Vec<u8>, Exhausted> {
        let Row { modulus, width, .. } = self.row;
        let mut here = start[..width].to_vec();
        let mut above = start[width..].to_vec();
        above.resize(width, 0);
        for lit in lit {
            ticker.spend(8 + width as u64 / 4)?;
            press(&here);
            self.row.force(&mut above, &here, lit);
            std::mem::swap(&mut above, &mut here);
        }
        if self.wraps {
            here.extend(above);
            modulus.add(&mut here, start, modulus.get() - 1);
        }
        Ok(here)
    }
}

impl Chase for Cross {
    fn unknowns(&self) -> usize {
        self.row.width << usize::from(self.wraps)
    }

    fn run(&self, start: &[u8], lit: &[u8], ticker: &mut Ticker) -> Result<Chased, Exhausted> {
        let mut presses = Vec::with_capacity(lit.len());
        let lit = if self.turned { Cow::Owned(transposed(lit, self.length)) } else { Cow::Borrowed(lit) };
        let left =
            self.chase(start, lit.chunks(self.row.width), |row| presses.extend_from_slice(row), ticker)?;
        drop(lit);
        Ok(Chased { presses: if self.turned { transposed(&presses, self.row.width) } else { presses }, left })
    }

    fn effect(&self, presses: &[u8]) -> Vec<u8> {
        let Row { modulus, width, .. } = self.row;
        let presses = if self.turned { transposed(presses, self.length) } else { presses.to_vec() };
        let dark = vec![0; width];
        let row = |at: usize| match at.checked_sub(1).filter(|&at| at < self.length) {
            None if !self.wraps => &dark[..],
            _ => &presses[(at + self.length - 1) % self.length * width..][..width],
        };
        let mut lit = Vec::with_capacity(presses.len());
        for at in 0..self.length {
            let mut forced = row(at).to_vec();
            self.row.force(&mut forced, row(at + 1), row(at + 2));
            lit.extend(forced.into_iter().map(|digit| modulus.negate(digit)));
        }
        if self.turned { transposed(&lit, width) } else { lit }
    }

    /// A chase commutes with the adjacency of a row, so one chase gives the columns of a whole row.
    fn columns(&self, ticker: &mut Ticker, column: &mut Column) -> Result<(), Exhausted> {
        let Row { modulus, width, wraps } = self.row;
        let dark = vec![0; self.unknowns()];
        for first in (0..self.unknowns()).step_by(width) {
            let mut start = dark.clone();
            start[first] = 1;
            let mut here = self.chase(&start, std::iter::repeat_n(&dark[..], self.length), |_| (), ticker)?;
            let mut before = dark.clone();
            for _ in 0..width {
                column(&here, ticker)?;
                if wraps {
                    here.chunks_mut(width).for_each(|row| row.rotate_right(1));
                    continue;
                }
                // The next unit vector is this one's two neighbours, less the one before.
                for (next, here) in before.chunks_mut(width).zip(here.chunks(width)) {
                    next.iter_mut().for_each(|digit| *digit = modulus.negate(*digit));
                    modulus.add(&mut next[1..], here, 1);
                    modulus.add(next, &here[1..], 1);
                }
                std::mem::swap(&mut before, &mut here);
            }
        }
        Ok(())
    }
}

//! A press that changes its whole row and column. A cell gains the presses of its row and of its column,
//! less its own, so those sums force every press.

use grundy_base::{Exhausted, Ticker};

use super::{Chase, Chased, Column};
use crate::linear::Modulus;

pub(in crate::lights) struct Lines {
    pub modulus: Modulus,
    pub rows: usize,
    pub cols: usize,
}

impl Lines {
    /// What is left is how far the true sums are from those of the start.
    fn chase(&self, start: &[u8], lit: &[u8]) -> Chased {
        let modulus = self.modulus;
        let mut left: Vec<_> = start.iter().map(|&sum| modulus.negate(sum)).collect();
        let (of_rows, of_cols) = left.split_at_mut(self.rows);
        let mut presses = lit.to_vec();
        let ones = vec![1; self.cols];
        for ((row, &sum), excess) in presses.chunks_mut(self.cols).zip(start).zip(of_rows) {
            modulus.add(row, &start[self.rows..], 1);
            modulus.add(row, &ones, sum);
            modulus.add(of_cols, row, 1);
            *excess = modulus.reduce(*excess + modulus.dot(row, &ones));
        }
        Chased { presses, left }
    }
}

impl Chase for Lines {
    fn unknowns(&self) -> usize {
        self.rows + self.cols
    }

    fn run(&self, start: &[u8], lit: &[u8], ticker: &mut Ticker) -> Result<Chased, Exhausted> {
        ticker.spend(lit.len() as u64)?;
        Ok(self.chase(start, lit))
    }

    fn effect(&self, presses: &[u8]) -> Vec<u8> {
        let sums = self.chase(&vec![0; self.unknowns()], presses).left;
        let undone: Vec<_> = presses.iter().map(|&times| self.modulus.negate(times)).collect();
        self.chase(&sums, &undone).presses
    }

    fn columns(&self, ticker: &mut Ticker, column: &mut Column) -> Result<(), Exhausted> {
        for (lines, length) in [(0..self.rows, self.cols), (self.rows..self.unknowns(), self.rows)] {
            let mut left: Vec<u8> =
                (0..self.unknowns()).map(|line| u8::from(!lines.contains(&line))).collect();
            for line in lines {
                left[line] = ((length - 1) % usize::from(self.modulus.get())) as u8;
                column(&left, ticker)?;
                left[line] = 0;
            }
        }
        Ok(())
    }
}

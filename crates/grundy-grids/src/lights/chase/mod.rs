//! Chasing the lights. A few presses are chosen, and the rest are forced, so the equations that are left
//! to solve have only those few unknowns.

mod cross;
mod lines;
mod sparse;

pub(super) use cross::{Cross, Row};
use grundy_base::{Exhausted, Ticker};
pub(super) use lines::Lines;
pub(super) use sparse::{Reach, Sparse};

use crate::linear::{Modulus, System};

/// What a chase comes to.
pub(super) struct Chased {
    pub presses: Vec<u8>,
    /// All zeros exactly if the presses darken the board. It is linear in the start and the lights.
    pub left: Vec<u8>,
}

pub(super) type Column<'a> = dyn FnMut(&[u8], &mut Ticker) -> Result<(), Exhausted> + 'a;

pub(super) trait Chase {
    /// How many digits start a chase, and how many are left at its end.
    fn unknowns(&self) -> usize;

    /// Different starts give different presses, and every solution has a start.
    fn run(&self, start: &[u8], lit: &[u8], ticker: &mut Ticker) -> Result<Chased, Exhausted>;

    /// What these presses do to a dark board.
    fn effect(&self, presses: &[u8]) -> Vec<u8>;

    /// Tells `column` in order what each unknown alone leaves on a dark board.
    fn columns(&self, ticker: &mut Ticker, column: &mut Column) -> Result<(), Exhausted>;

    /// The equations that say that nothing is left.
    fn system(&self, modulus: Modulus, ticker: &mut Ticker) -> Result<System, Exhausted> {
        let mut system = System::new(modulus, self.unknowns(), self.unknowns(), ticker)?;
        self.columns(ticker, &mut |column, ticker| system.add(column, ticker))?;
        Ok(system)
    }
}

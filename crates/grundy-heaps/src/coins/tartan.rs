//! The Tartan theorem: if a move turns the coins whose rows are a move of one game and whose columns are
//! a move of another, then a head's value is the nim product of its values in the two.

use grundy_base::{Meter, Ticker};
use grundy_core::{Flow, Nimber, Stop};

use super::{CoinGame, Runs, factors};

type Visit<'a> = &'a mut dyn FnMut([Runs; 2]) -> Flow;

/// The product of two games.
pub struct Tartan<'a> {
    axes: [Box<dyn CoinGame + 'a>; 2],
    meter: Meter,
}

impl<'a> Tartan<'a> {
    /// The game of the first coordinate, and that of the second.
    pub fn new(axes: [Box<dyn CoinGame + 'a>; 2], meter: &Meter) -> Self {
        Self { axes, meter: meter.clone() }
    }

    fn factors(&mut self, head: [u64; 2]) -> Result<[u64; 2], Stop> {
        Ok([self.axes[0].value(head[0])?, self.axes[1].value(head[1])?])
    }

    /// The Grundy value of a single head.
    pub fn value(&mut self, head: [u64; 2]) -> Result<u64, Stop> {
        self.factors(head).map(|[a, b]| (Nimber(a) * Nimber(b)).0)
    }

    /// Gives `visit` each move whose other coins have the value `target`, and passes on its [`Stop`].
    ///
    /// A move that changes the two factors by u and v changes the value by their product. Those that
    /// lower both factors come first: there is one whenever the target is below the value, and it is
    /// found at once. Finding the rest takes a step for each option value of the shorter axis.
    pub fn moves_to(&mut self, head: [u64; 2], target: u64, visit: Visit) -> Flow {
        let values = self.factors(head)?;
        let mut ticker = Ticker::new(&self.meter);
        let change = Nimber(self.value(head)? ^ target);
        if change.is_zero() {
            return Ok(());
        }
        // A change lowers a value exactly when its highest bit is one of the value's.
        let bits = |axis: usize| (0..64).rev().filter(move |bit| values[axis] >> bit & 1 == 1);
        for tops in bits(0).flat_map(|a| bits(1).map(move |b| [a, b])) {
            factors::each_pair(change, tops, &mut ticker, &mut |[u, v]| {
                self.product(head, [values[0] ^ u.0, values[1] ^ v.0], visit)
            })?;
        }
        let largest = [self.axes[0].largest_option(head[0])?, self.axes[1].largest_option(head[1])?];
        if largest[0] <= values[0] && largest[1] <= values[1] {
            return Ok(());
        }
        let short = usize::from(largest[1] < largest[0]);
        let long = 1 - short;
        for option in (0..=largest[short]).filter(|&option| option != values[short]) {
            ticker.spend(1_000)?;
            let mut options = [option; 2];
            options[long] = values[long] ^ (change / Nimber(values[short] ^ option)).0;
            let raises_a_factor = options[0] > values[0] || options[1] > values[1];
            if options[long] <= largest[long] && raises_a_factor {
                self.product(head, options, visit)?;
            }
        }
        Ok(())
    }

    /// Visits every pair of a move of each game to these values.
    fn product(&mut self, head: [u64; 2], options: [u64; 2], visit: Visit) -> Flow {
        let [rows, columns] = &mut self.axes;
        // Without this, endless moves of the first game might be tried against none of the second.
        match columns.moves_to(head[1], options[1], &mut |_| Err(Stop::Enough)) {
            Err(Stop::Enough) => rows.moves_to(head[0], options[0], &mut |turned_rows| {
                columns.moves_to(head[1], options[1], &mut |turned_columns| {
                    visit([turned_rows.clone(), turned_columns])
                })
            }),
            other => other,
        }
    }
}

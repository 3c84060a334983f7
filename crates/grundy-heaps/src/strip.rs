//! Remove exactly `length` consecutive coins from a row.
//!
//! The values form long constant runs. Two runs give one option value to a whole interval of rows, so one
//! pass over the ends of those intervals finds each run from the earlier ones. The cost is about the
//! square of the number of runs, whatever the length of the row.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grundy_base::{Lease, Meter, Ticker};
use grundy_core::{Flow, Stop};

use crate::{HeapGame, Leaves, taken};

/// An end of the interval of rows to which two runs give their option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    /// The two runs just before `early` and `late` cease to give their option.
    End,
    /// The runs `early` and `late` begin to give theirs.
    Beginning,
}

/// An edge of the runs `early <= late`, and the first row that it affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    row: u128,
    edge: Edge,
    early: usize,
    late: usize,
}

/// The values of one strip game, as far as they have been needed.
#[derive(Debug)]
pub struct Strip {
    length: u64,
    /// The first row and the value of each run.
    runs: Vec<(u64, usize)>,
    /// The next beginning and the next end for each late run.
    events: BinaryHeap<Reverse<Event>>,
    /// For each value, the pairs of runs that give it now.
    counts: Vec<u32>,
    ticker: Ticker,
    lease: Lease,
}

impl Strip {
    /// `length` must be at least 1.
    pub fn new(length: u64, meter: &Meter) -> Self {
        let ticker = Ticker::new(meter);
        let lease = meter.empty_lease();
        let mut strip =
            Self { length, runs: vec![(0, 0)], events: BinaryHeap::new(), counts: vec![0; 2], ticker, lease };
        strip.schedule(Edge::Beginning, 0, 0);
        strip
    }

    fn schedule(&mut self, edge: Edge, early: usize, late: usize) {
        if early <= late {
            let starts = u128::from(self.runs[early].0) + u128::from(self.runs[late].0);
            let row = starts + u128::from(self.length) - u128::from(edge == Edge::End);
            self.events.push(Reverse(Event { row, edge, early, late }));
        }
    }

    fn extend_to(&mut self, last: u64) -> Flow {
        while let Some(&Reverse(Event { row, .. })) = self.events.peek()
            && row <= last.into()
        {
            self.ticker.spend(100)?;
            while let Some(&Reverse(event)) = self.events.peek()
                && event.row == row
            {
                self.events.pop();
                let Event { edge, early, late, .. } = event;
                let back = usize::from(edge == Edge::End);
                let option = self.runs[early - back].1 ^ self.runs[late - back].1;
                match edge {
                    Edge::Beginning => self.counts[option] += 1,
                    Edge::End => self.counts[option] -= 1,
                }
                self.schedule(edge, early + 1, late);
                self.ticker.spend(50)?;
            }
            let value = self.counts.iter().take_while(|&&count| count > 0).count();
            if self.runs.last().is_some_and(|run| run.1 != value) {
                self.lease.resize(4 * (size_of::<Event>() * self.runs.len()) as u64)?;
                self.counts.resize(self.counts.len().max(2 * (value + 1).next_power_of_two()), 0);
                self.runs.push((row as u64, value));
                self.schedule(Edge::Beginning, 0, self.runs.len() - 1);
                self.schedule(Edge::End, 1, self.runs.len() - 1);
                self.ticker.advance(1);
            }
        }
        Ok(())
    }

    /// The first row and the value of each run, up to the longest row whose value was asked for.
    pub fn runs(&self) -> &[(u64, usize)] {
        &self.runs
    }

    /// The index of the run that a known row is in.
    fn run_of(&self, row: u64) -> usize {
        self.runs.partition_point(|run| run.0 <= row) - 1
    }
}

impl HeapGame for Strip {
    fn value(&mut self, heap: u64) -> Result<u64, Stop> {
        self.extend_to(heap)?;
        Ok(self.runs[self.run_of(heap)].1 as u64)
    }

    fn moves_to(&mut self, heap: u64, target: u64, visit: Leaves) -> Flow {
        self.extend_to(heap)?;
        let Some(rest) = heap.checked_sub(self.length) else { return Ok(()) };
        let mut left = 0;
        while left <= rest / 2 {
            let early = self.run_of(left);
            let late = self.run_of(rest - left);
            let early_end = self.runs.get(early + 1).map_or(u64::MAX, |next| next.0 - 1);
            let last = early_end.min(rest - self.runs[late].0).min(rest / 2);
            if (self.runs[early].1 ^ self.runs[late].1) as u64 == target {
                for left in left..=last {
                    let empty_rows = usize::from(left == 0) + usize::from(rest == 0);
                    visit(&[left, rest - left][empty_rows..])?;
                }
            }
            left = last + 1;
        }
        Ok(())
    }

    fn allows(&self, heap: u64, leaves: &[u64]) -> bool {
        leaves.len() <= 2 && taken(heap, leaves) == Some(self.length)
    }
}

//! Take-and-break games: octal and hexadecimal codes, subtraction games, and Grundy's game.

mod ahead;
mod checkpoint;
mod code;
mod kernel;
mod moves;
mod period;
mod planes;
mod predict;
mod rare;
mod sparse;
mod table;
mod triples;
mod value;
mod verify;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use checkpoint::CheckpointError;
pub use code::{Code, CodeError, MOST_DIGITS};
use grundy_base::{Instructions, Meter, Ticker};
use grundy_core::{Flow, Stop};
use kernel::{Kernel, Outgrown};
pub use period::Repeat;
use value::Value;

/// For a heap whose table could never fit, a period is looked for during this many steps.
const STEPS_FOR_A_PERIOD: u64 = 1 << 33;
/// Checkpoints are at least this far apart.
const LEAST_SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// They are also at least so many times as far apart as one takes to write.
const WORK_PER_SAVE: u32 = 50;

/// The kernel, for the bytes that each value needs so far.
#[derive(Debug)]
enum Widths {
    One(Kernel<u8>),
    Two(Kernel<u16>),
    Four(Kernel<u32>),
}

macro_rules! with_kernel {
    ($widths:expr, $kernel:ident => $body:expr) => {
        match $widths {
            Widths::One($kernel) => $body,
            Widths::Two($kernel) => $body,
            Widths::Four($kernel) => $body,
        }
    };
}

#[derive(Debug)]
struct Saving {
    path: PathBuf,
    /// The number of values in the file.
    saved: u64,
    due: Instant,
}

/// The values of one game: a table that grows on demand, until a period is proved.
#[derive(Debug)]
pub struct Sequence {
    code: Code,
    widths: Widths,
    proved: Option<Repeat>,
    /// The number of values at which to look for a period again.
    next_look: u64,
    saving: Option<Saving>,
    ticker: Ticker,
}

impl Sequence {
    /// With a checkpoint, the table starts from the values in that file if there is one, and is saved there
    /// from time to time and whenever a computation ends.
    pub fn new(code: Code, checkpoint: Option<&Path>, meter: &Meter) -> Result<Self, Stop> {
        let saved = match checkpoint {
            Some(path) => checkpoint::read(path, &code, meter)?,
            None => None,
        };
        let is_new = saved.is_none();
        let widths = match saved {
            Some(saved) if saved.width() == 4 => {
                Widths::Four(Kernel::new(code.clone(), saved.values(), meter)?)
            }
            Some(saved) if saved.width() == 2 => {
                Widths::Two(Kernel::new(code.clone(), saved.values(), meter)?)
            }
            Some(saved) => Widths::One(Kernel::new(code.clone(), saved.values(), meter)?),
            None => Widths::One(Kernel::new(code.clone(), Vec::new(), meter)?),
        };
        let mut sequence =
            Self { code, widths, proved: None, next_look: 0, saving: None, ticker: Ticker::new(meter) };
        // A new file is written at once, so that a path that cannot be used is no late surprise.
        let saved = if is_new { u64::MAX } else { sequence.computed() };
        sequence.saving = checkpoint.map(|path| Saving {
            path: path.to_owned(),
            saved,
            due: Instant::now() + LEAST_SAVE_INTERVAL,
        });
        sequence.save()?;
        Ok(sequence)
    }

    /// The same sequence, computed with these instructions from now on.
    #[must_use]
    pub fn with_instructions(mut self, instructions: Instructions) -> Self {
        with_kernel!(&mut self.widths, kernel => kernel.instructions = instructions);
        self
    }

    /// How many values are in the table.
    pub fn computed(&self) -> u64 {
        with_kernel!(&self.widths, kernel => kernel.values().len() as u64)
    }

    /// The period, if it has been proved.
    pub fn proved(&self) -> Option<Repeat> {
        self.proved
    }

    /// A repeat at the end of the table that may not be proved.
    pub fn apparent(&self) -> Option<Repeat> {
        with_kernel!(&self.widths, kernel => period::apparent(&self.code, kernel.values()))
    }

    /// The last rare heap up to `last`, if the table has a sparse space.
    fn last_rare_heap(&self, last: u64) -> Option<u64> {
        let count = self.computed().min(last.saturating_add(1)) as usize;
        let rare = with_kernel!(&self.widths, kernel => kernel.last_rare(count))? as u64;
        // A rare heap inside the period comes back for ever.
        let never_returns = self.proved.is_some_and(|repeat| rare < repeat.preperiod);
        if last < self.computed() || never_returns { Some(rare) } else { None }
    }

    /// The value of a heap that [`reach`](Self::reach) has covered.
    #[inline]
    pub fn known(&self, heap: u64) -> u64 {
        let heap = match self.proved {
            Some(Repeat { preperiod, period, .. }) if heap >= self.computed() => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        with_kernel!(&self.widths, kernel => kernel.values()[heap as usize].get() as u64)
    }

    /// Computes the values up to heap `last`, or until a period is proved.
    #[inline]
    pub fn reach(&mut self, last: u64) -> Flow {
        if self.proved.is_some() || last < self.computed() {
            return Ok(());
        }
        let extended = self.extend(last + 1);
        self.save()?;
        extended
    }

    /// Proves a period from the heaps up to `last` if they are enough.
    pub fn prove(&mut self, last: u64) -> Result<Option<Repeat>, Stop> {
        self.reach(last)?;
        self.look_for_period();
        Ok(self.proved)
    }

    fn extend(&mut self, goal: u64) -> Flow {
        let meter = self.ticker.meter().clone();
        // The kernel numbers rare heaps in 32 bits.
        let fits = goal <= self.computed().saturating_add(meter.room())
            && (self.code.takes[2].is_empty() || goal >> 32 == 0);
        meter.restart_count(fits.then_some(goal));
        meter.advance(self.computed());
        while self.computed() < goal {
            if self.computed() >= self.next_look {
                self.look_for_period();
            }
            if self.proved.is_some() {
                break;
            }
            if !fits && self.ticker.steps() > STEPS_FOR_A_PERIOD {
                return Err(meter.out_of_memory(goal).into());
            }
            let advanced =
                with_kernel!(&mut self.widths, kernel => kernel.advance(goal as usize, &mut self.ticker))?;
            if let Err(Outgrown) = advanced {
                self.widen(&meter)?;
            }
            if self.saving.as_ref().is_some_and(|saving| Instant::now() >= saving.due) {
                self.save()?;
            }
        }
        Ok(())
    }

    fn widen(&mut self, meter: &Meter) -> Flow {
        self.widths = match &mut self.widths {
            Widths::One(kernel) => Widths::Two(kernel.widened(meter)?),
            Widths::Two(kernel) => Widths::Four(kernel.widened(meter)?),
            Widths::Four(_) => return Err(meter.out_of_memory(u64::MAX).into()),
        };
        Ok(())
    }

    fn look_for_period(&mut self) {
        let count = self.computed();
        let repeat = with_kernel!(&self.widths, kernel => period::provable(&self.code, kernel.values()));
        self.next_look = count + count / 8;
        let Some(repeat) = repeat else { return };
        self.next_look = self.next_look.min(repeat.needs);
        if self.proved.is_none() && repeat.needs <= count {
            self.proved = Some(repeat);
        }
    }

    fn save(&mut self) -> Flow {
        let count = self.computed();
        let start = Instant::now();
        if let Some(saving) = &mut self.saving
            && saving.saved != count
        {
            with_kernel!(&self.widths, kernel => checkpoint::write(&saving.path, &self.code, kernel.values()))?;
            saving.saved = count;
            saving.due = Instant::now() + LEAST_SAVE_INTERVAL.max(start.elapsed() * WORK_PER_SAVE);
        }
        Ok(())
    }
}

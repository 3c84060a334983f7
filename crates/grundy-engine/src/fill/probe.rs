//! A look at the options of one position, which play may never reach, for a limited number of steps.

use grundy_base::{Exhausted, Ticker};
use grundy_core::Stop;

use crate::jit::{Listed, Listing, Record};

/// Calls `each` with every part of every option of a position, as far as compiled code can list them.
/// Each costs `cost` steps more. Returns the steps of the code itself, or `None` if `fuel` ran out.
pub(super) fn probe(
    listing: &mut Listing,
    ticker: &mut Ticker,
    position: &[u64],
    fuel: u64,
    cost: u64,
    mut each: impl FnMut(&[u64]),
) -> Result<Option<u64>, Exhausted> {
    let end = ticker.steps().saturating_add(fuel);
    let record_words = listing.record_words();
    let mut own_steps = 0;

    let listed = listing.run(position, |records, _, steps| {
        if ticker.steps() > end {
            return Err(Stop::Enough);
        }
        let records = records.chunks_exact(record_words);
        own_steps += steps;
        ticker.spend(steps + cost * (1 + records.len() as u64))?;
        records
            .filter(|record| record[0] != Record::END_SUM)
            .for_each(|record| each(&record[1..=position.len()]));
        Ok(())
    });
    match listed {
        Ok(Listed::All | Listed::GaveUp) => {
            ticker.spend(50)?;
            Ok(Some(own_steps))
        }
        Err(Stop::Exhausted(error)) => Err(*error),
        Err(_) => Ok(None),
    }
}

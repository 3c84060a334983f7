//! Periods with a saltus: g(n + p) = g(n) + s, as some hexadecimal games have. The repeat is read off the table,
//! and then proved like any other law.

use grundy_base::Meter;
use grundy_core::repetitions;
use grundy_heaps::octal::{Code, Sequence};
use grundy_laws::Statement;
use grundy_proofs::{Allowance, Claim, Goal, Range, Theorem, Verdict};

use crate::method::explain;
use crate::{Error, Game};

const FIRST_HEAPS: u64 = 1_000;
/// A move to three heaps makes large automata, so these proofs get more work than others.
const PROOF_STEPS: u64 = 20_000_000_000;

/// g(n + period) = g(n) + saltus for every computed n from `preperiod` on, with the least period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rise {
    pub preperiod: u64,
    pub period: u64,
    pub saltus: u64,
}

impl Rise {
    /// One that lasts for at least the later half of the table.
    pub fn at_the_end_of(sequence: &Sequence) -> Option<Self> {
        let value = |heap: usize| sequence.known(heap as u64) as i64;
        let steps: Vec<_> =
            (1..sequence.computed() as usize).map(|heap| value(heap) - value(heap - 1)).collect();
        let found = repetitions(&steps, steps.len() / 2).next()?;
        let saltus = u64::try_from(value(found.preperiod + found.period) - value(found.preperiod)).ok()?;
        Some(Self { preperiod: found.preperiod as u64, period: found.period as u64, saltus })
            .filter(|_| saltus > 0)
    }
}

impl Game {
    /// The theorem of a saltus, if the first heaps show one and it can be proved.
    pub(super) fn theorem_of_a_rise(&self, code: Code, meter: &Meter) -> Result<Option<Theorem>, Error> {
        let mut sequence = Sequence::new(code, None, meter).map_err(|stop| explain(stop, None))?;
        sequence.reach(FIRST_HEAPS).map_err(|stop| explain(stop, None))?;
        let Some(rise) = Rise::at_the_end_of(&sequence) else { return Ok(None) };
        Ok(self.prove_rise(&sequence, rise, meter)?.ok())
    }

    /// The theorem that the values of a game of one heap rise like this for ever, or else what was in the way.
    pub(crate) fn prove_rise(
        &self,
        sequence: &Sequence,
        rise: Rise,
        meter: &Meter,
    ) -> Result<Result<Theorem, String>, Error> {
        let values: Vec<_> =
            (0..rise.preperiod + rise.period).map(|heap| sequence.known(heap) as i64).collect();
        let law = Statement::with_saltus(&values, rise.period as usize, rise.saltus as i64);
        let allowance = Allowance::new(meter, PROOF_STEPS);
        let proofs = match self.proofs(&[Range::ALL], None, &allowance)? {
            Ok(proofs) => proofs,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        Ok(match proofs.prover.prove(Claim::Law(&law), Goal::Values, &allowance)? {
            Verdict::Proved(theorem) => Ok(*theorem),
            Verdict::Refuted { position, .. } => Err(format!("it fails at the heap {}", position[0])),
            Verdict::Unknown(obstacle) => Err(obstacle.to_string()),
        })
    }
}

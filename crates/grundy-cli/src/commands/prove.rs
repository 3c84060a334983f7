//! `grundy prove`.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use grundy::{Claim, Proof, ProofStatus, ProveRequest, Range, Span};

use super::check::{ClaimOptions, describe_difference};
use crate::failure::{Failure, Outcome};
use crate::options::{BudgetOptions, GameOptions};
use crate::session::Session;
use crate::{Interrupt, output};

#[derive(Debug, Args)]
#[command(
    after_help = "A formula is Python, in the names of the rules: their coordinates, constants and helpers. `^` is xor.

Examples:
  grundy prove take.py --wins 'n % 7 not in (0, 2)'
  grundy prove two_heaps.py --value 'a ^ b'
  grundy prove take_up_to.py 0.. 1.. --value 'n % (k + 1)'
  grundy prove two_heaps.py --value 'a ^ b' --emit walnut

The exit status is 0 only if the claim is proved, and 1 if it is refuted or stays unknown."
)]
pub(crate) struct Prove {
    #[command(flatten)]
    game: GameOptions,

    /// LO.. or LO..HI for each coordinate in order; or NAME=LO..; or one number [default: 0..]
    #[arg(value_name = "RANGE")]
    ranges: Vec<String>,

    #[command(flatten)]
    claim: ClaimOptions,

    /// The claim is only about the positions of which this is true
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,

    /// Print only a script with which another tool checks the proof
    #[arg(long, value_name = "TOOL", value_enum, ignore_case = true, conflicts_with = "json")]
    emit: Option<Tool>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    budget: BudgetOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Tool {
    /// The theorem prover for automatic sequences
    Walnut,
}

impl Prove {
    pub fn run(&self, interrupt: &Interrupt) -> Outcome {
        let session = Session::new(&self.budget, interrupt);
        let game = self.game.load(&session)?;
        let ranges: Vec<Range> = self.ranges.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        let claim = self.claim.get();
        let mut request = ProveRequest::new(claim.clone(), ranges);
        if let Some(filter) = &self.filter {
            request = request.filter(filter);
        }
        let proof = session.work(|budget| game.prove(&request.budget(budget)))?;
        match self.emit.map(|Tool::Walnut| proof.walnut()) {
            Some(Some(script)) => output::print(|out| out.write_all(script.as_bytes()))?,
            Some(None) => {
                _ = self.describe(&mut io::stderr(), &proof, &claim);
                output::remark(
                    "There is no script. It needs a proof by automata that are small enough to write out.",
                );
                return Err(Failure::NotFound);
            }
            None if self.json => output::print(|out| output::json(out, &proof))?,
            None => output::print(|out| self.describe(out, &proof, &claim))?,
        }
        if proof.status == ProofStatus::Proved { Ok(()) } else { Err(Failure::NotFound) }
    }

    fn describe(&self, out: &mut dyn Write, proof: &Proof, claim: &Claim) -> io::Result<()> {
        let listed = |spans: &[Span]| spans.iter().map(Span::to_string).collect::<Vec<_>>().join(", ");
        let filter = self.filter.as_ref().map_or(String::new(), |filter| format!(", where {filter}"));
        if let Some(argument) = &proof.proof {
            writeln!(out, "The formula holds for {}{filter}.", listed(&proof.ranges))?;
            return writeln!(out, "{}", output::proved(argument));
        }
        if let Some(counterexample) = &proof.counterexample {
            writeln!(out, "The formula fails at {}, and at no smaller position.", counterexample.position)?;
            return describe_difference(out, counterexample, claim);
        }
        writeln!(out, "The formula is neither proved nor refuted.")?;
        if !proof.checked.is_empty() {
            writeln!(out, "It holds for {}{filter}.", listed(&proof.checked))?;
        }
        proof
            .obstacle
            .iter()
            .try_for_each(|obstacle| writeln!(out, "No proof was found, because {obstacle}."))
    }
}

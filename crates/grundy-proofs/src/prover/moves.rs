//! Whether a move is legal, without listing the moves.

use grundy_base::Exhausted;

use super::Prover;
use crate::allowance::{Allowance, concluded};
use crate::induction::constants;
use crate::logic::{Decider, Formula, Rewrite, Term};
use crate::obstacle::Obstacle;
use crate::rules::Part;
use crate::theorem::widened;

/// The orders of more parts than this are too many to try.
const MOST_PARTS: usize = 4;

impl Prover {
    /// Whether one move leads from `from` to the sum `to`, in any order, but for parts that have no move.
    pub fn is_move(
        &self,
        from: &[u64],
        to: &[Vec<u64>],
        allowance: &Allowance,
    ) -> Result<Result<bool, Obstacle>, Exhausted> {
        let decide = || {
            let rules = &self.game.rules;
            let is_plain =
                |parts: &[Part]| parts.len() <= MOST_PARTS && parts.iter().all(|part| part.run.is_none());
            let is_followed =
                self.game.coordinates.are_all_real() || rules.is_without_sums() && to.len() == 1;
            if !is_followed || !rules.moves.iter().all(|option| is_plain(&option.parts)) {
                return Err(Obstacle::Lists.into());
            }
            let all = self.game.coordinates.of(&widened(from)).ok_or(Obstacle::Inconclusive)?;
            let there = rules.rewritten(&mut Rewrite::at(&constants(&all)));
            let wanted: Vec<_> = to.iter().map(|part| constants(&widened(part))).collect();
            let has_move = rules.has_move();
            let is_legal =
                there.moves.iter().map(|option| option.somewhere(is_sum(&option.parts, &wanted, &has_move)));
            let is_legal = Formula::any(is_legal);
            allowance.in_any_order(rules.facts().numeration, |system, meter| {
                let mut decider = Decider::new(system, meter);
                if decider.is_possible(&there.fails)? {
                    return Err(Obstacle::RulesFail(widened(from)).into());
                }
                decider.is_possible(&is_legal)
            })
        };
        grundy_ir::with_stack(|| concluded(decide()))
    }
}

/// The first part is one of those wanted, or may be left out; and so on for the rest.
fn is_sum(parts: &[Part], wanted: &[Vec<Term>], has_move: &Formula) -> Formula {
    let Some((first, rest)) = parts.split_first() else { return wanted.is_empty().into() };
    let matched = (0..wanted.len()).map(|index| {
        let others = [&wanted[..index], &wanted[index + 1..]].concat();
        &first.when & Formula::same(&first.position, &wanted[index]) & is_sum(rest, &others, has_move)
    });
    let is_over = !Rewrite::at(&first.position).formula(has_move);
    Formula::any(matched) | (!&first.when | is_over) & is_sum(rest, wanted, has_move)
}

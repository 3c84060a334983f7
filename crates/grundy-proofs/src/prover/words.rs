//! How a proof is told. Each text is a clause that follows "Proved:".

use grundy_base::number::grouped;

use crate::automata::System;
use crate::induction::{Region, Scale};
use crate::theorem::Theorem;

/// The upper end that a proof needed, where the ranges have none.
pub(super) fn limit(proved: &Region, wanted: &Region) -> Option<u64> {
    let ends = proved.ranges.iter().zip(&wanted.ranges).filter(|(proved, wanted)| proved.high != wanted.high);
    ends.filter_map(|(proved, _)| proved.high).min()
}

pub(super) fn induction(scale: &Scale, rank: Option<String>, system: System, limit: Option<u64>) -> String {
    let conditions = match scale {
        Scale::Winner(_) => "a position is won exactly if it has a winning move by this law",
        Scale::Plain | Scale::Power(_) | Scale::Dividend(_) => {
            "no move keeps the value, and every smaller value is reached"
        }
    };
    let induction = rank.map_or(String::new(), |rank| format!("by induction on {rank}, since "));
    let positions = match limit {
        Some(limit) => format!("all coordinates up to {}", grouped(limit)),
        None => "integers of any size".to_owned(),
    };
    format!("{induction}{conditions}. Automata on {} checked that for {positions}", system.numeration)
}

pub(super) fn levine(heap: &str) -> String {
    format!(
        "a move takes from 1 to m stones of {heap}, and m rises by 0 or 1 as {heap} does, so Levine's theorem \
         gives the values. Automata checked that for integers of any size"
    )
}

pub(super) fn comparison(theorem: &Theorem) -> String {
    let law = if theorem.has_values() { "a law of the values" } else { "an automaton" };
    format!("it agrees everywhere with {law}, which holds {}", theorem.argument())
}

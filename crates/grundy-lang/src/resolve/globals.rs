//! Functions that change globals. They may help the top level to make its constants, but nothing else may call one.

use super::Resolved;
use crate::fault::Fault;
use crate::tree::Function;

/// Refuses a change of a global in `entry`, or in any of the `functions` that it may come to call.
pub(crate) fn require_unchanged_globals(entry: &Function, functions: &[Function]) -> Resolved<()> {
    let mut is_met = vec![false; functions.len()];
    let mut waiting = vec![entry];
    while let Some(function) = waiting.pop() {
        if let Some(span) = function.changes_global {
            let help = "moves must depend on the position alone; change a copy, or give a helper the decorator `functools.cache`";
            return Err(Fault::new(span, "a function cannot change a constant", help));
        }
        for callee in function.callees() {
            if !std::mem::replace(&mut is_met[callee], true) {
                waiting.push(&functions[callee]);
            }
        }
    }
    Ok(())
}

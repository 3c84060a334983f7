//! An automaton that is learned from the values of a function. It stands for that function in a proof, along
//! with a lemma which shows that it does.

use std::sync::Arc;

use grundy_base::{DigitOrder, Meter, Numeration};

use crate::automata::{Count, Kernel, System, first_variables};
use crate::logic::{Formula, Relation, Term};
use crate::obstacle::Attempt;

/// The function is asked for about so many values, and then for so many.
const SAMPLES: [u64; 2] = [1 << 11, 1 << 18];
/// What one value is taken to cost.
const STEPS_PER_VALUE: u64 = 100;

/// The graph of a function, which may be partial.
#[derive(Clone, Debug)]
pub(crate) struct Certificate {
    graph: Relation,
    /// If given, the graph has this base to the power of each value.
    base: Option<u8>,
}

impl Certificate {
    /// Tries an automaton with a value in each state, then one that reads the value on a track, and then one
    /// that reads a power in its place.
    pub fn learn(
        arity: usize,
        numerations: &[Numeration],
        function: &mut dyn FnMut(&[u64]) -> Option<u64>,
        meter: &Meter,
    ) -> Attempt<Option<Self>> {
        let mut known = hashbrown::HashMap::new();
        let mut function = |point: &[u64]| *known.entry_ref(point).or_insert_with(|| function(point));
        for samples in SAMPLES {
            for system in numerations.iter().flat_map(|&numeration| System::for_learning(numeration)) {
                let mut kernel = Kernel::new(system, meter);
                kernel.spend(STEPS_PER_VALUE * samples)?;
                if let Some(learned) = kernel.learn(arity, side(samples, arity), &mut function)? {
                    return Ok(Some(Self { graph: Relation::Learned(Arc::new(learned)), base: None }));
                }
                let power = match system.numeration {
                    Numeration::Base(base) => Some(Some(base)),
                    Numeration::Recurrence(_) => None,
                };
                for base in [None].into_iter().chain(power) {
                    let mut is_in_graph = |tuple: &[u64]| {
                        let value = function(&tuple[..arity]);
                        let read = match base {
                            Some(base) => {
                                value.and_then(|value| u64::from(base).checked_pow(value.try_into().ok()?))
                            }
                            None => value,
                        };
                        Some((read == Some(tuple[arity])).into())
                    };
                    if let Some(learned) =
                        kernel.learn(arity + 1, side(samples, arity + 1), &mut is_in_graph)?
                    {
                        return Ok(Some(Self { graph: Relation::LearnedSet(Arc::new(learned)), base }));
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn value(&self, arguments: &[Term]) -> Term {
        let read = Term::value_of(&self.graph, arguments.to_vec());
        match self.base {
            Some(base) => read.count(Count::Exponent(base)),
            None => read,
        }
    }

    pub fn is_defined(&self, arguments: &[Term]) -> Formula {
        Term::value_of(&self.graph, arguments.to_vec()).is_defined()
    }

    /// Where the graph on the first variables is not that of a function.
    pub fn is_ambiguous(&self, arity: usize) -> Formula {
        let mut arguments: Vec<_> = first_variables(arity + 2).into_iter().map(Term::from).collect();
        let others = arguments.split_off(arity);
        let has = |value: &Term| {
            Formula::holds(&self.graph, [&arguments[..], std::slice::from_ref(value)].concat())
        };
        let is_no_power = self.base.map_or(false.into(), |base| !others[0].is_power_of(base));
        has(&others[0]) & (has(&others[1]) & others[0].below(&others[1]) | is_no_power)
    }

    /// Where its value at these arguments is not this term.
    pub fn differs(&self, arguments: &[Term], value: &Term) -> Formula {
        let read = match self.base {
            Some(base) => value.as_exponent_of(base),
            None => Some(value.clone()),
        };
        read.map_or(true.into(), |read| !Formula::holds(&self.graph, [arguments, &[read]].concat()))
    }
}

/// The side of a cube of about so many cells.
pub fn side(cells: u64, arity: usize) -> u64 {
    (1..).take_while(|side: &u64| side.pow(arity as u32) <= cells).last().unwrap_or(1)
}

impl System {
    /// The ways to read a numeration in which an automaton can be learned.
    pub fn for_learning(numeration: Numeration) -> Vec<Self> {
        let orders = match numeration {
            Numeration::Base(_) => &[DigitOrder::FirstDigitFirst, DigitOrder::LastDigitFirst][..],
            Numeration::Recurrence(_) => &[DigitOrder::FirstDigitFirst],
        };
        orders.iter().map(|&order| Self { numeration, order }).collect()
    }
}

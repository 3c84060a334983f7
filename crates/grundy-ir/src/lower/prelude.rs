//! The prelude: the library once more, in the rules' own language, and the primitives that only it may use.

use std::sync::LazyLock;

use grundy_lang::Prelude;
use grundy_lang::arith::Binary;
use grundy_lang::kind::Kind;
use grundy_lang::tree::{Expr, Function, Primitive};

use super::library::NOT_COMPILED;
use super::shape::{Shape, Val};
use super::{FORMULA, Lowered, Lowerer, Scope};
use crate::Op;
use crate::Operand::{self, Const};

const TEXT: &str = include_str!("prelude.py");
static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| Prelude::new(TEXT));

/// What the prelude calls each kind of sequence.
const KINDS: [(Kind, &str); 10] = [
    (Kind::Bytes, "bytes"),
    (Kind::ByteArray, "bytearray"),
    (Kind::Deque, "deque"),
    (Kind::View, "view"),
    (Kind::Tuple, "tuple"),
    (Kind::List, "list"),
    (Kind::Text, "str"),
    (Kind::Set, "set"),
    (Kind::FrozenSet, "frozenset"),
    (Kind::Dict, "dict"),
];

/// A function of the prelude that lowering calls for an operator or a statement.
#[derive(Clone, Copy, Debug)]
pub(super) struct Routine<const ARGUMENTS: usize>(&'static str);

pub(super) const POP: Routine<2> = Routine("pop_from");
pub(super) const POP_LEFT: Routine<1> = Routine("pop_left");
pub(super) const HEAP_POP: Routine<1> = Routine("heap_pop");
pub(super) const IS_SUBSET: Routine<2> = Routine("is_subset");
pub(super) const VALUE_TO_UPDATE: Routine<2> = Routine("value_to_update");
pub(super) const SET_ITEM: Routine<3> = Routine("set_item");
pub(super) const UNPACK_STARRED: Routine<3> = Routine("unpack_starred");
pub(super) const HEAD_AND_TAIL: Routine<1> = Routine("head_and_tail");
pub(super) const INT_IN_BASE: Routine<2> = Routine("int_in_base");
pub(super) const DICT_VALUE: Routine<2> = Routine("dict_value");
pub(super) const IN_DICT: Routine<2> = Routine("in_dict");
pub(super) const IN_SET: Routine<2> = Routine("in_set");
pub(super) const IN_TEXT: Routine<2> = Routine("in_text");
pub(super) const UNION: Routine<2> = Routine("set_union");
pub(super) const INTERSECTION: Routine<2> = Routine("set_intersection");
pub(super) const DIFFERENCE: Routine<2> = Routine("set_difference");
pub(super) const SYMMETRIC_DIFFERENCE: Routine<2> = Routine("set_symmetric_difference");

impl<'m> Lowerer<'m> {
    /// The functions of the prelude are numbered after those of the rules.
    pub(super) fn function(&self, number: usize) -> &'m Function {
        if let (FORMULA, Some(formula)) = (number, self.formula) {
            return formula.function;
        }
        self.module
            .functions
            .get(number)
            .unwrap_or_else(|| &PRELUDE.functions()[number - self.module.functions.len()])
    }

    /// The number of the function that a call in this scope names.
    pub(super) fn callee(&self, function: usize, scope: Scope<'_, 'm>) -> usize {
        let own = self.module.functions.len();
        let caller = self.frames[scope.frame].function;
        function + if caller < own || caller == FORMULA { 0 } else { own }
    }

    /// The number of a function that a declaration or a routine names.
    pub(super) fn in_prelude(&self, name: &str) -> usize {
        let index = PRELUDE.find(name).expect("a test finds every function that is named");
        self.module.functions.len() + index
    }

    pub(super) fn routine<const N: usize>(
        &mut self,
        routine: Routine<N>,
        arguments: [Val; N],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        self.call(self.in_prelude(routine.0), arguments.into(), scope.frame)
    }

    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let values = self.expressions(arguments, scope)?;
        let first = &values[0];
        let items = &values[values.len() - 1];
        match primitive {
            Primitive::Kind => {
                let name = match KINDS.iter().find(|&&(kind, _)| first.kind() == Some(kind)) {
                    Some(&(_, name)) => name,
                    None if matches!(first, Val::Int(_)) => "int",
                    None if matches!(first, Val::Range { .. }) => "range",
                    None => "other",
                };
                Ok(Val::text(name))
            }
            Primitive::As => match KINDS.iter().find(|(_, name)| Val::text(name) == *first) {
                // Sets of sets have an order here that Python's `<` does not give.
                Some((Kind::Set | Kind::FrozenSet, _)) if !items.shape().has_ordered_keys() => {
                    self.dynamic(NOT_COMPILED)
                }
                Some(&(kind, _)) => Ok(items.as_kind(kind)),
                None => self.give_up(),
            },
            Primitive::IsFlat if few_integers(first).is_some() => Ok(Val::Int(Const(1))),
            Primitive::Sort if let Some(integers) = few_integers(first) => {
                Ok(self.sorted_by_exchanges(integers))
            }
            Primitive::IsFlat => Ok(Val::Int(Const(
                matches!(first, Val::Stored { item: Shape::Int | Shape::Never, .. }).into(),
            ))),
            Primitive::Sort => match self.concatenation(Kind::List, &values, scope.frame)? {
                Val::Stored { kind, item, at, len } => {
                    Ok(Val::Stored { kind, item, at: self.code.op(Op::Sort { at, len }), len })
                }
                _ => self.give_up(),
            },
        }
    }

    /// Minima and maxima need no heap, and the analyses can read them.
    fn sorted_by_exchanges(&mut self, mut integers: Vec<Operand>) -> Val {
        for end in 1..integers.len() {
            for place in (0..end).rev() {
                let [a, b] = [integers[place], integers[place + 1]];
                integers[place] = self.code.binary(Binary::Min, a, b);
                integers[place + 1] = self.code.binary(Binary::Max, a, b);
            }
        }
        Val::Fixed(Kind::List, integers.into_iter().map(Val::Int).collect())
    }
}

/// The items of a short list of a known length, if they are integers.
fn few_integers(list: &Val) -> Option<Vec<Operand>> {
    const MOST: usize = 8;
    let Val::Fixed(Kind::List, items) = list else { return None };
    let integer = |item: &Val| if let Val::Int(integer) = *item { Some(integer) } else { None };
    if items.len() <= MOST { items.iter().map(integer).collect() } else { None }
}

#[cfg(test)]
mod tests {
    use grundy_lang::library::{Compiled, Native, Passing, PreludeForm};

    use super::*;

    impl<const N: usize> Routine<N> {
        fn form(self) -> PreludeForm {
            PreludeForm { function: self.0, arguments: N }
        }
    }

    fn routines() -> Vec<PreludeForm> {
        vec![
            POP.form(),
            POP_LEFT.form(),
            HEAP_POP.form(),
            IS_SUBSET.form(),
            VALUE_TO_UPDATE.form(),
            SET_ITEM.form(),
            UNPACK_STARRED.form(),
            HEAD_AND_TAIL.form(),
            INT_IN_BASE.form(),
            DICT_VALUE.form(),
            IN_DICT.form(),
            IN_SET.form(),
            IN_TEXT.form(),
            UNION.form(),
            INTERSECTION.form(),
            DIFFERENCE.form(),
            SYMMETRIC_DIFFERENCE.form(),
        ]
    }

    fn forms(native: Native) -> &'static [PreludeForm] {
        match native.declaration().compiled {
            Compiled::Prelude(forms) => forms,
            Compiled::None | Compiled::Intrinsic(_) => &[],
        }
    }

    fn defined(form: PreludeForm) -> &'static Function {
        let index = PRELUDE.find(form.function).unwrap_or_else(|| panic!("the prelude lacks {form:?}"));
        &PRELUDE.functions()[index]
    }

    #[test]
    fn each_declared_form_is_a_function_that_fits_its_native() {
        for &native in Native::ALL {
            let forms = forms(native);
            assert!(forms.is_sorted_by(|a, b| a.arguments < b.arguments), "{native:?}");
            for &form in forms {
                let function = defined(form);
                assert_eq!(function.parameters, form.arguments, "{form:?}");
                assert_eq!(function.is_generator, native.is_lazy(), "{form:?}");
                let left_out = &native.declaration().parameters[form.arguments..];
                assert!(left_out.iter().all(|parameter| parameter.passing == Passing::OrNone), "{form:?}");
            }
        }
    }

    #[test]
    fn each_routine_is_a_function_of_as_many_parameters() {
        for routine in routines() {
            assert_eq!(defined(routine).parameters, routine.arguments, "{routine:?}");
            assert!(!defined(routine).is_generator, "{routine:?}");
        }
    }

    #[test]
    fn each_function_without_an_underscore_is_named_by_something() {
        let mut named = routines();
        named.extend(Native::ALL.iter().flat_map(|&native| forms(native)));
        for definition in TEXT.lines().filter_map(|line| line.strip_prefix("def ")) {
            let (name, _) = definition.split_once('(').unwrap();
            assert_eq!(named.iter().any(|form| form.function == name), !name.starts_with('_'), "{name}");
        }
    }
}

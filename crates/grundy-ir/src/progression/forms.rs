//! How each value of a loop depends on the turn.

use grundy_lang::arith::{Binary, Comparison, Unary};
use hashbrown::HashMap;

use crate::Operand::{self, Const};
use crate::{Builder, Op, Slot, Temp};

/// The most cases of one condition.
const MOST_CASES: usize = 4;

/// `base + slope * turn`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Affine {
    pub base: Operand,
    pub slope: i64,
}

impl Affine {
    const ZERO: Self = Self { base: Const(0), slope: 0 };

    pub fn at(self, turn: Operand, code: &mut Builder) -> Operand {
        code.advance(self.base, Const(self.slope), turn)
    }
}

/// The turns on which all these values are at least zero.
pub(super) type Case = Vec<Affine>;
/// The turns of any of these cases.
pub(super) type Cases = Vec<Case>;
/// When a flag is 1, and when it is 0. Either is `None` if it has too many cases.
pub(super) type Test = [Option<Cases>; 2];

#[derive(Clone, Debug)]
pub(super) enum Form {
    Affine(Affine),
    /// A flag that changes from turn to turn.
    Test(Test),
}

/// What holds on every turn of the run that is being read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    AtMost(Operand, Operand),
    True(Operand),
    False(Operand),
}

/// What an operation is on a run.
pub(super) enum Reading {
    Form(Form),
    /// It has a form where either of two facts is known, and these are the turns of each.
    ByCases([(Cases, Fact); 2]),
}

#[derive(Clone, Default)]
pub(super) struct Forms {
    /// A temp that is not here is from before the loop.
    of_temps: HashMap<Temp, Form>,
    /// The slots that the loop steps by a constant, as they are at the start of each turn.
    pub stepped: Vec<(Slot, Affine)>,
    pub facts: Vec<Fact>,
    /// Values that have not yet been checked for overflow at the far end of their run.
    pub unchecked: Vec<Affine>,
}

impl Forms {
    pub fn define(&mut self, temp: Temp, form: Form) {
        self.of_temps.insert(temp, form);
    }

    fn of(&self, operand: Operand) -> Form {
        match operand {
            Operand::Temp(temp) if self.of_temps.contains_key(&temp) => self.of_temps[&temp].clone(),
            base => Form::Affine(Affine { base, slope: 0 }),
        }
    }

    pub fn affine(&self, operand: Operand) -> Option<Affine> {
        match self.of(operand) {
            Form::Affine(value) => Some(value),
            Form::Test(_) => None,
        }
    }

    pub fn invariant(&self, operand: Operand) -> Option<Operand> {
        self.affine(operand).filter(|value| value.slope == 0).map(|value| value.base)
    }

    fn is_test(&self, operand: Operand) -> bool {
        self.affine(operand).is_none()
    }

    /// When an operand is true.
    pub fn test(&self, operand: Operand, code: &mut Builder) -> Option<Test> {
        match self.of(operand) {
            Form::Test(test) => Some(test),
            Form::Affine(Affine { base, slope: 0 }) => {
                let flag = code.truth(base);
                let mut when =
                    |a, b| Some(vec![vec![Affine { base: code.binary(Binary::Sub, a, b), slope: 0 }]]);
                Some([when(flag, Const(1)), when(Const(0), flag)])
            }
            Form::Affine(value) => comparison(Comparison::Ne, value, Affine::ZERO, code),
        }
    }

    /// Writes what of an operation does not depend on the turn. `None` if it is not piecewise affine.
    pub fn read(&mut self, op: Op, code: &mut Builder) -> Option<Reading> {
        if let Op::Get(slot) = op
            && let Some(&(_, value)) = self.stepped.iter().find(|(stepped, _)| *stepped == slot)
        {
            return Some(Reading::Form(Form::Affine(value)));
        }
        let changes = op.operands().into_iter().any(|operand| self.invariant(operand).is_none());
        if !changes && !op.writes_heap() {
            let op = op.map(|operand| self.invariant(operand).unwrap_or(operand));
            return Some(Reading::Form(Form::Affine(Affine { base: code.op(op), slope: 0 })));
        }
        let form = match op {
            Op::Select(condition, a, b) => return self.choice(condition, a, b, code),
            Op::Binary(operator @ (Binary::Min | Binary::Max), a, b)
                if self.affine(a)?.slope != self.affine(b)?.slope =>
            {
                let Some([smaller, larger]) = self.in_order(a, b) else { return self.by_order(a, b, code) };
                self.of(if operator == Binary::Min { smaller } else { larger })
            }
            Op::Unary(Unary::Abs, a) => {
                let Some([smaller, larger]) = self.in_order(a, Const(0)) else {
                    return self.by_order(a, Const(0), code);
                };
                Form::Affine(self.arithmetic(
                    Binary::Sub,
                    self.affine(larger)?,
                    self.affine(smaller)?,
                    code,
                )?)
            }
            Op::Compare(Comparison::Eq, flag, Const(0)) if self.is_test(flag) => {
                let [when_true, when_false] = self.test(flag, code)?;
                Form::Test([when_false, when_true])
            }
            Op::Compare(Comparison::Ne, flag, Const(0)) if self.is_test(flag) => self.of(flag),
            Op::Compare(wanted, a, b) => {
                Form::Test(comparison(wanted, self.affine(a)?, self.affine(b)?, code)?)
            }
            Op::Binary(operator @ (Binary::And | Binary::Or), a, b) if self.is_test(a) || self.is_test(b) => {
                Form::Test(self.connective(operator, a, b, code)?)
            }
            Op::Binary(operator, a, b) => {
                Form::Affine(self.arithmetic(operator, self.affine(a)?, self.affine(b)?, code)?)
            }
            _ => return None,
        };
        Some(Reading::Form(form))
    }

    fn choice(&self, condition: Operand, a: Operand, b: Operand, code: &mut Builder) -> Option<Reading> {
        if self.facts.contains(&Fact::True(condition)) || condition == Const(1) {
            return Some(Reading::Form(self.of(a)));
        }
        if self.facts.contains(&Fact::False(condition)) {
            return Some(Reading::Form(self.of(b)));
        }
        let [when_true, when_false] = self.test(condition, code)?;
        Some(Reading::ByCases([(when_true?, Fact::True(condition)), (when_false?, Fact::False(condition))]))
    }

    /// The smaller operand and the larger, if the facts tell.
    fn in_order(&self, a: Operand, b: Operand) -> Option<[Operand; 2]> {
        [[a, b], [b, a]].into_iter().find(|&[low, high]| self.facts.contains(&Fact::AtMost(low, high)))
    }

    fn by_order(&self, a: Operand, b: Operand, code: &mut Builder) -> Option<Reading> {
        let [at_most, above] = comparison(Comparison::Le, self.affine(a)?, self.affine(b)?, code)?;
        Some(Reading::ByCases([(at_most?, Fact::AtMost(a, b)), (above?, Fact::AtMost(b, a))]))
    }

    /// `a & b` or `a | b` of flags.
    fn connective(&self, operator: Binary, a: Operand, b: Operand, code: &mut Builder) -> Option<Test> {
        for operand in [a, b].into_iter().filter(|&operand| !self.is_test(operand)) {
            // `flag & 2` is not `flag and 2`.
            let other = self.invariant(operand)?;
            let flag = code.truth(other);
            let is_flag = code.compare(Comparison::Eq, flag, other);
            code.require(is_flag);
        }
        let [a_true, a_false] = self.test(a, code)?;
        let [b_true, b_false] = self.test(b, code)?;
        Some(match operator {
            Binary::And => [both(a_true, b_true), either(a_false, b_false)],
            _ => [either(a_true, b_true), both(a_false, b_false)],
        })
    }

    fn arithmetic(&mut self, operator: Binary, a: Affine, b: Affine, code: &mut Builder) -> Option<Affine> {
        let constant = match b {
            Affine { base: Const(constant), slope: 0 } => Some(constant),
            _ => None,
        };
        let slope = match (operator, a.base, constant) {
            (Binary::Add | Binary::Sub, ..) => operator.apply(a.slope, b.slope).ok()?,
            (Binary::Mul | Binary::Shl, _, Some(factor)) => operator.apply(a.slope, factor).ok()?,
            (Binary::Mul, Const(factor), _) if a.slope == 0 => b.slope.checked_mul(factor)?,
            (Binary::Min | Binary::Max, ..) if a.slope == b.slope => a.slope,
            (Binary::Div, _, Some(divisor @ 1..)) if a.slope % divisor == 0 => a.slope / divisor,
            (Binary::Mod, _, Some(divisor @ 1..)) if a.slope % divisor == 0 => 0,
            (Binary::And, _, Some(1)) if a.slope % 2 == 0 => 0,
            _ => return None,
        };
        let value = Affine { base: code.binary(operator, a.base, b.base), slope };
        self.unchecked.push(value);
        Some(value)
    }
}

fn few(cases: Cases) -> Option<Cases> {
    if cases.len() <= MOST_CASES { Some(cases) } else { None }
}

fn either(a: Option<Cases>, b: Option<Cases>) -> Option<Cases> {
    few([a?, b?].concat())
}

fn both(a: Option<Cases>, b: Option<Cases>) -> Option<Cases> {
    let (a, b) = (a?, b?);
    few(a.iter().flat_map(|of_a| b.iter().map(move |of_b| [&of_a[..], of_b].concat())).collect())
}

fn comparison(comparison: Comparison, a: Affine, b: Affine, code: &mut Builder) -> Option<Test> {
    // `high - low - gap >= 0`.
    let mut exceeds = |high: Affine, low: Affine, gap| {
        let difference = code.binary(Binary::Sub, high.base, low.base);
        let base = code.binary(Binary::Sub, difference, Const(gap));
        Some(vec![vec![Affine { base, slope: high.slope.checked_sub(low.slope)? }]])
    };
    Some(match comparison {
        Comparison::Lt => [exceeds(b, a, 1), exceeds(a, b, 0)],
        Comparison::Le => [exceeds(b, a, 0), exceeds(a, b, 1)],
        Comparison::Gt => [exceeds(a, b, 1), exceeds(b, a, 0)],
        Comparison::Ge => [exceeds(a, b, 0), exceeds(b, a, 1)],
        Comparison::Eq | Comparison::Ne => {
            let equal = both(exceeds(a, b, 0), exceeds(b, a, 0));
            let unequal = either(exceeds(a, b, 1), exceeds(b, a, 1));
            if comparison == Comparison::Eq { [equal, unequal] } else { [unequal, equal] }
        }
    })
}

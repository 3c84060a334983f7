//! Recurrences on the last digits of a number.

use crate::code::{Expr, Stmt, Type, call, give, linear, shifted, when};

/// One rule for each class of a partition of the numbers.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub variable: Expr,
    pub result: Type,
    pub rules: Vec<Rule>,
}

/// The numbers `modulus * k + residue`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    pub modulus: i64,
    pub residue: i64,
}

/// g(class) = factor * g(source) + slope * k + constant.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub class: Class,
    pub factor: i64,
    pub source: Class,
    pub slope: i64,
    pub constant: i64,
}

impl Class {
    pub fn member(self, k: i64) -> i64 {
        self.modulus * k + self.residue
    }
}

impl Rule {
    /// The right side of its equation, where `earlier` stands for g(source).
    pub fn right_side(&self, result: Type, earlier: Expr, k: &Expr) -> Expr {
        match (result, self.factor) {
            (Type::Truth, 0) => Expr::from(self.constant != 0),
            (Type::Truth, -1) => !earlier,
            _ => linear(&[(self.factor, &earlier), (self.slope, k)], self.constant),
        }
    }

    /// The member of the source that goes with the member `n` of the class.
    fn source_of(&self, n: &Expr) -> Expr {
        let dropped = self.class.modulus / self.source.modulus;
        let shortened = if dropped == 1 { n.clone() } else { n / dropped };
        shifted(&shortened, self.source.residue - self.class.residue / dropped)
    }
}

impl Automaton {
    pub(super) fn statements(&self, function: &str) -> Vec<Stmt> {
        let n = &self.variable;
        let statement = |(index, rule): (usize, &Rule)| {
            let Class { modulus, residue } = rule.class;
            let earlier = call(function, self.result, [rule.source_of(n)]);
            let answer = give(rule.right_side(self.result, earlier, &(n / modulus)));
            let is_last = index + 1 == self.rules.len();
            if is_last { answer } else { when((n % modulus).equals(residue), [answer]) }
        };
        self.rules.iter().enumerate().map(statement).collect()
    }
}

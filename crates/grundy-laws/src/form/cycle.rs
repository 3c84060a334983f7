//! Periodic and arithmetic-periodic sequences.

use crate::code::{Expr, Stmt, Type, give, item, linear, shifted};

/// From `start` on, `g(n) = slopes[r] * (n // period) + bases[r]`, where r is `n % period`.
#[derive(Clone, Debug)]
pub(crate) struct Cycle {
    pub variable: Expr,
    pub result: Type,
    pub start: i64,
    pub slopes: Vec<i64>,
    pub bases: Vec<i64>,
}

impl Cycle {
    pub fn period(&self) -> i64 {
        self.bases.len() as i64
    }

    /// The slope of every residue, if they all have the same.
    pub fn common_slope(&self) -> Option<i64> {
        let slope = self.slopes[0];
        if self.slopes.iter().all(|&other| other == slope) { Some(slope) } else { None }
    }

    /// The one value that it takes, if it takes only one.
    pub fn constant(&self) -> Option<i64> {
        match (&self.slopes[..], &self.bases[..]) {
            ([0], [value]) => Some(*value),
            _ => None,
        }
    }

    /// The residues whose base is this.
    pub fn residues(&self, base: i64) -> Vec<i64> {
        (0..self.period()).filter(|&residue| self.bases[residue as usize] == base).collect()
    }

    /// A way to write it without a list. A constant truth has none, since it is no condition on n.
    pub fn closed_form(&self) -> Option<Expr> {
        let n = &self.variable;
        let period = self.period();
        let slope = self.common_slope()?;
        if self.result == Type::Truth {
            if period == 1 {
                return None;
            }
            return match (&self.residues(0)[..], &self.residues(1)[..]) {
                ([lost], _) => Some((n % period).differs_from(*lost)),
                (_, [won]) => Some((n % period).equals(*won)),
                _ => None,
            };
        }
        match slope {
            _ if period == 1 => Some(linear(&[(slope, n)], self.bases[0])),
            1.. => self.rounded_line(slope),
            0 => self.ramp(),
            _ => None,
        }
    }

    fn has_bases(&self, base_of: impl Fn(i64) -> i64) -> bool {
        (0..).zip(&self.bases).all(|(residue, &base)| base_of(residue) == base)
    }

    /// (slope * n + offset) // period.
    fn rounded_line(&self, slope: i64) -> Option<Expr> {
        let period = self.period();
        let offset = (0..).zip(&self.bases).map(|(residue, base)| period * base - slope * residue).max()?;
        if !self.has_bases(|residue| (slope * residue + offset).div_euclid(period)) {
            return None;
        }
        Some(linear(&[(slope, &self.variable)], offset) / period)
    }

    /// A ramp from 0, with steps of one width.
    fn ramp(&self) -> Option<Expr> {
        let period = self.period();
        let zeros = self.residues(0);
        let width = zeros.len() as i64;
        let foot = zeros.iter().find(|&at| self.bases[((at + period - 1) % period) as usize] != 0)?;
        let shift = (period - foot) % period;
        if !self.has_bases(|residue| (residue + shift) % period / width) {
            return None;
        }
        let ramp = shifted(&self.variable, shift) % period;
        Some(if width == 1 { ramp } else { ramp / width })
    }

    /// The way to write it with lists. `spell` gets each list's name and items, and says how to write it.
    pub fn with_lists(&self, mut spell: impl FnMut(&'static str, &[i64]) -> String) -> Expr {
        let n = &self.variable;
        let period = self.period();
        let mut look_up = |name, items: &[i64]| item(spell(name, items), n % period);
        match self.common_slope() {
            None => look_up("SLOPES", &self.slopes) * (n / period) + look_up("CYCLE", &self.bases),
            Some(slope) if slope % period == 0 => {
                let rate = slope / period;
                let rests: Vec<_> =
                    (0..).zip(&self.bases).map(|(residue, base)| base - rate * residue).collect();
                linear(&[(rate, n), (1, &look_up("CYCLE", &rests))], 0)
            }
            Some(slope) => linear(&[(slope, &(n / period)), (1, &look_up("CYCLE", &self.bases))], 0),
        }
    }

    pub(super) fn statements(&self) -> Vec<Stmt> {
        if let Some(value) = self.constant() {
            return vec![give(value)];
        }
        if let Some(expression) = self.closed_form() {
            return vec![give(expression)];
        }
        let mut statements = Vec::new();
        let expression = self.with_lists(|name, items| {
            statements.push(Stmt::List(name, items.to_vec()));
            name.to_owned()
        });
        statements.push(give(expression));
        statements
    }
}

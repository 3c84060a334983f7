//! Digit recurrences and automata. The numbers are split by their last digits until each class has a rule
//! g(Mk + r) = a·g(mk + s) + bk + c, with a smaller argument on the right.

use crate::code::{Expr, Type, shifted, variable};
use crate::fit::Fit;
use crate::form::{Automaton, Class, Form, Rule};
use crate::subject::Subject;
use crate::table::Table;

const MOST_RULES: usize = 64;
const LARGEST_MODULUS: i64 = 4_096;
/// The values that a rule must explain, besides those that set its parameters.
const EVIDENCE: usize = 4;

struct Search<'a> {
    table: &'a Table,
    base: i64,
    /// Rules need not hold below this.
    start: i64,
    result: Type,
    rules: Vec<Rule>,
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let table = subject.table;
    let late = (table.len() as i64 / 8).min(64);
    let from_rules = subject.constants.iter().flat_map(|&constant| [constant, constant + 1]);
    let bases = (2..=10).chain(from_rules.filter(|base| (11..=32).contains(base)));
    let mut fits = Vec::new();
    for (base, early) in bases.flat_map(|base| [(base, 0), (base, late)]) {
        let start = table.lows[0] + early;
        let mut search = Search { table, base, start, result: subject.result, rules: Vec::new() };
        let is_complete = search.split(Class { modulus: 1, residue: 0 });
        // Without a recurrence, the law is a period.
        if is_complete && search.rules.iter().any(|rule| rule.factor != 0) {
            let widest = search.rules.iter().map(|rule| rule.class.modulus).max().unwrap_or(0);
            fits.push(written(subject, search.rules).early(early.max(widest) + 1));
        }
    }
    fits
}

impl Search<'_> {
    /// Splits a class by one more digit. Tells whether every part then got rules.
    fn split(&mut self, class: Class) -> bool {
        let modulus = class.modulus * self.base;
        let has_evidence = modulus <= LARGEST_MODULUS && self.table.len() > EVIDENCE * modulus as usize;
        if !has_evidence || self.rules.len() + self.base as usize > MOST_RULES {
            return false;
        }
        for digit in 0..self.base {
            let part = Class { modulus, residue: class.member(digit) };
            if let Some(rule) = self.rule(part) {
                self.rules.push(rule);
            } else if !self.split(part) {
                return false;
            }
        }
        true
    }

    /// The classes that a rule for this one may refer to.
    fn sources(&self, class: Class) -> impl Iterator<Item = Class> {
        let moduli = std::iter::successors(Some(1), |modulus| Some(modulus * self.base));
        moduli.take_while(move |&modulus| modulus <= class.modulus).flat_map(move |modulus| {
            // The likeliest source just drops digits.
            let likeliest = class.residue * modulus / class.modulus;
            let end = if modulus == class.modulus { class.residue } else { modulus + 1 };
            let residues = [likeliest].into_iter().chain(0..end).chain([-1]);
            residues.filter(move |&residue| residue < end).map(move |residue| Class { modulus, residue })
        })
    }

    /// The simplest rule for a class.
    fn rule(&self, class: Class) -> Option<Rule> {
        let recurrences =
            |factor| self.sources(class).filter_map(move |source| self.rule_from(class, factor, source));
        if let line @ Some(_) = self.rule_from(class, 0, class) {
            return line;
        }
        if let copy @ Some(_) = recurrences(1).find(|rule| rule.slope == 0 && rule.constant == 0) {
            return copy;
        }
        match self.result {
            Type::Truth => recurrences(-1).find(|rule| rule.slope == 0 && rule.constant == 1),
            Type::Number => [1, -1, 2, self.base].into_iter().flat_map(recurrences).next(),
        }
    }

    fn rule_from(&self, class: Class, factor: i64, source: Class) -> Option<Rule> {
        let last_k = (self.table.end(0) - 1 - class.residue) / class.modulus;
        let ks = (1..=last_k).rev().take_while(|&k| class.member(k) >= self.start);
        // What is left of each value after the multiple of its source must lie on a line.
        let mut rests = ks.filter_map(|k| {
            let known = self.table.at(source.member(k))?;
            Some((k, self.table.at(class.member(k))?.wrapping_sub(known.wrapping_mul(factor))))
        });
        let (k, rest) = rests.next()?;
        let (other_k, other_rest) = rests.next()?;
        let slope = rest.checked_sub(other_rest)? / (k - other_k);
        let constant = rest.checked_sub(slope.checked_mul(k)?)?;
        let mut explained = 1;
        for (k, rest) in [(other_k, other_rest)].into_iter().chain(rests) {
            if slope.wrapping_mul(k).wrapping_add(constant) != rest {
                return None;
            }
            explained += 1;
        }
        let parameters = usize::from(slope != 0) + usize::from(constant != 0) + usize::from(factor != 0);
        if explained < EVIDENCE + parameters {
            return None;
        }
        Some(Rule { class, factor, source, slope, constant })
    }
}

fn written(subject: &Subject, rules: Vec<Rule>) -> Fit {
    let words = rules.iter().map(|rule| equation(subject, rule)).collect();
    let cost = 1 + rules.iter().map(cost).sum::<u32>();
    let is_thin = rules.len() > 6;
    let automaton = Automaton { variable: subject.coordinate(0), result: subject.result, rules };
    Fit { is_thin, ..Fit::new(words, Form::Automaton(automaton), cost) }
}

fn cost(&Rule { factor, slope, constant, .. }: &Rule) -> u32 {
    2 + u32::from(factor != 0) + u32::from(slope != 0) + u32::from(factor != 0 && constant != 0)
}

/// A rule in words, such as `g(2k + 1) = g(k) + 1`.
fn equation(subject: &Subject, rule: &Rule) -> String {
    let value_of = |class| format!("{}({})", subject.symbol, members(class));
    if subject.is_test() && rule.factor == 0 {
        return format!("{} = {}", value_of(rule.class), subject.show(rule.constant));
    }
    let mut earlier = value_of(rule.source);
    // A leading minus sign gets brackets around a call of a sum.
    if rule.factor == -1 && rule.slope <= 0 && rule.constant <= 0 && rule.source.residue != 0 {
        earlier = format!("({earlier})");
    }
    let right = rule.right_side(subject.result, variable(earlier), &variable("k"));
    format!("{} = {right}", value_of(rule.class))
}

/// A class in words, such as `2k + 1`.
fn members(class: Class) -> Expr {
    let multiple = if class.modulus == 1 { "k".to_owned() } else { format!("{}k", class.modulus) };
    shifted(&variable(multiple), class.residue)
}

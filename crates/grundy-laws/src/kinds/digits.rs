//! Digit recurrences and automata. The numbers are split by their last digits until each class has a rule
//! g(Mk + r) = a·g(mk + s) + bk + c, with a smaller argument on the right.

use crate::fit::{Fit, Subject, linear};
use crate::table::Table;

const MOST_RULES: usize = 64;
const LARGEST_MODULUS: i64 = 4_096;
/// The values that a rule must explain, besides those that set its parameters.
const EVIDENCE: usize = 4;

/// The numbers `modulus * k + residue`.
#[derive(Clone, Copy)]
struct Class {
    modulus: i64,
    residue: i64,
}

impl Class {
    fn member(self, k: i64) -> i64 {
        self.modulus * k + self.residue
    }

    fn in_words(self) -> String {
        let multiple = if self.modulus == 1 { "k".to_owned() } else { format!("{}k", self.modulus) };
        linear(&[(1, &multiple)], self.residue)
    }
}

/// g(class) = factor * g(source) + slope * k + constant.
struct Rule {
    class: Class,
    factor: i64,
    source: Class,
    slope: i64,
    constant: i64,
}

struct Search<'a> {
    table: &'a Table,
    base: i64,
    /// Rules need not hold below this.
    start: i64,
    is_test: bool,
    rules: Vec<Rule>,
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let (table, mut fits) = (subject.table, Vec::new());
    let late = (table.len() as i64 / 8).min(64);
    let bases = (2..=10).chain(
        subject.constants.iter().flat_map(|&base| [base, base + 1]).filter(|base| (11..=32).contains(base)),
    );
    for (base, early) in bases.flat_map(|base| [(base, 0), (base, late)]) {
        let mut search =
            Search { table, base, start: table.lows[0] + early, is_test: subject.is_test, rules: Vec::new() };
        // Without a recurrence, it is a period.
        if search.split(Class { modulus: 1, residue: 0 }).is_some()
            && search.rules.iter().any(|rule| rule.factor != 0)
        {
            let widest = search.rules.iter().map(|rule| rule.class.modulus).max().unwrap_or(0);
            fits.push(written(subject, &search.rules).early(early.max(widest) + 1));
        }
    }
    fits
}

impl Search<'_> {
    fn split(&mut self, class: Class) -> Option<()> {
        let modulus = class.modulus * self.base;
        let has_room = modulus <= LARGEST_MODULUS && self.table.len() > EVIDENCE * modulus as usize;
        (has_room && self.rules.len() + self.base as usize <= MOST_RULES).then_some(())?;
        (0..self.base).try_for_each(|digit| {
            let part = Class { modulus, residue: class.member(digit) };
            match self.rule(part) {
                Some(rule) => self.rules.push(rule),
                None => self.split(part)?,
            }
            Some(())
        })
    }

    /// The simplest rule for a class.
    fn rule(&self, class: Class) -> Option<Rule> {
        let moduli = std::iter::successors(Some(1), |modulus| Some(modulus * self.base));
        let sources = moduli.take_while(|&modulus| modulus <= class.modulus).flat_map(|modulus| {
            // First the one that just drops digits.
            let usual = class.residue * modulus / class.modulus;
            let end = if modulus == class.modulus { class.residue } else { modulus + 1 };
            [usual]
                .into_iter()
                .chain(0..end)
                .chain([-1])
                .filter(move |&residue| residue < end)
                .map(move |residue| Class { modulus, residue })
        });
        let recurrence = |factor, is_plain: &dyn Fn(&Rule) -> bool| {
            sources.clone().find_map(|source| self.rule_from(class, factor, source).filter(is_plain))
        };
        self.rule_from(class, 0, class)
            .or_else(|| recurrence(1, &|rule| rule.slope == 0 && rule.constant == 0))
            .or_else(|| match self.is_test {
                true => recurrence(-1, &|rule| rule.slope == 0 && rule.constant == 1),
                false => [1, -1, 2, self.base].into_iter().find_map(|factor| recurrence(factor, &|_| true)),
            })
    }

    fn rule_from(&self, class: Class, factor: i64, source: Class) -> Option<Rule> {
        let ks = (1..=(self.table.end(0) - 1 - class.residue) / class.modulus).rev();
        let mut rests = ks.take_while(|&k| class.member(k) >= self.start).filter_map(|k| {
            let known = self.table.at(source.member(k))?;
            Some((k, self.table.at(class.member(k))?.wrapping_sub(known.wrapping_mul(factor))))
        });
        let ((k, rest), (other_k, other)) = (rests.next()?, rests.next()?);
        let slope = rest.checked_sub(other)? / (k - other_k);
        let constant = rest.checked_sub(slope.checked_mul(k)?)?;
        let fits = |(k, rest): (i64, i64)| slope.wrapping_mul(k).wrapping_add(constant) == rest;
        let count = [(other_k, other)]
            .into_iter()
            .chain(rests)
            .try_fold(1, |count, it| fits(it).then_some(count + 1))?;
        let parameters = usize::from(slope != 0) + usize::from(constant != 0) + usize::from(factor != 0);
        (count >= EVIDENCE + parameters).then_some(Rule { class, factor, source, slope, constant })
    }
}

fn written(subject: &Subject, rules: &[Rule]) -> Fit {
    let (n, symbol) = (subject.names[0].as_str(), &subject.symbol);
    let (mut words, mut body, mut cost) = (Vec::new(), String::new(), 1);
    for (index, &Rule { class, factor, source, slope, constant }) in rules.iter().enumerate() {
        let right = |call: String, k: &str| match (subject.is_test, factor) {
            (true, 0) => subject.show(constant),
            (true, -1) => format!("not {call}"),
            _ => linear(&[(factor, &call), (slope, k)], constant),
        };
        let (k, dropped) = (format!("{n} // {}", class.modulus), class.modulus / source.modulus);
        let shift = source.residue - class.residue / dropped;
        let argument =
            linear(&[(1, &if dropped == 1 { n.to_owned() } else { format!("{n} // {dropped}") })], shift);
        words.push(format!(
            "{symbol}({}) = {}",
            class.in_words(),
            right(format!("{symbol}({})", source.in_words()), "k")
        ));
        if index + 1 < rules.len() {
            body += &format!("if {n} % {} == {}:\n    ", class.modulus, class.residue);
        }
        body += &format!("return {}\n", right(format!("{}({argument})", subject.function), &k));
        cost += 2 + u32::from(factor != 0) + u32::from(slope != 0) + u32::from(factor != 0 && constant != 0);
    }
    Fit { is_thin: rules.len() > 6, ..Fit::new(words, body, cost) }
}

//! What terms mean. The emitted code of each language is tested against this.
//!
//! A result of `None` is undefined, as after a division by zero, and a law that gives one has failed.

use super::family::Instance;
use super::sources;
use super::term::{Amount, Function, Number, Operator, Predicate, Reduction, Relation, Sequence};
use super::term::{Step, Stride, Term, Test};

/// The law of one piece of a sum, which takes the piece's coordinates.
pub(super) type Part<'a> = &'a dyn Fn(&[i64]) -> Option<i64>;

/// What a term is evaluated on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub instance: &'a Instance,
    /// The instance's, except inside a fold.
    pub entries: &'a [i64],
    pub part: Part<'a>,
}

impl Relation {
    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Greater => left > right,
            Self::AtMost => left <= right,
            Self::Less => left < right,
            Self::AtLeast => left >= right,
        }
    }
}

impl Operator {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Modulo if right <= 0 => None,
            Self::Divide => Some(left.div_euclid(right)),
            Self::Modulo => Some(left.rem_euclid(right)),
            Self::Xor => Some(left ^ right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Distance => left.checked_sub(right)?.checked_abs(),
        }
    }
}

impl Stride {
    pub fn has(self, place: usize) -> bool {
        self.residues >> (place % usize::from(self.period)) & 1 == 1
    }
}

impl<'a> Context<'a> {
    /// For a term that has no pieces.
    pub fn of(instance: &'a Instance) -> Self {
        Self { instance, entries: &instance.entries, part: &|_| None }
    }

    /// A truth is 1 or 0.
    pub fn term(self, term: &Term) -> Option<i64> {
        match term {
            Term::Value(number) => self.number(number),
            Term::Wins(test) => self.test(test).map(i64::from),
        }
    }

    pub fn test(self, test: &Test) -> Option<bool> {
        Some(match test {
            Test::Constant(truth) => *truth,
            Test::Compare(relation, left, right) => relation.holds(self.number(left)?, self.number(right)?),
            Test::And(pair) => self.test(&pair[0])? && self.test(&pair[1])?,
            Test::Or(pair) => self.test(&pair[0])? || self.test(&pair[1])?,
            Test::Differ(pair) => self.test(&pair[0])? != self.test(&pair[1])?,
            Test::Choose(parts) => self.test(&parts[if self.test(&parts[0])? { 1 } else { 2 }])?,
        })
    }

    pub fn number(self, number: &Number) -> Option<i64> {
        match number {
            Number::Amount(amount) => Some(self.amount(*amount)),
            Number::Statistic(statistic) => Some(sources::statistic(*statistic, self.instance)),
            Number::Reduce(reduction, sequence) => self.reduce(*reduction, &self.sequence(sequence)?),
            Number::Binary(operator, pair) => operator.apply(self.number(&pair[0])?, self.number(&pair[1])?),
            Number::Run(automaton, sequence) => {
                let mut state = 0;
                for symbol in self.sequence(sequence)? {
                    state = *automaton.next[state].get(symbol as usize)?;
                }
                Some(automaton.outputs[state])
            }
            Number::Choose(test, pair) => self.number(&pair[usize::from(!self.test(test)?)]),
        }
    }

    pub fn sequence(self, sequence: &Sequence) -> Option<Vec<i64>> {
        let mut items = sources::sequence(&sequence.source, self)?;
        for &step in &sequence.steps {
            let mut next = Vec::new();
            self.step(step, &items, &mut next)?;
            items = next;
        }
        Some(items)
    }

    pub fn amount(self, amount: Amount) -> i64 {
        match amount {
            Amount::Constant(value) => value,
            Amount::Parameter(index) => self.instance.parameters[index],
            Amount::Successor(index) => self.instance.parameters[index].saturating_add(1),
        }
    }

    fn predicate(self, predicate: Predicate) -> Option<impl Fn(i64) -> bool> {
        let amount = self.amount(predicate.amount);
        let modulus = predicate.modulus.map(|modulus| self.amount(modulus));
        if modulus.is_some_and(|modulus| modulus <= 0) {
            return None;
        }
        Some(move |x: i64| {
            let left = match modulus {
                None => x,
                Some(2) => x & 1,
                Some(modulus) => x.rem_euclid(modulus),
            };
            predicate.relation.holds(left, amount)
        })
    }

    fn function(self, function: Function, x: i64) -> Option<i64> {
        match function {
            Function::With(operator, amount) => operator.apply(x, self.amount(amount)),
            Function::Excess(limit) => Some(x.checked_sub(limit)?.max(0)),
            Function::Abs => x.checked_abs(),
            Function::BitCount | Function::BitLength if x < 0 => None,
            Function::BitCount => Some(x.count_ones().into()),
            Function::BitLength => Some((64 - x.leading_zeros()).into()),
            Function::TrailingZeros => Some(if x == 0 { 0 } else { x.trailing_zeros().into() }),
            Function::Part => (self.part)(&[x]),
        }
    }

    /// Puts the result of one step in `out`, which is empty.
    pub fn step(self, step: Step, items: &[i64], out: &mut Vec<i64>) -> Option<()> {
        let all = || items.iter().copied();
        let neighbours = || items.array_windows().map(|&[before, after]| (before, after));
        let increments = || all().zip([0].into_iter().chain(all())).map(|(x, before)| x.wrapping_sub(before));
        match step {
            Step::Sorted | Step::Descending | Step::Distinct | Step::Multiplicities => {
                out.extend(items);
                out.sort_unstable();
                match step {
                    Step::Descending => out.reverse(),
                    Step::Distinct => out.dedup(),
                    Step::Multiplicities => *out = run_lengths(out).collect(),
                    _ => {}
                }
            }
            Step::Reversed => out.extend(all().rev()),
            Step::Gaps => out.extend(neighbours().map(|(before, after)| after.wrapping_sub(before))),
            Step::Increments => out.extend(increments()),
            Step::Spaces => out.extend(increments().map(|gap| gap.wrapping_sub(1))),
            Step::Rises => out.extend(neighbours().map(|(before, after)| i64::from(after > before))),
            Step::Repeats => out.extend(neighbours().map(|(before, after)| i64::from(after == before))),
            Step::Every(stride) => {
                out.extend(all().enumerate().filter(|&(place, _)| stride.has(place)).map(|(_, x)| x));
            }
            Step::EveryOtherBack => out.extend(all().rev().step_by(2)),
            Step::WithoutFirst => out.extend(all().skip(1)),
            Step::WithoutLast => out.extend(all().take(items.len().saturating_sub(1))),
            Step::Runs => out.extend(run_lengths(items)),
            Step::RunsOf(predicate) => {
                let passes = self.predicate(predicate)?;
                let runs = items.split(|&x| !passes(x)).filter(|run| !run.is_empty());
                out.extend(runs.map(|run| run.len() as i64));
            }
            Step::Cancelled => {
                for x in all() {
                    if out.pop_if(|last| *last == x).is_none() {
                        out.push(x);
                    }
                }
            }
            Step::PrefixSums => {
                for x in all() {
                    out.push(x.checked_add(out.last().copied().unwrap_or(0))?);
                }
            }
            Step::PrefixMinima => {
                for x in all() {
                    out.push(out.last().map_or(x, |&least| x.min(least)));
                }
            }
            Step::BitColumns => {
                let bits = self.function(Function::BitLength, all().fold(0, |union, x| union | x))?;
                out.extend((0..bits).map(|bit| all().map(|x| x >> bit & 1).sum::<i64>()));
            }
            Step::Filter(predicate) => {
                let passes = self.predicate(predicate)?;
                out.extend(all().filter(|&x| passes(x)));
            }
            Step::Prefix(predicate) => {
                let passes = self.predicate(predicate)?;
                out.extend(all().take_while(|&x| passes(x)));
            }
            Step::Places(predicate) => {
                let passes = self.predicate(predicate)?;
                out.extend((0..).zip(all()).filter(|&(_, x)| passes(x)).map(|(place, _)| place));
            }
            Step::Map(function) => {
                for x in all() {
                    out.push(self.function(function, x)?);
                }
            }
            Step::LessPlaces => out.extend(all().zip(0..).map(|(x, place)| x.wrapping_sub(place))),
            Step::PartsOfPairs => {
                for pair in items.chunks_exact(2) {
                    out.push((self.part)(pair)?);
                }
            }
            Step::PartsByPlace => {
                for (place, x) in (0..).zip(all()) {
                    out.push((self.part)(&[place, x])?);
                }
            }
        }
        Some(())
    }

    pub fn reduce(self, reduction: Reduction, items: &[i64]) -> Option<i64> {
        let all = || items.iter().copied();
        let place_of = |wanted: Option<i64>| all().position(|x| Some(x) == wanted).unwrap_or(0) as i64;
        Some(match reduction {
            Reduction::Length => items.len() as i64,
            Reduction::Sum => all().try_fold(0, i64::checked_add)?,
            Reduction::AlternatingSum => all().rev().try_fold(0, |rest, x: i64| x.checked_sub(rest))?,
            Reduction::Xor => all().fold(0, |total, x| total ^ x),
            Reduction::Or => all().fold(0, |total, x| total | x),
            Reduction::Gcd => all().fold(0, |total, x| num_integer::gcd(total, x.max(-i64::MAX))),
            Reduction::Min => all().min().unwrap_or(0),
            Reduction::Max => all().max().unwrap_or(0),
            Reduction::Mex => mex(items, 0),
            Reduction::MexFromOne => mex(items, 1),
            Reduction::First => all().next().unwrap_or(0),
            Reduction::Last => all().next_back().unwrap_or(0),
            Reduction::Middle => all().nth(items.len() / 2).unwrap_or(0),
            Reduction::EarlyMiddle => all().nth_back(items.len() / 2).unwrap_or(0),
            Reduction::PlaceOfMin => place_of(all().min()),
            Reduction::PlaceOfMax => place_of(all().max()),
            Reduction::Inversions => inversions(items),
            Reduction::Count(predicate) => {
                let passes = self.predicate(predicate)?;
                all().filter(|&x| passes(x)).count() as i64
            }
        })
    }
}

fn run_lengths(items: &[i64]) -> impl Iterator<Item = i64> {
    items.chunk_by(i64::eq).map(|run| run.len() as i64)
}

/// The least number from `first` on that is not among the items.
fn mex(items: &[i64], first: i64) -> i64 {
    if items.len() <= 16 {
        return (first..).find(|wanted| !items.contains(wanted)).unwrap_or(first);
    }
    let present: std::collections::HashSet<_> = items.iter().collect();
    (first..).find(|wanted| !present.contains(wanted)).unwrap_or(first)
}

/// The pairs in which the earlier entry is the larger.
fn inversions(items: &[i64]) -> i64 {
    if items.len() <= 16 {
        let larger_before = |(place, x): (usize, &i64)| items[..place].iter().filter(|&y| y > x).count();
        return items.iter().enumerate().map(larger_before).sum::<usize>() as i64;
    }
    let (early, late) = items.split_at(items.len() / 2);
    let mut sorted = early.to_vec();
    sorted.sort_unstable();
    let across: usize = late.iter().map(|x| sorted.len() - sorted.partition_point(|y| y <= x)).sum();
    inversions(early) + inversions(late) + across as i64
}

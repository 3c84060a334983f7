//! Finding two terms of a bank that one more operation joins into the formula. This reaches terms of
//! about twice the size that a bank can hold.

use std::ops::Range;
use std::rc::Rc;

use super::bank::{Bank, LANES, row};
use super::matching::{Goal, tests};
use super::term::{Binary, Term};

/// So many lanes are compared at once, before the rest are looked at.
const FIRST_LANES: usize = 16;
const STEPS_PER_PAIR: u64 = 5;

/// Tries about `work` pairs, the cheapest first.
pub(super) fn find(goal: &Goal, bank: &Bank, work: usize) -> Option<Rc<Term>> {
    let levels = bank.levels.len();
    let firsts = bank.rows.iter().map(|row| std::array::from_fn(|lane| row[lane])).collect();
    let mut pairs = Pairs { goal, bank, firsts, work };
    let costs =
        (levels - 1..2 * levels).flat_map(|total| (1..=total / 2).map(move |small| (small, total - small)));
    for (small, large) in costs.filter(|&(_, large)| large < levels) {
        for a in bank.levels[small].clone() {
            if pairs.work == 0 || goal.subject.must_stop() {
                return None;
            }
            let others = bank.levels[large].clone();
            let before = pairs.work;
            let found =
                if goal.subject.is_test() { pairs.compared(a, others) } else { pairs.joined(a, others) };
            goal.subject.work.spend(STEPS_PER_PAIR * (before - pairs.work) as u64);
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

/// Whether a comparison of two rows holds in just the lanes that are won, or in just the others.
#[inline(always)]
fn agrees([xs, ys, won]: [&[i32; FIRST_LANES]; 3], holds: impl Fn(i32, i32) -> bool) -> bool {
    let mut wrong = 0i32;
    for lane in 0..FIRST_LANES {
        wrong = wrong.wrapping_add(i32::from(holds(xs[lane], ys[lane])) ^ won[lane]);
    }
    wrong % FIRST_LANES as i32 == 0
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

struct Pairs<'a> {
    goal: &'a Goal<'a>,
    bank: &'a Bank,
    firsts: Vec<[i32; FIRST_LANES]>,
    work: usize,
}

impl Pairs<'_> {
    fn compared(&mut self, a: usize, others: Range<usize>) -> Option<Rc<Term>> {
        self.work = self.work.saturating_sub(others.len());
        let Self { goal, bank, firsts, .. } = &*self;
        let first = firsts[a];
        let won = goal.won();
        let first_won: [i32; FIRST_LANES] = std::array::from_fn(|lane| goal.wanted[lane]);
        others.into_iter().find_map(|b| {
            let rows = [&first, &firsts[b], &first_won];
            if !(agrees(rows, |x, y| x == y) | agrees(rows, |x, y| x > y) | agrees(rows, |x, y| x < y)) {
                return None;
            }
            [(a, b), (b, a)].into_iter().find_map(|(x, y)| {
                let order = std::array::from_fn(|lane| bank.rows[x][lane].cmp(&bank.rows[y][lane]) as i32);
                let mut fitting = tests(&order).into_iter().filter(|&(_, lanes)| lanes == won);
                fitting.find_map(|(op, _)| goal.checked(Term::binary(op, &bank.terms[x], &bank.terms[y])))
            })
        })
    }

    fn joined(&mut self, a: usize, others: Range<usize>) -> Option<Rc<Term>> {
        use Binary::{Add, And, Div, Max, Min, Mod, Mul, Or, Sub, Xor};
        let Self { goal, bank, .. } = *self;
        let known = &bank.rows[a];
        // Where the operation can be undone, either term says what the other must be.
        let undone = [(Add, Sub), (Sub, Add), (Xor, Xor)].into_iter().find_map(|(op, inverse)| {
            let needed = row(|lane| inverse.apply(goal.wanted[lane].into(), known[lane].into()))?;
            goal.checked(Term::binary(op, bank.find(&needed)?, &bank.terms[a]))
        });
        self.work = self.work.saturating_sub(100);
        if undone.is_some() {
            return undone;
        }
        // Elsewhere a term may at least rule the operation out.
        let always =
            |holds: fn(i32, i32) -> bool| known.iter().zip(goal.wanted).all(|(&x, wanted)| holds(x, wanted));
        let is_above = always(|x, wanted| x >= wanted);
        let possible = [
            (Min, Side::Left, is_above),
            (Max, Side::Left, always(|x, wanted| x <= wanted)),
            (Mod, Side::Right, always(|x, wanted| x > wanted)),
            (Div, Side::Right, always(|x, _| x > 0)),
            (Mod, Side::Left, is_above),
            (Div, Side::Left, is_above),
            (Mul, Side::Left, always(|x, wanted| wanted.checked_rem(x).unwrap_or(wanted) == 0)),
            (And, Side::Left, always(|x, wanted| x & wanted == wanted)),
            (Or, Side::Left, always(|x, wanted| x | wanted == wanted)),
        ];
        let mut possible = possible.into_iter().filter(|&(.., is_possible)| is_possible);
        possible.find_map(|(op, side, _)| self.scan(op, a, side, others.clone()))
    }

    /// Tries each of the others as the partner of `a`, which stands on this side.
    fn scan(&mut self, op: Binary, a: usize, side: Side, others: Range<usize>) -> Option<Rc<Term>> {
        self.work = self.work.saturating_sub(others.len());
        let Self { goal, bank, firsts, .. } = &*self;
        for b in others {
            let [x, y] = if side == Side::Right { [b, a] } else { [a, b] };
            let gives =
                |x: i32, y: i32, lane: usize| op.apply(x.into(), y.into()) == Some(goal.wanted[lane].into());
            if gives(firsts[x][0], firsts[y][0], 0)
                && (1..LANES).all(|lane| gives(bank.rows[x][lane], bank.rows[y][lane], lane))
                && let found @ Some(_) = goal.checked(Term::binary(op, &bank.terms[x], &bank.terms[y]))
            {
                return found;
            }
        }
        None
    }
}

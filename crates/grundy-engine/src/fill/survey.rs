//! Guesses the region that play can reach, and an order that fills it, from a few short games.
//!
//! Each guess is an upper bound on a sum or difference of coordinates, and has a game of its own that
//! is played to break it. A wrong guess costs time and nothing else: a fill leaves a cell unknown when
//! an option is outside the region or not yet filled, and the search then takes over.

use fastrand::Rng;
use grundy_base::{Exhausted, Ticker};
use grundy_core::Stop;
use hashbrown::HashSet;

use super::region::{Limit, Region};
use crate::Positions;
use crate::jit::{Listed, Listing, Record};
use crate::layout::Layout;
use crate::positions::weighted;

/// Pairs of coordinates are tried up to this arity.
const MOST_PAIRED: usize = 6;
const RANDOM_GAMES: usize = 4;
/// Positions, reachable or not, from which the limits of a region must hold.
const EDGE_PROBES: usize = 64;

/// A weighted sum of coordinates.
struct Form {
    weights: Vec<i8>,
    /// Its greatest value among the positions asked about, and among all those seen.
    given: i128,
    seen: i128,
}

/// A game in which each move makes one form as large as it can.
struct Walk {
    form: Option<usize>,
    at: Vec<u64>,
    /// The moves that it may still make without raising its form.
    patience: u32,
}

pub(crate) struct Survey {
    arity: usize,
    /// First each coordinate, then each one negated, then sums and differences.
    forms: Vec<Form>,
    walks: std::collections::VecDeque<Walk>,
    /// For each kind of move seen, the coordinates that it lowers and those that it raises, as bits.
    shifts: HashSet<(u32, u32)>,
    /// The steps of the costliest position seen.
    pub most_steps: u64,
    /// How many positions have been listed in full.
    listed: usize,
    random: Rng,
}

impl Survey {
    pub fn new(targets: Positions, arity: usize) -> Self {
        let weights = |terms: &[(usize, i8)]| {
            (0..arity)
                .map(|axis| terms.iter().find(|term| term.0 == axis).map_or(0, |term| term.1))
                .collect::<Vec<_>>()
        };
        let mut all: Vec<_> =
            [1, -1].iter().flat_map(|&sign| (0..arity).map(move |axis| weights(&[(axis, sign)]))).collect();
        for (a, b) in (0..arity).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|_| arity <= MOST_PAIRED) {
            all.extend([(1, -1), (-1, 1), (1, 1)].map(|signs| weights(&[(a, signs.0), (b, signs.1)])));
        }
        all.extend((arity > 2).then(|| vec![1; arity]));

        let mut random = Rng::with_seed(0);
        let mut forms = Vec::new();
        let mut walks = Vec::new();
        for weights in all {
            let at = targets.extreme(&weights);
            let given = weighted(&weights, &at);
            // Growth may need several moves that only prepare it, as on a staircase.
            walks.push(Walk {
                form: Some(forms.len()),
                at,
                patience: if forms.len() < arity { 24 } else { 3 },
            });
            forms.push(Form { weights, given, seen: given });
        }
        walks.extend((0..RANDOM_GAMES).map(|_| Walk {
            form: None,
            at: targets.sample(&mut random),
            patience: 8,
        }));
        Self { arity, forms, walks: walks.into(), shifts: HashSet::new(), most_steps: 0, listed: 0, random }
    }

    /// Takes in the corners of a box around positions that play is known to reach.
    pub fn include(&mut self, low: &[u64], high: &[u64]) {
        for (number, form) in self.forms.iter_mut().enumerate().take(2 * self.arity) {
            form.seen = form.seen.max(weighted(&form.weights, if number < self.arity { high } else { low }));
        }
    }

    fn note(&mut self, position: &[u64]) {
        for form in &mut self.forms {
            form.seen = form.seen.max(weighted(&form.weights, position));
        }
    }

    /// Plays on, for about `allowance` steps.
    pub fn advance(
        &mut self,
        listing: &mut Listing,
        ticker: &mut Ticker,
        allowance: u64,
    ) -> Result<(), Exhausted> {
        let end = ticker.steps() + allowance;
        while ticker.steps() < end
            && let Some(mut walk) = self.walks.pop_front()
        {
            let score = |survey: &Self, at: &[u64]| {
                walk.form.map_or(0, |form| weighted(&survey.forms[form].weights, at))
            };
            let mut best = i128::MIN;
            let mut next = None;
            let mut ties = 0u32;
            let fuel = end - ticker.steps();
            let cost = self.forms.len() as u64;
            let probed = probe(listing, ticker, &walk.at, fuel, cost, |option| {
                self.note(option);
                let bits = |test: fn(&u64, &u64) -> bool| {
                    (0..option.len()).fold(0, |bits, i| bits | u32::from(test(&option[i], &walk.at[i])) << i)
                };
                self.shifts.insert((bits(u64::lt), bits(u64::gt)));
                let score = score(self, option);
                if score >= best {
                    ties = if score > best { 1 } else { ties.saturating_add(1) };
                    best = score;
                    if self.random.u32(..ties) == 0 {
                        next = Some(option.to_vec());
                    }
                }
            })?;
            let Some(steps) = probed else {
                self.walks.push_back(walk);
                break;
            };
            self.most_steps = self.most_steps.max(steps);
            self.listed += 1;
            let rises = walk.form.is_some_and(|form| form < self.arity) && best > score(self, &walk.at);
            walk.patience -= u32::from(!rises);
            self.walks.extend(next.filter(|_| walk.patience > 0).map(|at| Walk { at, ..walk }));
        }
        Ok(())
    }

    /// Whether any move has been seen to lower, and to raise, a coordinate.
    fn shifts_along(&self, axis: usize) -> (bool, bool) {
        self.shifts.iter().fold((false, false), |(down, up), shift| {
            (down | (shift.0 >> axis & 1 == 1), up | (shift.1 >> axis & 1 == 1))
        })
    }

    /// The least and greatest value of each coordinate. One that falls may fall to zero.
    pub fn ranges(&self) -> Vec<(u64, u64)> {
        let range = |axis: usize| {
            let least = &self.forms[self.arity + axis];
            let falls = self.shifts_along(axis).0 || least.seen > least.given;
            (if falls { 0 } else { -least.seen as u64 }, self.forms[axis].seen as u64)
        };
        (0..self.arity).map(range).collect()
    }

    /// Whether random positions within the [`ranges`](Self::ranges) all have moves. If not, play may
    /// well end long before a coordinate reaches zero.
    pub fn has_moves_throughout(
        &mut self,
        listing: &mut Listing,
        ticker: &mut Ticker,
    ) -> Result<bool, Exhausted> {
        let ranges = self.ranges();
        (0..EDGE_PROBES).try_fold(true, |all, _| {
            let at = Positions::Box(&ranges).sample(&mut self.random);
            let mut moves = false;
            probe(listing, ticker, &at, 10_000, 0, |_| moves = true).map(|_| all && moves)
        })
    }

    /// An order of loops in which every move seen leads to an earlier position, if there is one. The
    /// outermost must be a coordinate that moves only one way; it settles all the moves that change it.
    fn order(&self) -> Option<Vec<(usize, bool)>> {
        let mut open = self.shifts.iter().copied().collect::<Vec<_>>();
        let mut order = Vec::new();
        while order.len() < self.arity {
            let unused = (0..self.arity).filter(|axis| order.iter().all(|(used, _)| used != axis));
            let (axis, downwards) =
                unused.flat_map(|axis| [(axis, false), (axis, true)]).find(|&(axis, downwards)| {
                    open.iter().all(|&(down, up)| (if downwards { down } else { up }) >> axis & 1 == 0)
                })?;
            open.retain(|(down, up)| (down | up) >> axis & 1 == 0);
            order.push((axis, downwards));
        }
        Some(order)
    }

    /// A box for all that has been seen, and whether a fill can fill it.
    pub fn layout(&self) -> Option<(Layout, bool)> {
        let order = self.order();
        let natural: Vec<_> = (0..self.arity).map(|axis| (axis, false)).collect();
        let layout = Layout::new(&self.ranges(), order.as_ref().unwrap_or(&natural))?;
        (self.listed >= 2 || self.walks.is_empty()).then_some((layout, order.is_some()))
    }

    /// An inner coordinate that no move takes forwards, along which threads can share a fill.
    pub fn split(&self, layout: &Layout) -> Option<usize> {
        layout.order.iter().copied().skip(1).find(|&axis| {
            let (down, up) = self.shifts_along(axis);
            !if layout.axes[axis].stride < 0 { down } else { up }
        })
    }

    /// The part of a box that play seems to stay in.
    pub fn region(
        &self,
        layout: Layout,
        listing: &mut Listing,
        ticker: &mut Ticker,
    ) -> Result<Region, Exhausted> {
        let mut region = Region { layout, limits: Vec::new() };
        if !self.walks.is_empty() {
            return Ok(region);
        }
        // Loosest last. Coordinates often count from 1, or stay below one another.
        let ladder = |number: usize| {
            let Form { weights, given, .. } = &self.forms[number];
            if number < 2 * self.arity {
                vec![-1]
            } else if weights.contains(&-1) {
                vec![*given, (*given).max(0)]
            } else {
                vec![*given]
            }
        };
        let mut seen: Vec<i128> = self.forms.iter().map(|form| form.seen).collect();
        let limits = |seen: &[i128], layout: &Layout| {
            let limit = |number: usize| {
                let most = ladder(number).into_iter().find(|&most| most >= seen[number])?;
                Some(Limit { weights: self.forms[number].weights.clone(), most })
                    .filter(|limit| limit.cuts(layout))
            };
            (self.arity..self.forms.len()).filter_map(limit).collect::<Vec<_>>()
        };
        let mut random = Rng::with_seed(0);
        region.limits = limits(&seen, &region.layout);
        for _ in 0..EDGE_PROBES {
            if region.limits.is_empty() {
                break;
            }
            let Some(at) = region.sample_edge(&mut random) else { continue };
            probe(listing, ticker, &at, 64 * self.most_steps + 1_000, self.forms.len() as u64, |option| {
                seen.iter_mut()
                    .zip(&self.forms)
                    .for_each(|(seen, form)| *seen = weighted(&form.weights, option).max(*seen));
            })?;
            region.limits = limits(&seen, &region.layout);
        }
        Ok(region)
    }
}

/// Calls `each` with every part of every option of a position, as far as compiled code can list them.
/// Each costs `cost` steps more. Returns the steps of the code itself, or `None` if `fuel` ran out.
pub(super) fn probe(
    listing: &mut Listing,
    ticker: &mut Ticker,
    position: &[u64],
    fuel: u64,
    cost: u64,
    mut each: impl FnMut(&[u64]),
) -> Result<Option<u64>, Exhausted> {
    let end = ticker.steps().saturating_add(fuel);
    let mut own_steps = 0;
    listing.reset();
    let listed = listing.run(position, |records, _, steps| {
        if ticker.steps() > end {
            return Err(Stop::Enough);
        }
        let records = records.chunks_exact(1 + position.len());
        own_steps += steps;
        ticker.spend(steps + cost * (1 + records.len() as u64))?;
        records.filter(|record| record[0] != Record::END_SUM).for_each(|record| each(&record[1..]));
        Ok(())
    });
    match listed {
        Ok(Listed::All | Listed::GaveUp) => ticker.spend(50).map(|()| Some(own_steps)),
        Err(Stop::Exhausted(error)) => Err(*error),
        Err(_) => Ok(None),
    }
}

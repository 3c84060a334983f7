//! Proposes the region that play can reach, and an order that fills it, from a few short games.
//!
//! The region is made of upper bounds on sums and differences of coordinates. Each bound has a game of its
//! own that is played to break it. A wrong bound costs time and nothing else: a fill leaves a cell unknown
//! when an option is outside the region or not yet filled, and the search then takes over.
//!
//! ```text
//! for each form (a coordinate, its negative, or a sum or difference of coordinates):
//!     start at the position asked about that makes the form largest
//!     play the move that makes it largest, until patience runs out
//!     meanwhile note every form at every option, and which coordinates each move lowers and raises
//! ```

use fastrand::Rng;
use grundy_base::{Exhausted, Ticker};

use hashbrown::HashSet;

use super::probe::probe;
use super::region::{Limit, Region};
use crate::Positions;
use crate::jit::Listing;
use crate::layout::{Direction, Layout, Order};
use crate::positions::weighted;

/// Pairs of coordinates are tried up to this arity.
const MOST_PAIRED: usize = 6;
const RANDOM_GAMES: usize = 4;
/// Positions, reachable or not, from which the limits of a region must hold.
const EDGE_PROBES: usize = 64;
/// So many positions that are asked about may be left out of the region. A start is often unlike all that follows it.
const MOST_LEFT_OUT: u64 = 8;

/// A weighted sum of coordinates.
struct Form {
    weights: Vec<i8>,
    /// The form's greatest value among the positions asked about, and among those that the region must have.
    given: i128,
    seen: i128,
}

/// A game in which each move makes one form as large as it can.
struct Walk {
    form: Option<usize>,
    at: Vec<u64>,
    /// The moves that the walk may still make without raising its form.
    patience: u32,
}

/// The coordinates that a move lowers and those that it raises, as bits. The bit after them is for their total.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shift {
    lowered: u64,
    raised: u64,
}

impl Shift {
    fn between(from: &[u64], to: &[u64]) -> Self {
        let mut shift = Self { lowered: 0, raised: 0 };
        let total = |position: &[u64]| position.iter().map(|&at| u128::from(at)).sum::<u128>();
        let changes = to.iter().zip(from).map(|(to, from)| to.cmp(from)).chain([total(to).cmp(&total(from))]);
        for (variable, change) in changes.enumerate() {
            shift.lowered |= u64::from(change.is_lt()) << variable;
            shift.raised |= u64::from(change.is_gt()) << variable;
        }
        shift
    }

    fn goes(self, axis: usize, direction: Direction) -> bool {
        let bits = match direction {
            Direction::Up => self.raised,
            Direction::Down => self.lowered,
        };
        bits >> axis & 1 == 1
    }
}

/// A box for all that a survey has seen.
pub(crate) struct SurveyedBox {
    pub layout: Layout,
    /// Whether every move seen leads to an earlier cell. If not, only a search can use the box.
    pub is_fillable: bool,
}

/// The weights of the forms: first each coordinate, then each one negated, then sums and differences.
fn weights_of_forms(arity: usize) -> Vec<Vec<i8>> {
    let weights = |terms: &[(usize, i8)]| {
        let mut weights = vec![0; arity];
        for &(axis, weight) in terms {
            weights[axis] = weight;
        }
        weights
    };
    let mut all = Vec::new();
    for sign in [1, -1] {
        all.extend((0..arity).map(|axis| weights(&[(axis, sign)])));
    }
    if arity <= MOST_PAIRED {
        for a in 0..arity {
            for b in 0..a {
                all.extend([(1, -1), (-1, 1), (1, 1)].map(|signs| weights(&[(a, signs.0), (b, signs.1)])));
            }
        }
    }
    if arity > 2 {
        all.push(vec![1; arity]);
    }
    all
}

pub(crate) struct Survey {
    arity: usize,
    /// In the order of [`weights_of_forms`].
    forms: Vec<Form>,
    walks: std::collections::VecDeque<Walk>,
    /// Each kind of move seen.
    shifts: HashSet<Shift>,
    /// The steps of the costliest position seen.
    pub most_steps: u64,
    /// How many positions have been listed in full.
    listed: usize,
    random: Rng,
}

impl Survey {
    pub fn new(targets: Positions, arity: usize) -> Self {
        let mut random = Rng::with_seed(0);
        let mut forms = Vec::new();
        let mut walks = Vec::new();
        for weights in weights_of_forms(arity) {
            let at = targets.extreme(&weights);
            let given = weighted(&weights, &at);
            // Growth may need several moves that only prepare it, as on a staircase.
            let patience = if forms.len() < arity { 24 } else { 3 };
            walks.push(Walk { form: Some(forms.len()), at, patience });
            let seen = if targets.count() <= MOST_LEFT_OUT { i128::MIN } else { given };
            forms.push(Form { weights, given, seen });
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
            let corner = if number < self.arity { high } else { low };
            form.seen = form.seen.max(weighted(&form.weights, corner));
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
                self.shifts.insert(Shift::between(&walk.at, option));
                let score = score(self, option);
                if score >= best {
                    // Each of the best options so far is equally likely to be the one kept.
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
            if walk.patience > 0
                && let Some(at) = next
            {
                self.walks.push_back(Walk { at, ..walk });
            }
        }
        Ok(())
    }

    /// Whether any move has been seen to change a coordinate in this direction.
    fn has_move(&self, axis: usize, direction: Direction) -> bool {
        self.shifts.iter().any(|shift| shift.goes(axis, direction))
    }

    /// The least and greatest value of each coordinate. One that falls may fall to zero.
    pub fn ranges(&self) -> Vec<(u64, u64)> {
        let range = |axis: usize| {
            let least = &self.forms[self.arity + axis];
            let falls = self.has_move(axis, Direction::Down) || least.seen > least.given;
            let extreme = |form: &Form| if form.seen == i128::MIN { form.given } else { form.seen };
            let low = if falls { 0 } else { -extreme(least) as u64 };
            let high = extreme(&self.forms[axis]) as u64;
            (low, high)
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
        let mut all_have_moves = true;
        for _ in 0..EDGE_PROBES {
            let at = Positions::Box(&ranges).sample(&mut self.random);
            let mut has_moves = false;
            probe(listing, ticker, &at, 10_000, 0, |_| has_moves = true)?;
            all_have_moves &= has_moves;
        }
        Ok(all_have_moves)
    }

    /// An order of loops in which every move seen leads to an earlier position, if there is one. The
    /// outermost must be a variable that moves only one way; it settles all the moves that change it.
    fn order(&self, dependent: Option<usize>) -> Option<Order> {
        let mut unused: Vec<usize> = (0..self.arity).filter(|&axis| Some(axis) != dependent).collect();
        unused.extend(dependent.map(|_| self.arity));
        let mut unsettled: Vec<Shift> = self.shifts.iter().copied().collect();
        let mut loops = Vec::new();
        while !unused.is_empty() {
            let mut choices =
                unused.iter().flat_map(|&each| [(each, Direction::Up), (each, Direction::Down)]);
            let (variable, direction) = choices
                .find(|&(each, direction)| !unsettled.iter().any(|shift| shift.goes(each, direction)))?;
            unsettled.retain(|shift| (shift.lowered | shift.raised) >> variable & 1 == 0);
            unused.retain(|&other| other != variable);
            loops.push((variable, direction));
        }
        Some(Order { loops, dependent })
    }

    /// The box so far, unless it is too large to address or too little has been seen.
    pub fn surveyed_box(&self) -> Option<SurveyedBox> {
        if self.listed < 2 && !self.walks.is_empty() {
            return None;
        }
        let mut dependents = [None].into_iter().chain((0..self.arity).rev().map(Some));
        let order = dependents.find_map(|dependent| self.order(dependent));
        let is_fillable = order.is_some();
        let layout = Layout::new(&self.ranges(), &order.unwrap_or_else(|| Order::rising(self.arity)))?;
        Some(SurveyedBox { layout, is_fillable })
    }

    /// The variable of an inner loop that no move takes forwards, along which threads can share a fill.
    pub fn striped(&self, layout: &Layout) -> Option<usize> {
        let found = layout.loops.iter().skip(1).find(|each| {
            let forwards = if each.axis.stride < 0 { Direction::Down } else { Direction::Up };
            !self.has_move(each.variable, forwards)
        });
        found.map(|each| each.variable)
    }

    /// The limits to try for a form, loosest last. Coordinates often count from 1, or stay below one another.
    fn candidates(&self, number: usize) -> Vec<i128> {
        let Form { weights, given, .. } = &self.forms[number];
        if number < 2 * self.arity {
            vec![-1]
        } else if weights.contains(&-1) {
            vec![(*given).min(0), (*given).max(0)]
        } else {
            vec![*given]
        }
    }

    /// The tightest limits that cut the box, and that allow the greatest values `seen` for the forms.
    fn limits(&self, seen: &[i128], layout: &Layout) -> Vec<Limit> {
        let mut limits = Vec::new();
        for (number, form) in self.forms.iter().enumerate().skip(self.arity) {
            let Some(most) = self.candidates(number).into_iter().find(|&most| most >= seen[number]) else {
                continue;
            };
            let limit = Limit { weights: form.weights.clone(), most };
            if limit.cuts(layout) {
                limits.push(limit);
            }
        }
        limits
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
        let mut seen: Vec<i128> = self.forms.iter().map(|form| form.seen).collect();
        let mut random = Rng::with_seed(0);
        region.limits = self.limits(&seen, &region.layout);
        // A move from the edge of the region that leaves it loosens the limits.
        for _ in 0..EDGE_PROBES {
            if region.limits.is_empty() {
                break;
            }
            let Some(at) = region.sample_edge(&mut random) else { continue };
            let fuel = 64 * self.most_steps + 1_000;
            probe(listing, ticker, &at, fuel, self.forms.len() as u64, |option| {
                for (seen, form) in seen.iter_mut().zip(&self.forms) {
                    *seen = weighted(&form.weights, option).max(*seen);
                }
            })?;
            region.limits = self.limits(&seen, &region.layout);
        }
        Ok(region)
    }
}

//! Chooses between hashed search, search over a dense table, and a fill.
//!
//! The search always starts, since it answers small and sparse questions at once. Each time its work
//! doubles, the planner spends as much again on a survey. It fills when the positions met so far are
//! dense enough for that to be cheaper, or when the search has already cost as much as a fill would.

use grundy_base::{Exhausted, Instructions, Meter, Ticker};
use grundy_core::{Fold, Search, Store};

use crate::fill::{Estimate, Fill, Region, Survey, SurveyedBox};
use crate::jit::Listing;
use crate::layout::Layout;
use crate::rules::Machine;
use crate::{Counters, Positions, Strategy};

/// The steps of search before the first look, about a millisecond.
const FIRST_PAUSE: u64 = 1 << 19;
/// Density is believed only once the search has done this share of a fill's work.
const EVIDENCE: f64 = 1.0 / 512.0;
/// The same for the outcomes of a few positions, whose search may end at any moment.
const EVIDENCE_FOR_A_WINNER: f64 = 1.0 / 16.0;
/// A table replaces the hash map when it is at most this many times as large.
const TABLE_OVER_MAP: u64 = 64;
/// A fill is sure to end, so it may take so many times the steps that a search is allowed.
const FILL_OVER_ALLOWANCE: f64 = 16.0;
const MOST_FILLS: u32 = 3;
/// The most steps for one cell of a fill, about a second, since it cannot be interrupted.
const MOST_FUEL: u64 = 1 << 29;
/// A dense game that needs a thousand times the memory budget is given up after this many steps, if its
/// positions take so many each that the search would not run out of memory by itself in any useful time.
const HOPELESS_AFTER: u64 = 1 << 29;
const SLOW_POSITION: u64 = 1_000;

pub(super) struct Planner<'a> {
    machine: Option<Machine<'a>>,
    targets: Positions<'a>,
    fold: Fold,
    strategy: Strategy,
    pause: u64,
    /// The steps that the search is allowed before it pauses.
    most_steps: u64,
    ticker: Ticker,
    survey: Option<(Survey, Listing)>,
    /// The share of their bounding box that the positions met so far fill.
    density: f64,
    /// The region that was last priced. It has no estimate if a fill of it could not be set up.
    estimate: Option<(Region, Option<Estimate>)>,
    fills: u32,
}

impl<'a> Planner<'a> {
    pub fn new(
        machine: Option<Machine<'a>>,
        targets: Positions<'a>,
        fold: Fold,
        strategy: Strategy,
        most_steps: u64,
        meter: &Meter,
    ) -> Self {
        let pause = match strategy {
            Strategy::Auto if machine.is_some() => FIRST_PAUSE,
            Strategy::Fill { .. } if machine.is_some() => 0,
            _ => u64::MAX,
        };
        let ticker = Ticker::new(meter);
        Self {
            machine,
            targets,
            fold,
            strategy,
            pause,
            most_steps,
            ticker,
            survey: None,
            density: 0.0,
            estimate: None,
            fills: 0,
        }
    }

    /// The search's count of steps at which to call [`reconsider`](Self::reconsider).
    pub fn pause(&self) -> u64 {
        self.pause
    }

    #[cold]
    pub fn reconsider<const N: usize>(
        &mut self,
        search: &mut Search<[u64; N], Layout>,
        counters: &mut Counters,
    ) -> Result<(), Exhausted> {
        let work = search.steps().max(FIRST_PAUSE);
        self.pause = work.saturating_mul(2);
        let Some(Machine { code, lister }) = self.machine else { return Ok(()) };
        let meter = self.ticker.meter().clone();
        let arity = code.program().moves.parameters;
        let (mut survey, mut listing) = self
            .survey
            .take()
            .unwrap_or_else(|| (Survey::new(self.targets, arity), Listing::new(lister, &meter)));
        let allowance = if self.strategy == Strategy::Auto { work } else { work.saturating_mul(16) };
        // Once the games of the survey are over, this costs nothing.
        survey.advance(&mut listing, &mut self.ticker, allowance)?;
        self.observe(search, &mut survey);

        let volume: f64 = survey.ranges().iter().map(|(low, high)| (high - low) as f64 + 1.0).product();
        let is_slow = work > HOPELESS_AFTER.max(SLOW_POSITION.saturating_mul(search.opened()));
        if is_slow
            && self.density > 0.5
            && volume > 1000.0 * meter.room() as f64
            && survey.has_moves_throughout(&mut listing, &mut self.ticker)?
        {
            return Err(meter.out_of_memory((volume * self.density) as u64));
        }
        if let Some(SurveyedBox { layout, is_fillable }) = survey.surveyed_box() {
            let filled = is_fillable
                && self.fills < MOST_FILLS
                && self.try_fill(search, &survey, &mut listing, layout.clone(), counters)?;
            if !filled
                && search.memo.dense().is_none()
                && layout.cells as u64 <= TABLE_OVER_MAP * search.memo.hashed_bytes()
                && layout.cells as u64 <= meter.room() / 2
                && let Ok(store) = Store::new(layout.cells, &meter)
            {
                search.memo.make_dense(layout, store)?;
            }
        }
        self.survey = Some((survey, listing));
        Ok(())
    }

    /// Learns from the positions that the search has met.
    fn observe<const N: usize>(&mut self, search: &mut Search<[u64; N], Layout>, survey: &mut Survey) {
        let mut solved = Hull::default();
        let mut path = Hull::default();
        search.memo.hashed().for_each(|position| solved.add(position));
        // The survey knows where the path starts, and may leave that out.
        search.path().skip(1).for_each(|position| path.add(position));
        for hull in [&solved, &path].into_iter().filter(|hull| hull.count > 0) {
            survey.include(&hull.low, &hull.high);
        }
        if search.memo.dense().is_none() {
            self.density = if solved.count >= path.count { solved.density() } else { path.density() };
        }
    }

    /// Runs a fill if one should pay. Returns whether one ran.
    fn try_fill<const N: usize>(
        &mut self,
        search: &mut Search<[u64; N], Layout>,
        survey: &Survey,
        listing: &mut Listing,
        layout: Layout,
        counters: &mut Counters,
    ) -> Result<bool, Exhausted> {
        let work = search.steps().max(FIRST_PAUSE);
        let meter = self.ticker.meter().clone();
        let forced = self.strategy != Strategy::Auto && self.fills == 0;
        let Some(Machine { code, .. }) = self.machine else { return Ok(false) };
        let (with_lines, sites) = code.with_lines();
        let is_for_a_winner =
            matches!(self.fold, Fold::Outcome(_)) && self.targets.count() < layout.cells as u64 / 16;
        let evidence = if is_for_a_winner { EVIDENCE_FOR_A_WINNER } else { EVIDENCE };
        if !forced && (work as f64) < layout.cells as f64 * evidence {
            return Ok(false);
        }
        // If a fill has left work behind, its region was wrong. The next fill takes the whole box.
        let striped = survey.striped(&layout);
        let region = match self.fills {
            0 => survey.region(layout, listing, &mut self.ticker)?,
            _ => Region { layout, limits: Vec::new() },
        };
        let fuel = (survey.most_steps.saturating_mul(16) + 20_000)
            .saturating_mul(64u64.pow(self.fills))
            .min(MOST_FUEL);
        let (program, sites) = match self.strategy {
            Strategy::Fill { lines: false, .. } => (&**code.program(), &[][..]),
            // A segment holds its index in 32 bits.
            _ if u32::try_from(region.layout.cells).is_err() => (&**code.program(), &[][..]),
            _ => (with_lines, &sites[..]),
        };
        let instructions = match self.strategy {
            Strategy::Fill { instructions, .. } => instructions,
            Strategy::Auto | Strategy::Search | Strategy::Numbered => Instructions::Fastest,
        };
        let fill = Fill {
            program,
            sites,
            region,
            striped,
            fold: self.fold,
            fuel: fuel as i64,
            instructions,
            eager: forced,
            may_assume: self.fills == 0,
        };
        if self.estimate.as_ref().is_none_or(|(region, _)| *region != fill.region) {
            let estimate = fill.estimate(listing, &mut self.ticker, work / 2)?;
            self.estimate = Some((fill.region.clone(), estimate));
        }
        let Some((_, Some(estimate))) = &self.estimate else { return Ok(false) };

        // The share of the cells that the search would have to solve.
        let needed = self.density.max(self.targets.count().max(search.opened()) as f64 / estimate.cells);
        let looks_cheaper = self.fills == 0 && needed * estimate.search_steps >= estimate.fill_steps;
        let share_to_wait_for = if looks_cheaper { evidence } else { 1.0 };
        if !forced && (work as f64) < estimate.total_steps() * share_to_wait_for {
            return Ok(false);
        }
        if estimate.total_steps() > FILL_OVER_ALLOWANCE * self.most_steps as f64 {
            return Ok(false);
        }
        let layout = &fill.region.layout;
        let fresh = match search.memo.dense() {
            Some((old, _)) if old == layout => None,
            _ => match Store::new(layout.cells, &meter) {
                Ok(store) => Some(store),
                Err(_) => return Ok(false),
            },
        };
        search.abandon()?;
        if let Some(store) = fresh {
            search.memo.make_dense(layout.clone(), store)?;
        }
        if let Some((_, store)) = search.memo.dense() {
            fill.run(store, estimate, counters, &meter)?;
        }
        meter.expect(None);
        self.fills += 1;
        self.estimate = None;
        Ok(true)
    }
}

/// The bounding box of some positions.
struct Hull<const N: usize> {
    low: [u64; N],
    high: [u64; N],
    count: u64,
}

impl<const N: usize> Default for Hull<N> {
    fn default() -> Self {
        Self { low: [u64::MAX; N], high: [0; N], count: 0 }
    }
}

impl<const N: usize> Hull<N> {
    fn add(&mut self, position: &[u64; N]) {
        self.low = std::array::from_fn(|axis| self.low[axis].min(position[axis]));
        self.high = std::array::from_fn(|axis| self.high[axis].max(position[axis]));
        self.count += 1;
    }

    /// The share of the box that the positions take. It is zero where they are too few to tell.
    fn density(&self) -> f64 {
        if self.count < 16 {
            return 0.0;
        }
        let sides = self.low.iter().zip(&self.high).map(|(low, high)| (high - low) as f64 + 1.0);
        self.count as f64 / sides.product::<f64>()
    }
}

//! Sets of positions: a box, and perhaps a filter.

use super::Game;
use crate::logic::{Decider, Formula, Int, Rewrite, Term};
use crate::obstacle::Attempt;
use crate::rules::Step;

/// The values of one coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    /// The first.
    pub low: u64,
    /// The last, if there is one.
    pub high: Option<u64>,
}

impl Range {
    /// Every natural number.
    pub const ALL: Self = Self { low: 0, high: None };

    /// Whether it has this value.
    pub fn contains(self, at: u128) -> bool {
        u128::from(self.low) <= at && self.high.is_none_or(|high| at <= high.into())
    }

    /// Its value, if it has just one.
    pub fn only(self) -> Option<u64> {
        self.high.filter(|&high| high == self.low)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub ranges: Vec<Range>,
    /// About the position on the first variables.
    pub filter: Formula,
}

impl Region {
    /// About a position whose coordinates are natural.
    pub fn contains(&self, position: &[Term]) -> Formula {
        let within = |(range, at): (&Range, &Term)| {
            let is_high_enough = if range.low > 0 { at.at_least(Int::from(range.low)) } else { true.into() };
            is_high_enough & range.high.map_or(true.into(), |high| at.at_most(Int::from(high)))
        };
        Formula::all(self.ranges.iter().zip(position).map(within))
            & Rewrite::at(position).formula(&self.filter)
    }

    /// The same, without upper ends.
    pub fn open(&self) -> Self {
        let ranges = self.ranges.iter().map(|&range| Range { high: None, ..range }).collect();
        Self { ranges, filter: self.filter.clone() }
    }

    /// The same, with an upper end of at most this on each axis.
    pub fn capped(&self, cap: u64) -> Self {
        let capped = |range: &Range| Range {
            low: range.low,
            high: Some(range.high.map_or(cap, |high| high.min(cap))),
        };
        Self { ranges: self.ranges.iter().map(capped).collect(), filter: self.filter.clone() }
    }

    /// The region without each limit that some move passes. A lower end is moved just far enough twice, and
    /// then to 0.
    pub fn closed(&self, game: &Game, steps: &[Step], decider: &mut Decider) -> Attempt<Self> {
        let mut region = self.clone();
        for round in 0.. {
            let before = region.clone();
            let inside = before.contains(&game.coordinates.position()) & game.coordinates.invariant();
            for step in steps {
                let taken = &inside & &step.guard;
                for (range, at) in region.ranges.iter_mut().zip(&step.to) {
                    if range.low > 0
                        && let Some(least) = decider.least(at, &(&taken & at.below(Int::from(range.low))))?
                    {
                        range.low = if round < 2 { least as u64 } else { 0 };
                    }
                    if let Some(high) = range.high
                        && decider.is_possible(&(&taken & at.above(Int::from(high))))?
                    {
                        range.high = None;
                    }
                }
                let is_filtered_out = !Rewrite::at(&step.to).formula(&region.filter);
                if is_filtered_out.facts().obstacle.is_some()
                    || decider.is_possible(&(&taken & is_filtered_out))?
                {
                    region.filter = true.into();
                }
            }
            if region == before {
                break;
            }
        }
        Ok(region)
    }
}

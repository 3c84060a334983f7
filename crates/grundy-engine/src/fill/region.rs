//! The part of a box that a fill visits.

use std::ops::Range;

use fastrand::Rng;

use crate::layout::{Axis, Layout, Loop};
use crate::positions::weighted;

/// The positions at which a sum of coordinates, weighted by -1, 0 or 1, is at most `most`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Limit {
    pub weights: Vec<i8>,
    pub most: i128,
}

/// The least that a weighted coordinate can be.
fn least(weight: i8, axis: &Axis) -> i128 {
    i128::from(weight) * i128::from(if weight < 0 { axis.high } else { axis.low })
}

impl Limit {
    /// Whether the limit leaves out any of the box.
    pub fn cuts(&self, layout: &Layout) -> bool {
        let terms = self.weights.iter().zip(&layout.axes);
        let greatest: i128 = terms.map(|(&weight, axis)| -least(-weight, axis)).sum();
        greatest > self.most
    }
}

/// The positions of a box that keep all the limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub layout: Layout,
    pub limits: Vec<Limit>,
}

/// One of the nested loops of a fill.
pub(super) struct Level {
    pub variable: usize,
    pub axis: Axis,
    /// Each limit on this variable: its weight, and what is left of the limit for the outer ones.
    limits: Vec<(i8, Limit)>,
}

impl Level {
    /// The steps along the axis that may be in the region, given the outer variables.
    pub fn steps(&self, variables: &[u64]) -> Range<u64> {
        let mut low = i128::from(self.axis.low);
        let mut high = i128::from(self.axis.high);
        for (weight, outer) in &self.limits {
            let room = outer.most - weighted(&outer.weights, variables);
            if *weight > 0 {
                high = high.min(room);
            } else {
                low = low.max(-room);
            }
        }
        if low > high {
            return 0..0;
        }
        // The axis may run downwards.
        let [a, b] = [low, high].map(|end| self.axis.steps_to(end as u64));
        a.min(b)..a.max(b) + 1
    }
}

impl Region {
    pub fn contains(&self, position: &[u64]) -> bool {
        self.limits.iter().all(|limit| weighted(&limit.weights, position) <= limit.most)
    }

    /// The limits on the variables of the loops. A dependent coordinate stays within the box by two of them.
    fn limits_of_loops(&self) -> Vec<Limit> {
        let Some(dependent) = self.layout.dependent else { return self.limits.clone() };
        let Axis { low, high, .. } = self.layout.axes[dependent];
        let face = |(weight, most): (i8, i128)| {
            let mut weights = vec![0; self.layout.axes.len()];
            weights[dependent] = weight;
            Limit { weights, most }
        };
        let faces = [(1, high.into()), (-1, -i128::from(low))].map(face);
        // The dependent coordinate is the total less the others.
        let by_the_total = |Limit { weights, most }: &Limit| {
            let own = weights[dependent];
            Limit { weights: weights.iter().map(|weight| weight - own).chain([own]).collect(), most: *most }
        };
        let limits = faces.iter().chain(&self.limits).map(by_the_total);
        limits.filter(|limit| limit.weights.iter().all(|weight| weight.abs() <= 1)).collect()
    }

    /// The loops, outermost first.
    pub(super) fn levels(&self) -> Vec<Level> {
        let loops = &self.layout.loops;
        let limits = self.limits_of_loops();
        let level = |(depth, &Loop { variable, axis }): (usize, &Loop)| {
            let own = limits.iter().filter(|limit| limit.weights[variable] != 0).map(|limit| {
                let mut outer = limit.clone();
                outer.weights[variable] = 0;
                for inner in &loops[depth + 1..] {
                    outer.most -= least(std::mem::take(&mut outer.weights[inner.variable]), &inner.axis);
                }
                (limit.weights[variable], outer)
            });
            Level { variable, axis, limits: own.collect() }
        };
        loops.iter().enumerate().map(level).collect()
    }

    /// A position of the box, at random.
    pub(super) fn sample_box(&self, random: &mut Rng) -> Vec<u64> {
        self.layout.axes.iter().map(|axis| random.u64(axis.low..=axis.high)).collect()
    }

    /// A position of the region that is likely to be on some of its faces.
    pub(super) fn sample_edge(&self, random: &mut Rng) -> Option<Vec<u64>> {
        (0..16).find_map(|_| {
            let mut position = self.sample_box(random);
            for (index, axis) in self.layout.axes.iter().enumerate() {
                let choices =
                    [axis.low, axis.low + 1, axis.high, position[random.usize(..=index)], position[index]];
                position[index] = choices[random.usize(..choices.len())].clamp(axis.low, axis.high);
            }
            if self.contains(&position) { Some(position) } else { None }
        })
    }
}

//! A law that has passed its tests.

use std::fmt;

use grundy_core::number::grouped;
use serde::Serialize;

use crate::code::{Failure, Machine, Program, Style};
use crate::fit::Fit;
use crate::table::Point;
use crate::{Language, Span};

/// Laws are written for coordinates up to this.
pub(crate) const FAR: i64 = 1_000_000_000_000_000_000;
const PROBES: usize = 200;

/// A rule that gives each value of a table, or who wins. It displays as a person would write it.
#[derive(Clone, Debug, Serialize)]
pub struct Law {
    kind: &'static str,
    text: String,
    exceptions: Vec<Exception>,
    /// The largest coordinate at which the code is quick, and cannot overflow.
    reach: u64,
    #[serde(skip)]
    is_slow: bool,
    #[serde(skip)]
    is_expression: bool,
    #[serde(skip)]
    program: Program,
    #[serde(skip)]
    style: Style,
    #[serde(skip)]
    axes: Vec<Span>,
}

/// An early position at which the general rule is wrong. The law's text and code allow for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exception {
    /// Its coordinates.
    pub position: Vec<i64>,
    /// Its value, or for a law of who wins, 1 if the first player does and 0 if not.
    pub value: i64,
}

impl Law {
    /// Runs it at the extremes of these axes, to find the integers that it needs. Fails if it is
    /// undefined at any.
    pub(crate) fn new(fit: &Fit, program: Program, axes: &[Span]) -> Option<Self> {
        let limits = std::iter::successors(Some(fit.reach), |&limit| {
            Some(if limit > 100 { limit / 10 } else { limit - 10 }).filter(|&limit| limit > 0)
        });
        for reach in limits {
            let (mut machine, mut has_wide_result) = (Machine::new(&program), false);
            let probed = probes(axes, reach).try_for_each(|point| {
                machine
                    .run(&point[..axes.len()])
                    .map(|value| has_wide_result |= value.unsigned_abs() >> 62 != 0)
            });
            match probed {
                Err(Failure::Overflow) => continue,
                // A condition may rule out the points at which it is undefined.
                Err(Failure::Undefined) if !fit.has_gaps => return None,
                _ => {}
            }
            return Some(Self {
                kind: fit.kind,
                text: fit.words.join("\n"),
                exceptions: fit.exceptions.clone(),
                reach: reach as u64,
                is_slow: reach == fit.reach,
                is_expression: fit.expression.is_some(),
                style: Style { is_wide: machine.has_been_wide() || probed.is_err(), has_wide_result },
                program,
                axes: axes.to_vec(),
            });
        }
        None
    }

    /// The family that it belongs to, such as `periodic`.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// The early positions that it lists one by one.
    pub fn exceptions(&self) -> &[Exception] {
        &self.exceptions
    }

    /// The largest coordinate at which its code is quick, and cannot overflow. That is 10^18 for most.
    pub fn reach(&self) -> u64 {
        self.reach
    }

    /// What it gives at a position: the value, or 1 if the first player wins and 0 if not. It gives
    /// nothing outside its ranges and its [reach](Self::reach).
    pub fn at(&self, position: &[u64]) -> Option<i128> {
        let is_inside = |(axis, &at): (&Span, &u64)| {
            (axis.first..=axis.last.unwrap_or(u64::MAX).min(self.reach)).contains(&at)
        };
        (position.len() == self.axes.len() && self.axes.iter().zip(position).all(is_inside)).then_some(())?;
        Machine::new(&self.program).run(&position.iter().map(|&at| at as i64).collect::<Vec<_>>()).ok()
    }

    /// A Python function that gives what [`at`](Self::at) does, and the least and greatest of each argument.
    #[doc(hidden)]
    pub fn portable(&self) -> (String, Vec<(u64, u64)>) {
        let bounds = |axis: &Span| (axis.first, axis.last.unwrap_or(u64::MAX).min(self.reach));
        (self.code(Language::Python, &[]), self.axes.iter().map(bounds).collect())
    }

    pub(crate) fn code(&self, language: Language, comment: &[String]) -> String {
        self.program.print(language, self.style, comment)
    }

    /// Its text, where that says more than its code.
    pub(crate) fn explanation(&self) -> impl Iterator<Item = String> {
        let is_needed = !self.is_expression
            && !["formula", "periodic", "tiling"].contains(&self.kind)
            && self.text.lines().count() <= 8;
        self.text.lines().filter(move |_| is_needed).map(|line| format!("  {line}"))
    }

    /// A sentence on how far its code can be used.
    pub(crate) fn limit(&self, language: Language) -> Option<String> {
        let reach = match self.reach.ilog10() {
            power @ 4.. => format!("10^{power}"),
            _ => grouped(self.reach),
        };
        match (self.is_slow, language) {
            (true, _) if self.reach < FAR as u64 => Some(format!("It gets slow past {reach}.")),
            (false, Language::Python) => None,
            (false, _) => Some(format!("It may overflow past {reach}.")),
            (true, _) => Some(format!("It takes arguments up to {reach}.")),
        }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Points whose coordinates are least, greatest, next to a power of two, or random.
fn probes(axes: &[Span], reach: i64) -> impl Iterator<Item = Point> + '_ {
    let mut rng = fastrand::Rng::with_seed(1);
    let power = 1 << reach.ilog2();
    (0..PROBES).map(move |probe| {
        let mut point = Point::default();
        for (index, (coordinate, axis)) in point.iter_mut().zip(axes).enumerate() {
            let choices = [reach, 0, axis.first as i64 + 1, reach - 1, power, power - 1, rng.i64(0..=reach)];
            // The first probes are the corners.
            let choice =
                if probe >> axes.len() == 0 { probe >> index & 1 } else { rng.usize(..choices.len()) };
            *coordinate =
                choices[choice].min(axis.last.map_or(i64::MAX, |last| last as i64)).max(axis.first as i64);
        }
        point
    })
}

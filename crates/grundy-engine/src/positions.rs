//! The positions that a request asks about.

/// Positions in the order in which their values are wanted.
#[derive(Clone, Copy, Debug)]
pub enum Positions<'a> {
    /// A box, by the first and last value of each coordinate. The last coordinate runs fastest.
    Box(&'a [(u64, u64)]),
    /// Positions of this arity, one after another.
    List(usize, &'a [u64]),
}

/// Goes to the next point of a box, if there is one.
#[inline]
fn step(point: &mut [u64], ranges: &[(u64, u64)]) -> bool {
    let Some(axis) = (0..ranges.len()).rfind(|&axis| point[axis] < ranges[axis].1) else { return false };
    point[axis] += 1;
    for (coordinate, &(low, _)) in point.iter_mut().zip(ranges).skip(axis + 1) {
        *coordinate = low;
    }
    true
}

impl<'a> Positions<'a> {
    /// How many there are, or `u64::MAX` if there are more.
    pub fn count(self) -> u64 {
        match self {
            Self::Box(ranges) => {
                ranges.iter().fold(1, |count: u64, (low, high)| count.saturating_mul(high - low + 1))
            }
            Self::List(arity, coordinates) => (coordinates.len() / arity) as u64,
        }
    }

    /// Calls `visit` with each in turn, until it fails.
    #[inline]
    pub fn try_for_each<E>(self, mut visit: impl FnMut(&[u64]) -> Result<(), E>) -> Result<(), E> {
        let ranges = match self {
            Self::List(arity, coordinates) => return coordinates.chunks_exact(arity).try_for_each(visit),
            Self::Box(ranges) => ranges,
        };
        let mut position: Vec<u64> = ranges.iter().map(|range| range.0).collect();
        loop {
            visit(&position)?;
            if !step(&mut position, ranges) {
                return Ok(());
            }
        }
    }

    /// The same by runs of the last coordinate: `visit` gets the first position of each, and their number.
    #[inline]
    pub(crate) fn try_for_each_run<E>(
        self,
        mut visit: impl FnMut(&[u64], u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut firsts = Vec::new();
        let (firsts, length) = match self {
            Self::Box(&[ref outer @ .., (low, high)]) => {
                firsts.extend(outer.iter().chain([&(low, low)]));
                (Positions::Box(&firsts), high - low + 1)
            }
            _ => (self, 1),
        };
        firsts.try_for_each(|first| visit(first, length))
    }

    /// Each in turn. This allocates, which [`Self::try_for_each`] does not.
    pub fn points(self) -> Box<dyn Iterator<Item = Vec<u64>> + 'a> {
        match self {
            Self::Box(ranges) => Box::new(Self::points_between(ranges.to_vec())),
            Self::List(arity, coordinates) => Box::new(coordinates.chunks_exact(arity).map(<[_]>::to_vec)),
        }
    }

    /// The points of the box with these ranges.
    pub fn points_between(ranges: Vec<(u64, u64)>) -> impl Iterator<Item = Vec<u64>> {
        let first = ranges.iter().map(|range| range.0).collect();
        std::iter::successors(Some(first), move |point: &Vec<u64>| {
            let mut next = point.clone();
            if step(&mut next, &ranges) { Some(next) } else { None }
        })
    }

    /// The greatest value of each coordinate.
    pub fn far_corner(self) -> Vec<u64> {
        match self {
            Self::Box(ranges) => ranges.iter().map(|range| range.1).collect(),
            Self::List(arity, all) => (0..arity)
                .map(|axis| all.iter().skip(axis).step_by(arity).copied().max().unwrap_or(0))
                .collect(),
        }
    }

    /// One of them, at random.
    pub(crate) fn sample(self, random: &mut fastrand::Rng) -> Vec<u64> {
        match self {
            Self::Box(ranges) => ranges.iter().map(|&(low, high)| random.u64(low..=high)).collect(),
            Self::List(arity, coordinates) => {
                let chosen = random.usize(..coordinates.len() / arity);
                coordinates[chosen * arity..][..arity].to_vec()
            }
        }
    }

    /// One at which the sum of `weights[axis] * coordinate` is greatest, and among those a large one.
    pub(crate) fn extreme(self, weights: &[i8]) -> Vec<u64> {
        match self {
            Self::Box(ranges) => ranges
                .iter()
                .zip(weights)
                .map(|(range, &weight)| if weight < 0 { range.0 } else { range.1 })
                .collect(),
            Self::List(arity, coordinates) => {
                let positions = coordinates.chunks_exact(arity);
                positions
                    .max_by_key(|position| (weighted(weights, position), *position))
                    .unwrap_or_default()
                    .to_vec()
            }
        }
    }
}

/// The sum of `weights[axis] * position[axis]`.
#[inline]
pub(crate) fn weighted(weights: &[i8], position: &[u64]) -> i128 {
    weights
        .iter()
        .zip(position)
        .map(|(&weight, &coordinate)| i128::from(weight) * i128::from(coordinate))
        .sum()
}

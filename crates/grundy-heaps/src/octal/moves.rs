//! Moves of a given value, from heaps of any size.

use grundy_core::{Flow, Stop};

use super::Sequence;
use crate::{HeapGame, Leaves, taken};

impl Sequence {
    /// Calls `attempt` with each size in `first..=last` for the smallest heap of a move. It says whether
    /// it found one. Past the preperiod, a whole period without any means that there are no more.
    fn each_smallest(
        &mut self,
        first: u64,
        last: u64,
        mut attempt: impl FnMut(&mut Self, u64) -> Result<bool, Stop>,
    ) -> Flow {
        let (mut latest, period) =
            self.proved.map_or((0, u64::MAX), |repeat| (repeat.preperiod.max(first), repeat.period));
        for size in first..=last {
            if size.saturating_sub(latest) > period {
                break;
            }
            self.ticker.spend(10)?;
            if attempt(self, size)? {
                latest = latest.max(size);
            }
        }
        Ok(())
    }

    /// Visits the splits of `rest` in two heaps of at least `least`. Returns whether there were any.
    fn pairs(&mut self, rest: u64, least: u64, target: u64, visit: Leaves) -> Result<bool, Stop> {
        let mut any = false;
        self.each_smallest(least, self.code.half(rest), |sequence, a| {
            let fits = sequence.known(a) ^ sequence.known(rest - a) == target;
            any |= fits;
            if fits { visit(&[a, rest - a]).map(|()| true) } else { Ok(false) }
        })?;
        Ok(any)
    }
}

impl HeapGame for Sequence {
    #[inline]
    fn value(&mut self, heap: u64) -> Result<u64, Stop> {
        self.reach(heap).map(|()| self.known(heap))
    }

    fn computed_value(&self, heap: u64) -> Option<u64> {
        (heap < self.computed()).then(|| self.known(heap))
    }

    fn moves_to(&mut self, heap: u64, target: u64, visit: Leaves) -> Flow {
        self.reach(heap)?;
        let [whole, one, two, three] =
            [0, 1, 2, 3].map(|heaps| self.code.rests(heaps, heap).collect::<Vec<_>>());
        whole.iter().filter(|_| target == 0).try_for_each(|_| visit(&[]))?;
        one.into_iter().filter(|&rest| self.known(rest) == target).try_for_each(|rest| visit(&[rest]))?;
        two.into_iter().try_for_each(|rest| self.pairs(rest, 1, target, visit).map(drop))?;
        three.into_iter().try_for_each(|rest| {
            self.each_smallest(1, rest / 3, |sequence, a| {
                sequence
                    .pairs(rest - a, a, target ^ sequence.known(a), &mut |pair| visit(&[a, pair[0], pair[1]]))
            })
        })
    }

    fn last_rare(&self, last: u64) -> Option<u64> {
        self.last_rare_heap(last)
    }

    fn allows(&self, heap: u64, leaves: &[u64]) -> bool {
        let takes = self
            .code
            .takes
            .get(leaves.len())
            .filter(|_| !(self.code.unequal && leaves.first() == leaves.last()));
        takes.zip(taken(heap, leaves)).is_some_and(|(takes, take)| takes.contains(&take))
    }
}

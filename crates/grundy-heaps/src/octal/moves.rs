//! Moves of a given value, from heaps of any size.

use grundy_core::{Flow, Stop};

use super::Sequence;
use crate::{HeapGame, Leaves, taken};

impl Sequence {
    /// Calls `attempt` with each size in `first..=last` for the smallest heap of a move. `attempt` says
    /// whether it found a move. Past the preperiod, a whole period without any means that there are no more.
    fn each_smallest(
        &mut self,
        first: u64,
        last: u64,
        mut attempt: impl FnMut(&mut Self, u64) -> Result<bool, Stop>,
    ) -> Flow {
        let period = self.proved.map_or(u64::MAX, |repeat| repeat.period);
        let mut latest = self.proved.map_or(0, |repeat| repeat.preperiod.max(first));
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
            if fits {
                any = true;
                visit(&[a, rest - a])?;
            }
            Ok(fits)
        })?;
        Ok(any)
    }
}

impl HeapGame for Sequence {
    #[inline]
    fn value(&mut self, heap: u64) -> Result<u64, Stop> {
        self.reach(heap)?;
        Ok(self.known(heap))
    }

    fn computed_value(&self, heap: u64) -> Option<u64> {
        if heap < self.computed() { Some(self.known(heap)) } else { None }
    }

    fn moves_to(&mut self, heap: u64, target: u64, visit: Leaves) -> Flow {
        self.reach(heap)?;
        let [whole, one, two, three] =
            [0, 1, 2, 3].map(|heaps| self.code.rests(heaps, heap).collect::<Vec<_>>());
        if target == 0 {
            for _ in whole {
                visit(&[])?;
            }
        }
        for rest in one {
            if self.known(rest) == target {
                visit(&[rest])?;
            }
        }
        for rest in two {
            self.pairs(rest, 1, target, visit)?;
        }
        for rest in three {
            self.each_smallest(1, rest / 3, |sequence, a| {
                let pair_target = target ^ sequence.known(a);
                sequence.pairs(rest - a, a, pair_target, &mut |pair| visit(&[a, pair[0], pair[1]]))
            })?;
        }
        Ok(())
    }

    fn last_rare(&self, last: u64) -> Option<u64> {
        self.last_rare_heap(last)
    }

    fn allows(&self, heap: u64, leaves: &[u64]) -> bool {
        if self.code.unequal && leaves.first() == leaves.last() {
            return false;
        }
        let Some(takes) = self.code.takes.get(leaves.len()) else { return false };
        taken(heap, leaves).is_some_and(|take| takes.contains(&take))
    }
}

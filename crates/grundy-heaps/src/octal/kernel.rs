//! Computes the values of a take-and-break game, for one width of value.

use grundy_base::{Exhausted, Lease, Meter, Ticker};

use super::ahead::Ahead;
use super::code::Code;
use super::predict::{self, predict};
use super::sparse::Space;
use super::triples::Triples;
use super::value::{Value, any_pair, mark_all};
use super::verify::{Check, Witnesses};

/// Heaps that are computed one by one before the caller gets a turn.
const BATCH: usize = 256;
/// Speculation starts this long after twice the last rare heap, and takes at most so many heaps at once.
const QUIET: usize = 2_048;
/// Marks are made ahead when there are at least so many rare heaps, and at most so many values.
const MARKED_AHEAD: (usize, usize) = (1_024, 1 << 14);
const LONGEST_PREDICTION: usize = 1 << 17;

/// The values, and the first half of them backwards, so that splits are read in one direction.
#[derive(Debug)]
struct Table<T> {
    values: Vec<T>,
    /// Heap `a` is at `mirror.len() - a`.
    mirror: Vec<T>,
    mirrored: usize,
}

impl<T: Value> Table<T> {
    /// Mirrors what the splits of `heap` need.
    fn mirror_for(&mut self, heap: usize) {
        let len = self.mirror.len();
        while self.mirrored < (heap / 2).min(len).min(self.values.len().saturating_sub(1)) {
            self.mirrored += 1;
            self.mirror[len - self.mirrored] = self.values[self.mirrored];
        }
    }

    /// Whether a heap has a split in two of this value. The work is added to `steps`.
    #[inline]
    fn has_split(&self, code: &Code, heap: usize, value: usize, portable: bool, steps: &mut usize) -> bool {
        // The takes go in turn, over growing stretches, since any of them may have the value.
        let mut first = 0;
        let mut stretch = 2_048;
        while first < heap / 2 {
            for rest in code.rests(2, heap as u64) {
                let half = code.half(rest) as usize;
                let rest = rest as usize;
                let near = first.min(half);
                let far = half.min(first + stretch);
                let small = &self.mirror[self.mirror.len() - far..self.mirror.len() - near];
                let (found, read) =
                    any_pair(small, &self.values[rest - far..rest - near], T::new(value), portable);
                *steps += 8 + read * size_of::<T>() / 64;
                if found {
                    return true;
                }
            }
            first = first + stretch;
            stretch = 2 * stretch;
        }
        false
    }
}

#[derive(Debug)]
pub(super) struct Kernel<T> {
    code: Code,
    table: Table<T>,
    /// The values from here on are predictions that have not been checked.
    known: usize,
    /// A power of two above every value.
    size: usize,
    space: Option<Space>,
    witnesses: Option<Witnesses>,
    ahead: Ahead,
    /// When to look for a better space.
    next_review: usize,
    triples: Triples,
    pub portable: bool,
    threads: usize,
    /// For the table, and for all else.
    leases: [Lease; 2],
}

/// A value needs a wider type.
pub(super) struct Outgrown;

impl<T: Value> Kernel<T> {
    /// A kernel that goes on from these values.
    pub fn new(code: Code, values: Vec<T>, meter: &Meter) -> Result<Self, Exhausted> {
        let leases = [meter.lease((values.capacity() * size_of::<T>()) as u64)?, meter.empty_lease()];
        let size = (values.iter().fold(T::new(0), |all, &value| all | value).get() + 1).next_power_of_two();
        let known = values.len();
        let table = Table { values, mirror: Vec::new(), mirrored: 0 };
        let threads = meter.threads();
        let triples = Triples::default();
        Ok(Self {
            code,
            table,
            known,
            size,
            space: None,
            witnesses: None,
            ahead: Ahead::default(),
            next_review: 64,
            triples,
            portable: false,
            threads,
            leases,
        })
    }

    #[inline]
    pub fn values(&self) -> &[T] {
        &self.table.values[..self.known]
    }

    pub fn widened<U: Value>(&mut self, meter: &Meter) -> Result<Kernel<U>, Exhausted> {
        self.table.mirror = Vec::new();
        self.table.mirrored = 0;
        let wider = self.values().iter().map(|value| U::new(value.get())).collect();
        Ok(Kernel { portable: self.portable, ..Kernel::new(self.code.clone(), wider, meter)? })
    }

    /// The last rare heap among the first `count`, if they have a sparse space.
    pub fn last_rare(&self, count: usize) -> Option<usize> {
        Space::find(&self.code, &self.values()[..count], self.size)
            .map(|space| space.last_rare())
            .filter(|&heap| heap > 0)
    }

    /// Makes room for `count` values, and for a quarter more each time that it must.
    fn reserve(&mut self, count: usize, goal: usize) -> Result<(), Exhausted> {
        let Table { values, mirror, mirrored } = &mut self.table;
        let splits = !self.code.takes[2].is_empty();
        if values.capacity() < count || (splits && mirror.len() < count / 2) {
            let room = (count + count / 4).max(4_096).min(goal).max(count).max(values.capacity());
            let half = if splits { room / 2 } else { 0 };
            self.leases[0].resize(((room + half) * size_of::<T>()) as u64)?;
            *mirror = Vec::new();
            *mirrored = 0;
            values.reserve_exact(room - values.len());
            *mirror = bytemuck::zeroed_vec(half);
        }
        Ok(())
    }

    /// Finds some more values, but none from heap `goal` on, which must be below 2^32 if heaps split.
    pub fn advance(&mut self, goal: usize, ticker: &mut Ticker) -> Result<Result<(), Outgrown>, Exhausted> {
        let before = self.known;
        if before >= self.next_review {
            self.table.values.truncate(before);
            self.space = Space::find(&self.code, self.values(), self.size);
            self.ahead = Ahead::default();
            self.witnesses = None;
            self.next_review = if before < 1 << 20 { before + before / 2 } else { 4 * before };
        }
        let quiet = self
            .space
            .as_ref()
            .map_or(0, |space| before.saturating_sub(2 * space.last_rare()))
            .saturating_sub((self.code.largest_take() as usize).saturating_mul(4));
        let mut result = Ok(());
        if quiet < QUIET
            || self.size > predict::LARGEST_SIZE
            || !self.speculate((quiet / 4).min(LONGEST_PREDICTION), goal, ticker)?
        {
            result = self.batch(goal, ticker)?;
        }
        ticker.advance((self.known - before) as u64);
        Ok(result)
    }

    /// Computes some heaps one by one, while marks are made for the next batch if that pays.
    fn batch(&mut self, goal: usize, ticker: &mut Ticker) -> Result<Result<(), Outgrown>, Exhausted> {
        self.table.values.truncate(self.known);
        let end = goal.min(self.known + BATCH);
        let size = self.size;
        let largest = self.code.largest_take() as usize;
        self.reserve(end, goal)?;
        let many = |space: &&Space| {
            space.rare.len() >= MARKED_AHEAD.0.max(end / BATCH) && size <= MARKED_AHEAD.1 && largest <= BATCH
        };
        // The other thread reads copies, since this one goes on adding to both.
        let copies =
            self.space.as_ref().filter(many).map(|space| (space.rare.clone(), self.values().to_vec()));
        let (rare, values) = copies.unwrap_or_default();
        let mut ahead = Ahead::default();
        if !rare.is_empty() {
            self.leases[1]
                .resize((2 * size_of_val(&rare[..]) + size_of_val(&values[..]) + 4 * BATCH * size) as u64)?;
            ahead = Ahead::new(&rare, values.len(), end - largest..end + BATCH, size);
        }
        let job = ahead.job(&rare, &values);
        let ((), result) = both(self.threads > 1 && !rare.is_empty(), &job, || {
            let mut marks = Vec::new();
            let mut result = Ok(());
            while self.known < end && result.is_ok() {
                let mut steps = 20;
                let value = self.mex(&mut marks, &mut steps)?;
                result = self.push(value);
                ticker.spend(steps as u64)?;
            }
            job();
            Ok(result)
        });
        drop(job);
        self.ahead = ahead;
        result
    }

    fn push(&mut self, value: usize) -> Result<(), Outgrown> {
        if value >= T::BOUND {
            return Err(Outgrown);
        }
        if value >= self.size {
            self.size = 2 * self.size;
            self.witnesses = None;
        }
        self.space.iter_mut().for_each(|space| space.note(self.known, value));
        self.table.values.push(T::new(value));
        self.known += 1;
        Ok(())
    }

    /// The value of the next heap.
    fn mex(&mut self, marks: &mut Vec<u8>, steps: &mut usize) -> Result<usize, Exhausted> {
        let heap = self.known;
        self.table.mirror_for(heap);
        let code = &self.code;
        let table = &self.table;
        let values = &self.table.values[..];
        marks.clear();
        marks.resize(self.size, 0);
        code.rests(0, heap as u64)
            .chain(code.rests(1, heap as u64))
            .for_each(|rest| marks[values[rest as usize].get()] = 0xff);
        for rest in code.rests(3, heap as u64) {
            *steps += self.triples.mark(values, rest as usize, marks, &mut self.leases[1])?;
        }
        for rest in code.rests(2, heap as u64) {
            let half = code.half(rest) as usize;
            let values = &values[..rest as usize];
            if let Some(Space { rare, .. }) = &self.space {
                let rare = &rare[..rare.partition_point(|rare| (rare.0 as usize) < values.len())];
                let zero = marks[0];
                self.ahead
                    .mark(values.len(), rare, marks)
                    .into_iter()
                    .for_each(|rest| Space::mark(rest, values, marks));
                // That may have split a heap in equal halves. Zero is a rare value, so it is searched for.
                marks[0] = if code.unequal { zero } else { marks[0] };
                *steps += rare.len() / 2;
            }
            // Most values are found sooner by marking a few splits than by a search for each.
            let first = half.min(3 * self.size / code.takes[2].len());
            let small = table.mirror[table.mirror.len() - first..].as_chunks::<8>().0;
            for (a, b) in small.iter().zip(values[values.len() - first..].as_chunks::<8>().0) {
                mark_all::<8>(std::array::from_fn(|lane| (a[lane] ^ b[lane]).get()), marks);
            }
            *steps += first / 2;
        }
        let is_listed = |value| {
            self.space
                .as_ref()
                .is_some_and(|space| space.is_common(heap, value) && !(code.unequal && value == 0))
        };
        let mut from = 0;
        while let Some(value) = memchr::memchr(0, &marks[from..]).map(|offset| from + offset) {
            if code.takes[2].is_empty()
                || is_listed(value)
                || !table.has_split(code, heap, value, self.portable, steps)
            {
                return Ok(value);
            }
            from = value + 1;
        }
        Ok(self.size)
    }

    /// Checks the last predictions while it makes `count` more, on two threads if it may. Returns false if
    /// the next heap must be computed by itself.
    fn speculate(&mut self, count: usize, goal: usize, ticker: &mut Ticker) -> Result<bool, Exhausted> {
        let pending = self.known..self.table.values.len();
        let count = count.min(goal.saturating_sub(pending.end));
        self.reserve(pending.end + count, goal)?;
        self.table.mirror_for(pending.end);
        let Self { code, table, space: Some(space), witnesses, size, portable, .. } = self else {
            return Ok(false);
        };
        let code = &*code;
        let space = &*space;
        let size = *size;
        let portable = *portable;
        let witnesses =
            &*witnesses.get_or_insert_with(|| Witnesses::choose(code, &table.values[..pending.start], size));
        self.leases[1].resize(
            (witnesses.bytes(pending.len()) + (space.last_rare() + 2 * count) * size_of::<T>()) as u64,
        )?;
        let values = &table.values[..];
        let has_option = |heap: usize, value| {
            code.rests(1, heap as u64).any(|rest| values[rest as usize].get() == value)
                || table.has_split(code, heap, value, portable, &mut 0)
        };
        let check = || {
            Check { space, witnesses, values, has_option: &has_option, portable }.first_wrong(pending.clone())
        };
        let more = || predict(code, space, values, size, count, portable);
        let (right, more) = both(self.threads > 1 && count > 0, check, more);
        let steps = count * (20 + space.rare.len() / 2);
        self.known = right;
        let goes_on = right == pending.end && !(more.is_empty() && pending.is_empty());
        if goes_on {
            self.table.values.extend(more);
        } else {
            self.table.mirrored = self.table.mirrored.min(right - 1);
        }
        ticker.spend(steps as u64)?;
        Ok(goes_on)
    }
}

/// Runs two jobs, the first on a thread of its own if that is wanted and the system has one to give.
fn both<A: Send, B>(parallel: bool, aside: impl Fn() -> A + Sync, here: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let helper = parallel.then(|| std::thread::Builder::new().spawn_scoped(scope, &aside).ok()).flatten();
        let own = here();
        (
            helper.map_or_else(&aside, |helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }),
            own,
        )
    })
}

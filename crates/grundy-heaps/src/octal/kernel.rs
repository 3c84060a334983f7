//! Computes the values of a take-and-break game, for one width of value.
//!
//! ```text
//! value(heap):
//!     mark the options of no heap, one heap and three heaps
//!     mark the splits that have a rare heap, if there is a sparse space, and a few others
//!     for each unmarked value, from 0 up:
//!         if it is common, or no split has it: return it
//! ```
//!
//! Once no rare heap has appeared for a long time, the kernel *speculates* instead. It [`predict`]s a run of
//! values while it [verifies](super::verify) the run before, and takes back everything from a wrong one on.

use grundy_base::{Exhausted, Instructions, Lease, Meter, Ticker};

use super::ahead::Ahead;
use super::code::Code;
use super::predict::{self, predict};
use super::sparse::Space;
use super::table::Table;
use super::triples::Triples;
use super::value::{Value, mark_all};
use super::verify::{Verifier, Witnesses};

/// Heaps that are computed one by one before the caller gets a turn.
const BATCH: usize = 256;
/// Speculation starts this long after twice the last rare heap.
const QUIET: usize = 2_048;
/// The most heaps that are predicted at once.
const LONGEST_PREDICTION: usize = 1 << 17;
/// Marks are made ahead only for at least so many rare heaps, and at most so many values.
const AHEAD_LEAST_RARE: usize = 1_024;
const AHEAD_LARGEST_SIZE: usize = 1 << 14;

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
    pub instructions: Instructions,
    threads: usize,
    table_lease: Lease,
    /// For all but the table.
    scratch_lease: Lease,
}

/// A value needs a wider type.
pub(super) struct Outgrown;

impl<T: Value> Kernel<T> {
    /// A kernel that goes on from these values.
    pub fn new(code: Code, values: Vec<T>, meter: &Meter) -> Result<Self, Exhausted> {
        let table_lease = meter.lease((values.capacity() * size_of::<T>()) as u64)?;
        let all_bits = values.iter().fold(T::new(0), |all, &value| all | value);
        Ok(Self {
            code,
            known: values.len(),
            table: Table { values, mirror: Vec::new(), mirrored: 0 },
            size: (all_bits.get() + 1).next_power_of_two(),
            space: None,
            witnesses: None,
            ahead: Ahead::default(),
            next_review: 64,
            triples: Triples::default(),
            instructions: Instructions::Fastest,
            threads: meter.threads(),
            table_lease,
            scratch_lease: meter.empty_lease(),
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
        Ok(Kernel { instructions: self.instructions, ..Kernel::new(self.code.clone(), wider, meter)? })
    }

    /// The last rare heap among the first `count`, if they have a sparse space.
    pub fn last_rare(&self, count: usize) -> Option<usize> {
        let space = Space::find(&self.code, &self.values()[..count], self.size)?;
        space.rare.last().map(|&(heap, _)| heap as usize)
    }

    /// Makes room for `count` values, and for a quarter more each time that the table must grow.
    fn reserve(&mut self, count: usize, goal: usize) -> Result<(), Exhausted> {
        let Table { values, mirror, mirrored } = &mut self.table;
        let splits = !self.code.takes[2].is_empty();
        if values.capacity() < count || (splits && mirror.len() < count / 2) {
            let room = (count + count / 4).max(4_096).min(goal).max(count).max(values.capacity());
            let half = if splits { room / 2 } else { 0 };
            self.table_lease.resize(((room + half) * size_of::<T>()) as u64)?;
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
            self.review_space();
        }
        let quiet = self.quiet_heaps();
        let may_speculate = quiet >= QUIET && self.size <= predict::LARGEST_SIZE;
        let speculated =
            may_speculate && self.speculate((quiet / 4).min(LONGEST_PREDICTION), goal, ticker)?;
        let result = if speculated { Ok(()) } else { self.batch(goal, ticker)? };
        ticker.advance((self.known - before) as u64);
        Ok(result)
    }

    /// Chooses the sparse space anew, and drops all that was made for the old one.
    fn review_space(&mut self) {
        let known = self.known;
        self.table.values.truncate(known);
        self.space = Space::find(&self.code, self.values(), self.size);
        self.ahead = Ahead::default();
        self.witnesses = None;
        self.next_review = if known < 1 << 20 { known + known / 2 } else { 4 * known };
    }

    /// How far the table is past the last heap that can split into two rare ones, less a margin.
    fn quiet_heaps(&self) -> usize {
        let Some(space) = &self.space else { return 0 };
        let margin = (self.code.largest_take() as usize).saturating_mul(4);
        self.known.saturating_sub(2 * space.rare.largest()).saturating_sub(margin)
    }

    /// Computes some heaps one by one, while marks are made for the next batch if that pays.
    fn batch(&mut self, goal: usize, ticker: &mut Ticker) -> Result<Result<(), Outgrown>, Exhausted> {
        self.table.values.truncate(self.known);
        let end = goal.min(self.known + BATCH);
        let size = self.size;
        let largest = self.code.largest_take() as usize;
        self.reserve(end, goal)?;
        let pays = |space: &Space| {
            space.rare.len() >= AHEAD_LEAST_RARE.max(end / BATCH)
                && size <= AHEAD_LARGEST_SIZE
                && largest <= BATCH
        };
        // The other thread reads copies, since this one goes on adding to both.
        let (rare, values) = match &self.space {
            Some(space) if pays(space) => (space.rare.clone(), self.values().to_vec()),
            _ => Default::default(),
        };
        let mut ahead = Ahead::default();
        if !rare.is_empty() {
            let bytes = 2 * size_of_val(&rare[..]) + size_of_val(&values[..]) + 4 * BATCH * size;
            self.scratch_lease.resize(bytes as u64)?;
            ahead = Ahead::new(&rare, values.len(), end - largest..end + BATCH, size);
        }
        let job = ahead.job(&rare, &values);
        let threads = if rare.is_empty() { 1 } else { self.threads };
        let ((), result) = both(threads, &job, || {
            let mut marks = Vec::new();
            let mut result = Ok(());
            while self.known < end && result.is_ok() {
                let mut steps = 20;
                let value = self.mex(&mut marks, &mut steps)?;
                result = self.push(value);
                ticker.spend(steps as u64)?;
            }
            // This thread helps with whatever is left of the marks.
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
            self.size *= 2;
            self.witnesses = None;
        }
        if let Some(space) = &mut self.space {
            space.note(self.known, value);
        }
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
            *steps += self.triples.mark(values, rest as usize, marks, &mut self.scratch_lease)?;
        }
        for rest in code.rests(2, heap as u64) {
            let half = code.half(rest) as usize;
            let values = &values[..rest as usize];
            if let Some(Space { rare, .. }) = &self.space {
                let fitting = rare.count_below(values.len());
                let zero = marks[0];
                let left = self.ahead.mark(values.len(), fitting, marks);
                left.into_iter().for_each(|part| rare.mark(part, values, marks));
                if code.unequal {
                    // Those marks may include a split in equal halves. Zero is a rare value, so it is searched for.
                    marks[0] = zero;
                }
                *steps += fitting / 2;
            }
            // Most values are found sooner by marking a few splits than by a search for each.
            let first = half.min(3 * self.size / code.takes[2].len());
            let (smaller, _) = table.mirror[table.mirror.len() - first..].as_chunks::<8>();
            let (larger, _) = values[values.len() - first..].as_chunks::<8>();
            for (a, b) in smaller.iter().zip(larger) {
                mark_all::<8>(std::array::from_fn(|lane| (a[lane] ^ b[lane]).get()), marks);
            }
            *steps += first / 2;
        }
        // Whether every split of this value has been marked, so that a search could find no other.
        let is_listed = |value| match &self.space {
            Some(space) => space.is_common(heap, value) && !(code.unequal && value == 0),
            None => false,
        };
        let mut from = 0;
        while let Some(value) = memchr::memchr(0, &marks[from..]).map(|offset| from + offset) {
            if code.takes[2].is_empty()
                || is_listed(value)
                || !table.has_split(code, heap, value, self.instructions, steps)
            {
                return Ok(value);
            }
            from = value + 1;
        }
        Ok(self.size)
    }

    /// Verifies the last predictions while making `count` more, on two threads if the budget has them.
    /// Returns false if the next heap must be computed by itself.
    fn speculate(&mut self, count: usize, goal: usize, ticker: &mut Ticker) -> Result<bool, Exhausted> {
        let pending = self.known..self.table.values.len();
        let count = count.min(goal.saturating_sub(pending.end));
        self.reserve(pending.end + count, goal)?;
        self.table.mirror_for(pending.end);
        let Self { code, table, space: Some(space), witnesses, size, instructions, .. } = self else {
            return Ok(false);
        };
        let code = &*code;
        let space = &*space;
        let size = *size;
        let instructions = *instructions;
        let witnesses =
            &*witnesses.get_or_insert_with(|| Witnesses::choose(code, &table.values[..pending.start], size));
        let bytes = witnesses.bytes(pending.len()) + (space.rare.largest() + 2 * count) * size_of::<T>();
        self.scratch_lease.resize(bytes as u64)?;
        let values = &table.values[..];
        let has_option = |heap: usize, value| {
            code.rests(1, heap as u64).any(|rest| values[rest as usize].get() == value)
                || table.has_split(code, heap, value, instructions, &mut 0)
        };
        let verifier = Verifier { space, witnesses, values, has_option: &has_option, instructions };
        let threads = if count == 0 { 1 } else { self.threads };
        let (right, more) = both(
            threads,
            || verifier.first_wrong(pending.clone()),
            || predict(code, space, values, size, count, instructions),
        );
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

/// Runs two jobs. `aside` gets a thread of its own if `threads` allows a second and the system has one to
/// give. Otherwise it runs after `here`.
fn both<A: Send, B>(threads: usize, aside: impl Fn() -> A + Sync, here: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let helper =
            if threads > 1 { std::thread::Builder::new().spawn_scoped(scope, &aside).ok() } else { None };
        let own = here();
        let other = match helper {
            Some(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => aside(),
        };
        (other, own)
    })
}

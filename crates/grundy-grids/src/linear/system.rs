//! Linear equations modulo any number.
//!
//! Howell's form is an echelon form in which, whenever a multiple of a row has a zero in place of its
//! pivot, that multiple is a combination of the later rows. Reduction then decides membership of the
//! span just as it does over a field, and the rows with late pivots generate all that starts with zeros.

use grundy_base::{Exhausted, Lease, Ticker};

use super::{Modulus, Vector};

/// One of a list that generates a group. Taking each from 0 to `order - 1` times gives every member once.
#[derive(Clone, Debug)]
pub(crate) struct Generator<V = Vec<u8>> {
    pub vector: V,
    pub order: u8,
}

/// The equations `M u + rest = 0`, ready for any `rest`.
pub(crate) struct System {
    modulus: Modulus,
    equations: usize,
    /// By pivot, Howell's form of the vectors `(M u, u)`. Each pivot divides the modulus.
    rows: Vec<Option<Vector>>,
    /// Every row is zero from here on.
    used: usize,
    batch: Vec<Vector>,
    _lease: Lease,
}

/// Columns are reduced this many at a time, so that each row comes from memory once for them all.
const BATCH: usize = 32;

impl System {
    /// A system whose columns are yet to be added.
    pub fn new(
        modulus: Modulus,
        equations: usize,
        unknowns: usize,
        ticker: &Ticker,
    ) -> Result<Self, Exhausted> {
        let len = equations + unknowns;
        let lease = ticker.meter().lease(8 * unknowns as u64 * Vector::words_for(modulus, len) as u64)?;
        ticker.meter().restart_count(Some(unknowns as u64));
        Ok(Self {
            modulus,
            equations,
            rows: vec![None; len],
            used: equations,
            batch: Vec::new(),
            _lease: lease,
        })
    }

    /// Adds the column of `M` for the next unknown. The system is ready once all have been added.
    pub fn add(&mut self, column: &[u8], ticker: &mut Ticker) -> Result<(), Exhausted> {
        let mut vector = Vector::padded(self.modulus, column, self.rows.len());
        vector.add_at(self.used, 1);
        self.used += 1;
        self.batch.push(vector);
        ticker.advance(1);
        if self.batch.len() < BATCH && self.used < self.rows.len() {
            return Ok(());
        }
        let mut batch = std::mem::take(&mut self.batch);
        for at in 0..self.used {
            ticker.spend((batch.len() * (1 + Vector::words_for(self.modulus, self.used - at) / 8)) as u64)?;
            let mut next = 0;
            while let Some(vector) = batch.get_mut(next) {
                match (vector.get(at), &self.rows[at]) {
                    (0, _) => {}
                    (digit, Some(row)) if digit % row.get(at) == 0 => self.lower(vector, row, at),
                    _ => {
                        let left = self.install(batch.swap_remove(next), at);
                        batch.extend(left);
                        continue;
                    }
                }
                next += 1;
            }
        }
        Ok(())
    }

    /// Takes from `vector` the multiple of `row` that leaves the least digit at the pivot.
    fn lower(&self, vector: &mut Vector, row: &Vector, pivot: usize) {
        vector.add_within(pivot..self.used, row, self.modulus.negate(vector.get(pivot) / row.get(pivot)));
    }

    /// Lets `vector` lessen a pivot, or be the first there. Returns what is left to add.
    fn install(&mut self, mut vector: Vector, at: usize) -> Vec<Vector> {
        let mut left = Vec::new();
        if let Some(mut other) = self.rows[at].take() {
            // Euclid's algorithm on the two pivots.
            while other.get(at) != 0 {
                self.lower(&mut vector, &other, at);
                std::mem::swap(&mut vector, &mut other);
            }
            left.push(other);
        }
        let units = (1..self.modulus.get()).filter(|&digit| self.modulus.inverse(digit).is_some());
        let unit = units.min_by_key(|unit| self.modulus.reduce(unit * vector.get(at))).unwrap_or(1);
        let row = vector.times(unit);
        if row.get(at) > 1 {
            left.push(row.times(self.modulus.get() / row.get(at)));
        }
        self.rows[at] = Some(row);
        left
    }

    /// Some `u` with `M u + rest = 0`.
    pub fn solve(&self, rest: &[u8]) -> Option<Vec<u8>> {
        let mut vector = Vector::padded(self.modulus, rest, self.rows.len());
        for (at, row) in self.rows[..self.equations].iter().enumerate() {
            row.iter().for_each(|row| self.lower(&mut vector, row, at));
            if vector.get(at) != 0 {
                return None;
            }
        }
        Some(vector.digits(self.equations..self.rows.len()))
    }

    /// How many generators the solutions of `M u = 0` have. Modulo a prime, that is the nullity.
    pub fn freedom(&self) -> usize {
        self.rows[self.equations..].iter().flatten().count()
    }

    /// The solutions of `M u = 0`. Those from any one onwards generate a subgroup.
    pub fn kernel(&self) -> impl Iterator<Item = Generator> {
        let rows = self.rows.iter().enumerate().skip(self.equations);
        rows.filter_map(|(at, row)| {
            let row = row.as_ref()?;
            Some(Generator {
                vector: row.digits(self.equations..row.len()),
                order: self.modulus.get() / row.get(at),
            })
        })
    }
}

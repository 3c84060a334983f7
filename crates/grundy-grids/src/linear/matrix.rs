//! Square matrices, for jumping over many equal steps.

use grundy_base::{Exhausted, Ticker};

use super::{Vector, vector};

/// Two words of each sum of some of four images.
type Sums = [[u64; 2]; 16];

/// A linear map, as the images of the unit vectors.
pub(crate) struct Matrix {
    images: Vec<Vector>,
    /// Modulo 2: for each pair of words, the sums of each four images (the method of four Russians).
    bands: Vec<Vec<Sums>>,
}

fn xor(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

impl Matrix {
    /// The most bytes that it takes for each word of an image.
    pub const BYTES: usize = 48;

    pub fn new(images: Vec<Vector>) -> Self {
        let sums = |four: &[Vector], at: usize| {
            let mut sums: Sums = [[0; 2]; 16];
            for subset in 1..1 << four.len() {
                let words = four[usize::trailing_zeros(subset) as usize].words();
                sums[subset] =
                    xor(sums[subset & (subset - 1)], [words[at], words.get(at + 1).copied().unwrap_or(0)]);
            }
            sums
        };
        let words = if images[0].modulus().is_two() { images[0].words().len() } else { 0 };
        let bands = (0..words).step_by(2).map(|at| images.chunks(4).map(|four| sums(four, at)).collect());
        Self { bands: bands.collect(), images }
    }

    /// About the steps of one [`Self::apply`].
    pub fn cost(&self) -> u64 {
        (self.images.len() * self.images[0].words().len() / 4) as u64
    }

    /// Overwrites `image`.
    pub fn apply(&self, vector: &Vector, image: &mut Vector) {
        if !vector.modulus().is_two() {
            image.words_mut().fill(0);
            for (column, at) in self.images.iter().zip(0..).filter(|&(_, at)| vector.get(at) != 0) {
                vector::add(vector.modulus(), image.words_mut(), column.words(), vector.get(at));
            }
        }
        for (band, pair) in self.bands.iter().zip(image.words_mut().chunks_mut(2)) {
            let mut sum = [0; 2];
            for (word, tables) in vector.words().iter().zip(band.chunks(16)) {
                sum = tables
                    .iter()
                    .zip(0..)
                    .fold(sum, |sum, (sums, at)| xor(sum, sums[(word >> (4 * at)) as usize % 16]));
            }
            pair.iter_mut().zip(sum).for_each(|(word, sum)| *word = sum);
        }
    }

    pub fn squared(&self, ticker: &mut Ticker) -> Result<Self, Exhausted> {
        let mut squared = self.images.clone();
        for (once, twice) in self.images.iter().zip(&mut squared) {
            ticker.spend(self.cost())?;
            self.apply(once, twice);
        }
        Ok(Self::new(squared))
    }
}

//! Square matrices, for jumping over many equal steps.

use grundy_core::{Exhausted, Ticker};

use super::{Vector, vector};

/// A linear map, as the images of the unit vectors.
pub(crate) struct Matrix {
    images: Vec<Vector>,
    /// Modulo 2: for each pair of words, that pair of every image.
    bands: Vec<Vec<[u64; 2]>>,
}

impl Matrix {
    pub fn new(images: Vec<Vector>) -> Self {
        let pair =
            |image: &Vector, at: usize| [at, at + 1].map(|at| image.words().get(at).copied().unwrap_or(0));
        let words = if images[0].modulus().is_two() { images[0].words().len() } else { 0 };
        let bands = (0..words).step_by(2).map(|at| images.iter().map(|image| pair(image, at)).collect());
        Self { bands: bands.collect(), images }
    }

    /// About the steps of one [`Self::apply`].
    pub fn cost(&self) -> u64 {
        (self.images.len() * self.images[0].words().len()) as u64
    }

    pub fn apply(&self, vector: &Vector) -> Vector {
        let modulus = vector.modulus();
        let mut image = Vector::zero(modulus, vector.len());
        if !modulus.is_two() {
            for (column, times) in
                self.images.iter().zip(vector.all_digits()).filter(|&(_, times)| times != 0)
            {
                vector::add(modulus, image.words_mut(), column.words(), times);
            }
        }
        for (band, pair) in self.bands.iter().zip(image.words_mut().chunks_mut(2)) {
            let mut sum = [0; 2];
            for (&(mut word), columns) in vector.words().iter().zip(band.chunks(64)) {
                while word != 0 {
                    let column = columns[word.trailing_zeros() as usize];
                    sum = [sum[0] ^ column[0], sum[1] ^ column[1]];
                    word &= word - 1;
                }
            }
            pair.iter_mut().zip(sum).for_each(|(word, sum)| *word = sum);
        }
        image
    }

    pub fn squared(&self, ticker: &mut Ticker) -> Result<Self, Exhausted> {
        let twice = |image| ticker.spend(self.cost()).map(|()| self.apply(image));
        self.images.iter().map(twice).collect::<Result<_, _>>().map(Self::new)
    }
}

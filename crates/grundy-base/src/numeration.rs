//! Ways to write a natural number as digits.

use std::fmt;

/// A system of places, in which each number has one greedy spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeration {
    /// The places are the powers of this number, which is at least 2.
    Base(u8),
    /// Each place is this many times the last, and once the one before that. With 1 the places are
    /// Zeckendorf's 1, 2, 3, 5, and with 2 they are Pell's 1, 2, 5, 12.
    Recurrence(u8),
}

/// The end of a number at which an automaton starts to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DigitOrder {
    /// The most significant digit comes first.
    FirstDigitFirst,
    /// The units come first.
    LastDigitFirst,
}

impl Numeration {
    /// Base 2.
    pub const BINARY: Self = Self::Base(2);
    /// Sums of Fibonacci numbers, no two of them neighbours.
    pub const ZECKENDORF: Self = Self::Recurrence(1);
    /// Sums of Pell numbers.
    pub const PELL: Self = Self::Recurrence(2);

    /// How many different digits there are.
    pub fn radix(self) -> usize {
        match self {
            Self::Base(base) => base.into(),
            Self::Recurrence(times) => usize::from(times) + 1,
        }
    }

    /// The factors of the last place and of the one before, in the next.
    pub fn growth(self) -> (u8, u8) {
        match self {
            Self::Base(base) => (base, 0),
            Self::Recurrence(times) => (times, 1),
        }
    }

    /// What the recurrence puts before the place of the units.
    pub fn place_before_units(self) -> u8 {
        u8::from(self == Self::ZECKENDORF)
    }

    /// The places from the units up, as far as they fit.
    pub fn places(self) -> impl Iterator<Item = u128> {
        let (times, once) = self.growth();
        let next = move |&(place, before): &(u128, u128)| {
            let larger = place.checked_mul(times.into())?.checked_add(before * u128::from(once))?;
            Some((larger, place))
        };
        std::iter::successors(Some((1, self.place_before_units().into())), next).map(|(place, _)| place)
    }

    /// The digits of a number from the units up. Zero has none.
    pub fn digits(self, mut number: u128) -> Vec<u8> {
        let places: Vec<_> = self.places().take_while(|&place| place <= number).collect();
        let mut digits = vec![0; places.len()];
        for (digit, place) in digits.iter_mut().zip(places).rev() {
            *digit = (number / place) as u8;
            number %= place;
        }
        digits
    }

    /// The number with these digits from the units up, if it fits.
    pub fn number(self, digits: &[u8]) -> Option<u128> {
        let mut places = self.places();
        let mut number: u128 = 0;
        for &digit in digits {
            let place = places.next();
            if digit != 0 {
                number = number.checked_add(place?.checked_mul(digit.into())?)?;
            }
        }
        Some(number)
    }

    /// Whether this digit may be followed only by a zero.
    pub fn is_full(self, digit: u8) -> bool {
        self == Self::Recurrence(digit)
    }

    /// Whether a number may end in this digit.
    pub fn allows_units(self, digit: u8) -> bool {
        self == Self::ZECKENDORF || !self.is_full(digit)
    }
}

/// As a plural noun, such as `binary digits`.
impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BINARY => write!(f, "binary digits"),
            Self::Base(base) => write!(f, "digits in base {base}"),
            Self::ZECKENDORF => write!(f, "Zeckendorf digits"),
            Self::PELL => write!(f, "Pell digits"),
            Self::Recurrence(_) => {
                let places: Vec<_> = self.places().take(4).map(|place| place.to_string()).collect();
                write!(f, "digits with the places {}, ...", places.join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greedy_digits_are_valid_and_read_back() {
        let systems =
            [Numeration::Base(12), Numeration::ZECKENDORF, Numeration::PELL, Numeration::Recurrence(3)];
        for numeration in systems {
            for number in (0..500).chain([u64::MAX.into(), u128::MAX]) {
                let digits = numeration.digits(number);
                assert_eq!(numeration.number(&digits), Some(number));
                assert!(digits.windows(2).all(|pair| !numeration.is_full(pair[1]) || pair[0] == 0));
                assert!(digits.first().is_none_or(|&units| numeration.allows_units(units)));
            }
        }
        assert!(Numeration::PELL.places().take(5).eq([1, 2, 5, 12, 29]));
    }
}

//! Turnips: turn three equally spaced coins. A head has value 0 if its place has no 2 in base 3, and
//! otherwise the k-th odious number, where k is the place of the lowest 2.

use grundy_core::{Flow, Stop};
use hashbrown::HashSet;

use super::rows::odious;
use super::{CoinGame, Runs, all_ones, runs};

/// Turnips, on a row of any length.
#[derive(Clone, Copy, Debug)]
pub struct Turnips;

impl CoinGame for Turnips {
    fn value(&mut self, head: u64) -> Result<u64, Stop> {
        let mut digits =
            std::iter::successors(Some(head), |&rest| Some(rest / 3)).take_while(|&rest| rest > 0);
        Ok(digits.position(|rest| rest % 3 == 2).map_or(0, |place| odious(place as u64)))
    }

    fn moves_to(&mut self, head: u64, target: u64, visit: &mut dyn FnMut(Runs) -> Flow) -> Flow {
        let start = Digits { place: 0, borrows: [0; 2], values: [0; 2], moved: false };
        Spacings { head, target, visit, barren: HashSet::new() }.search(start, 0).map(drop)
    }

    fn largest_option(&mut self, head: u64) -> Result<u64, Stop> {
        Ok(all_ones(odious(head.max(1).ilog(3).into())))
    }
}

/// All that the lower digits of a spacing d tell about the coins `head - d` and `head - 2d`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Digits {
    place: u32,
    borrows: [u8; 2],
    values: [u8; 2],
    moved: bool,
}

/// Builds spacings digit by digit, from the lowest.
struct Spacings<'a> {
    head: u64,
    target: u64,
    visit: &'a mut dyn FnMut(Runs) -> Flow,
    /// The lower digits that no higher ones complete to a move of the target value.
    barren: HashSet<Digits>,
}

impl Spacings<'_> {
    /// Returns whether any spacing with these lower digits is a move of the target value.
    fn search(&mut self, digits: Digits, spacing: u64) -> Result<bool, Stop> {
        let Some(unit) = 3u64.checked_pow(digits.place).filter(|&unit| unit <= self.head) else {
            let fits = digits.moved
                && digits.borrows == [0; 2]
                && u64::from(digits.values[0] ^ digits.values[1]) == self.target;
            if fits {
                (self.visit)(runs([self.head - 2 * spacing, self.head - spacing, self.head]))?;
            }
            return Ok(fits);
        };
        if self.barren.contains(&digits) {
            return Ok(false);
        }
        let mut any = false;
        for digit in 0..3 {
            let mut next = Digits { place: digits.place + 1, moved: digits.moved || digit > 0, ..digits };
            for (coin, times) in [(0, 1), (1, 2)] {
                let difference = (self.head / unit % 3) as i8 - times * digit - digits.borrows[coin] as i8;
                next.borrows[coin] = -difference.div_euclid(3) as u8;
                if next.values[coin] == 0 && difference.rem_euclid(3) == 2 {
                    next.values[coin] = odious(digits.place.into()) as u8;
                }
            }
            any |= self.search(next, spacing + unit * digit as u64)?;
        }
        if !any {
            self.barren.insert(digits);
        }
        Ok(any)
    }
}

//! The best try in a lost position.
//!
//! Two constant runs of values give one option value to a trapezium of moves, so the number of moves from
//! a row to each value is piecewise linear in its length. The share of winning replies is then piecewise
//! a ratio of linear functions of where we move, and is least at the end of a piece.

use std::collections::BTreeMap;

use grundy_heaps::Strip;

use super::{Choice, Coins};

#[derive(Debug)]
pub(super) struct Odds {
    take: u64,
    /// Every xor of values is below this.
    width: usize,
    /// In order. Between two of them the value is constant, and the counts are linear.
    corners: Vec<Corner>,
}

#[derive(Debug)]
struct Corner {
    length: u64,
    value: usize,
    /// For each value: the moves to it, and how many more each further coin gives.
    moves: Vec<(i64, i64)>,
}

impl Odds {
    /// The strip knows the values up to the start.
    pub fn new(strip: &Strip, start: &Coins) -> Self {
        let take = start.take();
        let last = start.count();
        let runs: Vec<_> = strip.runs().iter().copied().take_while(|&(first, _)| first <= last).collect();
        let width = runs.iter().map(|&(_, value)| value + 1).max().unwrap_or(1).next_power_of_two();
        // Where a run starts, its value takes over from the one before.
        let changes = |at: usize| {
            [Some((runs[at].1, 1)), at.checked_sub(1).map(|before| (runs[before].1, -1))]
                .into_iter()
                .flatten()
        };
        let mut bends: BTreeMap<u64, Vec<i64>> = BTreeMap::new();
        for (left, &(first, _)) in runs.iter().enumerate() {
            bends.extend(
                [first.saturating_sub(1), first]
                    .into_iter()
                    .filter(|length| !bends.contains_key(length))
                    .map(|length| (length, vec![0; width]))
                    .collect::<Vec<_>>(),
            );
            for right in (0..runs.len()).take_while(|&right| first + runs[right].0 <= last - take) {
                let bend = bends.entry(first + runs[right].0 + take - 1).or_insert_with(|| vec![0; width]);
                for (a, up) in changes(left) {
                    changes(right).for_each(|(b, also)| bend[a ^ b] += up * also);
                }
            }
        }
        let mut corners = Vec::new();
        let mut moves = vec![(0, 0); width];
        let mut previous = 0;
        for (length, bend) in bends {
            for ((count, slope), bend) in moves.iter_mut().zip(bend) {
                *count += *slope * (length - previous) as i64;
                *slope += bend;
            }
            let value = runs[runs.partition_point(|&(first, _)| first <= length) - 1].1;
            corners.push(Corner { length, value, moves: moves.clone() });
            previous = length;
        }
        Self { take, width, corners }
    }

    fn row(&self, length: u64) -> Row<'_> {
        Row {
            length,
            corner: &self.corners[self.corners.partition_point(|corner| corner.length <= length) - 1],
        }
    }

    /// The position must have the value 0. Of equal moves it gives the first.
    pub fn best(&self, coins: &Coins) -> Option<Choice> {
        let replies_in = |length: u64| (length + 1).saturating_sub(self.take);
        let rows: Vec<_> = coins.rows().map(|(first, length)| (first, self.row(length))).collect();
        let winning: Vec<u64> =
            (0..self.width).map(|total| rows.iter().map(|(_, row)| row.winning(total)).sum()).collect();
        let replies = coins.moves();
        let rests = |row: &Row| row.length - self.take;
        let choices = rows.iter().flat_map(|(first, row)| {
            let rest = rests(row);
            let winning = &winning;
            self.corners.iter().take_while(move |corner| corner.length <= rest).map(move |corner| {
                let pieces = [Row { length: corner.length, corner }, self.row(rest - corner.length)];
                let total = row.corner.value ^ pieces[0].corner.value ^ pieces[1].corner.value;
                Choice {
                    coin: first + corner.length.min(rest - corner.length),
                    winning_replies: winning[total] - row.winning(total)
                        + pieces[0].winning(total)
                        + pieces[1].winning(total),
                    replies: replies - replies_in(row.length)
                        + replies_in(pieces[0].length)
                        + replies_in(pieces[1].length),
                }
            })
        });
        let weighed =
            |a: &Choice, b: &Choice| (u128::from(a.winning_replies) * u128::from(b.replies), a.coin);
        choices.min_by(|a, b| weighed(a, b).cmp(&weighed(b, a)))
    }
}

/// A length, and the last corner up to it.
struct Row<'a> {
    length: u64,
    corner: &'a Corner,
}

impl Row<'_> {
    /// Its winning moves, in a position of the value `total`.
    fn winning(&self, total: usize) -> u64 {
        let (count, slope) = self.corner.moves[self.corner.value ^ total];
        (count + slope * (self.length - self.corner.length) as i64) as u64
    }
}

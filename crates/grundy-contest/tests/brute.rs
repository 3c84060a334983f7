//! Each problem against a brute force from its statement, on seeded small inputs.

use std::collections::{BTreeSet, HashMap, HashSet};

use fastrand::Rng;
use grundy_base::Budget;
use grundy_contest::zillionim::{Coins, Player};
use grundy_contest::*;
use grundy_core::Winner;
use grundy_grids::Size;
use grundy_grids::block::{Checkers, Piece};

fn seeded(rounds: u64, check: impl Fn(&mut Rng, &Budget)) {
    (0..rounds).for_each(|seed| check(&mut Rng::with_seed(seed), &Budget::default()));
}

fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: HashSet<_> = values.into_iter().collect();
    (0..).find(|value| !values.contains(value)).unwrap()
}

#[test]
fn copying_homework_keeps_its_sum() {
    seeded(200, |rng, _| {
        let old: Vec<_> = (0..rng.u8(2..30)).map(|_| rng.i64(-5..1_000)).collect();
        let is_copy = |new: &[i64]| {
            new.iter().sum::<i64>() == old.iter().sum()
                && new.iter().zip(&old).all(|(a, b)| a != b && (a - b).abs() <= 10)
        };
        let mut new = copying_homework(&old).unwrap();
        assert!(new.len() == old.len() && is_copy(&new));
        let change = rng.i64(-11..=11);
        (new[0], new[1]) = (new[0] + change, new[1] - change + rng.i64(0..2));
        assert_eq!(check_homework(&old, &new).is_ok(), is_copy(&new));
    });
}

#[test]
fn yllion_multiplies_by_merging_words() {
    let words = "ten hundred myriad myllion byllion tryllion quadryllion quintyllion sextyllion septyllion octyllion nonyllion decyllion";
    // The names up to each word are those before it, and then those again with it added.
    let mut names = vec!["one".to_owned(), "ten".to_owned()];
    words
        .split(' ')
        .skip(1)
        .for_each(|word| names.extend(names.clone().iter().map(|name| format!("{name} {word}"))));
    seeded(500, |rng, _| {
        let a = rng.usize(..4_096);
        let b = rng.usize(..4_096);
        assert_eq!(yllion(&names[a], &names[b]).unwrap(), names[a + b]);
        let large = rng.u64(..1 << 23);
        assert_eq!(yllion_exponent(&yllion_name(large).unwrap()).unwrap(), large);
    });
}

#[test]
fn erase_to_gcd_counts_subsets() {
    let gcd =
        |a: u64, b: u64| (1..=a.max(b)).rfind(|d| a.is_multiple_of(*d) && b.is_multiple_of(*d)).unwrap();
    seeded(200, |rng, budget| {
        let goal = rng.u64(1..=3);
        let count = [rng.usize(..12), rng.usize(20..120)][rng.usize(..2)];
        let values: Vec<_> = (0..count).map(|_| rng.u64(1..=4) * rng.u64(1..=12)).collect();
        let mut subsets = HashMap::from([(0, 1u128)]);
        for &value in &values {
            subsets
                .clone()
                .into_iter()
                .for_each(|(old, count)| *subsets.entry(gcd(old, value)).or_default() += count);
        }
        let expected = subsets.get(&goal).map_or(0, |count| count % 1_000_000_007) as u64;
        assert_eq!(erase_to_gcd(&values, goal, budget).unwrap(), expected);
    });
}

#[test]
fn unreliable_rover_reaches_those_cells() {
    let ways = [
        (Heading::North, (0, 1)),
        (Heading::East, (1, 0)),
        (Heading::South, (0, -1)),
        (Heading::West, (-1, 0)),
    ];
    seeded(200, |rng, budget| {
        let one = |_| {
            let heading = ways.get(rng.usize(..8)).map_or(Heading::Unknown, |way| way.0);
            let most = rng.u64(..7);
            (heading, if heading == Heading::Unknown { 0 } else { rng.u64(..=most) }, most)
        };
        let (moves, mut cells): (Vec<_>, _) = ((0..5).map(one).collect(), HashSet::from([(0, 0)]));
        for &(heading, least, most) in &moves {
            let ways = ways.iter().filter(|way| heading == way.0 || heading == Heading::Unknown);
            let steps: Vec<_> = ways
                .flat_map(|&(_, (x, y))| (least as i64..=most as i64).map(move |k| (k * x, k * y)))
                .collect();
            cells =
                cells.iter().flat_map(|(x, y)| steps.iter().map(move |(dx, dy)| (x + dx, y + dy))).collect();
        }
        assert_eq!(unreliable_rover(&moves, budget).unwrap(), cells.len() as u128, "{moves:?}");
    });
    // Long moves, against the union of the rectangles of all choices.
    seeded(100, |rng, budget| {
        let longest = 1 << rng.u8(4..22);
        let lengths: Vec<u64> = (0..rng.u8(..15)).map(|_| rng.u64(..longest)).collect();
        let choice = |mask: u32| {
            lengths.iter().zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1).map(|(length, _)| length).sum()
        };
        let (sums, total): (BTreeSet<u64>, u64) =
            ((0..1 << lengths.len()).map(choice).collect(), lengths.iter().sum());
        let (area, _) = sums
            .iter()
            .fold((0, 0), |(area, width), h| (area + (2 * h + 1 - width) * (2 * (total - h) + 1), 2 * h + 1));
        let moves: Vec<_> = lengths.iter().map(|&most| (Heading::Unknown, 0, most)).collect();
        assert_eq!(unreliable_rover(&moves, budget).unwrap(), area.into(), "{lengths:?}");
    });
}

#[test]
fn rectoggle_is_the_game_on_whole_boards() {
    for (rows, cols, most) in [(4, 4, [4, 4]), (4, 4, [2, 3]), (2, 8, [2, 7]), (8, 2, [8, 1]), (3, 5, [3, 4])]
    {
        let block = |r: u64, c: u64, height, width| {
            (r + 1 - height..=r)
                .flat_map(|r| (c + 1 - width..=c).map(move |c| 1 << (r * cols + c)))
                .sum::<usize>()
        };
        let moves = |cell: u64| {
            let r = cell / cols;
            let c = cell % cols;
            (1..=most[0].min(r + 1))
                .flat_map(move |height| (1..=most[1].min(c + 1)).map(move |width| block(r, c, height, width)))
        };
        let mut wins: Vec<bool> = Vec::new();
        for board in 0..1usize << (rows * cols) {
            let lit = (0..rows * cols).filter(|cell| board >> cell & 1 == 1);
            wins.push(lit.clone().flat_map(moves).any(|toggled| !wins[board ^ toggled]));
            if board % 7 == 0 {
                let lit: Vec<_> = lit.map(|cell| [cell / cols, cell % cols]).collect();
                assert_eq!(rectoggle(&lit, most).unwrap() == Winner::First, wins[board]);
            }
        }
    }
}

#[test]
fn no_more_nails_tries_each_side() {
    /// By the distances of the nail from the top, the left, the bottom and the right.
    fn value(place: [u64; 4], known: &mut HashMap<[u64; 4], u64>) -> u64 {
        if !known.contains_key(&place) {
            let [up, left, down, right] = place;
            let cuts = (0..4).flat_map(|side| {
                (0..place[side])
                    .map(move |less| std::array::from_fn(|at| if at == side { less } else { place[at] }))
            });
            let slides = [(1, 0), (0, 1), (1, 1)].into_iter().flat_map(|(a, b)| {
                (1..)
                    .take_while(move |k| k * a <= up && k * b <= left)
                    .map(move |k| [up - k * a, left - k * b, down + k * a, right + k * b])
            });
            let found = mex(cuts.chain(slides).map(|to| value(to, known)).collect::<Vec<_>>());
            known.insert(place, found);
        }
        known[&place]
    }
    let known = &mut HashMap::new();
    let values: Vec<_> = (0..12).map(|less| value([less, less, 0, 0], known)).collect();
    seeded(60, |rng, budget| {
        let (sides, most): (Vec<_>, _) =
            ((0..rng.u8(1..5)).map(|_| rng.u64(1..=9)).collect(), rng.u64(1..=12));
        let total = sides.iter().fold(0, |total, &side| total ^ values[side as usize - 1]);
        assert_eq!(
            no_more_nails(&sides, most, budget).unwrap(),
            (1..=most).find(|&side| values[side as usize - 1] == total)
        );
    });
}

#[test]
fn block3checkers_tries_every_set() {
    seeded(150, |rng, budget| {
        let mut border = [0, 1, 2, 3, 4, 7, 8, 11, 12, 13, 14, 15];
        rng.shuffle(&mut border);
        let checkers = border[..3].iter().map(|cell| 1u32 << cell).sum::<u32>();
        let walls = rng.u32(..1 << 16) & rng.u32(..) & !checkers;
        let spread = |cells: u32| {
            (cells | cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xeeee) >> 1) & 0xffff
        };
        let parts = |filled: u32| {
            border[..3].iter().all(|&cell| {
                (0..16).fold(1 << cell, |seen, _| spread(seen) & !filled) & checkers == 1 << cell
            })
        };
        let sets = (0..1u32 << 16).filter(|set| set & (checkers | walls) == 0 && parts(set | walls));
        let piece = |cell: u32| {
            [Piece::Empty, Piece::Wall, Piece::Checker]
                [((walls >> cell & 1) + 2 * (checkers >> cell & 1)) as usize]
        };
        let board = Checkers::new((0..4).map(|row| [0, 1, 2, 3].map(|col| piece(4 * row + col)))).unwrap();
        assert_eq!(
            block3checkers(&board, budget).unwrap(),
            sets.map(u32::count_ones).min().unwrap_or(100) as usize
        );
    });
}

#[test]
fn yalop_tries_every_walk() {
    for (rows, cols) in (1..=12u64).flat_map(|rows| (1..=12 / rows).map(move |cols| (rows, cols))) {
        let apart = |a: u64, b: u64| [(a / cols).abs_diff(b / cols), (a % cols).abs_diff(b % cols)];
        let near = |from, allowed: &'static [[u64; 2]]| {
            (0..rows * cols).filter(move |&to| allowed.contains(&apart(from, to)))
        };
        let mut seen = HashSet::from([(0, 0u32)]);
        let mut stack = vec![(0, 0)];
        while let Some((here, flipped)) = stack.pop() {
            let arrive = |to| {
                (to, near(to, &[[0, 0], [0, 1], [1, 0]]).fold(flipped, |flipped, cell| flipped ^ 1 << cell))
            };
            stack.extend(
                near(here, &[[0, 1], [1, 0], [1, 1]]).map(arrive).filter(|&state| seen.insert(state)),
            );
        }
        seeded(40, |rng, budget| {
            let red = rng.u32(..1 << (rows * cols));
            let cells: Vec<_> = (0..rows * cols)
                .filter(|cell| red >> cell & 1 == 1)
                .map(|cell| [cell / cols, cell % cols])
                .collect();
            assert_eq!(
                yalop(Size::new(rows, cols).unwrap(), &cells, budget).unwrap(),
                seen.contains(&(rows * cols - 1, red))
            );
        });
    }
}

#[test]
fn zillionim_leaves_the_smallest_share_of_winning_replies() {
    let lost = std::cell::Cell::new(0);
    seeded(150, |rng, budget| {
        let take = rng.u64(1..=16);
        let mut coins = Coins::new(rng.u64(take..=(10 * take).max(40)), take).unwrap();
        let mut values: Vec<u64> = Vec::new();
        for row in 0..=coins.count() as usize {
            let rest = row.checked_sub(take as usize);
            values.push(mex(rest.into_iter().flat_map(|rest| {
                (0..=rest).map(|left| values[left] ^ values[rest - left]).collect::<Vec<_>>()
            })));
        }
        let is_lost =
            |coins: &Coins| coins.rows().fold(0, |total, (_, length)| total ^ values[length as usize]) == 0;
        let after = |coins: &Coins, coin| {
            let mut coins = coins.clone();
            coins.play(coin).ok().map(|()| coins)
        };
        let options =
            |coins: &Coins| (1..=coins.count()).filter_map(|coin| after(coins, coin)).collect::<Vec<_>>();
        let share = |coins: &Coins| {
            (options(coins).iter().filter(|reply| is_lost(reply)).count() as u64, options(coins).len() as u64)
        };
        let mut player = Player::new(&coins, budget).unwrap();
        while let Some(choice) = player.choose(&coins).unwrap() {
            let chosen = after(&coins, choice.coin).unwrap();
            assert_eq!((choice.winning_replies, choice.replies), share(&chosen));
            assert_eq!(is_lost(&chosen), !is_lost(&coins));
            if is_lost(&coins) {
                lost.set(lost.get() + 1);
                assert!(
                    options(&coins)
                        .iter()
                        .map(share)
                        .all(|(wins, all)| wins * choice.replies >= choice.winning_replies * all)
                );
            }
            coins = if rng.bool() { chosen } else { rng.choice(options(&coins)).unwrap() };
        }
        assert_eq!(coins.moves(), 0);
    });
    assert!(lost.get() > 100);
}

//! Blocking against trying every set of cells. Every answer is replayed.

use fastrand::Rng;
use grundy_base::Budget;
use grundy_grids::block::{Checkers, Piece};

/// A shortest way from one checker to another, as the empty cells on it.
fn meeting(pieces: &[Piece], cols: usize) -> Option<Vec<usize>> {
    let checkers = (0..pieces.len()).filter(|&at| pieces[at] == Piece::Checker);
    let from = |start: usize| {
        let mut ways = std::collections::VecDeque::from([vec![start]]);
        let mut seen = vec![start];
        while let Some(way) = ways.pop_front() {
            let here = way[way.len() - 1];
            let beside =
                |&to: &usize| (to / cols).abs_diff(here / cols) + (to % cols).abs_diff(here % cols) == 1;
            for to in (0..pieces.len()).filter(beside).filter(|&to| pieces[to] != Piece::Wall) {
                if !seen.contains(&to) {
                    if pieces[to] == Piece::Checker {
                        return Some(way[1..].to_vec());
                    }
                    seen.push(to);
                    ways.push_back([&way[..], &[to]].concat());
                }
            }
        }
        None
    };
    checkers.filter_map(from).min_by_key(Vec::len)
}

/// Some cell of any way between two checkers must be filled.
fn can_block(pieces: &mut [Piece], cols: usize, blockers: usize) -> bool {
    let Some(way) = meeting(pieces, cols) else { return true };
    blockers > 0
        && way.into_iter().any(|cell| {
            pieces[cell] = Piece::Wall;
            let enough = can_block(pieces, cols, blockers - 1);
            pieces[cell] = Piece::Empty;
            enough
        })
}

#[test]
fn no_fewer_blockers_will_do() {
    let mut most = 0;
    for seed in 0..1_500 {
        let mut rng = Rng::with_seed(seed);
        let rows = rng.usize(1..=6);
        let cols = rng.usize(1..=7);
        let walls = rng.u8(..40);
        let mut pieces: Vec<_> = (0..rows * cols)
            .map(|_| if rng.u8(..100) < walls { Piece::Wall } else { Piece::Empty })
            .collect();
        for _ in 0..rng.u8(2..=12) {
            let row = rng.usize(..rows);
            let col = rng.usize(..cols);
            let (row, col) = [(0, col), (rows - 1, col), (row, 0), (row, cols - 1)][rng.usize(..4)];
            let touches = |at: usize| {
                pieces[at] == Piece::Checker && (at / cols).abs_diff(row) + (at % cols).abs_diff(col) == 1
            };
            if seed % 10 == 0 || !(0..rows * cols).any(touches) {
                pieces[row * cols + col] = Piece::Checker;
            }
        }
        let Ok(board) = Checkers::new(pieces.chunks(cols)) else {
            assert_eq!(pieces.iter().filter(|&&piece| piece == Piece::Checker).count(), 1);
            continue;
        };
        let answer = board.block(&Budget::default()).unwrap();
        assert_eq!(answer.possible, meeting(&pieces, cols) != Some(Vec::new()), "seed {seed}");
        let Some(cells) = answer.cells else { continue };
        assert!(cells.is_empty() || !can_block(&mut pieces, cols, cells.len() - 1), "seed {seed}\n{board}");
        for [row, col] in &cells {
            assert_eq!(std::mem::replace(&mut pieces[row * cols + col], Piece::Wall), Piece::Empty);
        }
        assert_eq!((meeting(&pieces, cols), answer.count), (None, Some(cells.len())), "seed {seed}\n{board}");
        most = most.max(cells.len());
    }
    assert!(most >= 8, "the boards are too easy");
}

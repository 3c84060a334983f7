//! The lightest tree of cells that joins the arcs of the border.
//!
//! Dreyfus and Wagner find, for each set of terminals and each node, the lightest tree that joins them.
//! Erickson, Monma and Veinott: where the terminals lie in order round one face of a planar graph, the
//! intervals of that order are the only sets needed. Diagonal steps that cross do no harm, since their
//! four cells all touch.

use std::collections::{BTreeSet, VecDeque};

use grundy_base::{Exhausted, Ticker};
use hashbrown::HashMap;

use super::{Checkers, Piece};

/// Three cells wall in a checker, so with this many every tree that matters weighs less than [`FAR`].
pub(super) const MOST_ARCS: usize = 80;
const FAR: u8 = u8::MAX;

/// The nodes are the cells of the board with a margin round it, and then the arcs.
struct Network {
    stride: usize,
    /// 1 for an empty cell, 0 for a wall or an arc, and [`FAR`] for what no tree may use.
    weights: Vec<u8>,
    arcs: Vec<Vec<usize>>,
    /// For a border cell, one more than the number of its arc.
    arc_of: Vec<u8>,
}

impl Network {
    fn new(checkers: &Checkers, arcs: &[Vec<[usize; 2]>]) -> Self {
        let (rows, cols) = checkers.sides();
        let node = |[row, col]: [usize; 2]| (row + 1) * (cols + 2) + col + 1;
        let mut weights = vec![FAR; (rows + 2) * (cols + 2)];
        for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| [row, col])) {
            weights[node(cell)] = match checkers.piece(cell) {
                Some(Piece::Empty) => 1,
                Some(Piece::Wall) => 0,
                _ => FAR,
            };
        }
        let arcs: Vec<Vec<_>> = arcs.iter().map(|arc| arc.iter().copied().map(node).collect()).collect();
        let mut arc_of = vec![0; weights.len()];
        arcs.iter().zip(1..).for_each(|(arc, number)| arc.iter().for_each(|&cell| arc_of[cell] = number));
        weights.extend(arcs.iter().map(|_| 0));
        Self { stride: cols + 2, weights, arcs, arc_of }
    }

    fn arc(&self, number: usize) -> usize {
        self.arc_of.len() + number
    }

    #[inline(always)]
    fn each_neighbour(&self, node: usize, mut visit: impl FnMut(usize)) {
        match self.arc_of.get(node) {
            None => self.arcs[node - self.arc(0)].iter().copied().for_each(visit),
            Some(&arc) => {
                let above = node - self.stride;
                let below = node + self.stride;
                for other in [above, node - 1, node + 1, below, above - 1, above + 1, below - 1, below + 1] {
                    visit(other);
                }
                if arc > 0 {
                    visit(self.arc(usize::from(arc) - 1));
                }
            }
        }
    }

    /// Lets each tree grow along paths, by Dial's form of Dijkstra's method, as far as `bound`.
    fn spread(&self, trees: &mut [u8], bound: u8) {
        let mut waiting = vec![Vec::new(); usize::from(bound) + 2];
        for (node, weight) in trees.iter_mut().enumerate() {
            if *weight <= bound { waiting[usize::from(*weight)].push(node as u32) } else { *weight = FAR }
        }
        for weight in 0..=bound {
            while let Some(node) = waiting[usize::from(weight)].pop() {
                if trees[node as usize] != weight {
                    continue;
                }
                self.each_neighbour(node as usize, |other| {
                    let grown = weight.saturating_add(self.weights[other]);
                    if grown < trees[other] && grown <= bound {
                        trees[other] = grown;
                        waiting[usize::from(grown)].push(other as u32);
                    }
                });
            }
        }
    }
}

/// The weight of two trees that share only a node of this weight.
#[inline(always)]
fn merged(a: u8, b: u8, node: u8) -> u8 {
    a.saturating_add(b.saturating_sub(node)).max(b)
}

/// The empty cells of a lightest tree.
pub(super) fn join(
    checkers: &Checkers,
    arcs: &[Vec<[usize; 2]>],
    ticker: &mut Ticker,
) -> Result<Vec<[usize; 2]>, Exhausted> {
    // The last arc is the root.
    let count = arcs.len() - 1;
    let (rows, cols) = checkers.sides();
    let intervals = (count * (count + 1) / 2) as u64;
    let _lease = ticker.meter().lease((intervals + 10) * ((rows + 2) * (cols + 2)) as u64)?;
    ticker.meter().expect(Some(intervals));
    let network = Network::new(checkers, arcs);
    let mut trees: HashMap<(usize, usize), Vec<u8>> = HashMap::new();
    for (first, last) in (0..count).flat_map(|last| (0..=last).rev().map(move |first| (first, last))) {
        let mut lightest = vec![FAR; network.weights.len()];
        if first == last {
            lightest[network.arc(first)] = 0;
        }
        for split in first..last {
            let pairs = trees[&(first, split)].iter().zip(&trees[&(split + 1, last)]);
            for ((least, &node), (&a, &b)) in lightest.iter_mut().zip(&network.weights).zip(pairs) {
                *least = (*least).min(merged(a, b, node));
            }
        }
        // A branch that weighed more could give way to walls round one checker for each of its arcs.
        network.spread(&mut lightest, 3 * (last - first + 1) as u8 + 1);
        ticker.advance(1);
        ticker.spend(10 * lightest.len() as u64)?;
        trees.insert((first, last), lightest);
    }

    let mut filled = BTreeSet::new();
    let mut branches = vec![(0, count - 1, network.arc(count))];
    while let Some((first, last, top)) = branches.pop() {
        let weights = &trees[&(first, last)];
        let split_at = |node: usize| {
            let halves = |split: usize| {
                merged(trees[&(first, split)][node], trees[&(split + 1, last)][node], network.weights[node])
            };
            (first..last).find(|&split| halves(split) == weights[node])
        };
        // Walls weigh nothing, so the way back is found by a search that visits no node twice.
        let mut came_from = HashMap::<_, _>::from([(top, top)]);
        let mut queue = VecDeque::new();
        let mut node = top;
        while split_at(node).is_none() && (first, node) != (last, network.arc(first)) {
            network.each_neighbour(node, |other| {
                if weights[other].checked_add(network.weights[node]) == Some(weights[node])
                    && came_from.try_insert(other, node).is_ok()
                {
                    queue.push_back(other);
                }
            });
            ticker.spend(200)?;
            node = queue.pop_front().expect("every tree grew from an arc or from two trees");
        }
        branches.extend(
            split_at(node).into_iter().flat_map(|split| [(first, split, node), (split + 1, last, node)]),
        );
        let path = std::iter::successors(Some(node), |&node| (node != top).then(|| came_from[&node]));
        filled.extend(path.filter(|&node| network.weights[node] == 1));
    }
    Ok(filled.into_iter().map(|node| [node / network.stride - 1, node % network.stride - 1]).collect())
}

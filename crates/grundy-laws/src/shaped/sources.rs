//! The sequences and the numbers that a tree or a grid gives by itself.
//!
//! In a tree every parent comes before its children, so one pass from the last vertex back sees each
//! subtree whole, with no recursion.

use super::evaluate::Context;
use super::family::Instance;
use super::term::{Corner, Number, Source, Statistic};

/// Each edge as a parent and its child, the children in order.
fn edges(tree: &Instance) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    tree.entries.iter().enumerate().map(|(before, &parent)| (parent as usize, before + 1))
}

fn for_each_vertex(tree: &Instance, value: i64) -> Vec<i64> {
    vec![value; tree.entries.len() + 1]
}

fn child_counts(tree: &Instance) -> Vec<i64> {
    let mut counts = for_each_vertex(tree, 0);
    edges(tree).for_each(|(parent, _)| counts[parent] += 1);
    counts
}

fn depths(tree: &Instance) -> Vec<i64> {
    let mut depths = for_each_vertex(tree, 0);
    edges(tree).for_each(|(parent, child)| depths[child] = depths[parent] + 1);
    depths
}

fn subtree_sizes(tree: &Instance) -> Vec<i64> {
    let mut sizes = for_each_vertex(tree, 1);
    edges(tree).rev().for_each(|(parent, child)| sizes[parent] += sizes[child]);
    sizes
}

/// The height of each vertex, and the diameter.
fn heights(tree: &Instance) -> (Vec<i64>, i64) {
    let mut heights = for_each_vertex(tree, 0);
    let mut diameter = 0;
    for (parent, child) in edges(tree).rev() {
        diameter = diameter.max(heights[parent] + heights[child] + 1);
        heights[parent] = heights[parent].max(heights[child] + 1);
    }
    (heights, diameter)
}

/// Matching each free vertex to its free parent, from the leaves up, gives a largest matching.
fn matching(tree: &Instance) -> i64 {
    let mut matched = for_each_vertex(tree, 0);
    for (parent, child) in edges(tree).rev() {
        if matched[parent] == 0 && matched[child] == 0 {
            matched[parent] = 1;
            matched[child] = 1;
        }
    }
    matched.iter().sum::<i64>() / 2
}

fn fold(number: &Number, context: Context) -> Option<Vec<i64>> {
    let parents = &context.instance.entries;
    let mut values = for_each_vertex(context.instance, 0);
    let mut below = vec![Vec::new(); values.len()];
    for vertex in (0..values.len()).rev() {
        values[vertex] = Context { entries: &below[vertex], ..context }.number(number)?;
        if vertex > 0 {
            below[parents[vertex - 1] as usize].push(values[vertex]);
        }
    }
    Some(values)
}

/// Each entry of a grid, after its row and its column.
fn cells(grid: &Instance) -> impl Iterator<Item = (usize, usize, i64)> {
    grid.entries.iter().enumerate().map(|(index, &x)| (index / grid.width, index % grid.width, x))
}

pub(super) fn statistic(statistic: Statistic, instance: &Instance) -> i64 {
    match statistic {
        Statistic::Vertices => instance.entries.len() as i64 + 1,
        Statistic::Diameter => heights(instance).1,
        Statistic::Matching => matching(instance),
        Statistic::Rows => instance.rows() as i64,
        Statistic::Columns => instance.width as i64,
    }
}

pub(super) fn sequence(source: &Source, context: Context) -> Option<Vec<i64>> {
    let instance = context.instance;
    let rows = instance.rows();
    let columns = instance.width;
    let cells_where = |is_kept: &dyn Fn(usize, usize) -> bool| {
        cells(instance).filter(|&(row, column, _)| is_kept(row, column)).map(|(.., x)| x).collect()
    };
    Some(match source {
        Source::Entries => context.entries.to_vec(),
        Source::Degrees => {
            let mut degrees = child_counts(instance);
            degrees[1..].iter_mut().for_each(|degree| *degree += 1);
            degrees
        }
        Source::ChildCounts => child_counts(instance),
        Source::Depths => depths(instance),
        Source::SubtreeSizes => subtree_sizes(instance),
        Source::Heights => heights(instance).0,
        Source::Fold(number) => fold(number, context)?,
        Source::LeafDepths => {
            let vertices = depths(instance).into_iter().zip(child_counts(instance));
            vertices.filter(|&(_, children)| children == 0).map(|(depth, _)| depth).collect()
        }
        Source::BranchSizes => {
            let sizes = subtree_sizes(instance);
            edges(instance).filter(|&(parent, _)| parent == 0).map(|(_, child)| sizes[child]).collect()
        }
        Source::RowSums => {
            let sum = |row: &[i64]| row.iter().copied().try_fold(0, i64::checked_add);
            instance.grid().map(sum).collect::<Option<_>>()?
        }
        Source::ColumnSums => {
            let mut sums = vec![0i64; columns];
            for (_, column, x) in cells(instance) {
                sums[column] = sums[column].checked_add(x)?;
            }
            sums
        }
        Source::FirstRow => cells_where(&|row, _| row == 0),
        Source::LastRow => cells_where(&|row, _| row + 1 == rows),
        Source::FirstColumn => cells_where(&|_, column| column == 0),
        Source::LastColumn => cells_where(&|_, column| column + 1 == columns),
        Source::Diagonal => cells_where(&|row, column| row == column),
        Source::EvenCells => cells_where(&|row, column| (row + column) % 2 == 0),
        Source::OddCells => cells_where(&|row, column| (row + column) % 2 == 1),
        Source::AntidiagonalXors => {
            let mut xors = vec![0; (rows + columns).saturating_sub(1)];
            cells(instance).for_each(|(row, column, x)| xors[row + column] ^= x);
            xors
        }
        Source::PartsOfCells(corner) => {
            let part = |(row, column, _): (usize, usize, i64)| match corner {
                Corner::TopLeft => (context.part)(&[row as i64, column as i64]),
                Corner::BottomRight => {
                    (context.part)(&[(rows - 1 - row) as i64, (columns - 1 - column) as i64])
                }
            };
            cells(instance).filter(|&(.., x)| x != 0).map(part).collect::<Option<_>>()?
        }
    })
}

//! The helpers of grids.

use super::Helper;

pub(crate) const CELLS: Helper = Helper {
    name: "cells",
    meaning: "the entries, row by row",
    python: "
def cells(grid):
    return [x for row in grid for x in row]",
    cpp: "
Numbers cells(const std::vector<Numbers>& grid) {
    Numbers out;
    for (const Numbers& row : grid) out.insert(out.end(), row.begin(), row.end());
    return out;
}",
    rust: "
fn cells(grid: &[&[i64]]) -> Vec<i64> {
    grid.concat()
}",
    ..Helper::PLAIN
};

pub(crate) const CELLS_WHERE: Helper = Helper {
    name: "cells_where",
    meaning: "the entries whose row and column, from 0, pass",
    python: "
def cells_where(grid, test):
    return [x for r, row in enumerate(grid) for c, x in enumerate(row) if test(r, c)]",
    cpp: "
template <class F>
Numbers cells_where(const std::vector<Numbers>& grid, F test) {
    Numbers out;
    for (size_t r = 0; r < grid.size(); r++)
        for (size_t c = 0; c < grid[r].size(); c++)
            if (test(r, c)) out.push_back(grid[r][c]);
    return out;
}",
    rust: "
fn cells_where(grid: &[&[i64]], test: impl Fn(i64, i64) -> bool) -> Vec<i64> {
    let mut out = Vec::new();
    for (r, row) in grid.iter().enumerate() {
        for (c, &x) in row.iter().enumerate() {
            if test(r as i64, c as i64) {
                out.push(x);
            }
        }
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const ROW_SUMS: Helper = Helper {
    name: "row_sums",
    meaning: "the sum of each row",
    python: "
def row_sums(grid):
    return [sum(row) for row in grid]",
    cpp: "
Numbers row_sums(const std::vector<Numbers>& grid) {
    Numbers out(grid.size());
    for (size_t r = 0; r < grid.size(); r++)
        for (size_t c = 0; c < grid[r].size(); c++)
            out[r] += grid[r][c];
    return out;
}",
    rust: "
fn row_sums(grid: &[&[i64]]) -> Vec<i64> {
    grid.iter().map(|row| row.iter().sum()).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const COLUMN_SUMS: Helper = Helper {
    name: "column_sums",
    meaning: "the sum of each column",
    python: "
def column_sums(grid):
    return [sum(column) for column in zip(*grid)]",
    cpp: "
Numbers column_sums(const std::vector<Numbers>& grid) {
    Numbers out(grid[0].size());
    for (size_t r = 0; r < grid.size(); r++)
        for (size_t c = 0; c < grid[r].size(); c++)
            out[c] += grid[r][c];
    return out;
}",
    rust: "
fn column_sums(grid: &[&[i64]]) -> Vec<i64> {
    (0..grid[0].len()).map(|c| grid.iter().map(|row| row[c]).sum()).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const ANTIDIAGONAL_XORS: Helper = Helper {
    name: "antidiagonal_xors",
    meaning: "for each sum of a row and a column, the xor of those entries",
    python: "
def antidiagonal_xors(grid):
    out = [0] * (len(grid) + len(grid[0]) - 1)
    for r, row in enumerate(grid):
        for c, x in enumerate(row):
            out[r + c] ^= x
    return out",
    cpp: "
Numbers antidiagonal_xors(const std::vector<Numbers>& grid) {
    Numbers out(grid.size() + grid[0].size() - 1);
    for (size_t r = 0; r < grid.size(); r++)
        for (size_t c = 0; c < grid[r].size(); c++)
            out[r + c] ^= grid[r][c];
    return out;
}",
    rust: "
fn antidiagonal_xors(grid: &[&[i64]]) -> Vec<i64> {
    let mut out = vec![0; grid.len() + grid[0].len() - 1];
    for (r, row) in grid.iter().enumerate() {
        for (c, &x) in row.iter().enumerate() {
            out[r + c] ^= x;
        }
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const MAP_CELLS: Helper = Helper {
    name: "map_cells",
    meaning: "a function of the row and the column, from 0, of each entry that is not 0",
    python: "
def map_cells(grid, f):
    return [f(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if x]",
    cpp: "
template <class F>
Numbers map_cells(const std::vector<Numbers>& grid, F f) {
    Numbers out;
    for (size_t r = 0; r < grid.size(); r++)
        for (size_t c = 0; c < grid[r].size(); c++)
            if (grid[r][c] != 0) out.push_back(f(r, c));
    return out;
}",
    rust: "
fn map_cells(grid: &[&[i64]], f: impl Fn(i64, i64) -> i64) -> Vec<i64> {
    let mut out = Vec::new();
    for (r, row) in grid.iter().enumerate() {
        for (c, &x) in row.iter().enumerate() {
            if x != 0 {
                out.push(f(r as i64, c as i64));
            }
        }
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const MAP_CELLS_BACK: Helper = Helper {
    name: "map_cells_back",
    meaning: "a function of the row and the column, from the bottom right, of each entry that is not 0",
    python: "
def map_cells_back(grid, f):
    return map_cells(grid, lambda r, c: f(len(grid) - 1 - r, len(grid[0]) - 1 - c))",
    cpp: "
template <class F>
Numbers map_cells_back(const std::vector<Numbers>& grid, F f) {
    long long rows = grid.size(), columns = grid[0].size();
    return map_cells(grid, [&](long long r, long long c) { return f(rows - 1 - r, columns - 1 - c); });
}",
    rust: "
fn map_cells_back(grid: &[&[i64]], f: impl Fn(i64, i64) -> i64) -> Vec<i64> {
    map_cells(grid, |r, c| f(grid.len() as i64 - 1 - r, grid[0].len() as i64 - 1 - c))
}",
    needs: &[&MAP_CELLS],
    ..Helper::PLAIN
};

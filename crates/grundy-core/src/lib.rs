//! Nimbers, the game trait, the general solvers and their budgets.
//!
//! This crate is internal and may change in any release. Depend on `grundy`, which re-exports the
//! parts that are meant to last.

mod budget;
mod error;
mod field;
mod game;
mod memo;
mod meter;
mod mex;
mod misere;
mod nimber;
pub mod number;
pub mod numbered;
mod pages;
mod search;
mod solution;
mod solver;
mod source;
mod store;
mod sums;
mod system;
mod tally;

pub use budget::{Budget, CancelToken, Exhausted, Limit, Progress};
pub use error::{Error, Message, Place};
pub use game::{Flow, ImpartialGame, Indexing, Moves, SolveError, Stop, Unindexed, each_move};
pub use memo::{Entry, Memo};
pub use meter::{Lease, Meter, Ticker};
pub use mex::{Mex, mex};
pub use misere::MisereSearch;
pub use nimber::Nimber;
pub use pages::{Pages, prefetch};
pub use search::{Convention, Search};
pub use solution::{Move, Solution, Winner};
pub use solver::Solver;
pub use source::{Source, nearest, quoted};
pub use store::{Cell, Store, Width};
pub use sums::{Valued, WinningMoves, solve_sum};
pub use system::can_map;
pub use tally::Tally;

//! Proofs that a law holds at every position, by induction over the rules.
//!
//! ```text
//! rules/       integer code        ->  guarded moves, as terms and formulas
//! law, claim   a law or a formula  ->  a term
//! induction/   both of those       ->  formulas that no position may satisfy
//! logic/       a formula           ->  an automaton, which is empty or gives the least counterexample
//! automata/    the automata themselves
//! ```
//!
//! A [`Prover`] goes through these steps, and gives a [`Theorem`], which can then solve any position. Nothing
//! that is learned or guessed is trusted. What is trusted is the translation to formulas, and the automata.
//!
//! This crate is internal and may change in any release. Depend on `grundy` instead.

#![forbid(unsafe_code)]

mod allowance;
mod automata;
mod certificate;
mod claim;
mod induction;
mod law;
mod logic;
mod obstacle;
mod path;
mod prover;
mod rules;
mod theorem;
mod walnut;

pub use allowance::Allowance;
pub use certificate::side;
pub use claim::Claim;
pub use induction::Range;
pub use obstacle::{Nonlinear, Obstacle};
pub use prover::{Goal, Problem, Prover, Verdict};
pub use theorem::{Piece, Theorem};

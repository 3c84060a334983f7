//! What every other crate needs: budgets, typed errors, source text and numbers.
//!
//! This crate is internal and may change in any release. Depend on `grundy`, which re-exports the
//! parts that are meant to last.

mod budget;
mod error;
mod instructions;
mod meter;
pub mod number;
mod numeration;
mod pages;
mod phrase;
mod source;
mod system;
mod tally;

pub use budget::{Budget, CancelToken, Exhausted, Limit, Progress};
pub use error::{Error, ErrorKind, Message, Place};
pub use instructions::Instructions;
pub use meter::{Lease, Meter, Ticker};
pub use numeration::{DigitOrder, Numeration};
pub use pages::{Pages, prefetch};
pub use phrase::{OptionName, Phrase, Wording};
pub use source::{Source, nearest, quoted};
pub use system::can_map;
pub use tally::Tally;

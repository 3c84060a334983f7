//! One file for each problem that is not interactive.

mod block3checkers;
mod copying_homework;
mod erase_to_gcd;
mod no_more_nails;
mod rectoggle;
mod unreliable_rover;
mod yalop;
mod yllion;

pub use block3checkers::block3checkers;
pub use copying_homework::{check_homework, copying_homework};
pub use erase_to_gcd::erase_to_gcd;
pub use no_more_nails::{NAILS, no_more_nails};
pub use rectoggle::rectoggle;
pub use unreliable_rover::{Heading, RoverMove, unreliable_rover};
pub use yalop::yalop;
pub use yllion::{yllion, yllion_conversions, yllion_exponent, yllion_name};

use crate::{Problem, zillionim};

/// Every problem.
pub fn problems() -> Vec<Problem> {
    vec![
        Problem::batch(block3checkers::Block3Checkers),
        Problem::batch(copying_homework::CopyingHomework),
        Problem::batch(erase_to_gcd::EraseToGcd),
        Problem::batch(no_more_nails::NoMoreNails::default()),
        Problem::batch(rectoggle::Rectoggle),
        Problem::batch(unreliable_rover::UnreliableRover),
        Problem::batch(yalop::Yalop),
        Problem::batch(yllion::Yllion),
        Problem::interactive(zillionim::ABOUT),
    ]
}

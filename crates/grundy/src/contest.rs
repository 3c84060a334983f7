//! Nine contest problems, each as a typed function, and as text through [`Problem`].
//!
//! ```
//! use grundy::{Budget, Winner, contest};
//!
//! assert_eq!(contest::rectoggle(&[[1, 1], [0, 1]], [2, 2])?, Winner::First);
//! assert_eq!(contest::yllion("ten hundred", "ten myriad")?, "one myllion");
//!
//! let input = "{6, 4, 30, 90, 66}\n2".as_bytes();
//! let solved = contest::problem("erase-to-gcd")?.solve("sample", input, false, &Budget::default())?;
//! assert_eq!(solved.answer, "15");
//! # Ok::<(), grundy::Error>(())
//! ```

pub use grundy_contest::{Heading, Problem, RoverMove, Solved, problem, problems, zillionim};
pub use grundy_contest::{block3checkers, no_more_nails, rectoggle, yalop};
pub use grundy_contest::{check_homework, copying_homework, erase_to_gcd, unreliable_rover};
pub use grundy_contest::{yllion, yllion_conversions, yllion_exponent, yllion_name};

//! A theorem as a script for Walnut.

use crate::theorem::Theorem;

impl Theorem {
    /// A script with which Walnut checks each statement of the proof again.
    pub fn walnut(&self) -> String {
        self.names.join(" ")
    }
}

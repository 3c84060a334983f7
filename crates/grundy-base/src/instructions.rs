//! The choice between a kernel's two builds.

/// Which of the processor's instructions a kernel may use. Only tests have a reason to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// The best that this processor has, as found at run time.
    Fastest,
    /// Only those that every processor of the target has.
    Portable,
}

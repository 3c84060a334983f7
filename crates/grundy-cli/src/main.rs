//! The `grundy` command.

use std::process::ExitCode;

use grundy_cli::{INTERRUPTED, Interrupt};

fn main() -> ExitCode {
    let interrupt = Interrupt::default();
    let handle = interrupt.clone();
    // Without a handler, Ctrl-C still ends the program; it only cannot say how far it got.
    let _ = ctrlc::set_handler(move || {
        if !handle.raise() {
            std::process::exit(INTERRUPTED.into());
        }
    });
    ExitCode::from(grundy_cli::run_with(std::env::args_os(), &interrupt))
}
